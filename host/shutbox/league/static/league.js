// The league's page: a slate for each box, as it plays. Styled by league.css.

import { make, replace, setText } from "/static/shared/dom.js";
import { listen } from "/static/shared/stream.js";
import { _, loadWords } from "/static/shared/words.js";

const part = (id) => document.getElementById(id);
const slates = new Map(); // by box, each with what it was drawn from

function showTroubles(lines) {
  replace(part("troubles"), make("div", "", ...lines.filter(Boolean).map((line) => make("p", "", line))));
}

function show({ boxes, refused, trouble, saving }) {
  showTroubles([
    trouble && _("The league has lost its broker. {why}", { why: trouble }),
    !saving && _("The league cannot save its games, so this page is behind. Check its disk."),
    !trouble && !boxes.length && _("No box has joined yet. Give each this league’s broker, on its owner’s page."),
    ...boxes.map(({ box, conflict }) => conflict && _("Two boxes are called {box}. Give one of them another name.", { box })),
    refused && _("Messages refused as malformed or too large: {count}", { count: refused }),
  ]);
  const shown = boxes.map((each) => {
    const kept = slates.get(each.box) ?? { slate: make("section", "slate") };
    const source = JSON.stringify(each);
    if (source !== kept.source) kept.slate.replaceChildren(draw(each));
    slates.set(each.box, { slate: kept.slate, source });
    return kept.slate;
  });
  const { children } = part("tables");
  if (shown.length !== children.length || shown.some((slate, at) => slate !== children[at])) {
    part("tables").replaceChildren(...shown);
  }
}

function draw({ box, online, turns, table }) {
  const about = [table?.bar && box, _("Turns: {count}", { count: turns })].filter(Boolean).join(" · ");
  const heading = make("h2", "", make("bdi", "", table?.bar || box));
  const drawn = make("div", "", heading, make("p", "about", about), ...(online && table ? play(table) : []));
  if (!online) drawn.append(make("p", "away", _("Offline")));
  drawn.dataset.box = box;
  return drawn;
}

function play({ title, flaps, open, dice, player, winner, players }) {
  const row = flaps.map((flap) => make(open.includes(flap) ? "b" : "s", "", flap));
  const seats = players.map(({ name, total }, at) => {
    const mark = at + 1 === player ? "▸" : at + 1 === winner ? "★" : "";
    return make("li", mark ? "marked" : "", make("span", "", mark), make("bdi", "", name), make("b", "", total));
  });
  const game = make("p", "game", make("bdi", "", title), make("span", "", player ? dice.join(" + ") : ""));
  return [game, make("p", "row", ...row), make("ul", "", ...seats)];
}

await loadWords();
setText(part("heading"), (document.title = _("The league")));
setText(part("standings"), _("Standings"));
listen("/api/events", { league: show }, (linked) => {
  if (!linked) showTroubles([_("No answer from shutbox. Start it again and this page will reconnect.")]);
});
