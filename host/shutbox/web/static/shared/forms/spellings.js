// The box's screen has only Latin letters. A line under a name says what it will show instead.

import { make, setText, timeLimit } from "../dom.js";
import { request } from "../transport.js";
import { _ } from "../words.js";

const isPlain = (name) => /^[ -~]*$/.test(name);

export class Spellings {
  #inputs;
  #lines;
  #asked = "";

  constructor(inputs) {
    this.#inputs = inputs;
    this.#lines = inputs.map((input) => {
      const line = make("p", "spelling");
      line.setAttribute("aria-live", "polite");
      input.after(line);
      return line;
    });
  }

  async show() {
    const typed = this.#inputs.map((input) => (input.hidden ? "" : input.value.slice(0, 40)));
    const query = String(new URLSearchParams(typed.map((name) => ["name", name])));
    const asked = document.documentElement.lang + query;
    if (asked === this.#asked) return;
    this.#asked = asked;
    const shown = typed.every(isPlain) ? [] : await spell(query);
    if (asked !== this.#asked) return;
    if (!shown) this.#asked = "";
    this.#lines.forEach((line, at) => {
      const name = shown?.[at];
      setText(line, name ? _("The box’s screen will show “{name}”.", { name }) : "");
    });
  }
}

async function spell(query) {
  try {
    const response = await request(`/api/spelling?${query}`, { signal: timeLimit() });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
