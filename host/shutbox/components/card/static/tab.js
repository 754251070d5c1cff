// What the box is made of, and which country it is in.

import { tell } from "/static/owner/news.js";
import { card, choice, note, toggle } from "/static/owner/parts.js";
import { ask } from "/static/owner/requests.js";
import { changed, settingsForm, troubles } from "/static/owner/settings.js";
import { _ } from "/static/shared/words.js";

export const title = () => _("The box");

/** The page opens here until the box knows its country. */
export const isUrgent = async () => !(await ask("card")).country;

/** @param {HTMLElement} root */
export async function draw(root) {
  const [venue, box] = await Promise.all([ask("rules"), ask("card")]);

  /** @param {{country: string, profile: string, display: string, upside_down: boolean}} values */
  async function submit({ country, profile, display, upside_down }) {
    const changes = changed({ country, profile: profile || undefined, display, rotate: upside_down ? 180 : 0 }, box);
    const { needs_restart } = await ask("card", { version: venue.version, ...changes });
    return () => tell(needs_restart ? _("Saved. Switch the box off and on again.") : _("Saved."));
  }

  const profiles = { ...(!box.profile && { "": _("Its maker’s own") }), ...titled(box.profiles, wiring) };
  const displays = titled(box.displays, (name) => (name === "none" ? _("None") : name.toUpperCase()));
  root.append(
    troubles({ ...venue, needs_restart: false }),
    settingsForm(
      "card",
      submit,
      card(
        _("Which country is the box in?"),
        note(_("Each country allows its own Wi-Fi channels. Until you choose, the box may not find your network.")),
        choice(_("Country"), "country", { "": "", ...countries(box.countries) }, box.country),
      ),
      card(
        _("How it is built"),
        note(_("Leave these alone if the flaps and the screen work.")),
        choice(_("Wiring"), "profile", profiles, box.profile ?? ""),
        choice(_("Screen"), "display", displays, box.display),
        toggle(_("The screen is upside down"), "upside_down", box.rotate === 180),
      ),
    ),
  );
}

/**
 * @param {string[]} names
 * @param {(name: string) => string} titleOf
 */
const titled = (names, titleOf) => Object.fromEntries(names.map((name) => [name, titleOf(name)]));

/** @param {string} profile */
function wiring(profile) {
  const [board, flaps] = profile.split("-");
  const told = board === "pico" ? _("{flaps} flaps, on a Pico", { flaps }) : _("{flaps} flaps, on the Pi", { flaps });
  return `${profile}: ${told}`;
}

/** @param {string[]} codes */
function countries(codes) {
  const { lang } = document.documentElement;
  const names = new Intl.DisplayNames(lang, { type: "region" });
  const named = Object.entries(titled(codes, (code) => names.of(code) ?? code));
  return Object.fromEntries(named.sort(([, one], [, other]) => one.localeCompare(other, lang)));
}
