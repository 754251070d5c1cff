// The way from each of the phone's pages to the others.

import { make, replace } from "../dom.js";
import { _ } from "../words.js";

/** `table` is the latest such event, if one has come. It has the components' pages. */
export function showLinks(root, table) {
  const pages = {
    "/table": _("Names and rules"),
    "/next": _("Who is next"),
    "/knockout": _("Knock-out"),
    ...table?.links,
  };
  const others = Object.entries(pages).filter(([path]) => path !== location.pathname);
  replace(root, make("p", "", ...others.map(([href, text]) => Object.assign(make("a", "tool", text), { href }))));
}
