// Mouse, touch, keys and assistive technology, turned into movements of the hand.

// By position, not by character, so the top row works unshifted on AZERTY too.
const FLAP_KEYS = [..."1234567890"].map((digit) => `Digit${digit}`).concat("Minus", "Equal");
const CLICK_MS = 700; // a click this soon after a pointer's release is that same press

function flapOf(code) {
  return FLAP_KEYS.indexOf(code.replace(/^Numpad(?=\d)/, "Digit")) + 1;
}

/**
 * Wire up ROLL and the keyboard. `letters` maps a letter's key to what it does.
 * Returns `{letGo}`, which releases ROLL.
 */
export function bindControls(hand, roll, letters) {
  const holders = new Set(); // every finger and key that is on ROLL
  let pointerLeftAt = -Infinity;

  function sync() {
    hand.setRoll(holders.size > 0);
    roll.classList.toggle("held", holders.size > 0);
  }

  function hold(holder) {
    holders.add(holder);
    sync();
  }

  function release(holder) {
    const held = holders.delete(holder);
    if (held) sync();
    return held;
  }

  function letGo() {
    holders.clear();
    sync();
  }

  roll.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    roll.setPointerCapture(event.pointerId);
    hold(event.pointerId);
  });
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
    roll.addEventListener(type, (event) => {
      release(event.pointerId);
      pointerLeftAt = event.timeStamp;
    });
  }
  roll.addEventListener("contextmenu", (event) => event.preventDefault());
  // Screen readers and voice control click without pressing anything.
  roll.addEventListener("click", (event) => {
    if (event.detail > 0 && event.timeStamp - pointerLeftAt < CLICK_MS) return;
    hold("click");
    release("click");
  });

  // Space works the control that the keyboard has gone to. After a mere click, it is still ROLL.
  let reached = null;
  addEventListener("focusin", ({ target }) => (reached = target.matches(":focus-visible") ? target : null));
  addEventListener("pointerdown", () => (reached = null));

  function onSpace(target) {
    if (target === roll || !reached) return () => hold("Space");
    if (target === reached) return null;
    // A control that has gone from under the focus must not turn its second press into a throw.
    const hasGone = !reached.isConnected || !reached.offsetParent || reached.matches(":disabled");
    return hasGone ? () => roll.focus() : () => hold("Space");
  }

  function actionOf({ code, key, target }) {
    if (key === "Escape") return () => roll.focus();
    if (target.closest("input:not([type=checkbox]), select")) return null;
    if (code === "Space") return onSpace(target);
    if (key === "Enter") return target === roll ? () => hold(code) : null;
    if (flapOf(code)) return () => hand.toggle(flapOf(code));
    return letters[/^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "")];
  }

  addEventListener("keydown", (event) => {
    const act = event.ctrlKey || event.altKey || event.metaKey ? null : actionOf(event);
    if (!act) return;
    event.preventDefault();
    if (!event.repeat) act();
  });
  addEventListener("keyup", (event) => {
    if (release(event.code)) event.preventDefault();
  });

  // The release would go to another window, and the menu would open unasked.
  addEventListener("blur", letGo);
  document.addEventListener("visibilitychange", () => document.hidden && letGo());

  return { letGo };
}
