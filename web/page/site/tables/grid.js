// The table on the screen. Only the rows in sight exist. One text box lies over the current cell and
// always has the focus, so that accents, input methods and the clipboard work from the first key.

import { make } from "../../dom.js";
import * as tables from "./table.js";
import { FIRST_ROW, HEADER, ROLES, cell, holdsPictures, letter } from "./table.js";
import { thumbnail } from "./thumbnails.js";
import { WORDS } from "./words.js";

/** @import { Range, Role, Table } from "./table.js" */

/**
 * @typedef {object} Owner
 * @property {(table: Table) => void} change
 * @property {() => void} moved
 * @property {(text: string) => Blob | undefined} picture the one that a cell names
 * @property {() => void} choosePicture
 * @property {(block: string[][]) => void} pasteTable into one that is empty
 */

/** In pixels, as in tables.css. */
const ROW_HEIGHT = 40;
const SPARE_ROWS = 6;
/** Blank rows fill the screen, as in a spreadsheet. */
const LEAST_ROWS = 24;
const ROWS_MEASURED = 60;

export class Grid {
  element = make("div", "grid");
  #head = make("div", "grid-head");
  #body = make("div", "grid-body");
  #box = make("textarea", "grid-box");
  /** @type {Map<number, HTMLElement>} */
  #drawn = new Map();
  #isEditing = false;
  /** Typing over a cell leaves the side arrows to the table, and opening it gives them to its text. */
  #isOpened = false;
  /** The other corner of the selection. */
  #far = { row: 0, column: 0 };
  row = 0;
  column = 0;

