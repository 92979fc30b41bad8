// Asks the library what a table means, and keeps the work's deck in step with its table.
// The table is in the work's notes; the deck's files follow a moment later, as part of the same step.

import { Refusal } from "../../api.js";
import { Line } from "../line.js";
import * as work from "../work.js";
import { FIRST_ROW, holdsPictures, isEmpty, letter, written } from "./table.js";
import { WORDS } from "./words.js";

/** @import { Role, Style, Table } from "./table.js" */

/**
 * @typedef {object} Order
 * @property {string} [name] of the spreadsheet's file
 * @property {string} [title]
 * @property {Style} [style]
 * @property {string} [sheet]
 * @property {boolean} [hasHeader]
 * @property {(Role | null)[]} [roles] the library decides those that are `null`
 * @property {string[]} [kept] pictures of which only the names matter
 * @property {string[]} [fresh] pictures that the library has yet to look at
 * @property {boolean} [areTwins]
 * @property {unknown} [design] what the library wrote last time
 * @typedef {object} Decisions
 * @property {Style} style
 * @property {string | null} sheet
 * @property {string[]} otherSheets
 * @property {{ letter: string, header: string, role: Role, cells: string[] }[]} columns
 * @property {[number, string | null][]} pictures each row's number, and its picture
 * @property {boolean} areBehind
 * @property {string[]} spare
 * @property {{ code: string, message: string }[]} warnings
 * @typedef {object} Made what came of the table with this `stamp`
 * @property {number} stamp
 * @property {unknown} [design]
 * @property {string[]} seen the pictures that the library has looked at
 * @property {string[]} spare the pictures that no row has
 * @property {Record<string, string>} found the picture for each cell that names one loosely
 * @property {string} fault why the library could make nothing of it
 */

export const FOLDER = "pictures/";
const FILE = "cards.csv";
/** A style is shown on so few rows that this is quick for any table. */
const SAMPLE_ROWS = 40;

/** Its own, since the page's may be checking thousands of cards. */
export const line = new Line("engine");
/** @type {ReadonlyMap<string, Blob>} */
let sent = new Map();
line.addEventListener("crash", () => (sent = new Map()));

/** Gives the worker's memory back. */
export function rest() {
  line.stop();
  sent = new Map();
}

/** @returns {{ table?: Table, stamp?: number, made?: Made }} */
export function notes(now = work.current) {
  return { table: /** @type {Table} */ (now?.notes.table), stamp: Number(now?.notes.tableStamp), made: /** @type {Made} */ (now?.notes.tableMade) };
}

/** Whether the deck's files are those of its table. */
export function isMade(now = work.current) {
  const { table, stamp, made } = notes(now);
  return !table || made?.stamp === stamp;
}

export function pictureNames(now = work.current) {
  const paths = notes(now).table ? [...(now?.files.keys() ?? [])] : [];
  return paths.filter((path) => path.startsWith(FOLDER)).map((path) => path.slice(FOLDER.length));
}

/**
 * @param {string} route
 * @param {{ order?: Order, table?: Blob, files?: ReadonlyMap<string, Blob>, query?: Record<string, string> }} question
 *   `files` are the deck's, if it needs them
 */
async function ask(route, { order = {}, table, files: wanted = sent, query = {} }) {
  const files = [...wanted].filter(([name, contents]) => sent.get(name) !== contents);
  const gone = [...sent.keys()].filter((name) => !wanted.has(name)).map((name) => ["remove", name]);
  sent = wanted;
  files.push([":order", new Blob([JSON.stringify(order)])]);
  if (table) files.push([":table", table]);
  const answer = await line.get(`/tables/${route}`, [...Object.entries(query), ...gone], { files });
  return { told: JSON.parse(await answer.body.text()), files: answer.files };
}

/**
 * With no spreadsheet, the pictures give a row each.
 * @param {Blob | undefined} table
 * @param {Order} order
 * @returns {Promise<Decisions>}
 */
export async function read(table, order) {
  return (await ask("read", { table, order })).told;
}

/**
 * The table as the deck's spreadsheet, and what is known of it. Every column gets a header, so that no
 * row can be taken for a title.
 * @param {Table} table
 * @returns {[Blob, Order]}
 */
export function ordered({ title, style, columns, rows, areTwins }) {
  const headers = columns.map(({ header, role }, index) => header.trim() || (WORDS.headers[role] ?? letter(index)));
  // The mark makes Excel read it as Unicode.
  const file = new Blob(["\ufeff", written([headers, ...rows], ","), "\n"]);
  // Until it has words, this column would only leave half the cards blank.
  const roles = columns.map(({ role }, at) => (role === "match" && !rows.some((row) => row[at].trim()) ? "unused" : role));
  return [file, { name: FILE, title, style, areTwins, hasHeader: true, roles }];
}

