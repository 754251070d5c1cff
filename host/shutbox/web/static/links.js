// The way from each of the phone's pages to the others.

import { make, replace } from "./dom.js";
import { _ } from "./words.js";

export function showLinks(root) {
  const pages = {
    "/table": _("Names and rules"),
    "/next": _("Who is next"),
    "/knockout": _("Knock-out"),
    "/standings": _("Standings"),
  };
  const others = Object.entries(pages).filter(([path]) => path !== location.pathname);
  replace(root, make("p", "", ...others.map(([href, text]) => Object.assign(make("a", "tool", text), { href }))));
}
