// The one place from which the owner's page asks the box, and deals with the answer.

import { timeLimit } from "../shared/dom.js";
import { clearNews, saying, warn } from "./news.js";
import { coverLastTap } from "./taps.js";
import { _ } from "../shared/words.js";

const LOOK_SECONDS = 2;
const SILENCE = 0;
let awaitingTap = null;
let lookTimer = 0;

/** The box, or the page itself, said no. The page shows the message. */
export class Refusal extends Error {
  constructor(why, status) {
    super(why);
    this.status = status;
  }
}

/** A GET, or with a `body` a POST, under /api/owner/. Gives the answer, or throws a Refusal. */
export async function ask(path, body, { seconds = 60, signal = timeLimit(seconds * 1000), under = "/api/owner/" } = {}) {
  const isFile = body instanceof Blob;
  const sending = body && {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  };
  let response, answer;
  try {
    response = await fetch(under + path, { ...sending, signal });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    if (signal === awaitingTap?.signal && signal.aborted) throw new Refusal("");
    throw new Refusal(_("The box did not answer. Try again."), SILENCE);
  }
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

/** As `ask`, for what also needs a tap on the box. */
export function askWithTap(path, body) {
  awaitingTap = new AbortController();
  return saying(_("Now tap ROLL on the box, within 30 seconds."), ask(path, body, { signal: awaitingTap.signal }));
}

/** Hanging up takes the question off the box's screen. */
export const stopAwaitingTap = () => awaitingTap?.abort();

/** Draws the open section anew, from what the box now says. */
export const redraw = () => new Promise((detail) => dispatchEvent(new CustomEvent("redraw", { detail })));

/** Runs `act`, and shows a refusal. */
export async function attempt(act) {
  try {
    await act();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status === 401) dispatchEvent(new Event("logout"));
    if (error.status === 412) await redraw();
    if (error.status === SILENCE) warnUntil(error.message, (status) => status !== SILENCE);
    else if (error.message) warn(error.message);
  }
}

/** Takes the warning back once the status with which the box answers passes `isOver`. */
function warnUntil(text, isOver) {
  const takeBack = warn(text);
  clearInterval(lookTimer);
  const timer = setInterval(async () => {
    const refusal = await ask("login", null, { seconds: LOOK_SECONDS }).catch((error) => error);
    if (!isOver(refusal?.status)) return;
    clearInterval(timer);
    takeBack();
    dispatchEvent(new Event(refusal?.status === 401 ? "logout" : "answering"));
  }, LOOK_SECONDS * 1000);
  lookTimer = timer;
}

/** A restart ends the login, and that is how the page knows of it. */
export const warnUntilRestart = (text) => warnUntil(text, (status) => status === 401);

/**
 * For a button, which is off until the page shows the outcome. An `act` that has changed the box
 * gives a function that says so. That runs after the redraw, as the language may be new.
 */
export async function perform(control, act) {
  const hadFocus = document.activeElement === control;
  clearNews();
  control.disabled = true;
  await attempt(async () => {
    const announce = await act();
    if (typeof announce !== "function") return;
    await redraw();
    announce();
  });
  control.disabled = false;
  if (hadFocus && document.activeElement === document.body) control.focus({ preventScroll: true });
  coverLastTap(); // after a slow answer, an impatient finger may be on its way
}
