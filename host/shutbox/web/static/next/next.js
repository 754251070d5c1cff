// The phone's page for the queue. It needs no code: these players are not at the box yet.

import { make, replace, setText, timeLimit } from "../shared/dom.js";
import { showLinks } from "../shared/forms/links.js";
import { post } from "../shared/post.js";
import { Problem } from "../shared/problem.js";
import { NameList } from "../shared/forms/regulars.js";
import { listen } from "../shared/stream.js";
import { ignoreSecondTaps } from "../shared/taps.js";
import { _, followLanguage, loadWords } from "../shared/words.js";

const part = (id) => document.getElementById(id);
const list = new NameList(part("names"), part("save"));
const problem = new Problem(part("problem"), part("form"));
let lineup = null;
let table = null;
let own = { groups: [], has_room: true }; // this phone's places
let isLost = false;

const isOwn = (at) => own.groups.some((group) => JSON.stringify(group) === JSON.stringify(lineup.groups[at]));

function show() {
  document.title = _("Who is next");
  setText(part("heading"), _("Who is next"));
  setText(part("names-label"), _("Your group’s names, one to a line"));
  setText(part("save"), _("Put us down"));
  showLinks(part("links"), table);
  setText(part("message"), status());
  if (!lineup) return;
  const nobody = lineup.has_queue ? _("Nobody is waiting.") : _("This box has no queue. Walk up and play.");
  replace(part("queue"), lineup.queue.length ? make("ol", "", ...lineup.queue.map(place)) : make("p", "", nobody));
  setText(part("closed"), whyClosed());
  part("sign-up").hidden = !lineup.has_queue || Boolean(whyClosed());
  list.show(lineup.regulars);
}

function status() {
  if (isLost) return _("No answer from the box. This page will reconnect.");
  if (lineup?.is_calling && isOwn(0)) return _("It is your turn. Over to the box!");
  return lineup?.queue.some((_names, at) => isOwn(at)) ? _("You are on the list. The box will call you.") : "";
}

function whyClosed() {
  if (!own.has_room) return _("This phone holds two places, which is the most that one may.");
  return lineup.is_full ? _("The queue is full. Try again after the next match.") : "";
}

function place(names, at) {
  const leave = make("button", "tool", _("Leave"), make("span", "spoken", ` ${names.join(", ")}`));
  leave.value = JSON.stringify(lineup.groups[at]);
  return make("li", "", make("div", "", make("span", "", names.join(", ")), isOwn(at) ? leave : ""));
}

list.onSubmit(async (read) => problem.show(await post("/api/queue", { names: read() })));
part("queue").addEventListener("click", async ({ target }) => {
  const group = target.closest("button")?.value;
  if (group && confirm(_("Give up this place in the queue?"))) {
    problem.show(await post("/api/queue/leave", { group: JSON.parse(group) }));
  }
});

async function onLineup(value) {
  lineup = value;
  problem.outdate();
  show();
  const answer = await fetch("/api/queue/own", { signal: timeLimit() }).then((each) => each.json()).catch(() => null);
  if (lineup === value && answer?.groups) own = answer;
  show();
}

function onTable(value) {
  table = value;
  followLanguage(table.language, show);
  show();
}

function onLink(linked) {
  isLost = !linked;
  show();
}

ignoreSecondTaps();
await loadWords();
listen("/api/events", { lineup: onLineup, table: onTable }, onLink);
