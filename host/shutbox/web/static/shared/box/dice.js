// Dice that tumble and land. Styled by dice.css; the page gives the tray its size.

import { make, setLabel } from "../dom.js";
import { measure } from "../fit.js";
import { _ } from "../words.js";

// Cells of a 3 by 3 grid, in reading order.
const PIPS = {
  1: [4],
  2: [2, 6],
  3: [2, 4, 6],
  4: [0, 2, 6, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
};
// For each top face, a south and an east face that a real die could show with it.
const NEIGHBOURS = { 1: [2, 3], 2: [3, 1], 3: [1, 2], 4: [2, 1], 5: [1, 3], 6: [3, 2] };
const SIDES = ["top", "south", "east", "bottom", "north", "west"];

const between = (low, high) => low + Math.random() * (high - low);

/** The throw to show: a turn's last one stays on the felt until the next. */
export function thrown(state) {
  if (state.in_the_air) return [];
  return state.dice.length ? state.dice : (state.last_turn?.dice ?? []);
}

export function describeThrow(state) {
  const faces = thrown(state);
  const total = faces.reduce((sum, face) => sum + face, 0);
  const isAdded = faces.length > 1 && state.adds_dice && state.assist !== "none";
  if (!isAdded) return _("Thrown: {total}", { total: faces.join(", ") });
  return _("Thrown: {faces}, total {total}", { faces: faces.join(", "), total });
}

export class Dice {
  #root;
  #showing = "";

  constructor(root) {
    this.#root = root;
    root.classList.add("dice");
    root.setAttribute("role", "img");
    measure(root);
  }

  /** Takes the program's `state`. */
  show(state) {
    const faces = thrown(state);
    // Until they land the faces are unknown, and any will do.
    const standIns = [1, 5, 3].slice(0, state.next_dice || 2);
    if (state.in_the_air) {
      this.#place("rolling", standIns, _("The dice are rolling"));
      this.#land(state.landed ?? []);
    } else if (faces.length) {
      this.#place("landed", faces, describeThrow(state));
      this.#land(faces);
    } else if (state.real_dice) this.#place("absent", [], _("Real dice"));
    else this.#place("waiting", standIns, _("The dice have not been thrown"));
  }

  #place(mode, faces, label) {
    setLabel(this.#root, label);
    const showing = `${mode} ${faces}`;
    if (showing === this.#showing) return;
    this.#showing = showing;
    const { dataset, children } = this.#root;
    // The dice that were thrown are the ones that land, so one that lies still stays where it is.
    const areLanding = dataset.mode === "rolling" && mode === "landed" && children.length === faces.length;
    dataset.mode = this.#root.parentElement.dataset.dice = mode;
    if (areLanding) return;
    this.#root.style.setProperty("--count", faces.length);
    this.#root.replaceChildren(...faces.map(makeDie));
    if (mode === "rolling") for (const die of children) die.classList.add("thrown", "rolling");
  }

  #land(faces) {
    faces.forEach((face, at) => {
      const die = this.#root.children[at];
      if (Number(die.dataset.face) !== face) turnUp(die, face);
      die.classList.remove("rolling");
      die.classList.add("landed");
    });
  }
}

function makeDie(top, index) {
  const die = make("span", "die", make("span", "die-shadow"), make("span", "die-hop", make("span", "cube")));
  turnUp(die, top);
  // No two throws lie alike.
  die.style.setProperty("--index", index);
  die.style.setProperty("--turn", `${between(10, 30) * (index % 2 ? 1 : -1)}deg`);
  die.style.setProperty("--x", `${between(-7, 7)}%`);
  die.style.setProperty("--y", `${between(3, 16) * (index % 2 ? -1 : 1)}%`);
  return die;
}

function turnUp(die, top) {
  const near = [top, ...NEIGHBOURS[top]];
  const values = [...near, ...near.map((value) => 7 - value)];
  die.dataset.face = top;
  die.querySelector(".cube").replaceChildren(...SIDES.map((side, at) => makeFace(side, values[at])));
}

function makeFace(side, value) {
  const pips = PIPS[value].map((cell) => {
    const pip = make("span", "pip");
    pip.style.setProperty("grid-area", `${Math.floor(cell / 3) + 1} / ${(cell % 3) + 1}`);
    return pip;
  });
  return make("span", `face face-${side}`, ...pips);
}
