// The owner's custom games.

import { make } from "../shared/dom.js";
import { forget, recall, remember } from "./drafts.js";
import { agrees, button, card, choice, field, form, note, onlyIf, row, rows, toggle } from "./parts.js";
import { ask, redraw } from "./requests.js";
import { changed, save, settingsForm, titles, troubles } from "./settings.js";
import { _ } from "../shared/words.js";

const OPENED = "open game";

export const title = () => _("House games");

export async function draw(root) {
  const venue = await ask("rules");
  if (venue.own_games[recall(OPENED)]) return root.append(troubles(venue), editor(venue, recall(OPENED)));
  forget(OPENED);
  function open(key) {
    remember(OPENED, key);
    root.replaceChildren(editor(venue, key));
  }
  const listed = Object.entries(venue.own_games).map(([key, game]) =>
    row(
      game.title,
      venue.games[key]?.explained.join(" ") ?? _("It needs flaps that this box cannot use."),
      button(_("Change"), () => open(key)),
      button(_("Delete"), () => remove(venue, key)),
    ),
  );
  const own = card(title(), rows(listed), !listed.length && note(_("You have no games of your own yet.")));
  root.append(troubles(venue), own, adder(venue));
}

function adder(venue) {
  const presets = Object.entries(titles(venue)).filter(([name]) => !(name in venue.own_games));
  function add({ title, rules }) {
    const key = keyFor(title, venue.taken);
    return save(venue, { games: { [key]: { title, rules } }, game: { menu: [...venue.settings.game.menu, key] } });
  }
  return card(
    _("A new game"),
    form("new game", _("Add"), add, titleField(venue), choice(_("Start from"), "rules", Object.fromEntries(presets), presets[0]?.[0])),
    note(_("It goes on the box’s menu, and you can then change its rules.")),
  );
}

function titleField(venue, key) {
  const value = venue.own_games[key]?.title ?? "";
  const made = field(_("The game’s name"), "title", { value, required: true, maxLength: 40, pattern: ".*\\S.*" });
  const taken = Object.entries(titles(venue)).flatMap(([name, text]) => (name === key ? [] : text.toLowerCase()));
  made.addEventListener("input", ({ target }) => {
    target.setCustomValidity(taken.includes(target.value.trim().toLowerCase()) ? _("Another game has that name.") : "");
  });
  return made;
}

function keyFor(title, taken) {
  const stem = title.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").match(/[a-z0-9]+/g)?.join("-").slice(0, 30) ?? "game";
  let key = stem;
  for (let number = 2; taken.includes(key); number++) key = `${stem}-${number}`;
  return key;
}

async function remove(venue, key) {
  if (!(await agrees(_("Delete {game}? Its records stay.", { game: venue.own_games[key].title }), _("Delete")))) return;
  const { game } = venue.settings;
  const menu = game.menu.filter((name) => name !== key);
  return save(venue, { games: { [key]: null }, game: { menu, ...(game.rules === key && { rules: null }) } });
}

function editor(venue, key) {
  const game = venue.own_games[key];
  const upTo = (count) => Array.from({ length: count }, (_flap, at) => at + 1);
  const onTheBox = upTo(venue.settings.board.switches.length);
  const inPlay = Array.isArray(game.flaps) ? game.flaps : upTo(game.flaps);
  const before = { ...game, flaps: inPlay.filter((flap) => onTheBox.includes(flap)) };
  const flaps = onTheBox.map((flap) => toggle(String(flap), `flap ${flap}`, before.flaps.includes(flap)));
  const number = (label, name, max) => field(label, name, { type: "number", min: 1, max, value: game[name], required: true });
  const fewer = {
    [game.fewer_dice]: _("As in the settings file"),
    sum: _("Once fewer can reach the flaps left"),
    seven: _("Once 7 and up are down"),
    "under-six": _("Once the flaps left make under 6"),
    "": _("Never"),
  };

  async function submit(values) {
    const fields = Object.fromEntries(Object.entries(values).filter(([name]) => name in before));
    const changes = changed({ ...fields, flaps: onTheBox.filter((flap) => values[`flap ${flap}`]) }, before);
    for (const name of ["dice", "rounds", "limit", "stake"]) changes[name] &&= Number(changes[name]);
    if ("fewer_dice" in changes) changes.fewer_dice = changes.fewer_dice.split(",").filter(Boolean);
    // A pot brings its own rule for a shut box, and takes it away again.
    if (changes.match) changes.shut_wins = values.shut_wins ?? null;
    const announce = await save(venue, { games: { [key]: changes } });
    forget(OPENED);
    return announce;
  }

  function cancel() {
    forget(draft);
    forget(OPENED);
    return redraw();
  }

  const draft = `game ${key}`;
  const { stakes } = venue.settings.game;
  const kinds = { ...(game.match === "pot" && { pot: _("A pot (one plain round, as tokens are off)") }), ...venue.choices.match };
  const onlyFor = (matches, part) => onlyIf(({ match }) => matches.includes(match), part);
  return card(
    game.title,
    settingsForm(
      draft,
      submit,
      titleField(venue, key),
      make("fieldset", "flaps-in-play", make("legend", "", _("Flaps in play")), ...flaps),
      number(_("Dice"), "dice", 3),
      onlyIf(({ dice }) => Number(dice) !== 1, choice(_("Fewer dice"), "fewer_dice", fewer, String(game.fewer_dice))),
      choice(_("A move"), "move", venue.choices.move, game.move),
      choice(_("The score"), "score", venue.choices.score, game.score),
      choice(_("Kind of match"), "match", stakes ? venue.choices.match : kinds, game.match),
      onlyFor(["total", "tournament"], number(_("Rounds"), "rounds", 999)),
      onlyFor(["race", "elimination"], number(_("Limit"), "limit", 10 ** 15)),
      stakes && onlyFor(["pot"], number(_("Stake"), "stake", 9999)),
      onlyIf(({ match }) => match !== "pot", toggle(_("A shut box wins on the spot"), "shut_wins", game.shut_wins)),
    ),
    button(_("Cancel"), cancel),
  );
}
