// The simulator's page: it shows what the program reports, and lends it a hand.

import "../shared/awake.js";
import { showBests } from "../shared/box/bests.js";
import { Buzzer } from "./buzzer.js";
import { bindControls } from "./controls.js";
import { describeThrow, thrown } from "../shared/box/dice.js";
import { make, replace, setLabel, setText } from "../shared/dom.js";
import { fitter } from "../shared/fit.js";
import { FlapRow, takenByTheHouse } from "../shared/box/flaps.js";
import { Hand } from "./hand.js";
import { Highlight } from "../shared/box/highlight.js";
import { showMessage } from "../shared/box/message.js";
import { Offers } from "./offers.js";
import { drawScreen } from "./oled.js";
import { post } from "../shared/post.js";
import { Scores } from "../shared/box/scores.js";
import { Sound } from "../shared/sound/sound.js";
import { TableForm } from "../shared/forms/table.js";
import { ignoreSecondTaps } from "../shared/taps.js";
import { listen, otherPages } from "../shared/transport.js";
import { Tray } from "../shared/box/tray.js";
import { _, followLanguage, loadWords } from "../shared/words.js";

const REFUSAL_MS = 4000;

const part = (id) => document.getElementById(id);

let state = null;
let bench = null;
let bests = null;
let refusal = "";
let whyLost = "";

// If a release is lost, dropping the stream makes the program let go of ROLL for us.
const hand = new Hand(() => stream.reconnect());
const flaps = new FlapRow(part("flaps"), (flap) => hand.toggle(flap));
const tray = new Tray({ dice: part("dice"), turn: part("turn"), sum: part("sum") });
const scores = new Scores(part("scores"), () => true);
const offers = new Offers(part("offers"), hand);
const table = new TableForm(part("table"), (path, read) => post(`/api/${path}`, read()), {
  leavesOut: ["sound", "rematch"], // the toolbar has them
});
const sound = new Sound(part("sound"), (sound) => post("/api/prefer", { sound }));
const buzzer = new Buzzer();
const highlight = new Highlight(part("highlight"));
const fitMessage = fitter(part("message"));
const controls = bindControls(hand, part("roll"), {
  R: () => hand.raiseAll(),
  B: () => offers.takeHint(),
  M: () => part("menu").click(),
});

const hasBegun = () => state.in_the_air || state.play.length > 0 || state.players.some(({ scores }) => scores.length);

// These stay in the order of Tab when they have nothing to do, so that the focus is never lost.
for (const gesture of ["new-match", "rematch", "menu"]) {
  part(gesture).addEventListener("click", () => {
    if (part(gesture).getAttribute("aria-disabled") === "true") return;
    const endsTheMatch = gesture !== "menu" && state.player !== null && hasBegun();
    if (!endsTheMatch || confirm(_("End the match that is on? Nobody will win it."))) hand.ask(gesture);
  });
}
part("cable").addEventListener("click", () => post("/api/sim/cable", { plugged: !bench.plugged }));
hand.onRefusal = (why) => {
  refusal = why;
  showState();
  setTimeout(() => {
    refusal = "";
    showState();
  }, REFUSAL_MS);
};

const isLost = () => document.body.dataset.link === "lost";

function showLabels() {
  setText(part("roll-label"), _("ROLL"));
  part("roll").style.setProperty("--letters", _("ROLL").length);
  setText(part("new-match"), _("New match"));
  setText(part("rematch"), _("Rematch"));
  setText(part("menu"), _("Menu"));
  setLabel(part("standings"), _("Scores"));
  setLabel(part("scores"), _("Scores"));
  setLabel(part("game"), _("Names and rules"));
  const link = ([href, text]) => Object.assign(make("a", "", text), { href, target: "_blank" });
  replace(part("pages"), make("p", "", ...Object.entries(otherPages()).map(link)));
  setLabel(part("cable"), _("Unplug the USB cable"));
  part("cable").title = _("Unplug the USB cable");
  table.relabel();
  if (bests) showBests(part("bests"), bests);
  const size = bench?.size ?? 9;
  const key = (name) => make("kbd", "", name);
  const flapKeys = size > 1 ? [key("1"), " … ", key("1234567890-="[size - 1])] : [key("1")];
  const help = [
    [flapKeys, _("Lower or raise a flap")],
    [[key(_("Space"))], _("ROLL, or hold for the menu")],
    [[key("R")], _("Raise all")],
    [[key("M")], _("Menu")],
    ...(state?.hints ? [[[key("B")], _("Best move")]] : []),
  ];
  part("keys").replaceChildren(
    ...help.flatMap(([keys, does]) => [make("dt", "", ...keys), make("dd", "", does)]),
  );
}

