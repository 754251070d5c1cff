// The rules: controls between matches, and a card to read during one. Styled by table.css.

import { make, replace, setLabel } from "../dom.js";
import { _ } from "../words.js";

/**
 * @typedef {object} Glance
 * @property {string} title
 * @property {string} goal
 * @property {{topic: string, text: string, is_special: boolean}[]} points
 */

export class RulesPanel {
  #controls = make("div", "choices");
  #card = make("div");
  #hasKeyboard = false;
  root = Object.assign(make("div", "rules-panel", this.#controls, this.#card), { role: "group", tabIndex: -1 });

  /** @param {HTMLElement[]} controls */
  constructor(...controls) {
    this.#controls.append(...controls);
    // Asked on arrival: after a click, any key would make the focus look like the keyboard's.
    this.#controls.addEventListener("focusin", () => {
      this.#hasKeyboard = this.#controls.querySelector(":focus-visible") !== null;
    });
  }

  /** @param {{in_lobby: boolean, glance: Glance | null}} table The program's `table` event. */
  show({ in_lobby, glance }) {
    setLabel(this.root, _("This game"));
    replace(this.#card, glance ? cardOf(glance) : make("div"));
    this.#card.hidden = in_lobby;
    if (!in_lobby) this.#leaveTheControls();
    this.#controls.hidden = !in_lobby;
  }

  // To leave a field sends what was being typed in it, so that its refusal is seen.
  #leaveTheControls() {
    const focused = document.activeElement;
    if (!(focused instanceof HTMLElement && this.#controls.contains(focused))) return;
    if (this.#hasKeyboard) this.root.focus({ preventScroll: true });
    else focused.blur(); // after a mere click, Space must still be ROLL
  }
}

/** @param {Glance} glance */
function cardOf({ title, goal, points }) {
  const rows = points.map(({ topic, text, is_special }) =>
    make("div", is_special ? "special" : "", make("dt", "", topic), make("dd", "", text)),
  );
  return make("div", "glance", make("h2", "", title), make("p", "goal", goal), make("dl", "", ...rows));
}
