// The felt: the dice, whose they are, and their sum. Styled by box.css.

import { Dice, thrown } from "./dice.js";
import { setText } from "../dom.js";
import { isolated } from "./play.js";
import { playerName } from "./scores.js";
import { _ } from "../words.js";

export class Tray {
  #dice;
  #turn;
  #sum;

  constructor({ dice, turn, sum }) {
    this.#dice = new Dice(dice);
    this.#turn = turn;
    this.#sum = sum;
  }

  /** Takes the program's `state`. */
  show(state) {
    this.#dice.show(state);
    setText(this.#turn, caption(state));
    this.#turn.parentElement.classList.toggle("captioned", this.#turn.textContent !== "");
    this.#turn.parentElement.classList.toggle("big-throw", Boolean(state.prospects?.length));
    setText(this.#sum, sumOf(state));
  }
}

function sumOf(state) {
  const faces = thrown(state);
  if (state.landed?.length) {
    const soFar = Array.from({ length: state.next_dice }, (_unused, at) => state.landed[at] ?? "?");
    return soFar.join(state.adds_dice ? " + " : " · ");
  }
  if (state.assist === "none") return state.adds_dice && faces.length > 1 ? `${faces.join(" + ")} = ?` : faces.join(" · ");
  if (!faces.length) return state.real_dice ? added([...state.chosen].reverse()) : "";
  if (state.adds_dice) return added(faces);
  // These rules make more of a throw than its total.
  if (!state.targets.length) return faces.join(" · ");
  const [some, last] = [state.targets.slice(0, -1).join(", "), state.targets.slice(-1)[0]];
  return _("Make {left}", { left: some ? _("{some} or {last}", { some, last }) : last });
}

export function added(numbers) {
  const total = numbers.reduce((sum, number) => sum + number, 0);
  return numbers.length > 1 ? `${numbers.join(" + ")} = ${total}` : numbers.join("");
}

function seatAndName(state, seat) {
  const name = playerName(state, seat);
  return state.numbered && name !== _("Player {number}", { number: seat }) ? `${seat}. ${isolated(name)}` : name;
}

function caption(state) {
  const last = state.last_turn;
  if (!last) return state.player ? seatAndName(state, state.player) : "";
  const name = seatAndName(state, last.player);
  if (last.score === null) return _("{name} gave up", { name });
  return _("{name} scored {score}", { name, score: last.score });
}
