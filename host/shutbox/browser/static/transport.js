// The static site's transport. The program runs in a web worker, and hears the same requests.

import { make } from "../shared/dom.js";
import { EarlyLobby, lastLanguage, remember } from "./lobby.js";
import { askToPersist, RecordsFile } from "./records.js";
import { LANGUAGES } from "./release.js";
import { Storage } from "./storage.js";
import { _, takeWordsFrom } from "../shared/words.js";

// Its first question comes with the first throw, and starting it would hold the dice up.
const SOLVER_WAITS_MS = 1500;

const asked = navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase());
const spoken = asked.find((each) => LANGUAGES.includes(each)) ?? "en";
let language = LANGUAGES.includes(lastLanguage()) ? lastLanguage() : spoken;
let solver = null;
const replies = new Map();
let requests = 0;
let hasHeard = false; // an event from Python
let early = null; // has the form until Python takes over

const beside = (name) => new URL(name, import.meta.url);
let { worker: game, crashed } = window.started ?? {}; // by start.js, unless the browser lacks something
const call = (...message) => game?.postMessage(message);

takeWordsFrom(() => beside(`words.${language}.json`));

/** Requests arrive in order, at switches that do not bounce. */
export const IS_DIRECT = true;

export function otherPages() {
  return { [`rules/${language}/`]: _("Rules and odds"), "guide/hardware/": _("Build a real box") };
}

export function request(path, { body = "{}" }) {
  return new Promise((resolve) => {
    replies.set(++requests, resolve);
    call("request", requests, path, body);
    // Once the form has noted that this is on its way.
    queueMicrotask(() => early?.follow(path, JSON.parse(body)));
  });
}

export function listen(url, events, onLink) {
  if (!game) return;
  const bar = Object.assign(make("progress"), { value: 0 });
  const loading = make("label", "loading", _("Setting up the box…"), bar);
  const toTheForm = Object.assign(make("button", "tool meanwhile", _("Meanwhile, choose names and rules")), {
    onclick: () => document.getElementById("game").scrollIntoView(),
  });
  document.querySelector(".tray").append(loading);
  document.getElementById("offers").append(toTheForm);
  document.body.dataset.link = "loading";

  function stop(why, again) {
    if (!game) return;
    for (const worker of [game, solver]) worker?.terminate();
    game = null;
    loading.remove();
    onLink(false, why);
    const button = Object.assign(make("button", "tool urged", again), { onclick: () => location.reload() });
    document.getElementById("offers").append(button);
  }

  // Python's form is shown once it has every early choice in it. Any sooner, it would undo some.
  const held = { form: null, replies: [] };
  function handOver() {
    if (!held.form || held.replies.length < replies.size) return;
    early = null;
    events.form(held.form);
    for (const reply of held.replies) hears.reply(...reply);
  }

  const storage = new Storage(() => stop(_("The game has moved to another tab."), _("Play here")));
  const file = new RecordsFile(call, storage);
  document.querySelector("footer").append(file.root);
  const hears = {
    progress: (share) => (bar.value = share),
    downloaded: keepForOffline,
    unfetched: () => stop(_("The game could not be fetched. Check the connection."), _("Try again")),
    failed: () => stop(_("This browser could not run the game. Try a recent Chrome, Edge, Firefox or Safari."), _("Try again")),
    reply(number, status, text) {
      if (early) {
        held.replies.push([number, status, text]);
        return handOver();
      }
      replies.get(number)(new Response(text, { status }));
      replies.delete(number);
    },
    save: async (number, games) => call("saved", number, await storage.put("games", games)),
    keep: (key, value) => storage.put(key, value),
    file: (...values) => file.download(...values),
    usable: (...values) => file.offer(...values),
    unusable: (...values) => file.refuse(...values),
    ask,
    wrong: leaveOutOfTheAddress,
    event(topic, text) {
      const value = JSON.parse(text);
      hasHeard = true;
      if (topic === "form") {
        showInTheAddress(value);
        remember(value);
        held.form = value;
        if (early) return handOver();
      }
      if (topic === "state") {
        language = value.language;
        if (window.shutbox?.state().player && !value.player && value.winner) askToPersist();
        // Those that are named are the page's own.
        const { numbered, adds_dice, other_dice, landed, prospects, refused, gap, chase, highlight, ...state } = value;
        window.shutbox = { state: () => state };
        if (loading.isConnected) onLink(true);
        document.body.classList.add("told");
        loading.remove();
      }
      events[topic](value);
    },
  };
  const texture = () => document.documentElement.classList.add("textured");
  if (navigator.serviceWorker?.controller) texture(); // they are kept, so all is drawn only once
  else requestAnimationFrame(() => setTimeout(texture));
  game.onmessage = ({ data: [name, ...values] }) => game && hears[name](...values);
  crashed.then(({ message }) => (message ? hears.failed() : hears.unfetched()));
  const started = storage.open().then(({ games = new Uint8Array(), notes = "", isWritable }) => {
    call("start", location.search, spoken, games, notes);
    call("saved", 0, isWritable);
  });
  openTheLobby(events, started);
  // A page that comes back by the Back button may have missed another tab's play.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  return { reconnect() {} };
}

/** The form works while Python loads. The rest is laid out unseen, as the first layout is slow. */
async function openTheLobby(events, started) {
  const lobby = await fetch(beside(`lobby.${language}.json`)).then((answer) => answer.json()).catch(() => null);
  await started; // no request may reach Python before that
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  if (!lobby || !game || hasHeard) return;
  events.bests(lobby.bests);
  early = new EarlyLobby(lobby.form, lobby.games, events.form);
  events.state(lobby.state);
}

async function ask(question) {
  if (!solver) await new Promise((resolve) => setTimeout(resolve, SOLVER_WAITS_MS));
  solver ??= new Worker(beside("solver-worker.js"), { type: "module" });
  solver.onmessage = ({ data }) => call("answered", data);
  solver.onerror = () => {
    solver.terminate();
    solver = null;
    call("answered", new Uint8Array());
  };
  solver.postMessage(question);
}

/** So that the address can be sent to a friend, and a reload does not undo a choice. */
function showInTheAddress({ in_lobby, rules, players }) {
  const address = new URL(location);
  for (const [key, value, usual] of [["rules", rules, "classic"], ["players", players, 1]]) {
    if (value !== usual || address.searchParams.has(key)) address.searchParams.set(key, value);
  }
  if (in_lobby && address.href !== location.href) history.replaceState(null, "", address);
}

function leaveOutOfTheAddress(...keys) {
  const address = new URL(location);
  for (const key of keys) address.searchParams.delete(key);
  history.replaceState(null, "", address);
}

async function keepForOffline() {
  addEventListener("online", keepForOffline); // the connection may drop before all of it is kept
  try {
    await navigator.serviceWorker.register("offline.js", { updateViaCache: "none" });
  } catch {
    // The browser forbids it, as it does over plain HTTP. The game works while it is online.
  }
}
