// What is heard and what is said when one state follows another. Nothing here makes a sound.

import { takenByTheHouse } from "../box/flaps.js";
import { playerName } from "../box/scores.js";
import { _ } from "../words.js";

/**
 * @typedef {keyof typeof import("./effects.js").EFFECTS} Effect
 * @typedef {[effect: Effect, each?: number[]]} Cue
 * @typedef {{words: string, waits: boolean}} Call Unless it `waits`, it cuts off the last one, even with no words.
 * @typedef {object} State The part of the program's `state` that matters here.
 * @property {string} phase
 * @property {string} language
 * @property {boolean} sound
 * @property {boolean} refused
 * @property {number[]} flaps
 * @property {number[]} open
 * @property {number[]} down
 * @property {number[]} chosen
 * @property {number[]} wrong
 * @property {number[]} dice
 * @property {number[]} landed
 * @property {number} next_dice
 * @property {boolean} in_the_air
 * @property {unknown[]} play
 * @property {number | null} player
 * @property {number | null} winner
 * @property {number | null} to_beat
 * @property {boolean} deciding
 * @property {{scores: number[], out: boolean}[]} players
 * @property {{promise: string}[]} prospects
 * @property {{player: number, score: number | null, dice: number[]} | null} last_turn
 * @property {{id: number, occasions: Effect[], headline: string} | null} highlight
 */

/** @type {(some: number[], others: number[]) => number[]} */
const without = (some, others) => some.filter((each) => !others.includes(each));
/** @type {(from: number, to: number) => number[]} */
const range = (from, to) => Array.from({ length: to - from }, (_each, at) => from + at);
/** @type {(state: State) => number} Between turns, `play` is the last one's. */
const throwsSoFar = ({ play, last_turn }) => (last_turn ? 0 : play.length);
/** @type {(state: State) => number} */
const turnsOver = ({ players }) => players.reduce((count, { scores, out }) => count + scores.length + Number(out), 0);
/** @type {(before: State, state: State) => State["last_turn"]} */
const endedTurn = (before, state) => (turnsOver(state) > turnsOver(before) ? state.last_turn : null);
/** @type {(before: State, state: State) => State["highlight"]} */
const newHighlight = (before, { highlight }) => (highlight?.id === before.highlight?.id ? null : highlight);

/** @type {(before: State, state: State) => Cue[]} */
export function heard(before, state) {
  if (before.phase === "offline" || state.phase === "offline") return [];
  const cues = [...ofFlaps(before, state), ...ofDice(before, state)];
  const highlight = newHighlight(before, state);
  return highlight ? [...cues, [highlight.occasions[0]]] : cues;
}

/** @type {(before: State, state: State) => Cue[]} */
function ofFlaps(before, state) {
  const [was, is] = [before, state].map((each) => [...each.down, ...takenByTheHouse(each)]);
  const [lowered, raised] = [without(is, was), without(was, is)];
  // After a turn, every flap that is down counts as wrong, which is nobody's mistake.
  const isWrong = state.phase !== "reset" && [...lowered, ...raised].some((flap) => state.wrong.includes(flap));
  /** @type {Cue[]} */
  const cues = [];
  if (lowered.length) cues.push(["lower", lowered]);
  if (raised.length) cues.push(["raise", raised]);
  if (isWrong || (state.refused && !before.refused)) cues.push(["knock"]);
  return cues;
}

/** @type {(before: State, state: State) => Cue[]} */
function ofDice(before, state) {
  if (before.in_the_air) {
    const landing = range(before.landed.length, state.in_the_air ? state.landed.length : before.next_dice);
    return landing.length ? [["land", landing]] : [];
  }
  if (state.in_the_air) {
    const dice = range(0, state.next_dice);
    return state.prospects.length ? [["tumble", dice], ["drumroll"]] : [["tumble", dice]];
  }
  // A box may be set to throw with no tumble.
  const turn = endedTurn(before, state);
  const dice = turn?.score ? turn.dice : throwsSoFar(state) > throwsSoFar(before) ? state.dice : [];
  return dice.length ? [["land", range(0, dice.length)]] : [];
}

/** @type {(before: State, state: State) => Call | null} It never reads out a throw, so it adds nothing up. */
export function said(before, state) {
  if (before.phase === "offline" || state.phase === "offline") return null;
  const [result, next] = [resultOf(before, state), whoIsNext(before, state)];
  const [was, is] = [before, state].map(promiseOf);
  const words = [...result, ...next, is !== was && is].filter(Boolean).join(" ");
  const isStale = is !== was || (before.player !== null && state.player === null);
  if (!words && !isStale) return null;
  return { words, waits: !result.length && next.length > 0 && !isStale };
}

/** @type {(state: State) => string} The program has left the sum out where the table wants no help. */
function promiseOf({ player, prospects: [greatest] }) {
  if (!player || !greatest) return "";
  // A voice would read 5-9 as a subtraction.
  const promise = greatest.promise.replace(/(\d+)-(\d+)/g, (_run, first, last) => _("{first} to {last}", { first, last }));
  return _("{promise}!", { promise });
}

/** @type {(before: State, state: State) => (string | false)[]} */
function resultOf(before, state) {
  const turn = endedTurn(before, state);
  if (!turn) return [];
  const highlight = newHighlight(before, state);
  const occasions = highlight?.occasions ?? [];
  const winner = { name: state.winner && playerName(state, state.winner) };
  return [
    occasions[0] === "near_miss" && _("So close!"),
    scoreOf(playerName(state, turn.player), turn.score),
    occasions.includes("record") && _("New record!"),
    highlight?.occasions[0] === "lead" && highlight.headline,
    occasions.includes("champion") ? _("{name} is the champion!", winner) : occasions.includes("win") && _("{name} wins!", winner),
    state.deciding && !before.deciding && _("Deciding round!"),
  ];
}

/** @type {(name: string, score: number | null) => string} */
function scoreOf(name, score) {
  if (score === null) return _("{name} gives up.", { name });
  return score ? _("{name} scores {score}.", { name, score }) : _("{name} shuts the box!", { name });
}

/** @type {(state: State) => boolean} The flaps are up, and nothing has been played. */
const isAtTheStart = (state) => ["roll", "rolling", "move", "house"].includes(state.phase) && !throwsSoFar(state);

/** @type {(before: State, state: State) => (string | false)[]} */
function whoIsNext(before, state) {
  const { player, players, to_beat: score } = state;
  const isNewMatch = before.player === null || turnsOver(state) < turnsOver(before);
  const isNewTurn = isAtTheStart(state) && (!isAtTheStart(before) || player !== before.player);
  if (!player || !(isNewMatch || isNewTurn)) return [];
  return [
    isNewMatch && _("Game on!"),
    players.length > 1 && _("{name} to throw.", { name: playerName(state, player) }),
    Boolean(score) && _("{score} to beat.", { score }),
  ];
}
