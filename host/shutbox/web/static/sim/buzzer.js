// The buzzer: a square wave at whatever the simulated pin is doing. It exists only while it is listened to.

const LOUDNESS = 0.04;

export class Buzzer {
  #audio = null;
  #wave;
  #volume;

  play(hertz) {
    if (!this.#audio && !hertz) return;
    if (!this.#audio) this.#switchOn();
    if (hertz) this.#wave.frequency.value = hertz;
    this.#volume.gain.value = hertz ? LOUDNESS : 0;
  }

  #switchOn() {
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
