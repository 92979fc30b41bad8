// Other people's sheets of cards, made by hand so that their measures are known, and a ruler for what comes out.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { readPdf } from "./browser.js";

const POINTS = 72 / 25.4;
const THIN = 4;
const A4 = [210, 297];
const CARD = [63, 88];
/** In the middle of each card is a patch of this size, in a colour of the card's own. */
export const PATCH = [30, 40];
export const FRONTS = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((at) => [240, 20 + 80 * (at % 3), 20 + 80 * Math.floor(at / 3)]);
export const BACK = [20, 180, 100];

const box = (colour, left, top, width, height) => `${colour.map((it) => it / 255).join(" ")} rg ${left} ${top} ${width} ${height} re f\n`;

function card(left, top, patch) {
  const [frame, ground] = patch === BACK ? [[70, 20, 90], [110, 60, 140]] : [[20, 30, 60], [235, 235, 245]];
  return (
    box(frame, left, top, ...CARD) +
    box(ground, left + 4, top + 4, CARD[0] - 8, CARD[1] - 8) +
    box(patch, left + (CARD[0] - PATCH[0]) / 2, top + (CARD[1] - PATCH[1]) / 2, ...PATCH)
  );
}

export const single = (patch) => ({ size: CARD, art: card(0, 0, patch) });

/** Three rows of three that touch, in the middle of A4, with no marks. */
export function butted(patches) {
  return { size: A4, art: patches.map((patch, at) => card(10.5 + CARD[0] * (at % 3), 16.5 + CARD[1] * Math.floor(at / 3), patch)).join("") };
}

export const RULES = { size: A4, art: "0 g BT /F 5 Tf 1 0 0 -1 20 30 Tm (Deal three cards to each player.) Tj ET" };

export function writePdf(path, pages) {
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${3 + 2 * at} 0 R`).join(" ")}]>>`,
    ...pages.flatMap(({ size, art }, at) => {
      const [width, height] = size.map((side) => side * POINTS);
      const stream = `${POINTS} 0 0 ${-POINTS} 0 ${height} cm\n${art}`;
      const font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>";
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${width} ${height}]/Resources${font}/Contents ${4 + 2 * at} 0 R>>`,
        `<</Length ${stream.length}>>stream\n${stream}\nendstream`,
      ];
    }),
  ];
  let [text, table] = ["%PDF-1.4\n", "0000000000 65535 f \n"];
  for (const [at, object] of objects.entries()) {
    table += `${`${text.length}`.padStart(10, "0")} 00000 n \n`;
    text += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const count = objects.length + 1;
  writeFileSync(path, `${text}xref\n0 ${count}\n${table}trailer<</Size ${count}/Root 1 0 R>>\nstartxref\n${text.length}\n%%EOF\n`);
  return path;
}

/**
 * For each colour, the middle and size of what Poppler paints in it, and how many patches that makes in all.
 * A card may lie on its side, so measures go along the patch's shorter side first.
 */
export function patchesIn(pdf, colours) {
  const found = colours.map(() => ({ pixels: 0, low: [Infinity, Infinity], high: [0, 0] }));
  for (let page = 1, { pages } = readPdf(pdf); page <= pages; page += 1) {
    // Ten pixels to the millimetre.
    const picture = execFileSync("pdftoppm", ["-r", "254", "-f", `${page}`, "-l", `${page}`, pdf], { maxBuffer: 1 << 28 });
    const [header, width] = picture.toString("latin1", 0, 20).match(/^P6\s(\d+)\s\d+\s255\s/);
    const isOf = (colour, at) => Math.abs(colour[0] - picture[at]) + Math.abs(colour[1] - picture[at + 1]) + Math.abs(colour[2] - picture[at + 2]) < 24;
    // The blend along an edge may look like another patch, but it is thin.
    const [right, below] = [3 * THIN, 3 * THIN * width];
    for (let at = header.length, pixel = 0, which = -1; at < picture.length; at += 3, pixel += 1) {
      const isAsLast = picture[at] === picture[at - 3] && picture[at + 1] === picture[at - 2] && picture[at + 2] === picture[at - 1];
      if (!isAsLast) which = colours.findIndex((colour) => isOf(colour, at));
      if (which < 0 || !isOf(colours[which], at + right) || !isOf(colours[which], at + below)) continue;
      const [patch, x, y] = [found[which], pixel % width, Math.floor(pixel / width)];
      patch.pixels += 1;
      patch.low = [Math.min(patch.low[0], x / 10), Math.min(patch.low[1], y / 10)];
      patch.high = [Math.max(patch.high[0], (x + 1 + THIN) / 10), Math.max(patch.high[1], (y + 1 + THIN) / 10)];
    }
  }
  return found.map(({ pixels, low, high }) => {
    const axes = high[0] - low[0] < high[1] - low[1] ? [0, 1] : [1, 0];
    return {
      middle: axes.map((axis) => (low[axis] + high[axis]) / 2),
      size: axes.map((axis) => high[axis] - low[axis]),
      count: Math.round(pixels / (100 * PATCH[0] * PATCH[1])),
    };
  });
}
