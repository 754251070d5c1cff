// Plays the effects, in channels that can be faded out, and rests when there is nothing to play.

import { EFFECTS } from "./effects.js";
import { amplifier } from "./synth.js";

/** @typedef {"table" | "throw" | "room"} Channel */

// Running, it works the processor even in silence. But a television may swallow the sound that wakes it.
const RESTS_AFTER_MS = 30_000;
/** @type {Partial<Record<import("./news.js").Effect, Channel>>} The others are the room's. */
const CHANNELS = { lower: "table", raise: "table", knock: "table", land: "table", tumble: "throw", drumroll: "throw" };

export class Speaker {
  #audio = new AudioContext();
  /** @type {Map<Channel, GainNode>} */
  #channels = new Map();
  #timer = 0;
  #isResting = false;

  /** @param {(isBlocked: boolean) => void} onChange Hears whether the browser holds it back until a gesture. */
  constructor(onChange) {
    this.#audio.addEventListener("statechange", () => {
      const isRunning = this.#audio.state === "running";
      if (isRunning) this.#restLater();
      onChange(!isRunning && !this.#isResting);
    });
  }

  wake() {
    this.#audio.resume();
    this.#restLater();
  }

  /** @param {import("./news.js").Cue} cue */
  play([effect, each = []]) {
    this.wake();
    const channel = CHANNELS[effect] ?? "room";
    const out = this.#channels.get(channel) ?? amplifier(this.#audio.destination, 1);
    this.#channels.set(channel, out);
    EFFECTS[effect](out, each);
  }

  /** @type {(channel: Channel, seconds?: number) => void} */
  fade(channel, seconds = 0.06) {
    const out = this.#channels.get(channel);
    if (!out) return;
    this.#channels.delete(channel);
    out.gain.setTargetAtTime(0, this.#audio.currentTime, seconds / 6);
    setTimeout(() => out.disconnect(), seconds * 1000 + 100);
  }

  hush() {
    for (const channel of this.#channels.keys()) this.fade(channel);
  }

  #restLater() {
    this.#isResting = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#isResting = true;
      this.#audio.suspend();
    }, RESTS_AFTER_MS);
  }
}
