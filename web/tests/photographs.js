// A photograph as a phone saves it, made in the browser so that none is stored here.

/** Says that the pixels must be turned a quarter clockwise. */
const TURNED = Buffer.from("ffe1002245786966 0000 4d4d002a00000008 0001 011200030000000100060000 00000000".replaceAll(" ", ""), "hex");

/** 4032 by 3024 grainy pixels, with a red band on the left, which is the top once it is upright. */
export async function phonePhotograph(page) {
  const text = await page.evaluate(async () => {
    const grain = new OffscreenCanvas(1008, 756).getContext("2d");
    const pixels = grain.createImageData(1008, 756);
    let seed = 1;
    const next = () => (seed = (seed * 48271) % 2147483647) % 160;
    pixels.data.forEach((_, at) => (pixels.data[at] = at % 4 === 3 ? 255 : next()));
    grain.putImageData(pixels, 0, 0);
    const pen = new OffscreenCanvas(4032, 3024).getContext("2d");
    pen.drawImage(grain.canvas, 0, 0, 4032, 3024);
    pen.fillStyle = "#f00";
    pen.fillRect(0, 0, 400, 3024);
    const reader = new FileReader();
    reader.readAsDataURL(await pen.canvas.convertToBlob({ type: "image/jpeg", quality: 0.8 }));
    await new Promise((resolve) => (reader.onload = resolve));
    return reader.result.split(",")[1];
  });
  const jpeg = Buffer.from(text, "base64");
  return Buffer.concat([jpeg.subarray(0, 2), TURNED, jpeg.subarray(2)]);
}
