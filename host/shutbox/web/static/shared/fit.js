// Type as large as its room allows. CSS cannot know how wide a name or a score will be.

const SMALLEST = 0.3;
const STEPS = 6;

/**
 * Returns what to call when `room`'s content changes. It sets `--fit`, 1 or less, which the
 * content's font size must be multiplied by.
 */
export function fitter(room) {
  function fitsAt(scale) {
    room.style.setProperty("--fit", scale);
    // Measured on the content, since padding is part of what an element may scroll over.
    const content = room.firstElementChild;
    if (!content) return true;
    return room.scrollHeight <= room.clientHeight && content.scrollWidth <= content.clientWidth;
  }

  function fit() {
    if (fitsAt(1)) return;
    let [good, bad] = [SMALLEST, 1];
    for (let step = 0; step < STEPS; step++) {
      const middle = (good + bad) / 2;
      if (fitsAt(middle)) good = middle;
      else bad = middle;
    }
    fitsAt(good);
  }

  // In the next frame, or a room that follows its content would be resized while it is observed.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(room);
  return fit;
}

/** Keeps `--width` and `--height` at the element's size. Televisions have no container queries. */
export function measure(element) {
  function keep({ width, height }) {
    element.style.setProperty("--width", `${width}px`);
    element.style.setProperty("--height", `${height}px`);
  }
  keep(element.getBoundingClientRect()); // now, or its content would be styled twice
  new ResizeObserver(([{ contentRect }]) => keep(contentRect)).observe(element);
}
