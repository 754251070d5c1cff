// The buzzer: a square wave at whatever the simulated pin is doing. Silent until asked for.

const LOUDNESS = 0.04;

export class Buzzer {
  #audio = null;
  #wave;
  #volume;

  get isOn() {
    return this.#audio !== null;
  }

  play(hertz) {
    if (!this.#audio) return;
    if (hertz) this.#wave.frequency.value = hertz;
    this.#volume.gain.value = hertz ? LOUDNESS : 0;
  }

  // Browsers allow sound only from a click, so it is set up here and not before.
  switchOn() {
    if (this.#audio) return;
    this.#audio = new AudioContext();
    this.#wave = new OscillatorNode(this.#audio, { type: "square" });
    this.#volume = new GainNode(this.#audio, { gain: 0 });
    this.#wave.connect(this.#volume).connect(this.#audio.destination);
    this.#wave.start();
  }

  switchOff() {
    this.#audio?.close();
    this.#audio = null;
  }
}
