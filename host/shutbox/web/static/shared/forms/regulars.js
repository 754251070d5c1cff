// Recent names, to tap instead of typing. Styled by table.css.

import { make, replace, setText } from "../dom.js";
import { keep } from "../drafts.js";
import { asLine, readNames } from "./lists.js";
import { _ } from "../words.js";

const same = (name) => name.trim().normalize("NFKC").toLowerCase();

export class Regulars {
  root = make("div", "regulars");

  constructor(onTap) {
    this.root.addEventListener("click", ({ target }) => target.matches("button") && onTap(target.textContent));
  }

  show(recent, taken) {
    const names = recent.filter((name) => !taken.map(same).includes(same(name)));
    const buttons = names.map((name) => Object.assign(make("button", "tool", name), { type: "button" }));
    replace(this.root, make("fieldset", "", make("legend", "", _("Recent names")), ...buttons));
    this.root.hidden = !names.length;
  }
}

/** A box for a list of names, and the button that sends it. What is typed outlasts the page. */
export class NameList {
  #area;
  #button;
  #recent = [];
  #reading = make("p", "reading");
  #regulars = new Regulars((name) => this.#type(`${this.#area.value.trimEnd()}\n${asLine(name)}\n`.trimStart()));

  constructor(area, button) {
    this.#area = area;
    this.#button = button;
    keep(area);
    area.parentElement.after(this.#reading, this.#regulars.root);
    area.addEventListener("input", () => this.show(this.#recent));
  }

  get names() {
    return readNames(this.#area.value);
  }

  show(recent) {
    const { names } = this;
    this.#regulars.show((this.#recent = recent), names);
    this.#button.setAttribute("aria-disabled", !names.length);
    // A list can be misread, so any reading that is not plain to see is shown.
    const lines = this.#area.value.split("\n").map((line) => line.trim()).filter(Boolean);
    const reading = _("Read as ({count}): {names}", { count: names.length, names: names.join(" · ") });
    setText(this.#reading, names.join("\n") === lines.join("\n") ? "" : reading);
  }

  /**
   * When its form is submitted, calls `send(read)`, which resolves to whether the box took the names.
   * `read()` gives them as they stand at that moment. Only those that were taken leave the list.
   */
  onSubmit(send) {
    let isSending = false;
    this.#area.form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (isSending || !this.names.length) return;
      let sent = [];
      isSending = true;
      const isTaken = await send(() => (sent = this.names));
      isSending = false;
      if (isTaken) this.#type(this.names.filter((name) => !sent.includes(name)).map(asLine).join("\n"));
    });
  }

  #type(text) {
    this.#area.value = text;
    this.#area.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
