// Turns spreadsheets and photographs into a table, as the library decides.

import { Refusal } from "../../api.js";
import { ordered, read, recast } from "./maker.js";
import { FIRST_ROW, blank, holdsPictures, isEmpty, withColumn, withPictures, withRole, written } from "./table.js";
import { WORDS } from "./words.js";

/** @import { Decisions } from "./maker.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Decisions} decided
 * @param {Table} before
 * @returns {Table}
 */
function tableOf({ style, columns, pictures, areBehind }, before) {
  const rows = (columns[0]?.cells ?? []).map((_, row) => columns.map((it) => it.cells[row]));
  const bare = { ...before, style, rows, columns: columns.map(({ header, role }) => ({ header, role })) };
  const [table, at] = withPictures(areBehind ? withColumn(bare, columns.length, "secondPicture") : bare);
  // A row keeps the picture that its words have found, whatever is typed later.
  pictures.forEach(([, name], row) => name && (table.rows[row][at] = name));
  return table;
}

/**
 * Pasted cells, as a file.
 * @param {string[][]} block
 */
export function asFile(block) {
  const isList = block.every((row) => row.length < 2);
  const width = block.reduce((most, row) => Math.max(most, row.length), 0);
  const even = block.map((row) => [...row, ...Array(width - row.length).fill("")]);
  // Plain lines may be a CSV file, or a list such as `dog = perro`.
  return new File([isList ? block.join("\n") : written(even, ",")], ".csv");
}

/**
 * Also gives the library's advice on the file.
 * @param {File} file
 * @param {Table} before
 * @param {string[]} kept
 * @param {string} [sheet]
 */
export async function fromSpreadsheet(file, before, kept, sheet) {
  const [, stem, ending = ""] = /^(.*?)(\.\w+)?$/s.exec(file.name) ?? [];
  const own = stem.replace(/[_-]+/g, " ").trim().replace(/^./u, (first) => first.toUpperCase());
  const title = before.title === WORDS.untitled && own ? own : before.title;
  const name = (stem.replace(/^\./, "") || "cards") + (/^\.(txt)?$|^$/i.test(ending) ? ".csv" : ending);
  const decided = await read(file, { name, title, sheet, kept, style: before.isStyleChosen ? before.style : undefined });
  const source = { name: stem && file.name, sheet: decided.sheet, otherSheets: decided.otherSheets };
  const table = tableOf(decided, { ...blank(title), source, isStyleChosen: before.isStyleChosen });
  // The table itself shows its empty cells, and the deck gets a file in UTF-8.
  const advice = decided.warnings.filter((it) => it.code !== "rule-present").map((it) => it.message);
  return { table, advice };
}

/**
 * Adds a row for each picture, with words made of its name.
 * @param {Table} before
 * @param {string[]} names
 * @returns {Promise<Table>}
 */
export async function withRowsFor(before, names) {
  const isFirst = isEmpty(before);
  const decided = await read(undefined, { kept: names, style: isFirst && before.isStyleChosen ? before.style : undefined });
  if (isFirst) {
    const table = tableOf(decided, { ...before, source: null, isOfPhotos: true, areTwins: true });
    return { ...table, columns: table.columns.map((it) => ({ ...it, header: "" })) };
  }
  const [table, at] = withPictures(before);
  const words = table.columns.findIndex(({ role }) => ["question", "answer", "word", "name"].includes(role));
  const rows = decided.pictures.map(([, name], row) =>
    table.columns.map((_, column) => (column === at ? (name ?? "") : column === words ? decided.columns[0].cells[row] : "")),
  );
  return { ...table, rows: [...table.rows, ...rows] };
}

/**
 * Gives new pictures to the rows that are named like them.
 * @param {Table} before
 * @param {string[]} names
 * @param {string[]} older the pictures that the deck had
 * @returns {Promise<Table>}
 */
export async function withPhotographs(before, names, older) {
  if (isEmpty(before) || before.isOfPhotos) return withRowsFor(before, names);
  const [table, at] = withPictures(before);
  const [file, order] = ordered(table);
  const unnamed = new Set((await read(file, { ...order, kept: [...older, ...names] })).spare);
  const kept = names.filter((name) => unnamed.has(name));
  /** @type {(_: unknown, column: number) => boolean} */
  const isWords = (_, column) => !holdsPictures(table.columns[column]);
  const [words, wordsOrder] = ordered({ ...table, columns: table.columns.filter(isWords), rows: table.rows.map((it) => it.filter(isWords)) });
  const decided = await read(words, { ...wordsOrder, kept }).catch((error) => {
    // The rows have no words to go by.
    if (!(error instanceof Refusal)) throw error;
  });
  const hadNone = table.rows.every((row) => row.every((cell, column) => !cell || isWords(cell, column)));
  const rows = [...table.rows];
  for (const [number, name] of decided?.pictures ?? []) {
    const row = rows[number - FIRST_ROW];
    if (name && !row[at].trim()) rows[number - FIRST_ROW] = row.map((cell, column) => (column === at ? name : cell));
  }
  return hadNone && decided?.areBehind ? withRole({ ...table, rows }, at, "secondPicture") : { ...table, rows };
}

/**
 * Makes the first row the header, or the header a row, and has the columns told again.
 * @param {Table} before
 * @param {boolean} hasHeader
 * @param {string[]} kept
 */
export function withHeader(before, hasHeader, kept) {
  const [first = [], ...rest] = before.rows;
  const rows = hasHeader ? rest : [before.columns.map((it) => it.header), ...before.rows];
  const columns = before.columns.map((it, at) => ({ ...it, header: hasHeader && !kept.includes(first[at]) ? (first[at] ?? "") : "" }));
  return recast({ ...before, columns, rows }, kept);
}
