// Runs shutbox/browser/solver.py.

import { install, startPython, unpacked } from "./python.js";

const PATIENCE_MS = 2000; // for numpy; while it is still on its way, the answers do without

const started = startPython();
let numpy = null;

async function loadNumpy() {
  try {
    install(await started, await unpacked("numpy.packed"));
    return true;
  } catch {
    numpy = null; // we may be offline
    return false;
  }
}

function hasNumpy() {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, false));
  return Promise.race([(numpy ??= loadNumpy()), late]);
}

onmessage = async ({ data }) => {
  try {
    const python = await started;
    const answer = await python.pyimport("shutbox.browser.solver").answer(python.toPy(data), hasNumpy);
    postMessage(answer.toJs());
    answer.destroy();
  } catch (error) {
    reportError(error); // the page then ends this worker
  }
};
