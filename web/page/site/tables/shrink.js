// A worker that makes a photograph upright, and no larger than a card can print.

/** The largest frame of any style is 72 mm along its longer side, which is this at 600 dpi. */
const SHORTER_SIDE = 1700;
/** A panorama is shown whole. */
const LONGER_SIDE = 4250;
const QUALITY = 0.88;
/** Whether a picture has clear parts shows in a copy of this size. */
const GLANCE = 64;

/**
 * @param {ImageBitmap} picture
 * @param {number} width
 * @param {number} height
 */
function drawn(picture, width, height) {
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("no canvas");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, 0, 0, width, height);
  return pen;
}

/**
 * Even a small one is saved anew, which drops the place where it was taken.
 * @param {Blob} file
 */
async function shrunk(file) {
  const picture = await createImageBitmap(file, { imageOrientation: "from-image" });
  try {
    const sides = [picture.width, picture.height];
    const scale = Math.min(1, SHORTER_SIDE / Math.min(...sides), LONGER_SIDE / Math.max(...sides));
    const [width, height] = sides.map((side) => Math.max(1, Math.round(side * scale)));
    const isClear = () => drawn(picture, GLANCE, GLANCE).getImageData(0, 0, GLANCE, GLANCE).data.some((it, at) => at % 4 === 3 && it < 255);
    const isDrawing = file.type !== "image/jpeg" && ((scale === 1 && /png|gif/.test(file.type)) || isClear());
    return await drawn(picture, width, height).canvas.convertToBlob({ type: isDrawing ? "image/png" : "image/jpeg", quality: QUALITY });
  } finally {
    picture.close();
  }
}

addEventListener("message", async ({ data }) => postMessage(await shrunk(data).catch(() => null)));

export {};
