// Recent names, to tap instead of typing. Styled by table.css.

import { make, replace } from "./dom.js";
import { _ } from "./words.js";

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

/** A box for names, one to a line, with the recent ones under it. A pasted list may use commas. */
export class NameList {
  #area;
  #recent = [];
  #regulars = new Regulars((name) => {
    this.#area.value = [...this.names, name, ""].join("\n");
    this.show(this.#recent);
  });

  constructor(area) {
    this.#area = area;
    area.parentElement.after(this.#regulars.root);
    area.addEventListener("input", () => this.show(this.#recent));
  }

  get names() {
    return this.#area.value.split(/[\n\t,;]/).map((name) => name.trim()).filter(Boolean);
  }

  show(recent) {
    this.#regulars.show((this.#recent = recent), this.names);
  }

  clear() {
    this.#area.value = "";
    this.show(this.#recent);
  }
}
