// Between matches, cards take turns on the slate to tempt the room. Styled by invitation.css.

import { Dice } from "../shared/box/dice.js";
import { FlapRow } from "../shared/box/flaps.js";
import { added } from "../shared/box/tray.js";
import { make, setText } from "../shared/dom.js";
import { fitter } from "../shared/fit.js";
import { _ } from "../shared/words.js";

/**
 * @typedef {{ name: string, score: number }} Best
 * @typedef {Best & { is_tonight: boolean, date: string, play: { dice: number[], flaps: number[] }[] }} Turn
 *
 * @typedef {object} Feats
 * @property {number} shuts_tonight
 * @property {Turn | null} last_shut
 * @property {Turn | null} best_turn
 * @property {number[]} flaps
 * @property {string[]} how_to_play
 *
 * @typedef {object} Programme
 * @property {Feats} feats
 * @property {{ tonight: Best[], all_time: Best[] }} bests
 * @property {boolean} showsSums
 * @property {"half" | "table" | "all"} room What it takes of the slate.
 * @property {boolean} letsScoresGoFirst Whether the scores get a turn alone.
 *
 * @typedef {Generator<[card: HTMLElement | null, seconds: number], void>} Cards
 */

const SECONDS = { scores: 15, card: 8, rules: 12, tumble: 0.5, dice: 0.9, flaps: 1.1, result: 3 };

export class Invitation {
  #root;
  #fit;
  #playing = "";
  #timer = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#fit = fitter(root);
  }

  /** @param {Programme | null} programme Null stops it. */
  show(programme) {
    const playing = JSON.stringify([programme, document.documentElement.lang]);
    if (playing === this.#playing) return;
    this.#playing = playing;
    clearTimeout(this.#timer);
    if (programme) this.#play(cardsOf(programme), programme.room);
    else this.#put(null, "");
  }

  /**
   * @param {Cards} cards
   * @param {string} room
   */
  #play(cards, room) {
    const [card, seconds] = cards.next().value ?? [null, 0];
    this.#put(card, room);
    this.#timer = setTimeout(() => this.#play(cards, room), seconds * 1000);
  }

  /**
   * @param {HTMLElement | null} card
   * @param {string} room
   */
  #put(card, room) {
    if (card === this.#root.firstChild) return;
    document.body.dataset.invitation = card ? room : "";
    this.#root.hidden = !card;
    this.#root.replaceChildren(card ?? "");
    this.#fit();
  }
}

/**
 * @param {Programme} programme
 * @returns {Cards} For ever.
 */
function* cardsOf({ feats, bests, showsSums, letsScoresGoFirst }) {
  while (true) {
    if (letsScoresGoFirst) yield [null, SECONDS.scores];
    if (bests.tonight.length) yield [best(_("Tonight’s best"), bests.tonight[0]), SECONDS.card];
    else if (bests.all_time.length) yield [best(_("All-time best"), bests.all_time[0]), SECONDS.card];
    if (feats.best_turn?.play.length) yield* replay(feats.best_turn, feats.flaps, showsSums);
    yield [howToPlay(feats.how_to_play), SECONDS.rules];
    yield [lastShut(feats), SECONDS.card];
  }
}

/**
 * @param {string} kind
 * @param {string} title
 * @param {Node[]} parts
 */
const card = (kind, title, ...parts) => make("section", `card ${kind}`, make("h2", "", title), ...parts);

/** @param {Best} turn */
const nameOf = ({ name }) => name || _("Anonymous");

/**
 * @param {string} title
 * @param {Best} turn
 */
function best(title, turn) {
  const dare = turn.score ? _("Can you beat it?") : _("Can you match it?");
  const feat = make("div", "feat", make("b", "figure", turn.score), make("bdi", "holder", nameOf(turn)));
  return card("best", title, feat, make("p", "dare", dare));
}

/** @param {Feats} feats */
function lastShut({ last_shut: turn, shuts_tonight: count }) {
  if (!turn) return card("shut", _("Nobody has shut the box yet"), make("p", "holder raised", _("Be the first!")));
  const tonight = count > 1 ? _("That makes {count} tonight", { count }) : _("The first tonight");
  const when = turn.is_tonight ? tonight : dayOf(turn.date);
  return card("shut", _("The last shut box"), make("bdi", "holder raised", nameOf(turn)), make("p", "dare", when));
}

/** @param {string} date Empty if the box did not know it. */
function dayOf(date) {
  return date && new Date(`${date}T12:00`).toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });
}

/** @param {string[]} steps */
function howToPlay(steps) {
  return card("rules", _("How to play"), make("ol", "", ...steps.map((step) => make("li", "", step))));
}

/**
 * @param {Turn} turn
 * @param {number[]} inPlay
 * @param {boolean} showsSums
 * @returns {Cards} The same card at each step.
 */
function* replay(turn, inPlay, showsSums) {
  const [row, cup, words] = [make("div"), make("div"), make("p")];
  const box = make("div", "replay-box", row, make("div", "felt", cup, words));
  box.setAttribute("aria-hidden", "true");
  const title = turn.is_tonight ? _("Tonight’s best turn") : _("The best turn ever");
  const shown = card("replay", title, make("bdi", "holder", nameOf(turn)), box);
  const [flaps, dice] = [new FlapRow(row), new Dice(cup)];
  /** @type {number[]} */
  const down = [];
  const showFlaps = () => flaps.show({ size: Math.max(...inPlay), down, lamps: [], inPlay });

  showFlaps();
  yield [shown, SECONDS.dice];
  for (const step of turn.play) {
    setText(words, "");
    // With real dice, the box knows only the flaps.
    if (step.dice.length) {
      dice.show({ in_the_air: true, next_dice: step.dice.length });
      yield [shown, SECONDS.tumble];
      dice.show({ dice: step.dice });
      yield [shown, SECONDS.dice];
    }
    down.push(...step.flaps);
    showFlaps();
    if (!step.flaps.length) setText(words, _("No move"));
    else if (showsSums) setText(words, added([...step.flaps].reverse()));
    yield [shown, SECONDS.flaps];
  }
  setText(words, turn.score ? _("Score: {score}", turn) : _("Box shut!"));
  yield [shown, SECONDS.result];
}
