// The phone's page: the table's code, then all that the table can choose.

import { setText } from "./dom.js";
import { Door } from "./door.js";
import { showLinks } from "./links.js";
import { listen } from "./stream.js";
import { TableForm } from "./table.js";
import { _, followLanguage, loadWords } from "./words.js";

const part = (id) => document.getElementById(id);

let edition = null;
let saved = false;

const door = new Door({ form: part("code-form"), input: part("code"), why: part("why") }, onDoor);
const form = new TableForm(part("table"), (path, body) => door.send(path, body));

const isLost = () => document.body.dataset.link === "lost";

function show() {
  document.title = _("Names and rules");
  setText(part("scoreboard"), _("Scoreboard"));
  setText(part("code-label"), _("The table’s code"));
  setText(part("where"), _("It is on the box’s screen between matches."));
  setText(part("enter"), _("Join the table"));
  setText(part("save"), _("Save"));
  showLinks(part("links"));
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
  showStatus();
}

function onTable(table) {
  form.show(table);
  followLanguage(table.language, show);
  part("scoreboard").href = table.scoreboard;
  if (edition !== null && table.edition !== edition) door.recheck();
  edition = table.edition;
}

function onLink(linked) {
  if (linked && isLost()) door.recheck();
  document.body.dataset.link = linked ? "up" : "lost";
  showStatus();
}

// A field is sent when it is left, which a thumb does not do unless it has somewhere to go.
part("save").addEventListener("click", async () => setSaved(await form.finish()));
part("table").addEventListener("input", () => setSaved(false));

await loadWords();
show();
door.start();
listen("/api/events", { table: onTable }, onLink);
