// The broker that the box tells of its games, for Home Assistant or a league.

import { make, replace } from "/static/shared/dom.js";
import { VERBATIM, card, field, note, toggle, warning } from "/static/owner/parts.js";
import { Refusal, ask } from "/static/owner/requests.js";
import { save, settingsForm, troubles } from "/static/owner/settings.js";
import { _ } from "/static/shared/words.js";

const LOOK_MS = 1500;
const LARGEST_CERTIFICATE = 3000; // bytes, which leaves room in a request for the rest

export const title = () => _("League and home");

export async function draw(root) {
  const [venue, status] = await Promise.all([ask("rules"), ask("mqtt")]);
  const { broker = "", box = "", username = "", ca_file, ca_certificate } = venue.settings.mqtt ?? {};
  const shown = Object.assign(make("div"), { role: "status" });
  const certificate = field(_("Its own certificate, if it has one"), "certificate", { type: "file" });

  async function submit(values) {
    const [file] = certificate.control.files;
    if (file?.size > LARGEST_CERTIFICATE) throw new Refusal(_("That file is too large. Choose one that holds a single certificate."));
    const mqtt = Object.fromEntries(["broker", "box", "username"].map((key) => [key, values[key].trim() || null]));
    if (values.password || !mqtt.username || values.keeps_password === false) mqtt.password = values.password || null;
    if (file || values.keeps_certificate === false) {
      Object.assign(mqtt, { ca_file: null, ca_certificate: (await file?.text()) ?? null });
    }
    return save(venue, { mqtt });
  }

  root.append(
    troubles(venue),
    card(title(), note(_("The box can tell an MQTT broker of its games. A league and Home Assistant both read them there.")), shown),
    settingsForm(
      "mqtt",
      submit,
      card(
        _("The broker"),
        field(_("Address"), "broker", { ...VERBATIM, value: broker, placeholder: "mqtt://192.168.1.10", inputMode: "url" }),
        note(_("Leave it empty to tell nobody. With mqtts:// the connection is encrypted.")),
        field(_("This box’s name"), "box", { ...VERBATIM, value: box, placeholder: status.box ?? "" }),
        field(_("Username"), "username", { ...VERBATIM, value: username }),
        field(status.has_password ? _("Password, if it has changed") : _("Password"), "password", { type: "password", autocomplete: "new-password" }),
        status.has_password && toggle(_("Keep the password that was given"), "keeps_password", true),
        (ca_file || ca_certificate) && toggle(_("Keep the certificate that was given"), "keeps_certificate", true),
        certificate,
      ),
    ),
  );
  follow(shown, broker, status);
}

/** For as long as `shown` is on the page. */
function follow(shown, broker, { works, trouble, box }) {
  const state = works ? _("Connected, as “{box}”.", { box }) : broker ? _("Connecting…") : _("No broker is set.");
  replace(shown, trouble ? warning(trouble) : note(state));
  setTimeout(async () => {
    if (broker && shown.isConnected) follow(shown, broker, await ask("mqtt").catch(() => ({})));
  }, LOOK_MS);
}
