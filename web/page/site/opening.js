// Files that are dropped or chosen, and the route that they take.

import { Refusal } from "../api.js";
import { language, words } from "../language.js";
import { showView } from "../shell.js";
import { textOf } from "./deck-file.js";
import { line } from "./engine.js";
import { choose, tell, withdraw } from "./notices.js";
import * as work from "./work.js";

/**
 * @typedef {Map<string, File>} Files by their paths
 * @typedef {(files: File[]) => unknown} Route
 */

const LIMITS = { files: 20_000, bytes: 512 << 20 };
const MOST_FILES = LIMITS.files.toLocaleString(language);
const MOST_BYTES = `${LIMITS.bytes >> 20} MB`;
/** As the engine's. */
const DECK_FILE_BYTES = 2 << 20;

const say = words({
  en: {
    opening: "Opening…",
    /** @type {Record<string, (name: string) => string>} */
    refused: {
      damaged: (name) => `This zip is damaged${name && ` at “${name}”`}, or packed in an unusual way. Unpack it, and open its folder.`,
      locked: () => "This zip has a password. Unpack it, and open its folder.",
      outside: (name) => `This zip was not opened, because “${name}” would lie outside its folder. Ask for a new copy.`,
      twice: () => "This zip has two files of the same name. Unpack it, and open its folder.",
      many: () => `There are more than ${MOST_FILES} files here. Open only the deck’s own folder.`,
      large: () => `These files come to more than ${MOST_BYTES}. Leave out what the deck does not use, or use the command line.`,
      unread: () => "These files could not be read. If they are in the cloud or on another disk, copy them to this device first.",
      unknown: (name) => `There is nothing to make cards of${name && ` in “${name}”`}. Bring a spreadsheet, photographs, a PDF, or a deck’s folder or zip.`,
    },
    whichDeck: "Which deck do you want to open?",
    whichPictures: "What are these pictures?",
    photographs: { label: "Photographs to put on cards", hint: "Each gets a frame and a name." },
    finished: { label: "Finished cards", hint: "Single cards, or whole sheets to cut up." },
  },
  es: {
    opening: "Abriendo…",
    refused: {
      damaged: (name) => `Este zip está dañado${name && ` en «${name}»`} o comprimido de forma poco habitual. Descomprímelo y abre su carpeta.`,
      locked: () => "Este zip tiene contraseña. Descomprímelo y abre su carpeta.",
      outside: (name) => `No se ha abierto este zip porque «${name}» quedaría fuera de su carpeta. Pide otra copia.`,
      twice: () => "Este zip tiene dos archivos con el mismo nombre. Descomprímelo y abre su carpeta.",
      many: () => `Aquí hay más de ${MOST_FILES} archivos. Abre solo la carpeta de la baraja.`,
      large: () => `Estos archivos ocupan más de ${MOST_BYTES}. Quita lo que la baraja no use, o usa la línea de comandos.`,
      unread: () => "No se han podido leer estos archivos. Si están en la nube o en otro disco, cópialos antes a este dispositivo.",
      unknown: (name) => `No hay nada con que hacer cartas${name && ` en «${name}»`}. Trae una hoja de cálculo, fotos, un PDF, o la carpeta o el zip de una baraja.`,
    },
    whichDeck: "¿Qué baraja quieres abrir?",
    whichPictures: "¿Qué son estas imágenes?",
    photographs: { label: "Fotos para poner en cartas", hint: "Cada una tendrá un marco y un nombre." },
    finished: { label: "Cartas ya terminadas", hint: "Cartas sueltas, u hojas enteras para recortar." },
  },
});

/** What systems and other programs leave in a folder. */
const LITTER = /(^|\/)(__MACOSX|Thumbs\.db|desktop\.ini|node_modules|~\$[^/]*|\.(?!deckpress-root$)[^/]*)(\/|$)/i;
export const PICTURE = /\.(jpe?g|png|webp|gif|svgz?|avif|hei[cf]|bmp|tiff?)$/i;
export const FONT = /\.([ot]t[fc]|woff2?)$/i;
const SPREADSHEET = /\.([ct]sv|xls[xmb]?|ods|numbers)$/i;

/** @type {{ tables: Route, cutter: Route, fonts: (files: File[]) => boolean }} */
export const routes = { tables() {}, cutter() {}, fonts: () => false };

/**
 * @param {string} why
 * @param {string} [name]
 */
const refusal = (why, name = "") => new Refusal(JSON.stringify([why, name]));

/**
 * @param {FileSystemEntry} entry
 * @param {Files} found
 */
async function walk(entry, found) {
  const path = entry.fullPath.replace(/^\//, "");
  if (found.size && LITTER.test(entry.name)) return;
  if (found.size > LIMITS.files) throw refusal("many");
  if (entry.isFile) {
    found.set(path, await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends)));
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((...ends) => reader.readEntries(...ends));
    if (!some.length) return;
    for (const inner of some) if (!LITTER.test(inner.name)) await walk(inner, found);
  }
}

