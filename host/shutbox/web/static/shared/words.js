// Translation. The program holds the catalogues, so the page speaks the box's language.

import { timeLimit } from "./dom.js";

let words = new Map();
let loaded = null;
let asked = 0;
let address = () => "/api/words";

/** For the static site, where the catalogues are files. */
export const takeWordsFrom = (elsewhere) => (address = elsewhere);

export async function loadWords(route = address()) {
  const turn = ++asked;
  try {
    const catalogue = await (await fetch(route, { signal: timeLimit() })).json();
    if (turn !== asked) return;
    words = new Map(Object.entries(catalogue.words));
    document.documentElement.lang = loaded = catalogue.language;
  } catch {
    // The words we already have, or the English, are better than no page.
  }
}

/** The table may change its language at any moment. `redraw` is called once the words are in. */
export function followLanguage(language, redraw) {
  if (language !== loaded) loadWords().then(redraw);
}

// Call it with a literal, outside any template string, or Babel will not find the text.
export function _(english, values = {}) {
  const text = words.get(english) || english;
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => values[name] ?? placeholder);
}
