// What the television shows of the lineup: the bracket, the standings and the queue. Styled by lineup.css.

import { make } from "../shared/dom.js";
import { _ } from "../shared/words.js";

const NAMES_IN_A_COLUMN = 16;
const COLUMNS = 4; // more would be too narrow to read across a room
const GROUPS_SHOWN = 3;

/** From the latest rounds that fit, but always with the one being played. */
export function bracket({ title, champion, rounds }) {
  const columns = rounds.map(columnsOf);
  const found = rounds.findIndex((round) => round.heats.some((heat) => heat.is_next));
  let first = found < 0 ? rounds.length - 1 : found;
  const room = champion ? COLUMNS - 1 : COLUMNS;
  while (first > 0 && columns.slice(first - 1).flat().length <= room) first--;
  const shown = columns.slice(first).flat();
  const kept = shown.slice(0, Math.max(room, columns[first].length));
  if (champion) kept.push(make("section", "champion", make("h2", "", _("Champion")), make("p", "", champion)));
  return make("div", "bracket", make("h2", "spoken", title), ...kept);
}

function columnsOf({ title, heats }) {
  const perColumn = Math.floor(NAMES_IN_A_COLUMN / Math.max(2, ...heats.map((heat) => heat.entrants.length)));
  const count = Math.ceil(heats.length / perColumn);
  const each = Math.ceil(heats.length / count);
  return Array.from({ length: count }, (_unused, at) => {
    const part = heats.slice(at * each, (at + 1) * each).map(heatOf);
    return make("section", "", make("h2", "", title), make("div", "", ...part));
  });
}

function heatOf({ entrants, is_next }) {
  const names = entrants.map((each) => make("li", each?.state, each?.name ?? "…"));
  if (names.length === 1) names.push(make("li", "lost", _("Bye")));
  return make("ul", is_next ? "next" : "", ...names);
}

/** Null if there is nothing to tell. */
export function tonight({ tonight, columns, ranking, address, has_queue }) {
  if (!tonight.length && !(address && has_queue)) return null;
  const hasTokens = tonight.some((row) => row[4]);
  const line = (tag, cells) => make("tr", "", ...cells.filter((_cell, at) => at !== 4 || hasTokens).map((cell) => make(tag, "", cell)));
  const table = make("table", "", make("thead", "", line("th", columns)), make("tbody", "", ...tonight.map((row) => line("td", row))));
  const standings = tonight.length ? [make("h2", "", _("Tonight")), table, make("p", "rule", ranking)] : [];
  const src = `/next.png?at=${encodeURIComponent(address)}`;
  const picture = address ? Object.assign(make("img"), { src, alt: "" }) : "";
  const how = make("p", "", _("Want to play? Put your names down."), make("b", "", `${address ?? location.host}/next`));
  return make("div", "tonight", ...standings, has_queue ? make("footer", "", picture, how) : "");
}

/** Null if nobody waits. */
export function waiting({ queue, is_calling }) {
  const groups = queue.slice(0, GROUPS_SHOWN).map((names) => make("li", "", names.join(", ")));
  if (is_calling) groups[0]?.classList.add("next");
  const more = queue.length > GROUPS_SHOWN ? ` (${queue.length})` : "";
  return groups.length ? make("div", "", make("h2", "", _("Who is next") + more), make("ol", "", ...groups)) : null;
}
