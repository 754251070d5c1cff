// Small helpers for building the page. Text only ever goes in as text, never as markup.

export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

// A screen reader repeats a live region whenever it is written, even with the same words.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Makes `child` the only one, unless its like is there already. Returns whether it did. */
export function replace(element, child) {
  if (child.isEqualNode(element.firstChild)) return false;
  element.replaceChildren(child);
  return true;
}

export function setLabel(element, label) {
  if (element.getAttribute("aria-label") !== label) element.setAttribute("aria-label", label);
}

/** A signal for `fetch`. Televisions have no `AbortSignal.timeout`. */
export function timeLimit(ms = 5000) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}
