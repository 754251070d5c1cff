// A double tap counts once. A tap on a button or a link puts a cover on that spot for a moment, so
// the second one reaches neither it nor whatever has taken its place.

import { make } from "../shared/dom.js";

const COVER_MS = 500;
const cover = Object.assign(make("div"), { id: "cover" });
let spot = null;
let timer = 0;

export function coverLastTap() {
  if (!spot) return;
  Object.assign(cover.style, spot);
  (document.querySelector("dialog[open]") ?? document.body).append(cover); // nothing outside a dialog can lie over it
  clearTimeout(timer);
  timer = setTimeout(() => cover.remove(), COVER_MS);
}

addEventListener("click", ({ target, detail: taps, clientX, clientY }) => {
  spot = taps && target.closest("button, a") ? { left: `${clientX}px`, top: `${clientY}px` } : null;
  coverLastTap();
});
// With listeners of its own, a phone does not pass the tap to the nearest button instead.
cover.addEventListener("click", (event) => event.stopPropagation());
cover.addEventListener("mousedown", (event) => event.preventDefault());
