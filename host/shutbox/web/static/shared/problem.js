// The line that says why a request was refused, for as long as that may still be true.

import { setText } from "./dom.js";

const INVALID = 400; // only typing something else can put it right

export class Problem {
  #line;
  #refusal = null;

  /** Typing within `form` takes the line away. */
  constructor(line, form) {
    this.#line = line;
    form.addEventListener("input", () => this.show(null));
  }

  /** Takes what `post` resolved to, and returns whether it was done. */
  show(refusal) {
    this.#refusal = refusal;
    setText(this.#line, refusal?.why ?? "");
    if (refusal?.seconds) setTimeout(() => this.#refusal === refusal && this.show(null), refusal.seconds * 1000);
    return !refusal;
  }

  /** To be called when the box has changed, or is back. */
  outdate() {
    if (this.#refusal?.status !== INVALID) this.show(null);
  }
}
