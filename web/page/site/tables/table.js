// The table of cards, and what can be done to it. A table is never changed: each function gives another.

/**
 * @typedef {"flash" | "memory" | "trading"} Style
 * @typedef {"question" | "hint" | "answer" | "note" | "word" | "match" | "name" | "figure" | "text" | "flavour"
 *   | "category" | "picture" | "secondPicture" | "copies" | "unused"} Role
 * @typedef {{ header: string, role: Role }} Column
 * @typedef {{ name: string, sheet: string | null, otherSheets: string[] }} Source
 * @typedef {object} Table
 * @property {string} title
 * @property {Style} style
 * @property {Column[]} columns
 * @property {string[][]} rows each as long as the columns
 * @property {Source | null} source the spreadsheet that it was read from
 * @property {boolean} isOfPhotos whether each new photograph gets a row
 * @property {boolean} areTwins whether the two cards of a pair are alike
 * @property {boolean} isStyleChosen by the person, and not by the library
 * @typedef {{ top: number, left: number, bottom: number, right: number }} Range its last cells included
 */

/** The row of the headers, among the rows' indexes. */
export const HEADER = -1;
/** A spreadsheet's number for the row whose index is 0. */
export const FIRST_ROW = 2;

/** @type {Record<Style, Role[]>} */
export const ROLES = {
  flash: ["question", "answer", "hint", "note", "category", "picture", "secondPicture", "copies", "unused"],
  memory: ["word", "match", "category", "picture", "secondPicture", "copies", "unused"],
  trading: ["name", "figure", "text", "flavour", "category", "picture", "copies", "unused"],
};
/**
 * How many columns a card has room for, where that is more than one.
 * @type {Partial<Record<Role, number>>}
 */
const ROOM = { hint: 6, note: 6, figure: 12, text: 3, unused: Infinity };
/**
 * What a new column becomes: the first of these that there is room for.
 * @type {Record<Style, Role[]>}
 */
const NEXT = { flash: ["question", "answer", "note"], memory: ["word", "match"], trading: ["name", "figure", "text"] };

/** @param {Column} column */
export const holdsPictures = ({ role }) => role === "picture" || role === "secondPicture";
/** @param {string[]} row */
export const isBlank = (row) => row.every((cell) => !cell.trim());
/** @param {Table} table */
export const isEmpty = (table) => table.rows.every(isBlank);

/**
 * @param {number} column
 * @returns {string}
 */
