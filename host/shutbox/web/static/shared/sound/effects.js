// The sounds of the table and of the room. Nothing is recorded, and no two are quite alike.

import { amplifier, between, horn, placed, shaped, strike, tone, voices } from "./synth.js";

/** @typedef {import("./synth.js").Point} Point */
/** @typedef {import("./synth.js").Mode} Mode */

const RISE = 2; // seconds: a big throw, at the usual pace
const LONGEST_THROW = 6;
const RIPPLE = 0.04; // between flaps that move together
const [G4, C5, E5, G5, C6] = [392, 523.3, 659.3, 784, 1046.5];
const AH = [760, 1250, 2600];
const OH = [480, 820, 2500];

/** @type {(modes: Mode[], pitch: number) => Mode[]} */
const tuned = (modes, pitch) => modes.map(([hertz, level, seconds]) => [hertz * pitch, level, seconds]);

/** @type {(length: number, gap: (at: number) => number, force: (at: number) => number) => Point[]} */
function patter(length, gap, force) {
  /** @type {Point[]} */
  const hits = [];
  for (let at = 0; at < length; at += gap(at)) hits.push([at, force(at)]);
  return hits;
}

/** @type {(out: AudioNode, hits: Point[]) => void} Felt leaves little but the board beneath it. */
function dieOnFelt(out, hits) {
  const rings = tuned([[185, 0.2, 0.022], [340, 0.17, 0.014], [720, 0.1, 0.007], [1900, 0.05, 0.003]], between(0.9, 1.1));
  strike(out, hits, { rings, hisses: [[1100, 0.22, 0.004]] });
}

/** @type {(out: AudioNode, flaps: number[], rings: Mode[], hiss: Mode, hits: Point[]) => void} */
function clack(out, flaps, rings, hiss, hits) {
  flaps.forEach((flap, order) => {
    const late = hits.map(([at, force]) => /** @type {Point} */ ([at + order * RIPPLE, force]));
    // Each is its own piece of wood, at its own place in the row.
    strike(placed(out, (flap - 5) / 12), late, { rings: tuned(rings, 1.1 - flap * 0.02), hisses: [hiss] });
  });
}

/** @type {(out: AudioNode, length: number, clapsASecond: number) => void} */
function applause(out, length, clapsASecond) {
  for (const [pan, hertz] of [[-0.6, 1100], [0, 2300], [0.6, 1600]]) {
    const gap = (/** @type {number} */ at) => between(0.5, 5.5) / (clapsASecond * (1.15 - at / length));
    const room = shaped(placed(out, pan), [[0.1, 0], [0.5, 1], [length * 0.6, 0.9], [length, 0]]);
    strike(room, patter(length, gap, () => between(0.3, 1)), { hisses: [[hertz, 0.36, 0.004]] });
  }
}

/** @type {(out: AudioNode, at: number) => void} */
function whistle(out, at) {
  const top = between(2300, 2900);
  const lips = shaped(placed(out, between(-0.8, 0.8)), [[at, 0], [at + 0.08, 0.035], [at + 0.45, 0.03], [at + 0.65, 0]]);
  tone(lips, "sine", [[at, top * 0.6], [at + 0.14, top], [at + 0.42, top * 1.04], [at + 0.65, top * 0.7]]);
}

/** @type {(out: AudioNode, size: number) => void} `size` is 1 for the whole room. */
function cheer(out, size) {
  const [length, level] = [1.5 + 3.5 * size, 0.3 + 0.55 * size];
  voices(out, {
    count: 8 + 16 * size,
    vowel: AH,
    tune: [[0, 1.3], [0.1, 2], [0.65, 1.9], [1, 1.35]],
    levels: [[0, 0], [0.25, level], [length * 0.5, level * 0.85], [length, 0]],
  });
  applause(out, 2 + 5.5 * size, 25 + 45 * size);
  for (let count = 0; count < Math.floor(size * 4); count++) whistle(out, between(0.4, 0.9) + count * 0.8);
}

/** @type {(out: AudioNode, run: [hertz: number, seconds: number][], held: number) => void} It ends on a chord. */
function fanfare(out, run, held) {
  let at = 0;
  for (const [hertz, seconds] of run) {
    horn(amplifier(out, 0.09), hertz, at, seconds * 0.6);
    at += seconds;
  }
  for (const hertz of [C5 / 2, E5, G5, C6]) horn(amplifier(out, 0.042), hertz, at, held);
}

