// The owner's Wi-Fi: which network the box is on, and joining or forgetting the bar's.

import { make } from "/static/shared/dom.js";
import { forget, recall, remember } from "/static/owner/drafts.js";
import { VERBATIM, button, card, field, form, link, note, row, rows, warning } from "/static/owner/parts.js";
import { ask, askWithTap, redraw } from "/static/owner/requests.js";
import { _ } from "/static/shared/words.js";

const LOOK_MS = 3000;
const OPENED = "open network";

export const title = () => _("Wi-Fi");

export async function draw(root) {
  const wifi = await ask("wifi");
  const canJoin = !wifi.busy && ["own", "owners", "idle", "joining"].includes(wifi.link);
  if (canJoin && recall(OPENED)) return offerToJoin(root, wifi, recall(OPENED).network);
  forget(OPENED);
  root.append(stateCard(root, wifi));
  if (canJoin) root.append(nearbyCard(root, wifi));
  if (wifi.hotspot) redrawOnChange(wifi, root.firstChild);
}

/** For as long as `shown` is on the page. The box is out of reach while it changes network. */
function redrawOnChange(wifi, shown) {
  const gist = (each) => JSON.stringify({ ...each, nearby: each.nearby.map(({ ssid }) => ssid).sort() });
  setTimeout(async () => {
    if (!shown.isConnected) return;
    const now = await ask("wifi", null, { seconds: 5 }).catch(() => wifi);
    if (shown.isConnected && gist(now) !== gist(wifi)) redraw();
    else redrawOnChange(wifi, shown);
  }, LOOK_MS);
}

function stateCard(root, wifi) {
  const known = (wifi.known ?? []).map(({ name, owners }) =>
    owners
      ? row(name, _("Joined from this page"), button(_("Forget"), () => offerToForget(root, wifi, name)))
      : row(name, _("Set up by the box’s maker")),
  );
  return card(
    _("The box’s network"),
    wifi.trouble && warning(trouble(wifi.trouble)),
    note(wifi.busy ? _("The box is changing network.") : state(wifi)),
    wifi.cable && note(_("The box has a cable or another connection, so it offers no network of its own.")),
    known.length && rows(known),
  );
}

/** Always, as a network's name may hold any mark that turns text round. */
const isolated = (name) => `\u2068${name}\u2069`;

function state(wifi) {
  const values = { name: isolated(wifi.name) };
  return {
    unmanaged: _("This box does not manage its Wi-Fi. Its maker can switch that on."),
    absent: _("The box has no Wi-Fi that it may manage. Its maker can check the radio and NetworkManager."),
    off: _("The box’s Wi-Fi is switched off. Its maker must set the Wi-Fi country, or switch it on."),
    idle: _("The box is on no Wi-Fi network."),
    joining: _("The box is joining “{name}”.", values),
    own: _("The box offers its own network, “{name}”, which has no internet.", values),
    owners: _("The box is on “{name}”.", values),
    makers: _("The box is on “{name}”. Its maker set that up, so this page cannot change it.", values),
  }[wifi.link];
}

function trouble({ kind, name }) {
  const values = { name: isolated(name) };
  return {
    wrong_password: _("“{name}” refused the password. Check it, and join again.", values),
    password_or_wpa3: _("“{name}” did not let the box in. Check the password. If it is right, set the router to WPA2 only, as some Pis fail with WPA3.", values),
    not_found: _("“{name}” was not found. Check its name, and that it is on 2.4 GHz and in range.", values),
    no_address: _("“{name}” gave the box no address. Restart the router, and join again.", values),
    not_joined: _("The box could not join “{name}”. Move it nearer to the router, and join again.", values),
    no_hotspot: _("The box could not start its own network. Its maker can run the installer again."),
  }[kind];
}

function nearbyCard(root, wifi) {
  const listed = wifi.nearby.map((network) =>
    network.security === "unsupported"
      ? row(network.name, _("The box cannot join this kind of network."))
      : row(
          network.name,
          _("Signal: {percent}%", { percent: network.strength }),
          button(_("Join"), () => offerToJoin(root, wifi, network)),
        ),
  );
  return card(
    _("Nearby networks"),
    wifi.link === "own" && note(_("The box saw these before it started its own network.")),
    rows(listed),
    button(_("A hidden or other network"), () => offerToJoin(root, wifi)),
  );
}

/** The phone loses the page at the switch, so the way back is told first, and stays in sight. */
function offer(root, heading, advice, label, path, more, ...fields) {
  const change = async (values) => {
    await askWithTap(path, { ...values, ...more });
    forget(OPENED);
    const again = button(_("Look again"), () => ask("wifi", null, { seconds: 5 }).then(redraw));
    root.replaceChildren(card(_("The box is changing network."), ...advice, again));
  };
  const draft = `${path} ${more?.ssid}`;
  const back = button(_("Back"), () => ([OPENED, draft].forEach(forget), redraw()));
  root.replaceChildren(card(heading, form(draft, label, change, ...fields, ...advice), back));
}

const ownNetwork = ({ hotspot }) =>
  note(_("The box’s own network is “{name}”, and its password is “{password}”.", hotspot));

function offerToJoin(root, wifi, network) {
  // Plain, as the browser will ask about the certificate again, and that page explains it.
  const port = location.port || (location.protocol === "https:" ? "443" : "");
  const url = `http://${wifi.host || "shutbox.local"}${port && ":"}${port}/owner`;
  const advice = [
    note(_("Your phone will lose this page. Put it on the same network as the box, wait a minute, and open this address.")),
    link(url, `${url}#wifi`),
    note(_("The box’s screen will show its new address. If it cannot join, it returns to this network and says why.")),
    ownNetwork(wifi),
  ];
  const name = !network && field(_("Network’s name"), "name", { ...VERBATIM, required: true });
  const password = network?.security !== "open" && field(_("Wi-Fi password"), "password", { ...VERBATIM, isSecret: true });
  const heading = network ? make("bdi", "", network.name) : _("A hidden or other network");
  remember(OPENED, { network });
  offer(root, heading, advice, _("Join"), "wifi/join", network && { ssid: network.ssid }, name, password);
}

function offerToForget(root, wifi, name) {
  const advice = [note(_("With no other network, the box will offer its own.")), ownNetwork(wifi)];
  offer(root, make("bdi", "", name), advice, _("Forget"), "wifi/forget", { name });
}
