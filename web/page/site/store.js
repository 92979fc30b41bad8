// The browser's database of work. A file is stored once, however often its deck is changed.

/** @import { Work } from "./work.js" */

/**
 * @typedef {{ name: string, copies: number, cover: Blob | null }} About
 * @typedef {object} Kept
 * @property {number} format
 * @property {string} key
 * @property {string} stamp another at every write, so that a tab can tell when it is behind
 * @property {number} time
 * @property {About} about
 * @property {Omit<Work, "id" | "files">} work
 * @property {[string, string][]} files each path, and its key among this work's files
 */

/** Work with a higher number was written by a later site, and is never changed or deleted here. */
const FORMAT = 1;

/** @type {WeakMap<Blob, string>} */
const fileKeys = new WeakMap();
/** @type {Promise<IDBDatabase> | null} */
let opened = null;

const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {Kept} kept */
export const isLater = (kept) => kept.format !== FORMAT;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** It names no version, so that it opens a later site's database too. */
async function open() {
  const request = indexedDB.open("deckpress");
  request.onupgradeneeded = () => {
    request.result.createObjectStore("works", { keyPath: "key" });
    request.result.createObjectStore("files");
  };
  const database = await answer(request);
  database.onclose = database.onversionchange = () => {
    database.close();
    opened = null;
  };
  return database;
}

/**
 * All of it is done, or none.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(works: IDBObjectStore, files: IDBObjectStore) => Promise<T>} act
 */
async function transact(mode, act) {
  const database = await (opened ??= open()).catch((error) => {
    opened = null;
    throw error;
  });
  const transaction = database.transaction(["works", "files"], mode);
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const acted = act(transaction.objectStore("works"), transaction.objectStore("files")).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([acted, done]))[0];
}

/** @returns {Promise<Kept[]>} */
export function all() {
  return transact("readonly", (works) => answer(works.getAll()));
}

/**
 * @param {string} key
 * @returns {Promise<{ kept: Kept, work: Work } | null>}
 */
export function read(key) {
  return transact("readonly", async (works, files) => {
    /** @type {Kept | undefined} */
    const kept = await answer(works.get(key));
    if (!kept || isLater(kept)) return null;
    const found = kept.files.map(async ([path, fileKey]) => {
      /** @type {Blob} */
      const contents = await answer(files.get([key, fileKey]));
      fileKeys.set(contents, fileKey);
      return /** @type {const} */ ([path, contents]);
    });
    return { kept, work: { ...kept.work, id: newKey(), files: new Map(await Promise.all(found)) } };
  });
}

/**
 * Writes over `last` only if nobody else has since. If somebody has, both are kept, this under a new key.
 * @param {Work} work
 * @param {About} about
 * @param {Kept} [last] as this tab last read or wrote it
 * @returns {Promise<Kept>}
 */
export function write({ deck, look, notes, files: contents }, about, last) {
  return transact("readwrite", async (works, files) => {
    /** @type {Kept | undefined} */
    const found = last && (await answer(works.get(last.key)));
    const old = found && found.stamp === last?.stamp && !isLater(found) ? found : undefined;
    const key = old?.key ?? (found || !last ? newKey() : last.key);
    const [had, has] = [new Set(old?.files.map(([, fileKey]) => fileKey)), new Set()];
    /** @type {Kept["files"]} */
    const paths = [];
    for (const [path, blob] of contents) {
      const fileKey = fileKeys.get(blob) ?? newKey();
      fileKeys.set(blob, fileKey);
      if (!had.has(fileKey) && !has.has(fileKey)) files.put(blob, [key, fileKey]);
      has.add(fileKey);
      paths.push([path, fileKey]);
    }
    for (const fileKey of had) if (!has.has(fileKey)) files.delete([key, fileKey]);
    const kept = { format: FORMAT, key, stamp: newKey(), time: Date.now(), about, work: { deck, look, notes }, files: paths };
    works.put(kept);
    return kept;
  });
}

/**
 * Changes only what the list shows of it, which puts no other tab behind.
 * @param {Kept} last
 * @param {About} about
 */
export function describe(last, about) {
  return transact("readwrite", async (works) => {
    const found = await answer(works.get(last.key));
    if (found?.stamp === last.stamp && !isLater(found)) works.put({ ...found, about });
  });
}

/** @param {string} key */
export function remove(key) {
  return transact("readwrite", async (works, files) => {
    const found = await answer(works.get(key));
    if (!found || isLater(found)) return;
    works.delete(key);
    files.delete(IDBKeyRange.bound([key], [key, []]));
  });
}
