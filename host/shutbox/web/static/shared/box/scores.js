// The rules in force and the score table. Styled by scores.css, and sized by the root's font.

import { make, replace } from "../dom.js";
import { fitter } from "../fit.js";
import { playOf } from "./play.js";
import { _ } from "../words.js";

const SHORT_DIGITS = 6; // a longer total does not fit beside a name
const SHORT_NAME = 11;
const ROOMY = 4; // players, up to which a television has room for more than their scores
const CROWD = 6; // players, from which the table leaves out its trimmings

export function playerName(state, number) {
  return state.players[number - 1]?.name || _("Player {number}", { number });
}

export class Scores {
  #root;
  #fit;
  #scrolls;
  #wantsLuck = false;

  /** `scrolls()` says whether the table may be as tall as it likes. */
  constructor(root, scrolls) {
    this.#scrolls = scrolls;
    this.#root = root;
    this.#fit = fitter(root);
    root.classList.add("scores");
  }

  /** Takes the program's `state`. */
  show(state) {
    const facts = make("ul", "facts", ...factsOf(state).map((fact) => make("li", "", fact)));
    if (state.chase) facts.append(make("li", "chase", state.chase));
    if (state.new_record) facts.append(make("li", "new-record", _("New record!")));
    const header = make("header", "", make("h2", "", state.title), facts);
    // Where nothing can scroll, the names come first: the rest has only the room that they leave.
    const isTight = !this.#scrolls() && state.players.length > ROOMY;
    const isFull = !this.#scrolls() && state.players.length >= CROWD;
    const parts = [header, table(state, isFull)];
    const seat = state.last_turn?.player ?? state.player;
    if (seat && state.play.length && !isTight) parts.push(playOf(state, playerName(state, seat)));
    parts.push(make("p", "review", state.review.join(" ")), make("p", "costliest", state.costliest));
    if (state.luck_and_choice?.length && this.#scrolls()) parts.push(this.#luck(state.luck_and_choice));
    this.#root.classList.toggle("numbered", Boolean(state.numbered));
    this.#root.classList.toggle("crowd", state.players.length >= CROWD);
    this.#root.classList.toggle("long-scores", hasLongScores(state));
    // Most changes of state leave the scores alone, and a screen reader keeps its place.
    if (replace(this.#root, make("div", "", ...parts))) this.#fit();
  }

  /** Once opened, it stays open for every turn. */
  #luck(lines) {
    const luck = make("details", "luck", make("summary", "", _("Luck and choice")), ...lines.map((line) => make("p", "", line)));
    luck.open = this.#wantsLuck;
    luck.addEventListener("toggle", () => (this.#wantsLuck = luck.open));
    return luck;
  }
}

function factsOf(state) {
  const { match, round, rounds, stake, limit } = state;
  const facts = [];
  if (state.deciding) {
    facts.push(_("Deciding round"));
  } else if (round && (match === "total" || match === "tournament")) {
    facts.push(_("Round {round} of {rounds}", { round, rounds }));
  } else if (round && (match === "race" || match === "elimination")) {
    facts.push(_("Round {round}", { round }));
  }
  if (match === "pot") facts.push(_("Stake: {stake}", { stake }));
  if (match === "race") facts.push(_("Ends at {limit}", { limit }));
  if (match === "elimination") facts.push(_("Out at {limit}", { limit }));
  if (state.to_beat !== null) facts.push(_("To beat: {score}", { score: state.to_beat }));
  if (state.record !== null && !state.new_record) {
    facts.push(_("Record: {score}", { score: state.record }));
  }
  if (state.real_dice) facts.push(_("Real dice"));
  if (state.practice) facts.push(_("Practice"));
  if (state.next_title) facts.push(_("Next: {name}", { name: state.next_title }));
  return facts;
}

function won(state, number) {
  const { wins, tokens } = state.series[number - 1];
  return state.match === "pot" ? `${wins} (${signed(tokens)})` : wins;
}

function wonLine(state, number) {
  const { wins, tokens } = state.series[number - 1];
  const line = state.match === "pot"
    ? _("Wins {wins}, tokens {tokens}", { wins, tokens: signed(tokens) })
    : _("Wins {wins}", { wins });
  return make("span", "series", line);
}

function columnsOf(state) {
  // Before a first turn, a total of 0 would read as a shut box.
  const total = (player) => (player.scores.length ? player.total : "–");
  const columns = [{ name: "total", title: _("Total"), value: total }];
  if (state.match === "tournament") {
    columns.push({ name: "points", title: _("Points"), value: (player) => player.points });
  }
  if (state.match === "pot") {
    columns.push({ name: "tokens", title: _("Tokens"), value: (player) => signed(player.tokens) });
  }
  if (state.deciders) {
    const value = (_player, number) => state.deciders[number - 1].join(" · ");
    columns.push({ name: "decider", title: _("Decider"), value });
  } else if (state.chances.length) {
    const value = (_player, number) => state.chances[number - 1];
    columns.unshift({ name: "chance", title: _("Chance"), value });
  }
  return columns;
}

function signed(number) {
  return number < 0 ? `−${-number}` : `${number > 0 ? "+" : ""}${number}`;
}

function heading(scope, ...children) {
  return Object.assign(make("th", "", ...children), { scope });
}

function hasLongScores(state) {
  const figures = (player, at) => [player.total, ...(state.deciders?.[at] ?? [])].join("");
  return state.players.some((player, at) => figures(player, at).length > SHORT_DIGITS);
}

// The count over rematches goes under each name, or in place of the chances if height is short.
function table(state, isFull) {
  let columns = columnsOf(state);
  if (state.series && isFull && !state.deciders) {
    columns = columns.filter(({ name }) => name !== "chance");
    columns.push({ name: "wins", title: _("Wins"), value: (_player, number) => won(state, number) });
  }
  const titles = columns.map(({ name, title }) => Object.assign(heading("col", title), { className: name }));
  return make(
    "table",
    hasLongScores(state) ? "long" : "",
    make("caption", "spoken", _("Scores")),
    make("thead", "", make("tr", "", heading("col", _("Player")), ...titles)),
    make("tbody", "", ...state.players.map((player, at) => row(state, player, at + 1, columns, isFull))),
  );
}

function row(state, player, number, columns, isFull) {
  const name = playerName(state, number);
  const wide = name.length > SHORT_NAME;
  const who = heading("row", make("bdi", wide ? "name wide" : "name", name), " ");
  // The box's screen cannot draw every name, and then goes by these.
  if (state.numbered) who.prepend(make("span", "seat", number), " ");
  const line = make("tr", "", who);
  if (number === state.winner) {
    line.className = "winner";
    who.append(make("span", "tag", _("Winner")));
  } else if (player.out) {
    line.className = "out";
    who.append(make("span", "tag", _("Out")));
  } else if (number === state.player) {
    line.className = "playing";
    who.append(make("span", "spoken", _("to play")));
  }
  const turns = player.scores.slice(0, player.scores.length - (state.deciders?.[number - 1].length ?? 0));
  if (turns.length > 1) who.append(make("span", "turns", turns.join(" · ")));
  if (state.series && !isFull) who.append(wonLine(state, number));
  line.append(...columns.map((column) => make("td", column.name, column.value(player, number))));
  return line;
}
