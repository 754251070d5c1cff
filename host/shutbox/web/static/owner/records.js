// The owner corrects names and records, closes a season and downloads the export.

import { make } from "../shared/dom.js";
import { forget, keepDraft, recall, remember } from "./drafts.js";
import { saying, tell } from "./news.js";
import { agrees, button, card, choice, dateOf, download, field, form, link, note, row, rows, sideBySide } from "./parts.js";
import { ask, attempt } from "./requests.js";
import { _ } from "../shared/words.js";

export const title = () => _("Names and records");

const SLOWEST = 600; // seconds: removing a name reads years of games
const OPENED = "open name";
const SEARCHES = { names: "search", merge: "search to merge" };

/** If there is a `question`, it is asked first, and `yes` is the button that agrees. */
async function correct(path, body, done, question, yes) {
  if (question && !(await agrees(question, yes))) return;
  await saying(_("One moment…"), ask(path, body, { seconds: SLOWEST }));
  if (path.startsWith("names/")) [OPENED, ...Object.values(SEARCHES)].forEach(forget);
  return () => tell(done);
}

const joined = (...parts) => parts.filter(Boolean).join(" · ");

// Names

/** A search field over a list. `buttonFor` gives each name its button, or leaves the name out. */
async function finder(key, label, buttonFor) {
  const search = field(label, "find", { type: "search", maxLength: 40 });
  const list = make("div");
  async function show() {
    const typed = search.control.value;
    const { names, has_more } = await ask(`names?${new URLSearchParams({ find: typed })}`);
    if (typed !== search.control.value) return;
    const lines = names.flatMap((each) => {
      const about = joined(each.is_here && _("Here now"), each.matches && _("Matches: {count}", { count: each.matches }));
      const offered = buttonFor(each);
      return offered ? [row(each.name, about, offered)] : [];
    });
    list.replaceChildren(lines.length ? rows(lines) : note(_("No name was found.")));
    if (has_more) list.append(note(_("There are more names. Type a few letters to find one.")));
  }
  keepDraft(key, search);
  search.addEventListener("input", () => attempt(show));
  await show();
  return [search, list];
}

async function namesCard() {
  function cardOf(person) {
    const opened = nameCard(person, async () => {
      [OPENED, SEARCHES.merge].forEach(forget);
      (await opened).replaceWith(made);
    });
    return opened;
  }
  async function open(person) {
    const opened = await cardOf(person);
    remember(OPENED, person);
    made.replaceWith(opened);
    opened.scrollIntoView();
    opened.querySelector("button").focus();
  }
  const made = card(_("Names"), await finder(SEARCHES.names, _("Find a name"), (each) => button(_("Change"), () => open(each))));
  return recall(OPENED) ? cardOf(recall(OPENED)) : made;
}

async function nameCard({ name, is_regular, spellings }, back) {
  const remove = () =>
    correct(
      "names/remove",
      { name },
      _("The name is removed."),
      _("Remove “{name}” for good? Its scores stay with no name, and nobody can type it again.", { name }),
      _("Remove this name"),
    );
  const rename = ({ to }) => correct("names/rename", { name, to }, _("The name is changed."));
  const merge = (into) =>
    correct(
      "names/merge",
      { name, into },
      _("The two names are now one."),
      _("Give all the games of “{name}” to “{into}”? This cannot be undone.", { name, into }),
      _("Merge"),
    );
  const free = (spelling) => correct("names/free", { spelling }, _("That spelling is free for somebody else."));
  const mergeButton = (other) => other.is_regular && other.name !== name && button(_("Merge"), () => merge(other.name));
  const ofARegular = async () => [
    form(`rename ${name}`, _("Rename"), rename, field(_("New name"), "to", { value: name, required: true })),
    spellings.length &&
      rows(spellings.map((each) => row(each, _("Also counts for this name"), button(_("Free it"), () => free(each))))),
    ...(await finder(SEARCHES.merge, _("Or merge it into"), mergeButton)),
  ];
  return card(
    name,
    sideBySide(button(_("Back"), back), button(_("Remove this name"), remove)),
    is_regular ? await ofARegular() : note(_("A name can be renamed or merged once it has finished a match.")),
  );
}

