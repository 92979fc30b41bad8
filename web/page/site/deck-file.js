// Changes keys in a work's deck file, and leaves the rest of it as its author wrote it.

import { line } from "./engine.js";

/** @import { Work } from "./work.js" */

/**
 * @typedef {string | number | null} Value `null` is a key that is not there
 * @typedef {{ path: string[], value: Value }} Edit
 */

/**
 * A folder of finished pictures has none.
 * @param {Work} work
 */
export function deckFile({ deck, files }) {
  const wanted = `${deck}/deck.toml`.replace(/^\/+/, "");
  return files.has(deck) ? deck : [...files.keys()].find((path) => path.toLowerCase() === wanted.toLowerCase());
}

/**
 * With its last `/`, or empty.
 * @param {string} path
 */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/**
 * Notepad also saves UTF-16 and Windows-1252.
 * @param {Blob} file
 */
export async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[`${bytes.subarray(0, 2)}`] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * @param {Blob} file
 * @param {Edit[]} edits
 * @returns {Promise<{ file: Blob, before: Value[] }>}
 */
export async function edited(file, edits) {
  /** @type {[string, Blob][]} */
  const files = [["deck.toml", new Blob([await textOf(file)])]];
  const answer = await line.get("/edit", { edits: JSON.stringify(edits) }, { files, isUrgent: true });
  return { file: answer.files.get("deck.toml") ?? file, before: JSON.parse(await answer.body.text()) };
}
