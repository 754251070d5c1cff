// Asking the program for something.

import { timeLimit } from "./dom.js";
import { request } from "./transport.js";
import { _ } from "./words.js";

/** Resolves to null if it was done, else to `{status, why}`. */
export async function post(path, body, headers = {}) {
  try {
    const response = await request(path, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...headers },
      body: JSON.stringify(body),
      signal: timeLimit(),
    });
    return response.ok ? null : { status: response.status, why: (await response.json()).error };
  } catch {
    return { status: 0, why: _("The box did not answer. Try again.") };
  }
}
