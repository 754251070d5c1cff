// A page's sound and its button. Nothing is set up until the sound is switched on.

import { setLabel } from "../dom.js";
import { Draft } from "../drafts.js";
import { _ } from "../words.js";
import { Caller } from "./caller.js";
import { heard, said } from "./news.js";
import { Speaker } from "./speaker.js";

/** @typedef {import("./news.js").State} State */

const SVG = "http://www.w3.org/2000/svg";
const CONE = "M2 8v4h3l4 4V4L5 8z";
const MARKS = {
  off: "M13 7.5l5 5m0-5-5 5",
  silenced: "M13 10h5",
  waiting: "M13 6.5l5 3.5-5 3.5z",
  on: "M12.5 7.5a3.5 3.5 0 0 1 0 5M15 5a7 7 0 0 1 0 10",
};
const CROWD_FADES = 0.6; // seconds

export class Sound {
  #button;
  #tellTheTable;
  #icon = document.createElementNS(SVG, "path");
  #choice = new Draft("sound");
  #isWanted = Boolean(this.#choice.value);
  #isBlocked = true;
  /** @type {{speaker: Speaker, caller: Caller} | null} */
  #made = null;
  /** @type {State | null} */
  #state = null;
  #isCurrent = false; // the link has held since that state came

  /**
   * @param {HTMLElement} button
   * @param {(sound: boolean) => void} [tellTheTable] For a page whose button is also the table's choice.
   */
  constructor(button, tellTheTable) {
    this.#button = button;
    this.#tellTheTable = tellTheTable;
    const picture = document.createElementNS(SVG, "svg");
    picture.setAttribute("viewBox", "0 0 20 20");
    picture.setAttribute("aria-hidden", "true");
    picture.append(this.#icon);
    button.replaceChildren(picture);
    button.addEventListener("click", () => this.#press());
    for (const gesture of ["keydown", "pointerup", "touchend"]) {
      addEventListener(gesture, (event) => this.#unblock(event), { capture: true, passive: true });
    }
    this.#showButton();
  }

  get isHeard() {
    return this.#mode === "on";
  }

  /** @param {State | null} state The program's, or null while the link is lost. The same one again is no news. */
  show(state) {
    const before = this.#isCurrent ? this.#state : null;
    if (state !== this.#state) this.#isCurrent = state !== null;
    this.#state = state ?? this.#state;
    if (this.#isWanted && state?.sound) this.#setUp();
    if (!state || !this.isHeard) this.#hush();
    else if (before && before !== state) this.#follow(before, state);
    this.#showButton();
  }

  /** @returns {keyof typeof MARKS} */
  get #mode() {
    if (!this.#isWanted) return "off";
    if (this.#state && !this.#state.sound) return "silenced";
    return this.#isBlocked ? "waiting" : "on";
  }

  // A press should always do something: where it cannot end the box's silence, it switches off.
  get #isPressed() {
    return this.isHeard || (this.#mode === "silenced" && !this.#tellTheTable);
  }

  #setUp() {
    this.#made ??= {
      caller: new Caller(),
      speaker: new Speaker((isBlocked) => {
        this.#isBlocked = isBlocked;
        if (isBlocked) this.#hush();
        this.#showButton();
      }),
    };
    return this.#made;
  }

  #press() {
    this.#choice.value = this.#isWanted = !this.#isPressed;
    if (this.#isWanted) {
      this.#isBlocked = false;
      this.#setUp().speaker.wake();
    }
    if (this.isHeard) this.#made?.speaker.play(["lower", [5]]); // to set the volume by
    else this.#hush();
    this.#tellTheTable?.(this.#isWanted);
    this.#showButton();
  }

  /** @param {Event} gesture One on the button is left to its click, which would else switch off what this began. */
  #unblock(gesture) {
    if (this.#isWanted && this.#isBlocked && !gesture.composedPath().includes(this.#button)) this.#setUp().speaker.wake();
  }

  /** @type {(before: State, state: State) => void} */
  #follow(before, state) {
    const { speaker, caller } = this.#setUp();
    if (!state.in_the_air) speaker.fade("throw");
    if (state.highlight?.id !== before.highlight?.id) speaker.fade("room", CROWD_FADES);
    for (const cue of heard(before, state)) speaker.play(cue);
    const call = said(before, state);
    if (call) caller.say(call, state.language);
  }

  #hush() {
    this.#made?.speaker.hush();
    this.#made?.caller.hush();
  }

  #showButton() {
    const [button, mode] = [this.#button, this.#mode];
    const whyNot = { silenced: _("Sound: the box is silenced"), waiting: _("Sound: tap or press a key to start it") };
    const label = mode === "silenced" || mode === "waiting" ? whyNot[mode] : _("Sound");
    if (button.dataset.sound === mode && button.title === label) return;
    button.dataset.sound = mode;
    button.title = label;
    setLabel(button, label);
    button.setAttribute("aria-pressed", String(this.#isPressed));
    button.classList.toggle("urged", mode === "waiting");
    this.#icon.setAttribute("d", CONE + MARKS[mode]);
  }
}
