// A turn's throws and moves, as chalked under the scores. Styled by scores.css.

import { make } from "../dom.js";
import { _ } from "../words.js";

/** Small flaps, with a plus between them for a screen reader. */
export function tiles(flaps) {
  return flaps.flatMap((flap, at) => [...(at ? [spoken(" + ")] : []), make("span", "tile", flap)]);
}

/** Takes the program's `state`, and whose turn that shows. */
export function playOf(state, name) {
  const isOver = state.last_turn !== null;
  const steps = state.play.map(({ dice, flaps }) => step(dice, flaps, isOver));
  const title = make("h3", "", _("{name}’s turn", { name: isolated(name) }));
  return make("section", "play-by-play", title, make("ol", "", ...steps));
}

/** So that a name written from right to left does not reorder the words around it. */
export function isolated(name) {
  return /[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name;
}

function step(dice, flaps, isOver) {
  const faces = make("span", "faces", ...dice.flatMap((face) => [make("span", "small-die", face), " "]));
  const line = make("li", "", ...(dice.length ? [spoken(_("Dice") + " "), faces] : []));
  if (flaps.length) line.append(spoken(_("Flaps") + " "), make("span", "lowered", ...tiles([...flaps].reverse())));
  else line.append(make("span", "lowered none", isOver ? _("No move") : "…"));
  return line;
}

function spoken(text) {
  return make("span", "spoken", text);
}
