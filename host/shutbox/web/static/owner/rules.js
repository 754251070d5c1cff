// The house rules, as one form.

import { make } from "../shared/dom.js";
import { addChanges, drawControls } from "./controls.js";
import { card, choice, field, note, onlyIf, sideBySide, toggle } from "./parts.js";
import { ask } from "./requests.js";
import { changed, save, settingsForm, titles, troubles } from "./settings.js";
import { _ } from "../shared/words.js";

export const title = () => _("House rules");

export async function draw(root) {
  const venue = await ask("rules");
  const submit = (values) => save(venue, changes(values, venue));
  root.append(troubles(venue), settingsForm("rules", submit, theBar(venue), theGame(venue), theSound(venue)));
}

function changes(values, { settings, controls, games, stake: usualStake }) {
  const { sound, quiet, since, until, rules, stake, stakes, hints } = values;
  const menu = [...new Set([...settings.game.menu, ...Object.keys(games)])].filter((game) => values[`menu ${game}`]);
  const hours = quiet ? `${since}-${until}` : "off";
  const top = { sound, ...(sound && { quiet_hours: hours }) };
  const game = changed(
    { rules, menu, stakes, stake: stake && Number(stake), hints: hints === "on", offer_hints: hints !== "never" },
    { ...settings.game, stake: usualStake },
  );
  // In a file with no menu of its own, the menu would follow the first game.
  if (game.rules) game.menu = menu;
  return addChanges(controls, values, { ...changed(top, settings), ...(Object.keys(game).length && { game }) });
}

const theBar = ({ controls }) => card(_("The bar"), drawControls(controls.filter(({ table }) => table !== "game")));

function theGame(venue) {
  const { game } = venue.settings;
  const games = titles(venue);
  const first = choice(_("The game that a new table finds"), "rules", games, game.rules);
  const how = note("");
  const explain = () => (how.textContent = venue.games[first.control.value].explained.join(" "));
  first.addEventListener("input", explain);
  explain();

  const hints = { never: _("Never"), offered: _("If the table asks"), on: _("From the start") };
  const menu = Object.entries(games).map(([name, text]) => toggle(text, `menu ${name}`, game.menu.includes(name)));
  return card(
    _("The game"),
    first,
    how,
    make("fieldset", "two-columns", make("legend", "", _("On the box’s menu")), ...menu),
    sideBySide(
      toggle(_("Play for tokens"), "stakes", game.stakes),
      onlyIf(({ stakes }) => stakes, field(_("Stake"), "stake", { type: "number", min: 1, max: 9999, value: venue.stake, required: true })),
    ),
    note(_("Without tokens, a game for a pot is played as one plain round.")),
    choice(_("Hints"), "hints", hints, game.hints ? "on" : game.offer_hints ? "offered" : "never"),
    drawControls(venue.controls.filter(({ table }) => table === "game")),
  );
}

function theSound({ settings, time }) {
  const isQuiet = settings.quiet_hours !== "off";
  const [since, until] = isQuiet ? settings.quiet_hours.split("-") : ["23:00", "08:00"];
  const times = sideBySide(
    field(_("Quiet from"), "since", { type: "time", value: since, required: true }),
    field(_("Quiet until"), "until", { type: "time", value: until, required: true }),
  );
  const clock = time
    ? _("By the box’s clock it is now {time}.", { time })
    : _("The box does not know the time, so it cannot keep quiet hours. Check this phone’s date and time.");
  return card(
    _("Sound"),
    toggle(_("The box may make sounds"), "sound", settings.sound),
    onlyIf(({ sound }) => sound, toggle(_("Quiet hours"), "quiet", isQuiet)),
    [times, note(clock)].map((part) => onlyIf(({ quiet }) => quiet, part)),
  );
}
