// Saving changes to the settings file, for the sections that make them.

import { make } from "../shared/dom.js";
import { forget } from "./drafts.js";
import { tell } from "./news.js";
import { button, card, form, note, warning } from "./parts.js";
import { ask, redraw } from "./requests.js";
import { _ } from "../shared/words.js";

/** `venue` is the answer that the page was drawn from, so the box can tell if that is stale. */
export const save = (venue, changes) => send("rules", { version: venue.version, changes });

async function send(path, body) {
  const { waits } = await ask(path, body);
  return () => tell(waits ? _("Saved. It takes effect when this match ends.") : _("Saved."));
}

/** A form that says when it differs from the box, as a draft could pass for the settings. */
export function settingsForm(key, act, ...children) {
  const made = form(key, _("Save"), act, ...children);
  const undo = button(_("Undo my changes"), () => (forget(key), redraw()));
  const unsaved = make("div", "unsaved", note(_("The marked changes are not saved yet.")), undo);
  const show = () => (unsaved.hidden = !made.querySelector(".changed:enabled"));
  made.addEventListener("input", show);
  made.append(unsaved);
  show();
  return made;
}

/** Only what differs is written, so the rest of the file stays as it was typed. */
export function changed(values, before) {
  const differs = ([key, value]) => value !== undefined && String(value) !== String(before[key]);
  return Object.fromEntries(Object.entries(values).filter(differs));
}

export function troubles({ fault, can_go_back, needs_restart }) {
  const lines = [fault, needs_restart && _("The wiring or the address has changed. Switch the box off and on again.")];
  const wayOut = can_go_back && [
    button(_("Go back to the last good settings"), () => send("rules/last-good", {})),
    note(_("The faulty file is kept, for whoever edited it.")),
  ];
  return lines.some(Boolean) ? card(_("The settings have a fault"), lines.filter(Boolean).map(warning), wayOut) : "";
}

export const titles = ({ games }) => Object.fromEntries(Object.entries(games).map(([name, { title }]) => [name, title]));
