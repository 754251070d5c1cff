// The player's hand: it moves the simulated switches, one after another, in the order asked.

import { post } from "../shared/post.js";
import { IS_DIRECT } from "../shared/transport.js";

const MARGIN_MS = 30; // beyond the box's debounce time, so that a quick click is not a spike
const TIP_MS = 120; // long enough to be seen
const ECHO_MS = 250; // how long the event stream may take to show a flap that we moved

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Hand {
  // The program lets go of ROLL when the event stream opened with this name drops.
  id = crypto.getRandomValues(new Uint32Array(4)).reduce((id, n) => id + n.toString(16), "");
  // The latest `bench` event; null while the program is out of reach, when nothing is sent.
  bench = null;
  // Hears why the program would not make a gesture.
  onRefusal = () => {};

  #queue = Promise.resolve();
  #moving = new Map();
  #asked = new Set();
  #pressed = false;
  #onLost;

  /** `onLost` is called when a release of ROLL may not have arrived. */
  constructor(onLost) {
    this.#onLost = onLost;
  }

  toggle(flap) {
    if (this.bench && flap <= this.bench.size) this.#move(flap, !this.#isDown(flap));
  }

  raiseAll() {
    for (let flap = 1; flap <= (this.bench?.size ?? 0); flap++) {
      if (this.#isDown(flap)) this.#move(flap, false);
    }
  }

  /** Raises the flaps of `up`, then lowers those of `down`, unless they are so already. */
  arrange(up, down) {
    if (!this.bench) return;
    for (const flap of up) if (this.#isDown(flap)) this.#move(flap, false);
    for (const flap of down) if (!this.#isDown(flap)) this.#move(flap, true);
  }

  /** Moves a flap and puts it back, which picks its item in the menu. */
  tip(flap) {
    for (const _way of ["there", "back"]) {
      this.toggle(flap);
      this.#then(() => pause(this.#steady + TIP_MS));
    }
  }

  tap() {
    this.setRoll(true);
    this.setRoll(false);
  }

  /** Has the program make a longer gesture, such as "menu". */
  ask(gesture) {
    if (!this.bench || this.#asked.has(gesture)) return; // a double click asks once
    this.#asked.add(gesture);
    this.#then(async () => {
      const refusal = await post(`/api/sim/${gesture}`, {});
      this.#asked.delete(gesture);
      if (refusal) this.onRefusal(refusal.why);
    });
  }

  get #steady() {
    return (this.bench?.debounce_ms ?? 0) + MARGIN_MS;
  }

  setRoll(pressed) {
    if (pressed === this.#pressed || (pressed && !this.bench)) return;
    this.#pressed = pressed;
    this.#then(async () => {
      const answer = post("/api/sim/roll", { pressed, hand: this.id });
      // On a slow phone, to wait before the release could stretch a tap into a hold.
      if (pressed && IS_DIRECT) return;
      const refusal = await answer;
      if (refusal && !pressed) this.#onLost();
      // Flaps wait too: one lowered just after a tap belongs to the new throw.
      await pause(this.#steady);
    });
  }

  // Two quick clicks are down and up again, although the first is not on the bench yet.
  #isDown(flap) {
    return this.#moving.get(flap)?.down ?? this.bench.down.includes(flap);
  }

  #move(flap, down) {
    const move = { flap, down };
    this.#moving.set(flap, move);
    this.#then(async () => {
      await post("/api/sim/flap", move);
      setTimeout(() => this.#moving.get(flap) === move && this.#moving.delete(flap), ECHO_MS);
    });
  }

  #then(step) {
    this.#queue = this.#queue.then(step);
  }
}
