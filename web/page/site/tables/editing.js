// The table that is on the screen, and the steps that change it. A new one is a draft until it has
// something in it, so that looking at the view leaves no work behind.

import { Refusal } from "../../api.js";
import * as work from "../work.js";
import * as intake from "./intake.js";
import { FOLDER, finish, notes, pictureNames, recast } from "./maker.js";
import { isPicture, takeIn } from "./photos.js";
import { blank, isEmpty, withBlock, withPictures } from "./table.js";
import { WORDS } from "./words.js";

/** @import { Style, Table } from "./table.js" */
/** @typedef {{ text: string, share?: number } | null} Busy */
/** @typedef {{ mood: "warning" | "error", text: string, detail?: string }} Notice */

/** Fires `change`, and `progress` when only {@link busy} has changed. */
export const events = new EventTarget();
/** @type {Busy} */
export let busy = null;
/** @type {Notice[]} */
export let notices = [];
/** @type {Table | null} */
let draft = blank(WORDS.untitled);
/**
 * The last workbook, for its other sheets. It is not stored.
 * @type {File | null}
 */
export let workbook = null;
/** Counts the times that another table has come, whose steps are not those that were under way. */
export let sitting = 0;
let workId = "";

export const now = () => (draft ? null : work.current);
export const table = () => draft ?? notes().table ?? blank(WORDS.untitled);
export const names = () => pictureNames(now());
const announce = () => events.dispatchEvent(new Event("change"));

/**
 * The picture that a cell names.
 * @param {string} text
 */
export function picture(text) {
  const files = now()?.files;
  return files?.get(FOLDER + text) ?? files?.get(FOLDER + notes(now()).made?.found[text]);
}

/** @param {boolean} isNew or else the work's own, if it has one */
export function turnTo(isNew) {
  draft = isNew || !notes().table ? blank(WORDS.untitled) : null;
  [notices, workbook, sitting] = [[], null, sitting + 1];
  announce();
}

/** @param {Notice} notice */
export function dismiss(notice) {
  notices = notices.filter((it) => it !== notice);
  announce();
}

/** @param {unknown} error */
function complain(error) {
  const isRefused = error instanceof Refusal;
  notices = [...notices.filter((it) => it.mood !== "error"), { mood: "error", text: isRefused ? WORDS.refused : WORDS.failed, detail: isRefused ? error.message : "" }];
  announce();
}

/**
 * @param {Table} next
 * @param {{ added?: Map<string, Blob>, discarded?: string[], gesture?: string }} [pictures]
 */
export function change(next, { added = new Map(), discarded = [], gesture } = {}) {
  const put = [...added].map(([name, contents]) => /** @type {[string, Blob]} */ ([FOLDER + name, contents]));
  const step = { table: next, tableStamp: Math.random() };
  if (!draft) return work.change({ put, remove: discarded.map((name) => FOLDER + name), notes: step, gesture });
  if (isEmpty(next) && !put.length) {
    draft = next;
    return announce();
  }
  [draft, workId] = [null, "begun"];
  work.begin({ files: put, notes: step });
}

/** @type {Promise<void>} */
let queue = Promise.resolve();

/**
 * Slow steps go one at a time.
 * @param {(isWanted: () => boolean) => Promise<void>} step
 */
function slowly(step) {
  const mine = sitting;
  return (queue = queue.then(async () => {
    try {
      progress({ text: WORDS.reading });
      if (mine === sitting) await step(() => mine === sitting);
      progress({ text: WORDS.making });
      await finish();
    } catch (error) {
      if (mine === sitting) complain(error);
    }
    progress(null);
  }));
}

/** @param {Busy} state */
function progress(state) {
  busy = state;
  events.dispatchEvent(new Event("progress"));
}

/**
 * Asks the library for a change, and again if the table has been typed in meanwhile.
 * @param {() => boolean} isWanted
 * @param {(table: Table) => Promise<Table>} changed
 * @param {Map<string, Blob>} [added]
 */
async function apply(isWanted, changed, added) {
  while (isWanted()) {
    const before = table();
    const next = await changed(before);
    if (before === table() && isWanted()) return void change(next, { added });
  }
}

/** @param {(table: Table) => Promise<Table>} changed */
const ask = (changed) => slowly((isWanted) => apply(isWanted, changed));

/**
 * Takes a spreadsheet, which replaces the table, and photographs.
 * @param {File[]} files
 * @param {{ sheet?: string, cell?: { row: number, column: number } }} [choices] `cell` is where one picture goes
 */
export function take(files, { sheet, cell } = {}) {
  return slowly(async (isWanted) => {
    const [photos, [spreadsheet, ...others]] = [files.filter(isPicture), files.filter((it) => !isPicture(it))];
    const count = (/** @type {number} */ done) => progress({ text: WORDS.shrinking(done, photos.length), share: done / photos.length });
    if (photos.length) count(0);
    const { added, heic, unreadable } = await takeIn(photos, names(), count);
    if (!isWanted()) return;
    const warnings = [heic.length && WORDS.heic(heic), unreadable.length && WORDS.unreadable(unreadable), others.length && WORDS.oneSpreadsheet(spreadsheet.name)];
    notices = warnings.flatMap((text) => (text ? [{ mood: "warning", text }] : []));
    announce();
    const fresh = [...added.keys()];
    if (!spreadsheet && !fresh.length) return;
    /** @param {Table} before */
    async function changed(before) {
      if (!spreadsheet) return cell && photos.length === 1 ? pictured(before, cell, fresh[0]) : intake.withPhotographs(before, fresh, names());
      const read = await intake.fromSpreadsheet(spreadsheet, before, [...names(), ...fresh], sheet);
      for (const text of read.advice) if (!notices.some((it) => it.text === text)) notices.push({ mood: "warning", text });
      workbook = spreadsheet;
      return read.table;
    }
    await apply(isWanted, changed, added);
  });
}

/**
 * @param {Table} before
 * @param {{ row: number, column: number }} cell a row's picture goes in this column if that holds pictures
 * @param {string} name
 */
export function pictured(before, { row, column }, name) {
  const [next, at] = withPictures(before, column);
  return withBlock(next, Math.max(0, row), at, [[name]]);
}

/** @param {Style} style */
export const chooseStyle = (style) => ask((before) => recast({ ...before, style, isStyleChosen: true }, names()));
/** @param {boolean} hasHeader */
export const chooseHeader = (hasHeader) => ask((before) => intake.withHeader(before, hasHeader, names()));
/** @param {string[]} spare */
export const addRowsFor = (spare) => ask((before) => intake.withRowsFor(before, spare));

export function start() {
  work.finishers.add(finish);
  work.events.addEventListener("change", () => {
    const id = work.current?.id ?? "";
    const isAnother = id !== workId && workId !== "begun";
    workId = id;
    if (isAnother) turnTo(false);
    else announce();
    finish().catch(complain);
  });
}