export function letter(column) {
  return (column < 26 ? "" : letter(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

/**
 * @param {string} title
 * @returns {Table}
 */
export function blank(title) {
  /** @type {Role[]} */
  const roles = ["question", "answer", "picture"];
  const columns = roles.map((role) => ({ header: "", role }));
  return { title, style: "flash", columns, rows: [], source: null, isOfPhotos: false, areTwins: false, isStyleChosen: false };
}

/**
 * @param {Table} table
 * @param {number} row
 * @param {number} column
 */
export function cell(table, row, column) {
  return (row === HEADER ? table.columns[column]?.header : table.rows[row]?.[column]) ?? "";
}

/**
 * @param {Column[]} columns
 * @param {Role} role
 */
function hasRoom(columns, role) {
  return columns.filter((it) => it.role === role).length < (ROOM[role] ?? 1);
}

/**
 * @param {Table} table
 * @param {number} at
 * @param {Role} [role]
 * @returns {Table}
 */
export function withColumn(table, at, role = NEXT[table.style].find((it) => hasRoom(table.columns, it)) ?? "unused") {
  const columns = [...table.columns.slice(0, at), { header: "", role }, ...table.columns.slice(at)];
  return { ...table, columns, rows: table.rows.map((row) => [...row.slice(0, at), "", ...row.slice(at)]) };
}

/**
 * Gives the column in which a row's photograph goes, and adds one if need be.
 * @param {Table} table
 * @param {number} [wanted] is taken if it holds pictures
 * @returns {[Table, number]}
 */
export function withPictures(table, wanted = -1) {
  if (table.columns[wanted] && holdsPictures(table.columns[wanted])) return [table, wanted];
  const main = table.columns.findIndex((it) => it.role === "picture");
  const found = main < 0 ? table.columns.findIndex(holdsPictures) : main;
  return found < 0 ? [withColumn(table, table.columns.length, "picture"), table.columns.length] : [table, found];
}

/**
 * @param {Table} table
 * @param {number} at
 * @returns {Table}
 */
export function withRow(table, at) {
  return { ...table, rows: [...table.rows.slice(0, at), table.columns.map(() => ""), ...table.rows.slice(at)] };
}

/**
 * @param {Table} table
 * @param {Range} range
 * @returns {Table}
 */
export function withoutRows(table, { top, bottom }) {
  return { ...table, rows: table.rows.filter((_, index) => index < top || index > bottom) };
}

/**
 * @param {Table} table
 * @param {Range} range
 * @returns {Table}
 */
export function withoutColumns(table, { left, right }) {
  /** @type {(_: unknown, index: number) => boolean} */
  const stays = (_, index) => index < left || index > right;
  const rest = { ...table, columns: table.columns.filter(stays), rows: table.rows.map((row) => row.filter(stays)) };
  return rest.columns.length ? rest : withColumn(rest, 0);
}

/**
 * Writes cells from this one on, with as many new rows and columns as they need.
 * @param {Table} table
 * @param {number} top
 * @param {number} left
 * @param {string[][]} block
 * @returns {Table}
 */
export function withBlock(table, top, left, block) {
  const width = left + block.reduce((most, row) => Math.max(most, row.length), 0);
  while (table.columns.length < width) table = withColumn(table, table.columns.length);
  let { columns } = table;
  const rows = [...table.rows];
  block.forEach((cells, down) => {
    const at = top + down;
    if (at === HEADER) {
      columns = columns.map((it, index) => ({ ...it, header: cells[index - left] ?? it.header }));
      return;
    }
    while (rows.length <= at) rows.push(columns.map(() => ""));
    rows[at] = rows[at].map((old, index) => cells[index - left] ?? old);
  });
  return { ...table, columns, rows };
}

/**
 * A role that has no room for another column is swapped with this column's.
 * @param {Table} table
 * @param {number} at
 * @param {Role} role
 * @returns {Table}
 */
export function withRole(table, at, role) {
  const columns = table.columns.map((it) => ({ ...it }));
  const holder = hasRoom(columns, role) ? undefined : columns.find((it) => it.role === role);
  if (holder) holder.role = columns[at].role;
  columns[at].role = role;
  return { ...table, columns };
}

/**
 * @param {string[][]} rows
 * @param {string} separator
 */
export function written(rows, separator) {
  // A program that guesses the separator must not find another.
  const special = separator === "\t" ? /[\t\n\r]/ : /[",;|\t\n\r]/;
  const quoted = (/** @type {string} */ text) => (special.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows.map((row) => row.map(quoted).join(separator)).join("\n");
}

/**
 * Cells as spreadsheets copy them: they put in quotes only those with a tab or a line break.
 * @param {string} text
 */
export function copied(text) {
  const lines = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const quoted = /"((?:[^"]|"")*)"(?=[\t\n]|$)/y;
  const bare = /[^\t\n]*/y;
  /** @type {string[][]} */
  const rows = [[]];
  for (let at = 0; at <= lines.length; at += 1) {
    quoted.lastIndex = bare.lastIndex = at;
    const inQuotes = quoted.exec(lines);
    const [whole, inner] = inQuotes && /[\t\n]/.test(inQuotes[1]) ? inQuotes : (bare.exec(lines) ?? [""]);
    rows[rows.length - 1].push(inner?.replaceAll('""', '"') ?? whole);
    at += whole.length;
    if (lines[at] === "\n") rows.push([]);
  }
  return rows;
}