  /**
   * @param {Table} table
   * @param {Owner} owner
   */
  constructor(table, owner) {
    this.table = table;
    this.owner = owner;
    const [box, sheet] = [this.#box, make("div", "grid-sheet", this.#head, this.#body, this.#box)];
    Object.assign(this.element, { role: "group", ariaLabel: WORDS.tab, tabIndex: -1 }).append(sheet);
    Object.assign(box, { id: "table-cell", dir: "auto", spellcheck: false, autocapitalize: "off" });
    box.setAttribute("aria-describedby", "table-keys");
    this.#body.ariaHidden = "true";
    this.element.addEventListener("scroll", () => this.#drawRows());
    new ResizeObserver(() => this.#draw()).observe(this.element);
    sheet.addEventListener("mousedown", (event) => this.#press(event));
    sheet.addEventListener("mouseover", (event) => {
      const at = this.cellAt(event.target);
      if (at && event.buttons === 1 && !this.#isEditing && document.activeElement === box) this.#extend(at.row, at.column);
    });
    box.addEventListener("keydown", (event) => {
      if (event.isComposing || !this.#key(event)) return;
      event.preventDefault();
      event.stopPropagation();
    });
    box.addEventListener("input", () => this.#edit());
    box.addEventListener("compositionstart", () => this.#edit());
    box.addEventListener("click", () => (this.#isEditing ? (this.#isOpened = true) : this.#enter()));
    box.addEventListener("focus", () => this.#isEditing || box.select());
    box.addEventListener("blur", () => this.commit());
    box.addEventListener("paste", (event) => this.#paste(event));
    for (const kind of /** @type {const} */ (["copy", "cut"])) box.addEventListener(kind, (event) => this.#copy(event));
  }

  /** @returns {Range} */
  get range() {
    const [rows, columns] = [[this.row, this.#far.row], [this.column, this.#far.column]];
    return { top: Math.min(...rows), bottom: Math.max(...rows), left: Math.min(...columns), right: Math.max(...columns) };
  }

  get #lastRow() {
    return Math.max(this.table.rows.length, LEAST_ROWS - 1);
  }

  /** @param {Table} table */
  show(table) {
    const hasNewColumns = table.columns !== this.table.columns || !this.#head.firstChild;
    this.table = table;
    for (const at of [this, this.#far]) Object.assign(at, this.#within(at.row, at.column));
    if (hasNewColumns) this.#drawHead();
    this.element.style.setProperty("--columns", table.columns.map((_, at) => this.#width(at)).join(" "));
    this.#body.style.height = `${(this.#lastRow + 1) * ROW_HEIGHT}px`;
    this.#body.replaceChildren();
    this.#drawn.clear();
    this.#draw();
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  goTo(row, column, takesFocus = true) {
    this.commit();
    Object.assign(this, (this.#far = this.#within(row, column)));
    this.#reveal(this);
    if (takesFocus) this.#box.focus({ preventScroll: true });
    this.owner.moved();
  }

  /** Keeps what is being typed. */
  commit() {
    if (!this.#isEditing) return;
    this.#isEditing = false;
    const { table, row, column } = this;
    if (this.#box.value === cell(table, row, column)) this.#draw();
    else this.owner.change(tables.withBlock(table, row, column, [[this.#box.value]]));
  }

  /** @param {EventTarget | null} target */
  cellAt(target) {
    if (target === this.#box) return { row: this.row, column: this.column };
    const found = target instanceof Element ? target.closest("[data-column]") : null;
    if (!(found instanceof HTMLElement) || !this.element.contains(found)) return null;
    return { row: Number(found.dataset.row), column: Number(found.dataset.column) };
  }

  addRow() {
    const at = this.range.bottom + 1;
    this.owner.change(tables.withRow(this.table, at));
    this.goTo(at, this.column);
  }

  addColumn() {
    const at = this.range.right + 1;
    this.owner.change(tables.withColumn(this.table, at));
    this.goTo(HEADER, at);
  }

  removeRows() {
    const { range } = this;
    if (range.bottom !== HEADER && range.top < this.table.rows.length) this.owner.change(tables.withoutRows(this.table, range));
    this.goTo(range.top, this.column);
  }

  removeColumns() {
    const { range } = this;
    this.owner.change(tables.withoutColumns(this.table, range));
    this.goTo(this.row, range.left);
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #within(row, column) {
    const [lastRow, lastColumn] = [this.#lastRow, this.table.columns.length - 1];
    return { row: Math.max(HEADER, Math.min(row, lastRow)), column: Math.max(0, Math.min(column, lastColumn)) };
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #extend(row, column) {
    this.#reveal((this.#far = this.#within(row, column)));
  }

  #edit() {
    this.#isOpened &&= this.#isEditing;
    this.#isEditing = true;
    this.#box.classList.replace("follows-work", "editing");
  }

  #enter() {
    if (this.row !== HEADER && holdsPictures(this.table.columns[this.column])) return this.owner.choosePicture();
    this.#edit();
    this.#isOpened = true;
    this.#box.setSelectionRange(this.#box.value.length, this.#box.value.length);
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const at = this.cellAt(event.target);
    if (!at || event.target === this.#box || event.button) return;
    event.preventDefault();
    this.#runStart = undefined;
    if (event.shiftKey) return this.#extend(at.row, at.column);
    this.goTo(at.row, at.column);
    // A press on a row's number takes the whole row.
    if (at.column < 0) this.#far.column = this.table.columns.length - 1;
    this.#draw();
  }

  /**
   * Tells whether the key was the table's.
   * @param {KeyboardEvent} event
   */
  #key({ key, shiftKey, altKey, ctrlKey, metaKey }) {
    const { row, column, table } = this;
    const [isCommand, width] = [ctrlKey || metaKey, table.columns.length];
    const box = this.#box;
    if (key === "Tab") {
      const next = (row - HEADER) * width + column + (shiftKey ? -1 : 1);
      const [down, across] = [Math.floor(next / width) + HEADER, next % width];
      this.commit();
      // Past either end of the rows, it leaves the table.
      if (next < 0 || (!shiftKey && down > this.table.rows.length)) return false;
      this.goTo(down, across);
    } else if (key === "Escape") {
      if (!this.#isEditing) this.element.nextElementSibling?.querySelector("button")?.focus();
      this.#isEditing = false;
      this.#draw();
    } else if (key === "Enter" && this.#isEditing) {
      if (shiftKey || altKey || isCommand) box.setRangeText("\n", box.selectionStart, box.selectionEnd, "end");
      else this.goTo(row + 1, this.#runStart ?? column);
    } else if (this.#isEditing) {
      const isInText = this.#isOpened || shiftKey || isCommand || altKey || box.value.includes("\n");
      if (isInText || !key.startsWith("Arrow")) return false;
      this.#move(key, false, false);
    } else if (isCommand && ["Enter", "Delete", "Backspace"].includes(key)) {
      if (key === "Enter") this[shiftKey ? "addColumn" : "addRow"]();
      else this[shiftKey ? "removeColumns" : "removeRows"]();
    } else if (key === "Enter" || key === "F2") {
      this.#enter();
    } else if (key === "Delete" || key === "Backspace") {
      this.#fill("");
    } else if (isCommand && key === "a") {
      this.goTo(0, 0);
      this.#far = this.#within(table.rows.length - 1, width);
      this.#draw();
    } else if (altKey && key === "ArrowDown") {
      this.#head.querySelectorAll("select")[column].focus();
    } else if (altKey || !this.#move(key, shiftKey, isCommand)) {
      return false;
    }
    this.#runStart = key === "Tab" ? (this.#runStart ?? column) : undefined;
    return true;
  }

  /**
   * Where a run of tabs began: Enter goes below it, to the start of the next card.
   * @type {number | undefined}
   */
  #runStart;

  /**
   * @param {string} key
   * @param {boolean} isWidening
   * @param {boolean} isFar
   */
  #move(key, isWidening, isFar) {
    const { row, column } = isWidening ? this.#far : this;
    const [last, page] = [Math.max(0, this.table.rows.length - 1), Math.floor(this.element.clientHeight / ROW_HEIGHT) - 3];
    const place = {
      ArrowUp: [isFar ? 0 : row - 1, column],
      ArrowDown: [isFar ? last : row + 1, column],
      ArrowLeft: [row, isFar ? 0 : column - 1],
      ArrowRight: [row, isFar ? Infinity : column + 1],
      PageUp: [Math.max(0, row - page), column],
      PageDown: [row + page, column],
      Home: [isFar ? 0 : row, 0],
      End: [isFar ? last : row, Infinity],
    }[key];
    if (place && isWidening) this.#extend(place[0], place[1]);
    else if (place) this.goTo(place[0], place[1]);
    return Boolean(place);
  }

  /**
   * @param {(row: number, column: number) => string} text
   * @param {number} [last] row
   */
  #block(text, last = this.range.bottom) {
    const { top, left, right } = this.range;
    const row = (/** @type {number} */ at) => Array.from({ length: right - left + 1 }, (_, across) => text(at, left + across));
    return Array.from({ length: last - top + 1 }, (_, down) => row(top + down));
  }

  /** @param {string} text */
  #fill(text) {
    const { table, range } = this;
    const block = this.#block(() => text, text ? range.bottom : Math.min(range.bottom, table.rows.length - 1));
    if (block.length) this.owner.change(tables.withBlock(table, range.top, range.left, block));
  }

  /** @param {ClipboardEvent} event */
  #copy(event) {
    if (this.#isEditing) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", tables.written(this.#block((row, column) => cell(this.table, row, column)), "\t"));
    if (event.type === "cut") this.#fill("");
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    const text = event.clipboardData?.getData("text/plain");
    // A picture is the view's to take.
    if (!text) return;
    event.stopPropagation();
    if (this.#isEditing && !text.includes("\t")) return;
    event.preventDefault();
    this.#isEditing = false;
    const [block, { top, left }] = [tables.copied(text), this.range];
    if (block.length === 1 && block[0].length === 1) this.#fill(block[0][0]);
    else if (block.length > 1 && tables.isEmpty(this.table)) this.owner.pasteTable(block);
    else this.owner.change(tables.withBlock(this.table, top, left, block));
  }

  /** @param {number} column */
  #width(column) {
    const lengths = this.table.rows.slice(0, ROWS_MEASURED).map((row) => row[column].length);
    const { role } = this.table.columns[column];
    const longest = holdsPictures({ role, header: "" }) ? 0 : Math.max(0, ...lengths);
    if ((role === "figure" || role === "copies") && longest < 9) return "minmax(100px, 0.5fr)";
    return longest > 28 ? "minmax(230px, 2fr)" : "minmax(130px, 1fr)";
  }

  /**
   * @param {number} row
   * @param {number} column
   * @param {...(Node | string)} contents
   */
  #cell(row, column, ...contents) {
    const made = make("div", column < 0 ? "grid-number" : "grid-cell", ...contents);
    Object.assign(made.dataset, { row, column });
    return Object.assign(made, { dir: "auto" });
  }

  #drawHead() {
    const { columns, style } = this.table;
    const focused = [...this.#head.querySelectorAll("select")].findIndex((it) => it === document.activeElement);
    const choices = columns.map(({ role, header }, at) => {
      const options = [...new Set([...ROLES[style], role])].map((it) => new Option(WORDS.roles[it], it, false, it === role));
      const choice = Object.assign(make("select", "", ...options), { ariaLabel: WORDS.roleOf(header || letter(at)) });
      choice.onchange = () => this.owner.change(tables.withRole(this.table, at, /** @type {Role} */ (choice.value)));
      return choice;
    });
    const headers = columns.map(({ header }, at) => this.#cell(HEADER, at, make("span", header ? "" : "faint", header || WORDS.noHeader)));
    this.#head.replaceChildren(
      make("div", "grid-row roles", make("div", "grid-number"), ...choices.map((it) => make("div", "", it))),
      make("div", "grid-row headers", this.#cell(HEADER, -1, `${HEADER + FIRST_ROW}`), ...headers),
    );
    choices[focused]?.focus();
  }

  /** @param {number} row */
  #rowOf(row) {
    const cells = this.table.columns.map((column, at) => {
      const text = cell(this.table, row, at);
      const made = this.#cell(row, at, make("span", "", text.replaceAll("\n", " ↵ ")));
      made.classList.toggle("faint", column.role === "unused" || holdsPictures(column));
      if (!holdsPictures(column) || tables.isBlank(this.table.rows[row] ?? [])) return made;
      const picture = text ? this.owner.picture(text) : undefined;
      made.prepend(picture ? thumbnail(picture) : make("i", `thumbnail none ${text && "warning"}`, text ? "?" : "+"));
      return made;
    });
    const made = make("div", "grid-row", this.#cell(row, -1, `${row + FIRST_ROW}`), ...cells);
    made.style.top = `${row * ROW_HEIGHT}px`;
    return made;
  }

  #drawRows() {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const last = Math.min(this.#lastRow, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
    for (const [row, made] of this.#drawn) {
      if (row >= first && row <= last) continue;
      made.remove();
      this.#drawn.delete(row);
    }
    for (let row = first; row <= last; row += 1) {
      if (!this.#drawn.has(row)) this.#drawn.set(row, this.#body.appendChild(this.#rowOf(row)));
    }
    const { top, bottom, left, right } = this.range;
    for (const it of this.element.querySelectorAll("[data-column]")) {
      const { row, column } = this.cellAt(it) ?? this;
      it.classList.toggle("chosen", row >= top && row <= bottom && (column < 0 || (column >= left && column <= right)));
    }
    // The header stays in sight, and so must a box that lies over it.
    const down = this.row === HEADER ? scrollTop : 0;
    this.#box.style.top = `${this.#head.offsetHeight + this.row * ROW_HEIGHT + down}px`;
  }

  /** @param {number} column */
  #headerAt(column) {
    return /** @type {HTMLElement | undefined} */ (this.#head.lastElementChild?.children[column + 1]);
  }

  #draw() {
    this.#drawRows();
    const { row, column, table } = this;
    const [box, above] = [this.#box, this.#headerAt(column)];
    Object.assign(box.style, { left: `${above?.offsetLeft}px`, width: `${above?.offsetWidth}px` });
    box.classList.toggle("editing", this.#isEditing);
    box.classList.toggle("follows-work", !this.#isEditing);
    box.classList.toggle("in-header", row === HEADER);
    if (this.#isEditing) return;
    box.ariaLabel = WORDS.cellAt(table.columns[column].header || WORDS.roles[table.columns[column].role], row + FIRST_ROW);
    box.value = cell(table, row, column);
    if (document.activeElement === box) box.select();
  }

  /** @param {{ row: number, column: number }} at */
  #reveal({ row, column }) {
    const [view, above] = [this.element, this.#headerAt(column)];
    const lowest = this.#head.offsetHeight + (row + 1) * ROW_HEIGHT - view.clientHeight;
    if (row !== HEADER) view.scrollTop = Math.min(Math.max(view.scrollTop, lowest), row * ROW_HEIGHT);
    if (above) {
      const rightmost = above.offsetLeft + above.offsetWidth - view.clientWidth;
      view.scrollLeft = Math.min(Math.max(view.scrollLeft, rightmost), above.offsetLeft - (this.#headerAt(-1)?.offsetWidth ?? 0));
    }
    this.#draw();
  }
}
