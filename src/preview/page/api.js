// The one interface to both engines: the preview's server, and the web site's worker.
// Lengths are in millimetres.

/**
 * @typedef {{ severity: "error" | "warning", code: string, message: string, text: string, cards: string[],
 *   file: string | null, line: number | null, notes: string[], hint: string | null }} Diagnostic
 * @typedef {{ errors: number, warnings: number, first: Diagnostic[] }} Findings
 * @typedef {{ edition: number, name: string, file: string, copies: number, different: number,
 *   size: string, bleed: number, safe: number, language: string, languages: string[], hasLowInk: boolean,
 *   hasRulebook: boolean, hasBacks: boolean, usual: Usual | null }} Deck
 * @typedef {{ paper: string, layout: string, flip: string, sides: string, order: string, parts: string[],
 *   hasOffset: boolean }} Usual what the sheets are if nothing is wished for
 * @typedef {{ edition: number, isOk: boolean, findings: Findings, proved: string[] }} Check
 * @typedef {{ revision: number, deck: Deck | null, faults: Findings, check: Check | null,
 *   papers: string[], sizes: [string, number, number][], subject?: string }} State `subject` tells the site's decks apart
 * @typedef {{ id: string, count: number, width: number, height: number, shape: string,
 *   hasBack: boolean }} Card
 * @typedef {{ fingerprint: string | null, isStale: boolean, findings: Findings }} Face
 * @typedef {{ card: Card, fields: [string, string][], place: string, front: string,
 *   back: string | null, trim: string, safe: string }} Details
 * @typedef {{ fingerprint: string, width: number, height: number }} Page
 * @typedef {{ paper: string | null, total: number, first: Page[], findings: Findings,
 *   handling: "one-side" | "both-sides" | "turn-stack" | "fold" | "card-pages" }} Sheets
 * @typedef {Record<string, string>} Wishes any of paper, layout, flip, sides, order, parts, offset and force
 */

/**
 * @typedef {Record<string, string> | string[][]} Query
 * @typedef {object} Engine
 * @property {(path: string, query: Query, signal?: AbortSignal) => Promise<Response>} ask
 * @property {(address: string, signal: AbortSignal) => Promise<string>} source what an `img` loads
 *   to show the picture at this address
 * @property {boolean} [isSite]
 */

/** The engine's reason for not giving something. */
export class Refusal extends Error {}

/** Pictures come in few sizes, so that the browser can use them again. */
const PIXEL_STEP = 64;

/** @type {Engine} */
let engine;

/** @param {Engine} chosen */
export function connect(chosen) {
  engine = chosen;
}

/**
 * @param {string} path
 * @param {Query} query
 * @param {AbortSignal} [signal]
 */
export async function get(path, query, signal) {
  const response = await engine.ask(path, query, signal);
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

/**
 * Waits until the state is no longer at `revision`.
 * @param {number} revision
 * @param {AbortSignal} signal
 * @returns {Promise<State>}
 */
export async function state(revision, signal) {
  return (await get("/state", { after: `${revision}` }, signal)).json();
}

/**
 * The state once the engine has all that was done so far.
 * @returns {Promise<State>}
 */
export async function freshState() {
  return (await get("/state", { fresh: "true" })).json();
}

/**
 * @param {string} filter
 * @param {number} most
 * @returns {Promise<{ total: number, copies: number, first: Card[] }>}
 */
export async function cards(filter, most) {
  return (await get("/cards", { filter, most: `${most}` })).json();
}

/**
 * The front and the back of each card.
 * @param {string[]} ids
 * @returns {Promise<(Face | null)[][]>}
 */
export async function faces(ids) {
  return (await get("/faces", ids.map((id) => ["card", id]))).json();
}

/**
 * @param {string} id
 * @returns {Promise<Details>}
 */
export async function details(id) {
  return (await get("/fields", { card: id })).json();
}

/**
 * @param {Wishes} wishes
 * @param {boolean} [isLastGood] those of the last edition that could be drawn
 * @returns {Promise<Sheets>}
 */
export async function sheets(wishes, isLastGood = false) {
  return (await get(isLastGood ? "/last-good-sheets" : "/sheets", wishes)).json();
}

/** @param {Wishes} wishes */
export async function calibration(wishes) {
  return (await get("/calibration", wishes)).blob();
}

/** @param {Wishes} wishes */
export async function pdf(wishes) {
  return (await get("/pdf", wishes)).blob();
}

/**
 * @param {string} fingerprint
 * @param {number} longSide in CSS pixels
 * @param {boolean} [showsBleed]
 */
export function picture(fingerprint, longSide, showsBleed = false) {
  const pixels = Math.ceil((longSide * devicePixelRatio) / PIXEL_STEP) * PIXEL_STEP;
  return `/picture?of=${fingerprint}&pixels=${pixels}&bleed=${showsBleed}`;
}

/**
 * @param {string} address from {@link picture}
 * @param {AbortSignal} signal
 */
export function source(address, signal) {
  return engine.source(address, signal);
}
