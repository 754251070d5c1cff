// The phone's page for a knock-out. Anyone may watch; the phone that made the draw is in charge.

import { make, replace, setText } from "../shared/dom.js";
import { Door } from "../shared/forms/door.js";
import { keep, stored } from "../shared/drafts.js";
import { showLinks } from "../shared/forms/links.js";
import { post } from "../shared/post.js";
import { Problem } from "../shared/problem.js";
import { NameList } from "../shared/forms/regulars.js";
import { listen } from "../shared/stream.js";
import { ignoreSecondTaps } from "../shared/taps.js";
import { _, followLanguage, loadWords } from "../shared/words.js";

const KEY = "organiser";
const part = (id) => document.getElementById(id);
const list = new NameList(part("names"), part("draw"));
const late = new NameList(part("late-names"), part("add"));
const problem = new Problem(part("problem"), document.body);
const chosenRules = keep(part("rules"));
keep(part("size"));
const key = stored((storage) => storage.getItem(KEY)) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
stored((storage) => storage.setItem(KEY, key));

let lineup = null;
let table = null;
let isLost = false;
let hasCode = false;
let isInCharge = false;

const door = new Door(part("door"), (isOpen) => {
  hasCode = isOpen;
  show();
});
const ask = (path, body = {}) => post(`/api/organiser/${path}`, body, { "X-Organiser": key });
const change = async (path, body) => problem.show(await ask(path, body));

function show() {
  const knockout = lineup?.knockout;
  const isOn = Boolean(knockout && !knockout.is_over);
  const words = {
    heading: _("Knock-out"),
    "names-label": _("Everyone’s names, one to a line"),
    "rules-label": _("Rules"),
    "size-label": _("Per heat"),
    draw: _("Make the draw"),
    casual: knockout?.is_casual ? _("Call the next heat") : _("A casual game"),
    "late-label": _("A late entry"),
    add: _("Add"),
    end: _("End the knock-out"),
    message: isLost ? _("No answer from the box. This page will reconnect.") : "",
  };
  document.title = words.heading;
  for (const [id, text] of Object.entries(words)) setText(part(id), text);
  door.relabel();
  showLinks(part("links"), table);
  if (!lineup || !table) return;
  part("door").hidden = isOn || hasCode;
  part("setting-up").hidden = isOn || !(hasCode || list.names.length);
  part("tools").hidden = !(isOn && isInCharge);
  part("late").hidden = !(isInCharge && knockout?.takes_entries);
  part("end").hidden = !(knockout && isInCharge);
  part("bracket").hidden = !knockout;
  list.show(lineup.regulars);
  late.show([]);
  offerGames();
  if (knockout) replace(part("heats"), bracket(knockout));
}

function offerGames() {
  const select = part("rules");
  const chosen = [select.value, chosenRules.value].find((name) => name in table.games) ?? table.rules;
  const options = Object.entries(table.games).map(([name, { title }]) => new Option(title, name));
  if (options.map((option) => option.text).join("") !== select.textContent) select.replaceChildren(...options);
  select.value = chosen;
}

// The heat that is next comes first, so that a no-show needs no scrolling.
function bracket({ title, champion, rounds }) {
  const heats = rounds.flatMap((round) => round.heats).filter((heat) => heat.entrants.some(Boolean));
  const toCome = heats.splice(heats.some((heat) => heat.is_next) ? heats.findIndex((heat) => heat.is_next) : Infinity);
  const ordered = [...toCome, ...heats.reverse()];
  const heading = champion ? _("{name} is the champion!", { name: champion }) : title;
  return make("div", "", make("h2", "", heading), ...ordered.map(heatOf));
}

function heatOf({ place: [round, number], title, entrants, is_next, is_on, can_replay }) {
  const replay = can_replay && action(_("Replay"), title, "replay", { round, number });
  const rows = entrants.map((each) => {
    const noShow = each?.state === "waiting" && !is_on && action(_("No-show"), each.name, "no-show", { entrant: each.id, round });
    return make("div", "", make("bdi", each?.state, each?.name ?? "…"), noShow || "");
  });
  if (rows.length === 1) rows.push(make("div", "lost", _("Bye")));
  return make("section", is_next ? "next" : "", make("div", "", make("h3", "", title), replay || ""), ...rows);
}

function action(label, subject, path, body) {
  const button = make("button", "tool", label, make("span", "spoken", ` ${subject}`));
  Object.assign(button.dataset, { path, body: JSON.stringify(body) });
  return isInCharge && button;
}

async function findOutWhoIsInCharge() {
  const refusal = lineup.knockout ? await ask("join") : { status: 403 };
  if (refusal?.status !== 0) isInCharge = !refusal;
  show();
}

part("heats").addEventListener("click", ({ target }) => {
  const { path, body } = target.closest("button")?.dataset ?? {};
  if (path) change(path, JSON.parse(body));
});
list.onSubmit(async (read) => {
  const draw = () => ({ names: read(), key, rules: part("rules").value, heat_size: Number(part("size").value) });
  return problem.show(await door.send("draw", draw));
});
late.onSubmit((read) => change("enter", { names: read(), first: lineup.knockout.entrants }));
part("casual").addEventListener("click", () => change("casual", { casual: !lineup.knockout.is_casual }));
part("end").addEventListener("click", () => confirm(_("End the knock-out?")) && change("end"));

function onLineup(value) {
  // A draw that is made, from whichever phone, takes the list's form away.
  if (value.knockout?.entrants !== lineup?.knockout?.entrants) problem.show(null);
  lineup = value;
  problem.outdate();
  show();
  findOutWhoIsInCharge();
}

function onTable(value) {
  if (table && value.edition !== table.edition) door.recheck();
  table = value;
  followLanguage(table.language, show);
  show();
}

function onLink(linked) {
  if (linked && isLost) door.recheck();
  isLost = !linked;
  show();
}

ignoreSecondTaps();
await loadWords();
door.start();
listen("/api/events", { lineup: onLineup, table: onTable }, onLink);