// Lamps come from the pins alone, so the page shows what real LEDs would, faults included.
function showBench() {
  if (!bench || !state) return;
  const { flaps: inPlay, lit, wrong, stuck } = state;
  const lamps = isLost() ? [] : bench.has_leds === false ? lit : bench.lamps;
  const taken = takenByTheHouse(state);
  flaps.show({ size: bench.size, down: bench.down, lamps, inPlay, lit, wrong, stuck, taken, colours: bench.colours });
  part("cable").hidden = bench.plugged === null;
  part("cable").setAttribute("aria-pressed", !bench.plugged);
  part("cable").classList.toggle("urged", !bench.plugged);
  // The game has better sounds. A self-test, which takes the box offline, asks about the buzzer itself.
  if (sound.isHeard && state.phase === "offline" && !isLost()) buzzer.play(bench.hertz);
  else buzzer.switchOff();
  part("roll").classList.toggle("glowing", bench.roll_lamp && !isLost());
  part("roll").classList.toggle("pressed", bench.pressed && !isLost());
}

function showState() {
  const lost = isLost() && (whyLost || _("No answer from shutbox. Start it again and this page will reconnect."));
  if (showMessage(part("message"), state, lost || refusal)) fitMessage();
  offers.show(lost ? null : state);
  sound.show(lost ? null : state);
  highlight.show(lost ? null : state);
  window.keepAwake(!lost && Boolean(state?.player));
  if (!state) return;
  document.body.dataset.phase = state.phase;
  tray.show(state);
  scores.show(state);

  setText(part("throw"), thrown(state).length ? describeThrow(state) : "");

  const isAway = isLost() || state.phase === "offline";
  const can = {
    "new-match": state.player !== null || state.phase === "reset",
    rematch: state.can_rematch && (state.player === null || hasBegun()),
    menu: state.phase !== "menu",
  };
  for (const [id, may] of Object.entries(can)) part(id).setAttribute("aria-disabled", isAway || !may);

  const count = state.real_dice || state.menu ? 0 : (state.next_dice ?? 0);
  part("roll-dice").replaceChildren(...Array.from({ length: count }, () => make("i")));
  setText(part("next"), count ? _("Dice in the next throw: {count}", { count }) : "");
}

function showAll() {
  showLabels();
  showState();
  showBench();
}

function onState(value) {
  const hasOtherKeys = value.hints !== state?.hints;
  state = value;
  followLanguage(state.language, showAll);
  if (hasOtherKeys) showLabels();
  showState();
  showBench();
}

function onBench(value) {
  const resized = value.size !== bench?.size;
  bench = hand.bench = value;
  if (resized) showLabels();
  showBench();
}

function onLink(linked, why) {
  if (linked && isLost()) table.reconnected();
  whyLost = why;
  refusal = "";
  document.body.dataset.link = linked ? "up" : "lost";
  sound.show(null); // even when it comes up: the static site's early lobby was only a guess
  if (!linked) {
    hand.bench = null;
    controls.letGo();
  }
  showAll();
}

// The box is drawn before the program has said a word.
const NINE = [1, 2, 3, 4, 5, 6, 7, 8, 9];
flaps.show({ size: NINE.length, down: [], lamps: [], inPlay: NINE });
ignoreSecondTaps();
await loadWords();
showLabels();
const events = {
  state: onState,
  bench: onBench,
  bests: (value) => showBests(part("bests"), (bests = value)),
  form: (value) => table.show(value),
  screen: (picture) => drawScreen(part("screen"), picture),
};
const stream = listen(`/api/sim/events?hand=${hand.id}`, events, onLink);