/** @type {(out: AudioNode, notes: number[]) => void} */
function chime(out, notes) {
  notes.forEach((hertz, order) => {
    strike(out, [[order * 0.11, 1]], { rings: tuned([[1, 0.14, 0.11], [2, 0.05, 0.08], [4.1, 0.02, 0.03]], hertz) });
  });
}

/** @satisfies {Record<string, (out: AudioNode, each: number[]) => void>} `each` is the flaps or the dice, if any. */
export const EFFECTS = {
  lower(out, flaps) {
    /** @type {Mode[]} */
    const wood = [[310, 0.13, 0.022], [820, 0.21, 0.014], [1370, 0.16, 0.009], [2450, 0.1, 0.005]];
    clack(out, flaps, wood, [3200, 0.16, 0.001], [[0, 1], [0.052, 0.22], [0.081, 0.06]]); // it bounces
  },
  raise(out, flaps) {
    /** @type {Mode[]} */
    const wood = [[540, 0.09, 0.012], [1250, 0.15, 0.008], [2900, 0.07, 0.003]];
    clack(out, flaps, wood, [4200, 0.07, 0.001], [[0, 0.2], [0.022, 1]]);
  },
  knock(out) {
    strike(out, [[0.09, 1], [0.22, 0.85]], { rings: [[150, 0.12, 0.05], [233, 0.14, 0.04], [470, 0.13, 0.02]] });
  },
  tumble(out, dice) {
    for (const die of dice) {
      const hops = patter(LONGEST_THROW, () => between(0.05, 0.14), (at) => between(0.5, 1) * (0.22 + 0.3 * Math.exp(-3 * at)));
      dieOnFelt(placed(out, die % 2 ? 0.3 : -0.3), hops.map(([at, force]) => [at + die * 0.03, force]));
    }
    if (dice.length < 2) return;
    const clicks = patter(0.4, () => between(0.04, 0.16), () => between(0.4, 1)); // of one die on another
    strike(out, clicks, { rings: [[2700, 0.06, 0.004], [4300, 0.05, 0.003]] });
  },
  land(out, dice) {
    dice.forEach((die, order) => {
      const at = order * 0.065;
      dieOnFelt(placed(out, die % 2 ? 0.3 : -0.3), [[at, 1], [at + 0.095, 0.4], [at + 0.15, 0.16], [at + 0.18, 0.06]]);
    });
  },
  drumroll(out) {
    const risen = (/** @type {number} */ at) => Math.min(at / RISE, 1);
    const swell = shaped(out, [[0, 0.15], [RISE / 2, 0.4], [RISE, 1], [LONGEST_THROW - 0.5, 1], [LONGEST_THROW, 0]]);
    const strokes = patter(LONGEST_THROW, (at) => between(0.9, 1.1) / (15 + 11 * risen(at)), () => between(0.7, 1));
    strike(swell, strokes, { rings: [[195, 0.08, 0.025], [330, 0.05, 0.018]], hisses: [[3400, 0.2, 0.009]] });
    for (const hertz of [G4 / 2, G4 * 0.75]) {
      tone(amplifier(swell, 0.05), "triangle", [[0, hertz], [RISE, hertz * 2], [LONGEST_THROW, hertz * 2]]);
    }
  },
  near_miss(out) {
    voices(out, {
      count: 8, // with more, the fall in pitch is lost
      vowel: OH,
      tune: [[0, 1.35], [0.15, 1.55], [0.55, 1.05], [1, 0.8]],
      levels: [[0, 0], [0.25, 0.6], [1, 0.45], [1.9, 0]],
    });
  },
  lead(out) {
    chime(out, [G5, C6]);
    applause(out, 2, 35);
  },
  record(out) {
    chime(out, [C5, E5, G5, C6]);
    cheer(out, 0.3);
  },
  win(out) {
    fanfare(out, [[G4, 0.16]], 0.5);
    cheer(out, 0.4);
  },
  shut(out) {
    fanfare(out, [[G4, 0.11], [C5, 0.11], [E5, 0.11]], 0.7);
    cheer(out, 0.8);
  },
  champion(out) {
    fanfare(out, [[G4, 0.13], [G4, 0.13], [G4, 0.13], [C5, 0.39], [G4, 0.13], [C5, 0.13], [E5, 0.13], [G5, 0.39]], 1.4);
    cheer(out, 1);
  },
};
