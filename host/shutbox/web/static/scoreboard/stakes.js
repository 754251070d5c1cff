// The sign under the box: what the next throw could do, or else the gap to close. Styled by stakes.css.

import { make, replace } from "../shared/dom.js";
import { fitter } from "../shared/fit.js";
import { _ } from "../shared/words.js";

/**
 * @typedef {{ prize: string, promise: string, odds: string }} Prospect
 * @typedef {{ player: number | null, prospects?: Prospect[], chase?: string, gap: number | null }} State
 */

const GREAT_PRIZES = ["shut", "win"];

export class Stakes {
  #root;
  #words = make("div");
  #fit = fitter(this.#words);

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.append(this.#words);
  }

  /** @param {State | null} state The program's, or null while it is out of reach. */
  show(state) {
    const prospects = (state?.player && state.prospects) || [];
    const words = state && (prospects.length ? bigThrow(prospects, state.chase) : gap(state));
    document.body.classList.toggle("dusk", GREAT_PRIZES.includes(prospects[0]?.prize));
    this.#root.hidden = !words;
    this.#root.className = prospects.length ? "sign" : "slate";
    if (words && replace(this.#words, words)) this.#fit();
  }
}

/**
 * @param {Prospect[]} prospects
 * @param {string} [chase]
 */
function bigThrow([greatest, next], chase) {
  const aside = next ? _("{promise}: {odds}", next) : chase;
  const rest = make("div", "", make("p", "odds", greatest.odds), aside ? make("p", "aside", aside) : "");
  return make("div", "big-news", make("p", "promise raised", greatest.promise), rest);
}

/** @param {State} state */
function gap({ chase, gap: points }) {
  if (!chase) return null;
  if (!points) return make("div", "gap ahead", make("p", "raised", chase));
  const count = String(points);
  const [before, after] = chase.split(count);
  // One lamp for each point that is still to find.
  const lamps = Array.from({ length: points }, () => make("i"));
  return make("div", "gap", make("p", "", before, make("b", "raised", count), after), make("div", "lamps", ...lamps));
}
