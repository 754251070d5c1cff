// What the effects are made of: things that are struck, voices and brass. Each begins at once.

/** @typedef {[seconds: number, value: number]} Point */
/** @typedef {[hertz: number, level: number, seconds: number]} Mode How it sounds, and how soon it dies away. */

const RINGS_ON = 0.6; // seconds after the last hit

/** @type {AudioBuffer | undefined} */
let white;

/** @type {(low: number, high: number) => number} */
export const between = (low, high) => low + Math.random() * (high - low);

/** @type {(out: AudioNode, gain: number) => GainNode} */
export function amplifier(out, gain) {
  const node = new GainNode(out.context, { gain });
  node.connect(out);
  return node;
}

/** @type {(out: AudioNode, type: BiquadFilterType, frequency: number, Q: number) => BiquadFilterNode} */
function filter(out, type, frequency, Q) {
  const node = new BiquadFilterNode(out.context, { type, frequency, Q });
  node.connect(out);
  return node;
}

/** @type {(out: AudioNode, pan: number) => AudioNode} From -1, on the left, to 1. */
export function placed(out, pan) {
  const node = new StereoPannerNode(out.context, { pan });
  node.connect(out);
  return node;
}

/** @type {(out: AudioNode, param: AudioParam, points: Point[]) => void} */
function glide({ context }, param, points) {
  const now = context.currentTime;
  param.setValueAtTime(points[0][1], now);
  for (const [seconds, value] of points) param.linearRampToValueAtTime(value, now + seconds);
}

/** @type {(out: AudioNode, levels: Point[]) => AudioNode} */
export function shaped(out, levels) {
  const node = amplifier(out, 0);
  glide(out, node.gain, levels);
  return node;
}

/** @type {(out: AudioNode, type: OscillatorType, pitch: Point[]) => void} It lasts from its first point to its last. */
export function tone(out, type, pitch) {
  const node = new OscillatorNode(out.context, { type });
  glide(out, node.frequency, pitch);
  node.connect(out);
  node.start(out.context.currentTime + pitch[0][0]);
  node.stop(out.context.currentTime + pitch[pitch.length - 1][0]);
}

/** @type {(out: AudioNode, seconds: number) => void} */
function noise(out, seconds) {
  const { context } = out;
  if (!white) {
    white = context.createBuffer(1, context.sampleRate, context.sampleRate);
    const samples = white.getChannelData(0);
    for (let at = 0; at < samples.length; at++) samples[at] = Math.random() * 2 - 1;
  }
  const node = new AudioBufferSourceNode(context, { buffer: white, loop: true });
  node.connect(out);
  node.start(0, Math.random());
  node.stop(context.currentTime + seconds);
}

/**
 * Each hit is one sample, which sets filters ringing, so a drum roll takes no more nodes than a tap.
 * @param {AudioNode} out
 * @param {Point[]} hits When, and how hard.
 * @param {{rings?: Mode[], hisses?: Mode[]}} body Its notes, and its bands of noise.
 */
export function strike(out, hits, { rings = [], hisses = [] }) {
  const { context } = out;
  const rate = context.sampleRate;
  const length = Math.max(...hits.map(([seconds]) => seconds)) + RINGS_ON;
  const buffer = context.createBuffer(1, length * rate, rate);
  const samples = buffer.getChannelData(0);
  for (const [seconds, force] of hits) samples[Math.round(seconds * rate)] += force;
  const source = new AudioBufferSourceNode(context, { buffer });
  // The gains undo what each filter takes from a lone sample, so that `level` is the peak.
  for (const [hertz, level, seconds] of rings) {
    source.connect(filter(amplifier(out, (level * seconds * rate) / 2), "bandpass", hertz, Math.PI * hertz * seconds));
  }
  for (const [hertz, level, seconds] of hisses) {
    const gate = amplifier(filter(out, "bandpass", hertz, 0.9), 0);
    const swell = new GainNode(context, { gain: level * seconds * rate * Math.E });
    swell.connect(gate.gain);
    source.connect(filter(swell, "lowpass", 1 / (2 * Math.PI * seconds), -6));
    noise(gate, length);
  }
  source.start();
}

/**
 * People who all shout one vowel, no two at the same pitch or moment.
 * @param {AudioNode} out
 * @param {{count: number, vowel: number[], tune: Point[], levels: Point[]}} shout
 *   `vowel` is its formants in hertz. `tune` takes one breath, from 0 to 1, in multiples of a speaking pitch.
 */
export function voices(out, { count, vowel, tune, levels }) {
  const length = levels[levels.length - 1][0];
  // Low voices are on one side and high ones, with smaller mouths, on the other.
  for (const [pan, lowest, mouth] of [[-0.5, 105, 1], [0.5, 180, 1.15]]) {
    const side = shaped(placed(out, pan), levels);
    const throats = new GainNode(out.context, { gain: 1 / Math.sqrt(count) });
    vowel.forEach((hertz, at) => {
      throats.connect(filter(amplifier(side, 1 / (1 + at / 2)), "bandpass", hertz * mouth, 4));
    });
    noise(amplifier(throats, Math.sqrt(count) * 0.25), length);
    for (let voice = 0; voice < count / 2; voice++) {
      const [pitch, late, breath] = [lowest * between(1, 1.6), between(0, 0.2), length * between(0.6, 1)];
      const throat = shaped(throats, [[late, 0], [late + 0.1, 1], [breath * 0.7, 0.8], [breath, 0]]);
      tone(throat, "sawtooth", wavering(tune, pitch, late, breath));
    }
  }
}

/** @type {(tune: Point[], pitch: number, from: number, until: number) => Point[]} A steady pitch would be an organ's. */
function wavering(tune, pitch, from, until) {
  const steps = Math.ceil((until - from) * 9);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const share = step / steps;
    const next = Math.max(1, tune.findIndex(([at]) => at >= share));
    const [[start, low], [end, high]] = [tune[next - 1], tune[next]];
    const height = low + ((high - low) * (share - start)) / (end - start);
    return [from + (until - from) * share, pitch * height * between(0.97, 1.03)];
  });
}

/** @type {(out: AudioNode, hertz: number, at: number, seconds: number) => void} */
export function horn(out, hertz, at, seconds) {
  const end = at + seconds + 0.12;
  const breath = shaped(out, [[at, 0], [at + 0.025, 1], [at + seconds, 0.65], [end, 0]]);
  const bell = filter(breath, "lowpass", hertz, 1);
  glide(out, bell.frequency, [[at, hertz], [at + 0.05, hertz * 6], [end, hertz * 2.5]]);
  for (const pitch of [hertz * 0.997, hertz * 1.003]) {
    tone(bell, "sawtooth", [[at, pitch * 0.97], [at + 0.04, pitch], [end, pitch]]);
  }
}