// Records

function recordRow({ score, name, night, match, player }, struck) {
  const who = name || _("Anonymous");
  const change = (...words) => correct("records/strike", { match, player, struck: !struck }, ...words);
  const strike = () =>
    change(
      _("The record is struck out."),
      _("Strike out this score of {score}? That match will count for nothing for {who}. You can undo this.", { score, who }),
      _("Strike out"),
    );
  const offered = struck ? button(_("Undo"), () => change(_("The record counts again."))) : button(_("Strike out"), strike);
  return row(who, joined(_("Score: {score}", { score }), night), offered);
}

function recordRows(heading, records, struck = false) {
  return records.length ? [note(heading), rows(records.map((each) => recordRow(each, struck)))] : [];
}

function recordsCard({ games, struck }) {
  const titles = games.map((game) => joined(game.title, game.differences, game.real_dice && _("Real dice")));
  const chooser = choice(_("Game"), "game", titles, 0);
  const list = make("div", "table-form");
  function show() {
    const { all_time, tonight } = games[chooser.control.value];
    list.replaceChildren(...recordRows(_("All time"), all_time), ...recordRows(_("Tonight"), tonight));
  }
  if (games.length) {
    keepDraft("records shown", chooser);
    chooser.addEventListener("change", show);
    show();
  }
  const listed = games.length ? [chooser, list] : note(_("No finished match has set a record yet."));
  return card(_("Records"), listed, recordRows(_("Struck out"), struck, true));
}

// Nights with no date

function undatedNight({ night, matches, names, earliest, latest }) {
  const sides = joined(earliest && _("Not before {date}", { date: dateOf(earliest) }), latest && _("Not after {date}", { date: dateOf(latest) }));
  const give = ({ to }) => correct("nights/date", { night, to }, _("That night now has its date."));
  const played = joined(_("Matches: {count}", { count: matches }), names.join(", "));
  return form(`date ${night}`, _("Save"), give, note(played), field(sides || _("Date"), "to", { type: "date", required: true }));
}

function undatedCard({ undated, undated_count }) {
  const why = _("No phone told the box the date on these nights, so they count in no month until you give it.");
  const more = undated_count > undated.length && note(_("Earlier nights appear once these have dates."));
  return undated.length ? [card(_("Nights with no date"), note(why), more, undated.map(undatedNight))] : [];
}

// Seasons and the export

function seasonCard({ season: { number, is_empty, leaders }, past }) {
  const named = (number) => _("Season {number}", { number });
  const standings = (number) => link(_("Standings"), `/standings?season=${number}`);
  const lead = leaders ? _("In the lead: {names}.", { names: leaders }) : _("Nobody has won a match in this season yet.");
  const close = () =>
    correct(
      "seasons/close",
      { season: number },
      _("Season {number} has begun.", { number: number + 1 }),
      [lead, _("Close this season and start the next? This cannot be undone. The records stay.")].join("\n"),
      _("Close the season"),
    );
  return card(
    named(number),
    note(lead),
    sideBySide(standings(number), !is_empty && button(_("Close the season"), close)),
    past.length && rows(past.map((each) => row(named(each.number), joined(each.closed, each.result), standings(each.number)))),
  );
}

function exportCard() {
  const file = (label, name, className) => download(label, name, { name, className });
  return card(
    _("Export"),
    note(_("Every finished turn, in one file. The spreadsheet opens in Excel, Numbers and LibreOffice.")),
    file(_("Download the spreadsheet"), "turns.xlsx", "tool urged"),
    sideBySide(file(_("Download CSV"), "turns.csv"), file(_("Download JSON"), "turns.json")),
  );
}

export async function draw(root) {
  const [names, stored] = await Promise.all([namesCard(), ask("records")]);
  root.append(names, ...undatedCard(stored), recordsCard(stored), seasonCard(stored), exportCard());
}