/** @param {File[]} files */
const byPath = (files) => new Map(files.map((file) => [file.webkitRelativePath || file.name, file]));

/** @param {DataTransfer} transfer */
async function dropped(transfer) {
  // A drop's contents are gone after the first wait.
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return byPath([...transfer.files]);
  /** @type {Files} */
  const found = new Map();
  for (const entry of entries) await walk(entry, found);
  return found;
}

/** @param {File} zip */
async function unzipped(zip) {
  if (zip.size > LIMITS.bytes) throw refusal("large");
  const limits = { files: `${LIMITS.files}`, bytes: `${LIMITS.bytes}` };
  const files = [...(await line.get("/unzip", limits, { files: [["", zip]], isUrgent: true })).files];
  const inside = files.filter(([path]) => !LITTER.test(path));
  // Files that were zipped without their folder get one, named as unpacking would name it.
  const top = inside.every(([path]) => path.includes("/")) ? "" : `${zip.name.replace(/^\.+|\.zip$/gi, "") || "deck"}/`;
  return new Map(inside.map(([path, contents]) => [top + path, new File([contents], path.replace(/.*\//s, ""))]));
}

/**
 * The nearest to the top first.
 * @param {Files} files
 */
async function decksIn(files) {
  const found = [];
  for (const [path, file] of files) {
    if (!/\.toml$/i.test(path)) continue;
    const isNamedSo = /(^|\/)deck\.toml$/i.test(path);
    if (isNamedSo || /^\s*(format\s*=\s*\d|\[card\])/m.test(await textOf(file.slice(0, DECK_FILE_BYTES)))) found.push(path);
  }
  return found.sort((a, b) => a.split("/").length - b.split("/").length || a.localeCompare(b));
}

/**
 * @param {Files} files
 * @param {string[]} decks
 */
async function openDeck(files, decks) {
  if (files.size > LIMITS.files) throw refusal("many");
  if ([...files.values()].reduce((sum, file) => sum + file.size, 0) > LIMITS.bytes) throw refusal("large");
  const deck = decks[decks.length > 1 ? await choose(say.whichDeck, decks.map((label) => ({ label }))) : 0];
  if (!deck) return;
  // A browser cannot read a file again once it has changed on the disk.
  /** @type {[string, Blob][]} */
  const copies = [];
  for (const [path, file] of files) copies.push([path, new Blob([await file.arrayBuffer()])]);
  work.begin({ files: copies, deck });
  showView("cards");
}

/** @param {Files} given */
async function route(given) {
  const [first] = given.values();
  const isZip = given.size === 1 && /\.zip$/i.test(first.name);
  const files = isZip ? await unzipped(first) : new Map([...given].filter(([path]) => !LITTER.test(path.replace(/^[^/]*\//, ""))));
  const decks = await decksIn(files);
  if (decks.length) return openDeck(files, decks);
  withdraw("opening");
  for (const [path, file] of files) {
    if (path !== file.name) Object.defineProperty(file, "webkitRelativePath", { value: path });
  }
  /** @param {RegExp[]} kinds */
  const only = (...kinds) => [...files.values()].filter(({ name }) => kinds.some((kind) => kind.test(name)));
  if (only(SPREADSHEET).length) return routes.tables(only(SPREADSHEET, PICTURE));
  if (only(/\.pdf$/i).length) return routes.cutter(only(/\.pdf$/i, PICTURE));
  if (only(PICTURE).length) {
    const answer = await choose(say.whichPictures, [say.photographs, say.finished]);
    return [routes.tables, routes.cutter][answer]?.(only(PICTURE));
  }
  if (only(/\.txt$/i).length === 1 && files.size === 1) return routes.tables(only(/\.txt$/i));
  if (!only(FONT).length || !routes.fonts(only(FONT))) throw refusal("unknown", given.size === 1 ? first.name : "");
}

/** @param {File[] | DataTransfer} given */
export async function open(given) {
  tell("opening", "good", say.opening);
  try {
    await route(Array.isArray(given) ? byPath(given) : await dropped(given));
    withdraw("opening");
  } catch (error) {
    const [why, name] = error instanceof Refusal && error.message.startsWith("[") ? JSON.parse(error.message) : ["unread", ""];
    tell("opening", "error", say.refused[why](name));
  }
}

/** A view keeps a drop for itself by preventing its default. */
export function start() {
  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files") ?? false;
  /** @param {boolean} isOver */
  const mark = (isOver) => document.body.classList.toggle("under-files", isOver);
  addEventListener("dragover", (event) => {
    mark(hasFiles(event) && !event.defaultPrevented);
    if (hasFiles(event)) event.preventDefault();
  });
  addEventListener("dragleave", (event) => event.relatedTarget || mark(false));
  addEventListener("drop", () => mark(false), { capture: true });
  addEventListener("drop", (event) => {
    if (event.defaultPrevented || !event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    void open(event.dataTransfer);
  });
}
