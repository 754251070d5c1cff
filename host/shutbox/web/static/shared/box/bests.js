// The best turns at the rules in force. Styled by bests.css.

import { make, replace } from "../dom.js";
import { _ } from "../words.js";

const SHOWN = 3;

/** Takes the program's `bests` event. Returns whether anything changed. */
export function showBests(root, bests) {
  const lists = [list(_("Tonight’s best"), bests.tonight), list(_("All-time best"), bests.all_time)];
  return replace(root, make("div", "bests", ...lists));
}

function list(title, bests) {
  const rows = bests.slice(0, SHOWN).map(({ name, score }) => {
    const who = make("span", name ? "name" : "name unnamed", name || _("Anonymous"));
    return make("li", "", who, " ", make("b", "", score));
  });
  const body = rows.length ? make("ol", "", ...rows) : make("p", "unnamed", _("No score yet"));
  return make("section", "", make("h2", "", title), body);
}
