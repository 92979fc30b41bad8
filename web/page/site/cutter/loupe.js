// Close-ups of the four corners of a cut.

import { make } from "../../dom.js";

/** @import { Cut, Size } from "./grid.js" */

const PIXELS = 300;
const MILLIMETRES = 14;

export function loupes() {
  const canvases = [0, 1, 2, 3].map(() => Object.assign(make("canvas", ""), { width: PIXELS, height: PIXELS }));
  /**
   * @param {HTMLImageElement} image
   * @param {Size} page
   * @param {Cut} cut
   */
  function draw(image, page, cut) {
    const scale = PIXELS / MILLIMETRES;
    for (const [corner, canvas] of canvases.entries()) {
      const pen = canvas.getContext("2d");
      if (!pen) return;
      const [x, y] = [cut.left + (corner % 2) * cut.width, cut.top + (corner >> 1) * cut.height];
      pen.resetTransform();
      pen.clearRect(0, 0, PIXELS, PIXELS);
      pen.setTransform(scale, 0, 0, scale, PIXELS / 2 - x * scale, PIXELS / 2 - y * scale);
      if (image.naturalWidth) pen.drawImage(image, 0, 0, page.width, page.height);
      // Two colours, so that one shows on any art.
      for (const [colour, width] of /** @type {const} */ ([["#fff9", 6], ["#ff2d87", 2.5]])) {
        Object.assign(pen, { strokeStyle: colour, lineWidth: width / scale });
        pen.strokeRect(cut.left, cut.top, cut.width, cut.height);
      }
    }
  }
  return { element: make("div", "cut-loupes", ...canvases), draw };
}
