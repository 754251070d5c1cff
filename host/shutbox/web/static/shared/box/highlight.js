// The show after a turn, from a sign for a near miss to a lid over everything. Styled by highlight.css.

import { make, replace } from "../dom.js";
import { fitter, measure } from "../fit.js";

/**
 * @typedef {keyof typeof STAGING} Occasion
 * @typedef {{ id: number, occasions: Occasion[], name: string, headline: string, lines: string[] }} Told
 */

const STAGING = {
  champion: { size: "grand", confetti: 48 },
  shut: { size: "grand", confetti: 30 },
  win: { size: "middling", confetti: 18 },
  record: { size: "middling", confetti: 18 },
  lead: { size: "small", confetti: 0 },
  near_miss: { size: "small", confetti: 0 },
};
const COLOURS = ["#ffd45e", "#fff6dc", "#f0483a", "#3ec47e", "#ffab2e", "#58b7f5"];
const FADE_MS = 200;

export class Highlight {
  #root;
  /** @type {number | null} */
  #lastId = null;
  /** @type {Scene | null} */
  #scene = null;

  /** @param {HTMLElement} root It fills its positioned parent, and lets every touch through. */
  constructor(root) {
    this.#root = root;
    root.classList.add("highlight");
    root.setAttribute("aria-live", "polite");
    measure(root);
  }

  /** @param {{ highlight: Told | null } | null} state The program's, or null while it is out of reach. */
  show(state) {
    const told = state?.highlight;
    if (told?.id !== this.#lastId) {
      this.#scene?.end();
      this.#scene = null;
      delete this.#root.dataset.occasion;
    }
    if (!told) return;
    if (told.id !== this.#lastId) {
      this.#lastId = told.id;
      this.#scene = new Scene(told.occasions[0]);
      this.#root.dataset.occasion = told.occasions[0];
      this.#root.replaceChildren(this.#scene.element);
    }
    this.#scene?.say(told);
  }
}

class Scene {
  #name = fitted("highlight-name");
  #headline = fitted("highlight-headline raised");
  #lines = fitted("highlight-lines");

  /** @param {Occasion} occasion */
  constructor(occasion) {
    const { size, confetti } = STAGING[occasion];
    const rays = make("div", "highlight-rays", make("span"));
    const words = [this.#headline.room, this.#name.room, this.#lines.room];
    const sign = make("div", "sign", rays, make("div", "highlight-crown"), ...words);
    /** @type {HTMLElement} */
    this.element = make("div", `scene ${size} for-${occasion}`, sign);
    // On a lid it falls behind the words, which stay easy to read.
    (size === "grand" ? rays : this.element).append(...Array.from({ length: confetti }, scrap));
  }

  /** @param {Told} told Its words may change while the scene plays. */
  say({ name, headline, lines }) {
    this.#headline.write(headline);
    this.#name.write(make("bdi", "", name));
    this.#lines.write(...lines.map((line) => make("p", "", line)));
  }

  end() {
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (isStill) this.element.remove();
    else this.element.animate({ opacity: 0 }, FADE_MS).onfinish = () => this.element.remove();
  }
}

/** @param {string} className Of a room whose words are as large as it allows. */
function fitted(className) {
  const room = make("div", className);
  const fit = fitter(room);
  /** @param {(string | Node)[]} words */
  const write = (...words) => replace(room, make("div", "", ...words)) && fit();
  return { room, write };
}

/**
 * @param {unknown} _unused
 * @param {number} index
 */
function scrap(_unused, index) {
  const piece = make("i", "confetti");
  // Steps of the golden ratio cover the width evenly, however many there are.
  piece.style.setProperty("--across", (index * 0.618) % 1);
  piece.style.setProperty("--colour", COLOURS[index % COLOURS.length]);
  for (const name of ["--late", "--drift", "--slow"]) piece.style.setProperty(name, Math.random());
  return piece;
}
