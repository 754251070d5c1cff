// The box's small screen, pixel for pixel as the simulated panel holds it.

const GLOW = [214, 236, 255];

/** `pages` is the panel's memory: a byte is eight pixels of a column, lowest bit on top. */
export function drawScreen(canvas, { pages, dim }) {
  const { width, height } = canvas;
  const bytes = atob(pages);
  const image = new ImageData(width, height);
  const lit = [...GLOW, dim ? 130 : 255];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const column = bytes.charCodeAt((y >> 3) * width + x);
      if ((column >> (y & 7)) & 1) image.data.set(lit, 4 * (y * width + x));
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}