/**
 * The roles that the library would give a table's columns in its style. Those of pictures stay.
 * @param {Table} table
 * @param {string[]} kept
 * @returns {Promise<Table>}
 */
export async function recast(table, kept) {
  const hasMain = table.columns.some((it) => it.role === "picture");
  /** @type {(role: Role) => Role} */
  const fitted = (role) => (table.style === "trading" && role === "secondPicture" ? (hasMain ? "unused" : "picture") : role);
  const given = table.columns.map((it) => (holdsPictures(it) ? fitted(it.role) : null));
  const [file, order] = ordered(isEmpty(table) ? withExample(table) : table);
  const { columns } = await read(file, { ...order, roles: given, kept });
  const role = (/** @type {number} */ index) => columns.find((it) => it.letter === letter(index))?.role ?? "unused";
  return { ...table, columns: table.columns.map((it, index) => ({ ...it, role: role(index) })) };
}

/**
 * @param {Table} table
 * @returns {Table}
 */
function withExample(table) {
  const words = [...WORDS.example];
  return { ...table, rows: [table.columns.map((it) => (holdsPictures(it) ? "" : (words.shift() ?? "")))] };
}

/** @param {work.Work} now */
async function make(now) {
  const { table, stamp = 0, made } = notes(now);
  if (!table) return;
  const [names, seen] = [pictureNames(now), new Set(made?.seen)];
  const [file, order] = ordered(table);
  /** @type {Made} */
  const next = { design: made?.design, seen: [...seen], spare: names, found: {}, fault: "", stamp };
  let put = new Map([[FILE, file]]);
  try {
    const [kept, fresh] = [names.filter((it) => seen.has(it)), names.filter((it) => !seen.has(it))];
    // A deck must have a design even while it has no cards.
    const [shown] = isEmpty(table) ? ordered(withExample(table)) : [file];
    Object.assign(order, { kept, fresh, design: made?.design });
    const { told, files } = await ask("make", { table: shown, order, files: now.files });
    /** @type {Decisions} */
    const { pictures, spare } = told;
    const column = table.columns.findIndex((it) => it.role === "picture");
    const found = pictures.map(([row, name]) => [table.rows[row - FIRST_ROW]?.[column], name]);
    const unused = new Set(spare);
    next.found = Object.fromEntries(found.filter(([text, name]) => text && name && text !== name));
    Object.assign(next, { design: told.design, spare, seen: names.filter((it) => seen.has(it) || !unused.has(it)) });
    put = new Map([...files, [FILE, file]]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    next.fault = error.message;
  }
  // Words that were typed meanwhile get their turn next, but anything else starts it again.
  const latest = work.current;
  const isSame = latest?.id === now.id && notes(latest).made === made && latest.files.get("deck.toml") === now.files.get("deck.toml");
  if (isSame) work.complete({ put, notes: { tableMade: next } });
}

/** @type {Promise<void> | null} */
let making = null;

/** Settles once the deck's files are those of its table. */
export async function finish() {
  while (work.current && !isMade()) {
    await (making ??= make(work.current).finally(() => (making = null)));
  }
}

/** @param {{ told: string[], files: Map<string, Blob> }} answer */
const drawn = ({ told, files }) => ({ faults: [...new Set(told)], faces: [...files.values()] });

/**
 * Both sides of a row's card, or the two cards of its pair.
 * @param {work.Work} now
 * @param {number} row
 * @param {number} pixels
 */
export async function card(now, row, pixels) {
  return drawn(await ask("card", { files: now.files, query: { row: `${row + FIRST_ROW}`, pixels: `${pixels}` } }));
}

/**
 * The first card of a table as it would be in a style.
 * @param {Table} table
 * @param {Style} style
 * @param {work.Work | null} now
 * @param {number} pixels
 */
export async function sample(table, style, now, pixels) {
  const kept = pictureNames(now);
  const rows = table.rows.filter((row) => row.some((cell) => cell.trim())).slice(0, SAMPLE_ROWS);
  const few = rows.length ? { ...table, rows } : withExample(table);
  const [file, order] = ordered(style === table.style ? few : await recast({ ...few, style }, kept));
  const design = notes(now).made?.design;
  const query = { row: `${FIRST_ROW}`, pixels: `${pixels}` };
  const files = now?.files ?? new Map();
  return drawn(await ask("sample", { table: file, order: { ...order, kept, design }, files, query }));
}
