// The work as a zip of an ordinary deck.

import { Refusal } from "../api.js";
import { saveAs } from "../dom.js";
import { words } from "../language.js";
import { deckFile, edited } from "./deck-file.js";
import { line, stateOf } from "./engine.js";
import { tell, withdraw } from "./notices.js";

/** @import { Work } from "./work.js" */

const say = words({
  en: { failed: "The deck could not be zipped. Close other tabs to free some memory, and try again." },
  es: { failed: "No se ha podido comprimir la baraja. Cierra otras pestañas para liberar memoria y vuelve a intentarlo." },
});

/** @param {Work} work */
async function ordinary(work) {
  const [files, path] = [new Map(work.files), deckFile(work)];
  const file = files.get(path ?? "");
  if (!path || !file || !work.look.lang) return files;
  try {
    return files.set(path, (await edited(file, [{ path: ["deck", "language"], value: work.look.lang }])).file);
  } catch (error) {
    // A deck file that cannot be read is given back as it came.
    if (error instanceof Refusal) return files;
    throw error;
  }
}

/** @param {Work} work */
export async function download(work) {
  withdraw("download");
  try {
    const files = [...(await ordinary(work))];
    const [top] = files[0][0].split("/");
    const hasTop = files.every(([path]) => path.startsWith(`${top}/`));
    const name = hasTop ? top : (stateOf(work)?.deck?.file.replace(/\.pdf$/, "") ?? "deck");
    /** @type {[string, Blob][]} */
    const inFolder = files.map(([path, contents]) => [hasTop ? path : `${name}/${path}`, contents]);
    saveAs((await line.get("/zip", {}, { files: inFolder, isUrgent: true })).body, `${name}.zip`);
  } catch {
    tell("download", "error", say.failed);
  }
}
