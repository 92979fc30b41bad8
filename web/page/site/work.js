// The deck that is being worked on, and the steps that can be undone. A `Work` is never changed: each
// step makes a new one, which shares the files that are the same.

/**
 * @typedef {{ lang: string, lowInk: boolean, size: string }} Look as the command line's options; empty is the deck's own
 * @typedef {object} Work
 * @property {string} id
 * @property {string} deck the path of its deck file, or of its folder of pictures
 * @property {ReadonlyMap<string, Blob>} files an ordinary deck
 * @property {Look} look
 * @property {Readonly<Record<string, unknown>>} notes what each view needs to go on with it, as JSON
 * @typedef {object} Step
 * @property {Iterable<[string, Blob]>} [put]
 * @property {Iterable<string>} [remove]
 * @property {Partial<Look>} [look]
 * @property {Record<string, unknown>} [notes]
 * @property {string} [gesture] steps of one gesture, such as a drag, that follow closely are undone as one
 */

const MOST_UNDONE = 200;
const GESTURE_MILLISECONDS = 1500;

/** Fires `change` whenever {@link current} is another. */
export const events = new EventTarget();
/** @type {Work | null} */
export let current = null;

/** @type {Work[]} */
const past = [];
/** @type {Work[]} */
const future = [];
let last = { gesture: "", time: 0 };

/** @param {Work | null} work */
function become(work) {
  current = work;
  events.dispatchEvent(new Event("change"));
}

/** @param {Work | null} work */
export function resume(work) {
  past.length = future.length = 0;
  last = { gesture: "", time: 0 };
  become(work);
}

/** @param {{ files: Iterable<[string, Blob]>, deck?: string, look?: Partial<Look>, notes?: Record<string, unknown> }} start */
export function begin({ files, deck = "", look = {}, notes = {} }) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  resume({ id, deck, files: new Map(files), look: { lang: "", lowInk: false, size: "", ...look }, notes });
}

/** @param {Step} step */
export function change({ put = [], remove = [], look = {}, notes = {}, gesture = "" }) {
  if (!current) return;
  const files = new Map(current.files);
  for (const name of remove) files.delete(name);
  for (const [name, contents] of put) files.set(name, contents);
  const time = performance.now();
  if (!gesture || gesture !== last.gesture || time - last.time > GESTURE_MILLISECONDS) past.push(current);
  past.splice(0, past.length - MOST_UNDONE);
  future.length = 0;
  last = { gesture, time };
  become({ ...current, files, look: { ...current.look, ...look }, notes: { ...current.notes, ...notes } });
}

/**
 * Adds what follows from the present step, which is undone with it.
 * @param {Pick<Required<Step>, "put" | "notes">} rest
 */
export function complete({ put, notes }) {
  if (current) become({ ...current, files: new Map([...current.files, ...put]), notes: { ...current.notes, ...notes } });
}

/**
 * A view whose steps are completed later adds a function that settles once they are.
 * @type {Set<() => Promise<void>>}
 */
export const finishers = new Set();
export const finished = () => Promise.all([...finishers].map((finish) => finish()));

/**
 * @param {Work[]} from
 * @param {Work[]} to
 */
function travel(from, to) {
  const work = from.pop();
  if (!work || !current) return;
  to.push(current);
  last = { gesture: "", time: 0 };
  become(work);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
