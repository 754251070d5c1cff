// The felt: the dice, whose they are, and their sum. Styled by box.css.

import { Dice, thrown } from "./dice.js";
import { setText } from "./dom.js";
import { playerName } from "./scores.js";
import { _ } from "./words.js";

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
    const faces = thrown(state);
    const total = faces.reduce((sum, face) => sum + face, 0);
    this.#dice.show(state);
    setText(this.#turn, caption(state));
    this.#turn.parentElement.classList.toggle("captioned", this.#turn.textContent !== "");
    setText(this.#sum, faces.length > 1 ? `${faces.join(" + ")} = ${total}` : faces.join(""));
  }
}

function seatAndName(state, seat) {
  const name = playerName(state, seat);
  return state.numbered && name !== _("Player {number}", { number: seat }) ? `${seat}. ${name}` : name;
}

function caption(state) {
  const last = state.phase === "rolling" ? null : state.last_turn;
  if (!last) return state.player ? seatAndName(state, state.player) : "";
  const name = seatAndName(state, last.player);
  if (last.score === null) return _("{name} gave up", { name });
  return _("{name} scored {score}", { name, score: last.score });
}
