// A double tap counts once. Its second half would land on whatever the first has put under the
// finger: the next row of a list, or the same button with the opposite meaning.

const DOUBLE_MS = 500;
const SAME_SPOT_PX = 30;
// A flap and ROLL are the box's own switches, and the referee judges what a hand does to them.
const CONTROLS = "button:not(.flap, #roll), summary, label.switch";

let last = null; // the latest tap on a control: `{x, y, until, unanswered}`

export function ignoreSecondTaps() {
  let isSecond = false;
  let isTouch = false;
  const on = (type, handle) => addEventListener(type, handle, true);

  on("pointerdown", (event) => {
    const isNear = last && Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_SPOT_PX;
    isSecond = Boolean(isNear && (last.unanswered || event.timeStamp < last.until));
    isTouch = event.pointerType !== "mouse";
    if (!isNear) last = null;
    if (isSecond && isTouch) event.stopPropagation();
  });
  // A mouse counts its own clicks. A key or a screen reader clicks with a count of 0.
  const isIgnored = (event) => isSecond && event.detail > (isTouch ? 0 : 1);
  for (const type of ["mousedown", "click"]) {
    on(type, (event) => {
      if (isIgnored(event)) {
        event.preventDefault();
        event.stopPropagation();
      } else if (type === "click" && event.detail && event.target.closest(CONTROLS)) {
        last = { x: event.clientX, y: event.clientY, until: event.timeStamp + DOUBLE_MS, unanswered: 0 };
      }
    });
  }
  on("beforeinput", () => (last = null));
}

/** On a slow network the page changes late, so the tap behind a request lasts until its `answer`. */
export async function prolongTap(answer) {
  const tap = last;
  // The static site shows a choice at once while it loads, and answers long after.
  if (!tap || performance.now() > tap.until || document.body.dataset.link === "loading") return;
  tap.unanswered++;
  await answer;
  tap.unanswered--;
  tap.until = performance.now() + DOUBLE_MS;
}
