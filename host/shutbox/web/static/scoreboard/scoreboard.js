// The scoreboard, for the television or a phone. In a match it runs nothing between changes.

import "../shared/awake.js";
import { showBests } from "../shared/box/bests.js";
import { replace, setLabel, setText } from "../shared/dom.js";
import { fitter } from "../shared/fit.js";
import { FlapRow, inTheSpotlight, takenByTheHouse } from "../shared/box/flaps.js";
import { Highlight } from "../shared/box/highlight.js";
import { Invitation } from "./invitation.js";
import { showMessage } from "../shared/box/message.js";
import { bracket, tonight, waiting } from "./lineup.js";
import { Scores } from "../shared/box/scores.js";
import { Sound } from "../shared/sound/sound.js";
import { Stakes } from "./stakes.js";
import { listen } from "../shared/stream.js";
import { Tray } from "../shared/box/tray.js";
import { _, followLanguage, loadWords } from "../shared/words.js";

const part = (id) => document.getElementById(id);

const ROWS_IN_HALF_A_SLATE = 3;
const ROWS_ABOVE_THE_QUEUE = 2;

const latest = { table: null, state: null, bests: null, feats: null, lineup: null };
const flaps = new FlapRow(part("flaps"));
const tray = new Tray({ dice: part("dice"), turn: part("turn"), sum: part("sum") });
const scores = new Scores(part("scores"), () => innerHeight >= innerWidth);
const stakes = new Stakes(part("stakes"));
const highlight = new Highlight(part("highlight"));
const invitation = new Invitation(part("invitation"));
const sound = new Sound(part("sound"));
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
  sound.show(lost ? null : state);
  if (!table || !state) return;
  const { flaps: inPlay, lit, wrong, stuck } = state;
  const down = [...state.down, ...stuck, ...takenByTheHouse(state)];
  const spotlit = lost ? [] : inTheSpotlight(state);
  document.body.dataset.phase = state.phase;
  flaps.show({ size: table.size, down, lamps: lost ? [] : lit, inPlay, lit, wrong, stuck, spotlit });
  // Dice left in the air would tumble until the box is switched on again.
  tray.show(lost && state.in_the_air ? { ...state, in_the_air: false, dice: [], landed: [] } : state);
  if (latest.lineup) showLineup(latest.lineup, state.phase === "lobby");
  invite();
  scores.show(state);
  stakes.show(lost ? null : state);
  highlight.show(lost ? null : state);
}

function invite() {
  const { table, state, bests, feats, lineup } = latest;
  const { body } = document;
  const isOver = state.phase === "lobby" || (state.phase === "reset" && !state.player);
  const isSeen = !isLost() && !document.hidden && body.dataset.between !== "bracket";
  if (!isOver || !isSeen || !feats || !bests || state.highlight) return invitation.show(null);
  const isBlank = !state.players.some((player) => player.scores.length) && !table.names.some(Boolean);
  const rows = lineup?.queue.length ? ROWS_ABOVE_THE_QUEUE : ROWS_IN_HALF_A_SLATE;
  const isCrowded = !isBlank && state.players.length > rows && innerWidth > innerHeight;
  invitation.show({
    feats,
    bests,
    showsSums: state.assist !== "none",
    room: isBlank ? "table" : isCrowded ? "all" : "half",
    letsScoresGoFirst: isCrowded || state.phase === "reset",
  });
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
// Not a top-level await: WebKit would then run this module only after `load`.
loadWords().then(() => {
  document.addEventListener("visibilitychange", show);
  listen("/api/events", Object.fromEntries(Object.keys(latest).map((topic) => [topic, keep(topic)])), onLink);
});
