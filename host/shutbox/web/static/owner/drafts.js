// What the owner has typed or opened, and not yet saved. It outlasts a change of tab, a reload and a
// new login. Passwords and files are held only in memory, so they do not outlast a reload.

import { Draft } from "../shared/drafts.js";

const LOGIN_IN_ADDRESS = /:.*@/;
const stored = new Draft("all", "sessionStorage");
const drafts = stored.value ?? {};
const held = new Map(); // by form

export const recall = (key) => drafts[key];

export function remember(key, value) {
  drafts[key] = value;
  stored.value = drafts;
}

export function forget(key) {
  held.delete(key);
  remember(key, undefined);
}

export const forgetAll = () => Object.keys(drafts).forEach(forget);

const propertyOf = ({ type }) => ({ checkbox: "checked", file: "files" })[type] ?? "value";
const isPrivate = (control) => control.type === "file" || control.isSecret || LOGIN_IN_ADDRESS.test(control.value);

/**
 * Fills the fields within `element` from the draft under `key`, and keeps it up to date. It has only
 * the fields that were changed, so the others show what the box now says.
 */
export function keepDraft(key, element) {
  const controls = [...element.querySelectorAll("[name]")];
  const read = (control) => control[propertyOf(control)];
  const drawn = new Map(controls.map((control) => [control, read(control)]));
  const differs = (control) => (control.files ? control.files.length > 0 : read(control) !== drawn.get(control));
  const draftOf = (some) => Object.fromEntries(some.map((control) => [control.name, read(control)]));

  function keep() {
    const changed = controls.filter(differs);
    held.set(key, draftOf(changed.filter(isPrivate)));
    remember(key, draftOf(changed.filter((control) => !isPrivate(control))));
    for (const control of controls) control.classList.toggle("changed", changed.includes(control));
  }

  const draft = { ...recall(key), ...held.get(key) };
  for (const control of controls.filter(({ name }) => name in draft)) {
    const value = draft[control.name];
    if (control.options && ![...control.options].some((option) => option.value === value)) continue;
    control[propertyOf(control)] = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
  keep();
  element.addEventListener("input", keep);
}

/** Gives a function that drops the draft as it now is, and keeps what is typed in the meantime. */
export function sending(key) {
  const [sent, sentPrivately] = [recall(key), held.get(key)];
  const since = (now = {}, then = {}) => Object.fromEntries(Object.entries(now).filter(([name, value]) => value !== then[name]));
  return () => {
    held.set(key, since(held.get(key), sentPrivately));
    remember(key, since(recall(key), sent));
  };
}
