// The caller's voice. It is one of the device's own, or none: any other would send names to a server.

const PACE = 1.1;
const ACCENTS = ["en-GB", "fr-FR"];

/** @type {(language: string) => SpeechSynthesisVoice | undefined} */
function voiceFor(language) {
  const tag = (/** @type {SpeechSynthesisVoice} */ voice) => voice.lang.replace("_", "-"); // as on Android
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const local = voices.filter((voice) => voice.localService && tag(voice).split("-")[0] === language);
  return local.find((voice) => voice.default) ?? local.find((voice) => ACCENTS.includes(tag(voice))) ?? local[0];
}

export class Caller {
  /** @type {import("./news.js").Call | null} */
  #last = null;

  constructor() {
    // This sets the voices loading. They are looked up for each call, as they may come at any time.
    window.speechSynthesis?.getVoices();
  }

  /** @type {(call: import("./news.js").Call, language: string) => void} */
  say(call, language) {
    if (!call.waits || this.#last?.waits) this.hush(); // so that no more than one ever waits
    const voice = call.words && voiceFor(language);
    if (!voice) return;
    // Some engines take what is in brackets for a command.
    const utterance = new SpeechSynthesisUtterance(call.words.replace(/[<>[\]]/g, " "));
    speechSynthesis.speak(Object.assign(utterance, { voice, lang: voice.lang, rate: PACE }));
    this.#last = call;
  }

  hush() {
    if (this.#last) speechSynthesis.cancel();
    this.#last = null;
  }
}
