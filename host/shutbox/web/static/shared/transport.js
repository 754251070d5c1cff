// How a page reaches the program: here, over HTTP. The static site has its own transport.js.

import { _ } from "./words.js";

export { listen } from "./stream.js";

export const IS_DIRECT = false;

export const request = (path, options) => fetch(path, options);

/** Where else the simulator's page leads. */
export const otherPages = () => ({ "/scoreboard": _("Scoreboard"), "/table": _("Phone’s page") });
