// The row of flaps, each under its LED. Styled by flaps.css; the page gives the row its size.

import { make, setLabel } from "../dom.js";
import { measure } from "../fit.js";
import { _ } from "../words.js";

const MOST_IN_A_ROW = 9; // on an upright phone

/** Nobody moves flaps for the house, so these stand although it has lowered them. */
export function takenByTheHouse({ phase, flaps, open, chosen }) {
  return phase === "house" ? flaps.filter((flap) => !open.includes(flap) || chosen.includes(flap)) : [];
}

/** The flaps that the next throw could take, all at once. With no help, that would be an answer. */
export function inTheSpotlight({ prospects, assist, open, chosen, stuck }) {
  if (prospects?.[0]?.prize !== "shut" || assist === "none") return [];
  return open.filter((flap) => !chosen.includes(flap) && !stuck.includes(flap));
}

export class FlapRow {
  #root;
  #onToggle;
  #slots = [];

  /** Without `onToggle(flap)` the row is only a picture. */
  constructor(root, onToggle = null) {
    this.#root = root;
    this.#onToggle = onToggle;
    root.classList.add("flaps");
    root.setAttribute("role", "group");
    measure(root);
  }

  /**
   * `down` and `lamps` are what the eye sees. The other lists are the referee's view, for labels
   * and marks: a lamp may be dark in mid-blink while its flap is still wrong.
   */
  show({ size, down, lamps, inPlay, lit = [], wrong = [], stuck = [], taken = [], spotlit = [], colours = [] }) {
    if (size !== this.#slots.length) this.#build(size);
    setLabel(this.#root, _("Flaps"));
    this.#root.classList.toggle("has-spotlight", spotlit.length > 0);
    this.#slots.forEach((slot, index) => {
      const flap = index + 1;
      const is = {
        down: down.includes(flap),
        glowing: lamps.includes(flap),
        wrong: wrong.includes(flap),
        stuck: stuck.includes(flap),
        taken: taken.includes(flap),
        spotlit: spotlit.includes(flap),
        unused: !inPlay.includes(flap),
      };
      for (const [name, on] of Object.entries(is)) slot.classList.toggle(name, on);
      const colour = colours.find(([each]) => each === flap)?.[1];
      if (colour) tint(slot, colour);
      setLabel(slot, describe(flap, is, lit.includes(flap)));
    });
  }

  #build(size) {
    this.#slots = Array.from({ length: size }, (unused, index) => this.#slot(index + 1));
    this.#root.style.setProperty("--count", size);
    this.#root.style.setProperty("--half", Math.ceil(size / 2));
    this.#root.classList.toggle("many", size > MOST_IN_A_ROW);
    this.#slots.forEach((slot, at) => slot.style.setProperty("--place", at % Math.ceil(size / 2)));
    this.#root.replaceChildren(make("div", "flap-well"), make("div", "flap-well"), ...this.#slots);
  }

  #slot(flap) {
    const leaf = make(
      "span",
      "leaf",
      make("span", "leaf-side"),
      make("span", "leaf-side"),
      make("span", "leaf-tip"),
      make("span", "leaf-back", flap),
      make("span", "leaf-front", flap),
    );
    const parts = [make("span", "hinge", leaf), make("span", "led"), make("span", "mark")];
    for (const part of parts) part.setAttribute("aria-hidden", "true");

    const slot = make(this.#onToggle ? "button" : "div", "flap", ...parts);
    slot.dataset.flap = flap;
    slot.style.setProperty("--flap", flap);
    if (this.#onToggle) {
      slot.type = "button";
      slot.addEventListener("click", () => this.#onToggle(flap));
    } else {
      slot.setAttribute("role", "img");
    }
    return slot;
  }
}

/** A strip is dimmed to spare its supply, which the eye hardly notices. */
function tint(slot, colour) {
  slot.classList.add("tinted");
  slot.style.setProperty("--tint", colour.map((part) => Math.round((255 * part) / Math.max(...colour))).join(" "));
}

function describe(flap, is, playable) {
  const parts = [is.down ? _("Flap {flap}, down", { flap }) : _("Flap {flap}, up", { flap })];
  if (is.stuck) parts.push(_("stuck"));
  else if (is.wrong) parts.push(is.down ? _("raise it") : _("put it back down"));
  else if (is.taken) parts.push(_("lowered by the house"));
  else if (is.unused) parts.push(_("not in play"));
  else if (playable && !is.down) parts.push(_("can be lowered"));
  return parts.join(", ");
}
