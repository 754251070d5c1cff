// The owner's page: the login, and a tab for each section.

import { make } from "../shared/dom.js";
import { forgetAll } from "./drafts.js";
import { clearNews } from "./news.js";
import { button, link } from "./parts.js";
import { loginForm } from "./password.js";
import { Refusal, ask, attempt, stopAwaitingTap } from "./requests.js";
import { _, loadWords } from "../shared/words.js";

const part = (id) => document.getElementById(id);
let tabs = null; // by name, each a module with `title()`, `draw(root)` and perhaps `isUrgent()`
let drawings = 0;
let isDrawn = false;

/** A form that is already there keeps what is typed in it, unless the language has changed. */
function showLogin() {
  const { lang } = document.documentElement;
  part("tabs").hidden = part("leave").hidden = true;
  if (part("section").lang !== lang) part("section").replaceWith(Object.assign(make("main", "", loginForm()), { id: "section", lang }));
}

async function logOut() {
  await ask("logout", {}).catch((error) => error.status === 401 || Promise.reject(error));
  forgetAll();
  drawings++;
  showLogin();
}

/** The box may have no other way to the date. */
async function tellTheTime() {
  const time = new Date().toISOString();
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  await ask("clock", { time, zone }).catch(() => ask("clock", { time }).catch(() => {}));
}

async function loadTabs() {
  const own = (name) => [name, `./${name}.js`];
  const components = (await ask("tabs")).map((name) => [name, `/static/${name}/tab.js`]);
  const all = [...["rules", "games", "records", "leaflet"].map(own), ...components, own("password")];
  return new Map(await Promise.all(all.map(async ([name, path]) => [name, await import(path)])));
}

async function firstTab() {
  for (const [name, { isUrgent }] of tabs) if (await isUrgent?.()) return name;
  return "rules";
}

function tab(name, open) {
  const made = link(tabs.get(name).title(), `#${name}`);
  if (name === open) made.setAttribute("aria-current", "page");
  return made;
}

async function draw() {
  const drawing = ++drawings;
  isDrawn = false;
  stopAwaitingTap();
  await loadWords("/api/words?owner");
  part("heading").textContent = document.title = _("For the owner");
  try {
    await ask("login");
  } catch (error) {
    if (error instanceof Refusal && error.status === 401) return showLogin();
    throw error;
  }
  [tabs] = await Promise.all([tabs ?? loadTabs(), tellTheTime()]);
  const open = tabs.has(location.hash.slice(1)) ? location.hash.slice(1) : await firstTab();
  if (drawing !== drawings) return;
  part("tabs").replaceChildren(...[...tabs.keys()].map((name) => tab(name, open)));
  part("leave").replaceChildren(button(_("Log out"), logOut));
  part("tabs").hidden = part("leave").hidden = false;
  // Apart from the page, so that nothing flickers and a slow answer cannot cover a later one.
  const root = Object.assign(make("main"), { id: "section" });
  root.dataset.name = open;
  try {
    await tabs.get(open).draw(root);
    isDrawn = true;
  } finally {
    if (drawing === drawings) part("section").replaceWith(root);
  }
}

function openTab() {
  clearNews();
  attempt(draw);
}

addEventListener("redraw", ({ detail: done }) => attempt(draw).then(done));
addEventListener("hashchange", openTab);
addEventListener("logout", showLogin);
addEventListener("answering", () => isDrawn || attempt(draw));
part("tabs").addEventListener("click", ({ target }) => target.hash === location.hash && openTab());
attempt(draw);
