// The phone's page for the queue. It needs no code: these players are not at the box yet.

import { make, replace, setText } from "./dom.js";
import { showLinks } from "./links.js";
import { post } from "./post.js";
import { NameList } from "./regulars.js";
import { listen } from "./stream.js";
import { _, followLanguage, loadWords } from "./words.js";

const part = (id) => document.getElementById(id);
const list = new NameList(part("names"));
let night = null;
let isLost = false;
let isListed = false;

function show() {
  document.title = _("Who is next");
  setText(part("heading"), _("Who is next"));
  setText(part("names-label"), _("Your group’s names, one to a line"));
  setText(part("save"), _("Put us down"));
  showLinks(part("links"));
  const lost = isLost && _("No answer from the box. This page will reconnect.");
  setText(part("message"), lost || (isListed ? _("You are on the list. The box will call you.") : ""));
  if (!night) return;
  const groups = night.queue.map((names) => make("li", "", names.join(", ")));
  const nobody = night.has_queue ? _("Nobody is waiting.") : _("This box has no queue. Walk up and play.");
  replace(part("queue"), groups.length ? make("ol", "", ...groups) : make("p", "", nobody));
  part("sign-up").hidden = !night.has_queue;
  list.show(night.regulars);
}

part("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const refusal = await post("/api/queue", { names: list.names });
  setText(part("problem"), refusal?.why ?? "");
  isListed = !refusal;
  if (isListed) list.clear();
  show();
});

function onNight(value) {
  night = value;
  show();
}

function onLink(linked) {
  isLost = !linked;
  show();
}

await loadWords();
listen("/api/events", { night: onNight, table: ({ language }) => followLanguage(language, show) }, onLink);
