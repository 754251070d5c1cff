// Runs shutbox/browser/program.py. Each message is a name, and then values.

import { startPython, Unfetched } from "./python.js";

const tell = (...values) => postMessage(values.map((value) => value?.toJs?.() ?? value));

let progress = 0;
const started = startPython((share) => tell("progress", (progress = share * 0.8)));
let program;

onmessage = async ({ data: [name, ...values] }) => {
  if (name === "start") tell("progress", progress); // the page was not listening before
  try {
    const python = await started;
    const given = values.map((value) => python.toPy(value));
    if (name === "start") {
      tell("downloaded");
      program = python.pyimport("shutbox.browser.program").Program(tell, ...given);
    } else {
      program[name](...given);
    }
    for (const value of given) value.destroy?.();
  } catch (error) {
    tell(error instanceof Unfetched ? "unfetched" : "failed");
    console.warn(error);
  }
};
