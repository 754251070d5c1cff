// The controls that the box describes, for the settings that are declared with a label.

import { choice, field, note, toggle } from "./parts.js";

/**
 * @typedef {object} Control
 * @property {string} table
 * @property {string} name
 * @property {string | number | boolean} value
 * @property {string} label
 * @property {string} note
 * @property {Record<string, string> | null} choices
 * @property {object} input
 */

/** @param {Control} control */
function drawn({ name, value, label, choices, input }) {
  if (choices) return choice(label, name, choices, value);
  if (typeof value === "boolean") return toggle(label, name, value);
  return field(label, name, { ...input, value });
}

/** @param {Control[]} controls */
export const drawControls = (controls) => controls.flatMap((each) => [drawn(each), each.note && note(each.note)]);

/**
 * Adds those that differ from the box's to `changes`, which has the shape of the settings file.
 * @param {Control[]} controls
 * @param {Record<string, string | boolean>} values
 * @param {Record<string, object | string | number | boolean>} changes
 */
export function addChanges(controls, values, changes) {
  for (const { table, name, value } of controls) {
    const typed = typeof values[name] === "string" ? values[name].trim() : values[name];
    if (String(typed) === String(value)) continue;
    const change = { [name]: typeof value === "number" ? Number(typed) : typed };
    Object.assign(changes, table ? { [table]: Object.assign({}, changes[table], change) } : change);
  }
  return changes;
}
