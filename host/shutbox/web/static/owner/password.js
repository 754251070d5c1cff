// Logging in, and changing the password.

import { tell } from "./news.js";
import { card, field, form, note } from "./parts.js";
import { Refusal, ask, redraw } from "./requests.js";
import { _ } from "../shared/words.js";

export const title = () => _("Password");

const secret = (label, name, autocomplete) => field(label, name, { type: "password", required: true, autocomplete });

export function loginForm() {
  async function logIn(values) {
    await ask("login", values);
    await redraw();
  }
  return card(
    _("Log in"),
    form("login", _("Log in"), logIn, secret(_("Password"), "password", "current-password")),
    note(
      _("Lost it? Put the box’s card in a laptop, write a new password in a text file named shutbox-password.txt, and start the box again."),
    ),
  );
}

export async function draw(root) {
  async function change({ old, chosen, again }) {
    if (chosen !== again) throw new Refusal(_("The two new passwords differ. Type them again."));
    await ask("password", { old, new: chosen });
    return () => tell(_("The password is changed, and every other phone is logged out."));
  }
  const fields = [
    secret(_("Present password"), "old", "current-password"),
    secret(_("New password"), "chosen", "new-password"),
    secret(_("The new one again"), "again", "new-password"),
  ];
  root.append(card(_("Change the password"), form("password", _("Change it"), change, fields)));
}
