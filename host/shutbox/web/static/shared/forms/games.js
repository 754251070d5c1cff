// How the chosen game is played, and a list that explains every game. Styled by table.css.

import { make, replace, setText } from "../dom.js";
import { _ } from "../words.js";

export class Games {
  #chosen = make("div");
  #summary = make("summary");
  #list = make("div");
  root = make("div", "games", this.#chosen, make("details", "", this.#summary, this.#list));

  /** `choose` hears the name of a game that is picked from the list. */
  constructor(choose) {
    this.#list.addEventListener("click", ({ target }) => {
      const name = target.closest("button")?.value;
      if (!name) return;
      this.#summary.parentElement.open = false;
      this.#summary.focus();
      choose(name);
    });
  }

  /** Takes the program's `table` event. */
  show(table) {
    const sentences = table.explained.map((sentence) => make("li", "", sentence));
    replace(this.#chosen, make("ul", "explained", ...sentences));
    setText(this.#summary, _("Compare the games"));
    const games = Object.entries(table.games).map(([name, { title, gist }]) => {
      const button = make("button", "", make("b", "", title), " ", gist);
      Object.assign(button, { type: "button", value: name });
      button.setAttribute("aria-current", name === table.rules);
      return make("li", "", button);
    });
    replace(this.#list, make("ul", "", ...games));
  }
}
