// Asking the program for something.

import { timeLimit } from "./dom.js";
import { prolongTap } from "./taps.js";
import { request } from "./transport.js";
import { _ } from "./words.js";

let latest = null; // the request sent last, until it has its answer

/**
 * Resolves to null if it was done, else to `{status, why, seconds}`; status 0 is no answer.
 * The same request made again while it is on its way is sent once.
 */
export function post(path, body, headers = {}) {
  const key = JSON.stringify([path, body, headers]);
  if (latest?.key === key) return latest.answer;
  const answer = send(path, body, headers).finally(() => {
    if (latest?.answer === answer) latest = null;
  });
  latest = { key, answer };
  prolongTap(answer);
  return answer;
}

async function send(path, body, headers) {
  try {
    const response = await request(path, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...headers },
      body: JSON.stringify(body),
      signal: timeLimit(),
    });
    if (response.ok) return null;
    const seconds = Number(response.headers.get("Retry-After"));
    return { status: response.status, why: (await response.json()).error, seconds };
  } catch {
    return { status: 0, why: _("The box did not answer. Try again.") };
  }
}
