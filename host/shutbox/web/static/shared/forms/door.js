// The table's code. Changes wait here for a good one, so a new code loses nothing that was typed.

import { setText } from "../dom.js";
import { stored } from "../drafts.js";
import { post } from "../post.js";
import { Problem } from "../problem.js";
import { _ } from "../words.js";

const DIGITS = 6;
const KEY = "table-code";
const WANTS_CODE = [403, 429];

const FORM = `<form id="code-form" class="table-form">
  <p id="why" class="problem" role="alert"></p>
  <label>
    <span id="code-label"></span>
    <input id="code" inputmode="numeric" autocomplete="off" enterkeyhint="go" placeholder="······">
  </label>
  <p id="where"></p>
  <button id="enter" class="tool urged"></button>
</form>`;

const part = (id) => document.getElementById(id);
const ask = (path, body, code) => post(`/api/phone/${path}`, body, { "X-Table-Code": code });

export class Door {
  #parts;
  #onChange;
  #code = null;
  #trying = null;
  #unanswered = null; // the arguments of a try that did not reach the box
  #problem;
  #onOpen = () => {};
  #queue = Promise.resolve();

  /** `onChange` hears true when a code is accepted, and false when one is needed. */
  constructor(root, onChange) {
    root.innerHTML = FORM;
    const parts = (this.#parts = { form: part("code-form"), input: part("code"), why: part("why") });
    this.#onChange = onChange;
    this.#problem = new Problem(parts.why, parts.form);
    const typed = () => parts.input.value.replace(/\D/g, "");
    parts.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#try(typed());
    });
    parts.input.addEventListener("input", () => typed().length === DIGITS && this.#try(typed()));
    addEventListener("hashchange", () => this.start());
    // A camera opens a new tab for each scan, while the names are still in this one.
    addEventListener("storage", ({ key, newValue }) => {
      if (key === KEY && newValue) this.#try(newValue);
    });
  }

  relabel() {
    setText(part("code-label"), _("The table’s code"));
    setText(part("where"), _("It is on the box’s screen between matches."));
    setText(part("enter"), _("Join the table"));
  }

  /** Tries the code that was scanned, else the last that worked. */
  start() {
    const scanned = location.hash.replace(/\D/g, "");
    const code = scanned || stored((storage) => storage.getItem(KEY));
    if (code) this.#try(code, !scanned);
    else this.#shut(null);
  }

  /** To be called when the code may have changed, or the box is back. */
  recheck() {
    if (this.#code) this.#try(this.#code, true);
    else if (this.#unanswered) this.#try(...this.#unanswered);
  }

  /**
   * As `post`, in the order asked. It resolves only once a code has been accepted.
   * That may take a while, so `read()` gives the body each time that it is sent.
   */
  send(path, read) {
    return (this.#queue = this.#queue.then(() => this.#deliver(path, read)));
  }

  async #deliver(path, read) {
    for (;;) {
      if (!this.#code) await new Promise((resolve) => (this.#onOpen = resolve));
      const code = this.#code;
      const refusal = await ask(path, read(), code);
      if (!WANTS_CODE.includes(refusal?.status)) return refusal;
      if (code === this.#code) this.#refused(code, refusal, true);
    }
  }

  async #try(code, onceWorked = false) {
    if (code === this.#trying) return;
    this.#trying = code;
    const refusal = await ask("join", {}, code);
    if (code !== this.#trying) return;
    this.#trying = null;
    this.#unanswered = refusal?.status === 0 ? [code, onceWorked] : null;
    // Until the box has answered, a scanned code stays in the address, so that a reload has it too.
    if (!this.#unanswered) history.replaceState(null, "", location.pathname);
    if (!refusal) this.#open(code);
    else if (!this.#code || (code === this.#code && refusal.status)) {
      this.#refused(code, refusal, onceWorked);
    }
  }

  #open(code) {
    this.#code = code;
    stored((storage) => storage.setItem(KEY, code));
    this.#parts.input.value = "";
    this.#problem.show(null);
    ask("clock", { time: new Date().toISOString() }, code); // the box may have no other way to the date
    this.#onChange(true);
    this.#onOpen();
  }

  #refused(code, refusal, onceWorked) {
    const changed = onceWorked && refusal.status === 403;
    if (changed) stored((storage) => storage.getItem(KEY) === code && storage.removeItem(KEY));
    if (!onceWorked) this.#parts.input.select();
    // A program that has restarted does not know its old codes.
    this.#shut(changed ? { why: _("The table’s code has changed.") } : refusal);
  }

  #shut(refusal) {
    this.#code = null;
    this.#problem.show(refusal);
    this.#onChange(false);
  }
}
