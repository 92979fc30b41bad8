// Takes the person's own pictures and fonts into the work.

import { words } from "../../language.js";
import { deckFile, folderOf, textOf } from "../deck-file.js";
import { line } from "../engine.js";
import { tell, withdraw } from "../notices.js";
import { FONT } from "../opening.js";
import * as work from "../work.js";
import { change, resets } from "./changes.js";

/** @import { Deck, Slot } from "./keys.js" */

const say = words({
  en: {
    /** @param {string} name */
    noPicture: (name) => `This browser cannot read “${name}” as a picture. Save it as a JPEG or a PNG, and try again.`,
    /** @param {string} name */
    noFont: (name) => `“${name}” is not a font that can be used. Choose a whole TTF, OTF or WOFF file.`,
  },
  es: {
    noPicture: (name) => `Este navegador no puede leer «${name}» como imagen. Guárdala en JPEG o PNG y vuelve a intentarlo.`,
    noFont: (name) => `«${name}» no es una fuente que se pueda usar. Elige un archivo TTF, OTF o WOFF completo.`,
  },
});

export const MOST_ZOOM = 4;
/** Along the shorter side. At the most zoom, it fills a game's round frame at about 300 dpi. */
const MOST_PIXELS = 1900;
const JPEG_QUALITY = 0.9;

/**
 * Upright, no larger than is of use, and without the place where it was taken.
 * @param {File} file
 * @returns {Promise<[string, Blob]>} its extension first
 */
async function prepared(file) {
  const [drawing] = file.name.toLowerCase().match(/svgz?$/) ?? [];
  if (drawing) return [drawing, new Blob([await file.arrayBuffer()])];
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, MOST_PIXELS / Math.min(picture.width, picture.height));
  const canvas = new OffscreenCanvas(Math.round(picture.width * scale), Math.round(picture.height * scale));
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  const pixels = file.type === "image/jpeg" ? [] : pen.getImageData(0, 0, canvas.width, canvas.height).data;
  let isClear = false;
  for (let alpha = 3; alpha < pixels.length && !isClear; alpha += 4) isClear = pixels[alpha] < 255;
  return [isClear ? "png" : "jpg", await canvas.convertToBlob({ type: isClear ? "image/png" : "image/jpeg", quality: JPEG_QUALITY })];
}

/**
 * The path in the work of a picture that the deck names, from its own folder or from a template's.
 * @param {string} written
 */
export function pathOf(written) {
  const now = work.current;
  if (!now || !written) return undefined;
  const [home, end] = [folderOf(deckFile(now) ?? ""), written.replace(/^(\.\.?\/)+/, "")];
  return now.files.has(home + end) ? home + end : [...now.files.keys()].find((path) => path.endsWith(`/${end}`));
}

/** @param {string[]} art */
const stemOf = (art) => `my-${art.slice(1).join("-").replace(/[^\p{L}\p{N}-]+/gu, "_")}.`;

/**
 * The picture that was put there before, which nothing else uses.
 * @param {Slot} slot
 */
function ours({ art = [], file }) {
  const path = pathOf(file);
  return path?.slice(folderOf(path).length).startsWith(stemOf(art)) ? [path] : [];
}

/**
 * The folder for a slot's picture: in the work, and as the deck must write it. In a deck that
 * extends none, a path starts from the template that uses it.
 * @param {work.Work} now
 * @param {Deck} deck
 * @param {Slot} slot
 */
async function placeFor(now, deck, slot) {
  const [own, old] = [deckFile(now) ?? "", pathOf(slot.file)];
  const hasBase = /^\s*extends\s*=/m.test(await textOf(now.files.get(own) ?? new Blob()));
  if (old && !hasBase) return [folderOf(old), folderOf(slot.file)];
  const isFromDeck = hasBase || slot.name === "mascot";
  return [`${folderOf(isFromDeck ? own : deck.cards[0].front)}pictures/`, "pictures/"];
}

/**
 * @param {Deck} deck
 * @param {Slot} slot
 * @param {File} file
 */
export async function putPicture(deck, slot, file) {
  const [now, { art, focus, zoom }] = [work.current, slot];
  if (!now || !art) return;
  withdraw("restyle");
  const [extension, contents] = await prepared(file).catch(() => []);
  if (!contents) return tell("restyle", "error", say.noPicture(file.name));
  const [folder, written] = await placeFor(now, deck, slot);
  if (work.current?.id !== now.id) return;
  const name = stemOf(art) + extension;
  const edits = [{ path: art, value: written + name }, ...resets([focus?.path, zoom?.path])];
  change({ edits, put: [[folder + name, contents]], remove: ours(slot) });
}

/** @param {Slot} slot */
export function removePicture(slot) {
  change({ edits: resets([slot.art, slot.focus?.path, slot.zoom?.path]), remove: ours(slot) });
}

/**
 * Adds fonts, and uses the first for a key. The others may be its bold and italics.
 * @param {string[]} path
 * @param {File[]} files
 */
export async function putFonts(path, files) {
  const now = work.current;
  if (!now) return;
  withdraw("restyle");
  /** @type {[string, Blob][]} */
  const put = [];
  let family;
  for (const file of files) {
    try {
      if (!FONT.test(file.name) || file.name.startsWith(".")) throw new Error("the engine would pass over it");
      const [name, contents] = [`fonts/${file.name}`, new Blob([await file.arrayBuffer()])];
      const { body } = await line.get("/family", {}, { files: [[name, contents]], isUrgent: true });
      family ??= JSON.parse(await body.text());
      put.push([folderOf(deckFile(now) ?? "") + name, contents]);
    } catch {
      return tell("restyle", "error", say.noFont(file.name));
    }
  }
  if (work.current?.id === now.id) change({ edits: [{ path, value: family }], put });
}
