// The scoreboard, for the television or a phone. Between changes it runs nothing.

import "../shared/awake.js";
import { showBests } from "../shared/box/bests.js";
import { replace, setLabel, setText } from "../shared/dom.js";
import { fitter } from "../shared/fit.js";
import { FlapRow, takenByTheHouse } from "../shared/box/flaps.js";
import { showMessage } from "../shared/box/message.js";
import { bracket, tonight, waiting } from "./lineup.js";
import { Scores } from "../shared/box/scores.js";
import { listen } from "../shared/stream.js";
import { Tray } from "../shared/box/tray.js";
import { _, followLanguage, loadWords } from "../shared/words.js";

const part = (id) => document.getElementById(id);

const latest = { table: null, state: null, bests: null, lineup: null };
const flaps = new FlapRow(part("flaps"));
const tray = new Tray({ dice: part("dice"), turn: part("turn"), sum: part("sum") });
const scores = new Scores(part("scores"), () => innerHeight >= innerWidth);
const fitMessage = fitter(part("message"));
const fitBests = fitter(part("bests"));
const fitLineup = fitter(part("lineup"));

const isLost = () => document.body.dataset.link === "lost";

function show() {
  const { table, state, bests } = latest;
  const lost = isLost() && _("No answer from the box. This page will reconnect.");
  window.keepAwake(!lost && Boolean(state?.player));
  document.title = _("Scoreboard");
  setText(part("heading"), state?.bar || _("Scoreboard"));
  part("heading").parentElement.className = state?.bar ? "bar" : "spoken";
  document.body.toggleAttribute("data-named", Boolean(state?.bar));
  setLabel(part("box"), _("The box"));
  setText(part("join"), _("Names and rules"));
  if (showMessage(part("message"), state, lost)) fitMessage();
  if (bests && showBests(part("bests"), bests)) fitBests();
  if (!table || !state) return;
  const { flaps: inPlay, lit, wrong, stuck } = state;
  const down = [...state.down, ...stuck, ...takenByTheHouse(state)];
  document.body.dataset.phase = state.phase;
  flaps.show({ size: table.size, down, lamps: lost ? [] : lit, inPlay, lit, wrong, stuck });
  // Dice left in the air would tumble until the box is switched on again.
  tray.show(lost && state.in_the_air ? { ...state, in_the_air: false, dice: [] } : state);
  if (latest.lineup) showLineup(latest.lineup, state.phase === "lobby");
  scores.show(state);
}

function showLineup(lineup, isBetweenMatches) {
  const { dataset } = document.body;
  const isBracket = lineup.knockout && (lineup.knockout.is_called || lineup.knockout.is_over);
  const between = isBetweenMatches && (isBracket ? bracket(lineup.knockout) : tonight(lineup));
  const queue = waiting(lineup);
  part("between").hidden = !between;
  part("waiting").hidden = !queue;
  setLabel(part("between"), isBracket ? _("Knock-out") : _("Tonight"));
  part("between").setAttribute("role", isBracket ? "main" : "region"); // it hides the scores
  setLabel(part("waiting"), _("Who is next"));
  document.body.toggleAttribute("data-waiting", Boolean(queue));
  if (between) dataset.between = between.className;
  else delete dataset.between;
  if (between && replace(part("lineup"), between)) fitLineup();
  if (queue) replace(part("queue"), queue);
}

function onLink(linked) {
  document.body.dataset.link = linked ? "up" : "lost";
  show();
}

const keep = (topic) => (value) => {
  latest[topic] = value;
  if (topic === "state") followLanguage(value.language, show);
  show();
};

document.documentElement.dataset.started = ""; // see too-old.js
await loadWords();
listen("/api/events", Object.fromEntries(Object.keys(latest).map((topic) => [topic, keep(topic)])), onLink);
