// The phone's page: the table's code, then all that the table can choose.

import { setText } from "../shared/dom.js";
import { Door } from "../shared/forms/door.js";
import { showLinks } from "../shared/forms/links.js";
import { listen } from "../shared/stream.js";
import { TableForm } from "../shared/forms/table.js";
import { ignoreSecondTaps } from "../shared/taps.js";
import { _, followLanguage, loadWords } from "../shared/words.js";

const SAVED_MS = 6000;

const part = (id) => document.getElementById(id);

let last = null; // the latest `table` event
let saved = false;
let savedTimer = 0;

const door = new Door(part("door"), onDoor);
const form = new TableForm(part("table"), (path, read) => door.send(path, read));

const isLost = () => document.body.dataset.link === "lost";

function show() {
  document.title = _("Names and rules");
  setText(part("scoreboard"), _("Scoreboard"));
  door.relabel();
  setText(part("save"), _("Save"));
  showLinks(part("links"), last);
  form.relabel();
  showStatus();
}

function showStatus() {
  const lost = isLost() && _("No answer from the box. This page will reconnect.");
  setText(part("message"), lost || (saved ? _("Saved. Over to the box!") : ""));
}

// Once open, the form stays in view, with whatever is in it.
function onDoor(isOpen) {
  part("door").hidden = isOpen;
  if (isOpen) part("seats").hidden = false;
  else setSaved(false);
}

function setSaved(value) {
  saved = value;
  clearTimeout(savedTimer);
  if (saved) savedTimer = setTimeout(setSaved, SAVED_MS, false);
  showStatus();
}

function onTable(table) {
  form.show(table);
  followLanguage(table.language, show);
  part("scoreboard").href = table.scoreboard;
  if (last && table.edition !== last.edition) door.recheck();
  if (last && (table.in_lobby !== last.in_lobby || String(table.called) !== String(last.called))) setSaved(false);
  last = table;
  showLinks(part("links"), last);
}

function onLink(linked) {
  if (linked && isLost()) {
    door.recheck();
    form.reconnected();
  }
  document.body.dataset.link = linked ? "up" : "lost";
  setSaved(false);
}

// A field is sent when it is left, which a thumb does not do unless it has somewhere to go.
part("save").addEventListener("click", async () => setSaved(await form.finish()));
part("table").addEventListener("input", () => setSaved(false));

ignoreSecondTaps();
await loadWords();
show();
door.start();
listen("/api/events", { table: onTable }, onLink);
