// Small copies of pictures, so that a screenful of rows does not hold a screenful of whole photographs.

import { make } from "../../dom.js";

const PIXELS = 96;

/** @type {WeakMap<Blob, Promise<ImageBitmap | null>>} */
const known = new WeakMap();
/** @type {Promise<ImageBitmap | null>} */
let last = Promise.resolve(null);

/**
 * It stays blank for an SVG file, which is only ever drawn by the engine.
 * @param {Blob} picture
 */
export function thumbnail(picture) {
  const canvas = Object.assign(make("canvas", "thumbnail"), { width: PIXELS, height: PIXELS });
  const shrunk = () => createImageBitmap(picture, { resizeWidth: PIXELS, resizeQuality: "medium" }).catch(() => null);
  if (!known.has(picture)) known.set(picture, (last = last.then(shrunk)));
  void known.get(picture)?.then((small) => {
    if (!small) return;
    canvas.height = small.height;
    canvas.getContext("2d")?.drawImage(small, 0, 0);
  });
  return canvas;
}
