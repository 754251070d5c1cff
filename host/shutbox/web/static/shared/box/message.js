// The line that says what to do. The program puts the box's notices at its end.

import { make, replace } from "../dom.js";

/** `lost` replaces the line while the program is out of reach. Returns whether it changed. */
export function showMessage(element, state, lost) {
  const text = lost || (state?.message ?? "");
  // Only a fault quotes commands. Anywhere else, a backtick is part of somebody's name.
  const pieces = state?.phase === "offline" ? text.split("`") : [text];
  const parts = pieces.map((piece, at) => (at % 2 ? make("code", "", piece) : piece));
  return replace(element, make("span", "", ...parts));
}
