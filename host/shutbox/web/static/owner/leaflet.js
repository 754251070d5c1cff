// The leaflet for the table. In print, it is all that shows.

import { make } from "../shared/dom.js";
import { button, card, note } from "./parts.js";
import { ask } from "./requests.js";
import { _ } from "../shared/words.js";

export const title = () => _("Table sheet");

export async function draw(root) {
  const { name, games, url, qr_code } = await ask("leaflet");
  const steps = [
    _("Raise every flap, and tap ROLL to throw the dice."),
    _("Lower lit flaps to make the throw, then tap ROLL again. Until then you may change your mind."),
    _("When no flaps fit, your turn is over. A blinking flap must be put back."),
    _("After a match, tap ROLL for a rematch."),
    _("For more players, or another game, hold ROLL until the menu opens. Then tip a lit flap to pick."),
  ];
  const list = (tag, lines) => make(tag, "", ...lines.map((line) => make("li", "", line)));
  const code = Object.assign(make("img"), { src: qr_code, alt: _("The scoreboard’s QR code") });
  const leaflet = make(
    "article",
    "leaflet",
    make("h2", "", _("Shut the Box"), name ? make("small", "", name) : ""),
    list("ol", steps),
    make("div", "", ...games.map((game) => make("section", "", make("h3", "", game.title), list("ul", game.explained)))),
    make("footer", "", code, make("p", "", _("Join the Wi-Fi, then scan this for the scores and to type your names."), make("b", "", url))),
  );
  const advice = _("The QR code leads to the address at which you opened this page. Use shutbox.local, and it will outlast a new router.");
  root.append(card(title(), note(advice), button(_("Print"), () => print())), leaflet);
}
