// The view in which cards are made of a spreadsheet or photographs, and edited in a table.

import { make, say } from "../../dom.js";
import * as shell from "../../shell.js";
import * as work from "../work.js";
import { beside } from "./beside.js";
import { decided } from "./decided.js";
import * as editing from "./editing.js";
import { Grid } from "./grid.js";
import { asFile } from "./intake.js";
import * as maker from "./maker.js";
import { isPicture } from "./photos.js";
import { button } from "./pieces.js";
import { styles } from "./styles.js";
import { copied, isEmpty, withBlock } from "./table.js";
import { WORDS } from "./words.js";

const VIEW = "table";
const SPREADSHEETS = [".csv", ".tsv", ".txt", ".xlsx", ".ods"];

const isShown = () => document.body.dataset.view === VIEW;

/**
 * @param {string} id
 * @param {string} accept
 * @param {(files: File[]) => unknown} take
 */
function chooser(id, accept, take) {
  const input = Object.assign(make("input", ""), { id, accept, type: "file", hidden: true });
  input.onchange = async () => {
    const files = [...(input.files ?? [])];
    // So that the same file can be chosen again.
    input.value = "";
    if (files.length) await take(files);
  };
  return input;
}

/**
 * @param {HTMLElement} panel
 * @param {Grid} grid
 * @param {HTMLElement} card
 */
function takeDrops(panel, grid, card) {
  /** @type {Element | null} */
  let marked = null;
  /** @param {Element | null} target */
  function mark(target) {
    marked?.classList.remove("under-drop");
    (marked = target)?.classList.add("under-drop");
  }
  /** @param {DragEvent} event */
  function cellFor({ target, dataTransfer }) {
    const [only, ...more] = dataTransfer?.items ?? [];
    if (more.length || !only?.type.startsWith("image/") || !(target instanceof Element)) return undefined;
    const at = card.contains(target) ? { row: grid.row, column: grid.column } : grid.cellAt(target);
    return at && at.row >= 0 && at.row < grid.table.rows.length ? at : undefined;
  }
  panel.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const row = cellFor(event) && event.target instanceof Element ? event.target.closest(".grid-row, .grid-box, .row-card") : null;
    mark(row ?? grid.element);
  });
  panel.addEventListener("dragleave", () => mark(null));
  panel.addEventListener("drop", (event) => {
    mark(null);
    const files = [...(event.dataTransfer?.files ?? [])];
    const isOurs = (/** @type {File} */ file) => isPicture(file) || SPREADSHEETS.some((it) => file.name.toLowerCase().endsWith(it));
    // Folders, zips and PDFs are the whole page's to open.
    if (!files.length || !files.every(isOurs)) return;
    event.preventDefault();
    const cell = cellFor(event);
    if (cell) grid.goTo(cell.row, cell.column);
    void editing.take(files, { cell });
  });
  document.addEventListener("paste", (event) => {
    const { clipboardData, target } = event;
    if (!isShown() || !clipboardData || (target instanceof HTMLInputElement && target.type === "text")) return;
    const [text, files] = [clipboardData.getData("text/plain"), [...clipboardData.files]];
    event.preventDefault();
    // Spreadsheets copy a picture of the cells too.
    if (!text) return void (files.length && editing.take(files, { cell: { row: grid.row, column: grid.column } }));
    if (isEmpty(grid.table)) void editing.take([asFile(copied(text))]);
    else editing.change(withBlock(grid.table, grid.row, grid.column, copied(text)));
  });
}

export function start() {
  const { tab, panel } = shell.addView(VIEW, WORDS.tab);
  const spreadsheet = chooser("table-file", SPREADSHEETS.join(), editing.take);
  const photos = Object.assign(chooser("table-photos", "image/*", editing.take), { multiple: true });
  const photo = chooser("table-photo", "image/*", (files) => editing.take(files, { cell: { row: grid.row, column: grid.column } }));
  const grid = new Grid(editing.table(), {
    change: editing.change,
    picture: editing.picture,
    moved: () => card.refresh(),
    choosePicture: () => photo.click(),
    pasteTable: (block) => editing.take([asFile(block)]),
  });
  const [card, looks, told] = [beside(grid, () => photo.click()), styles(), decided(grid)];

  const title = Object.assign(make("input", "follows-work"), { id: "table-title", type: "text", dir: "auto" });
  title.oninput = () => editing.change({ ...editing.table(), title: title.value.trim() || WORDS.untitled }, { gesture: "title" });
  title.onblur = () => (title.value = editing.table().title);
  const sources = make("div", "buttons", button("", WORDS.chooseSpreadsheet, () => spreadsheet.click()), button("", WORDS.choosePhotos, () => photos.click()));
  const naming = make("div", "table-naming", make("label", "field", make("span", "", WORDS.title), title), sources);
  const [bar, doing] = [make("progress", ""), Object.assign(make("span", ""), { id: "table-busy" })];
  const busy = Object.assign(make("div", "table-busy", bar, doing), { hidden: true });
  bar.setAttribute("aria-labelledby", doing.id);
  const edits = /** @type {const} */ (["addRow", "addColumn", "removeRows", "removeColumns"]).map((act) =>
    Object.assign(button("", WORDS[act], () => grid[act]()), { id: `table-${act}` }),
  );
  const below = make("div", "buttons table-edits", ...edits, Object.assign(make("p", "hint", WORDS.keys), { id: "table-keys" }));
  const top = make("div", "table-top", looks.element, make("div", "table-about", naming, told.element));
  panel.append(make("div", "table-view", top, make("div", "table-main", told.notices, grid.element, below, busy), card.element), spreadsheet, photos, photo);
  takeDrops(panel, grid, card.element);

  let sitting = editing.sitting;
  function refresh() {
    tab.hidden = !editing.now();
    if (!isShown()) return;
    const table = editing.table();
    if (document.activeElement !== title || (title.value.trim() || WORDS.untitled) !== table.title) title.value = table.title;
    grid.show(table);
    if (sitting !== editing.sitting) grid.goTo(0, 0, false);
    sitting = editing.sitting;
    for (const part of [card, looks, told]) part.refresh();
  }

  editing.events.addEventListener("change", () => {
    const wasHidden = tab.hidden;
    refresh();
    // The page's header is a deck's from the first card on.
    if (isShown() && wasHidden !== tab.hidden) shell.showView(VIEW);
  });
  editing.events.addEventListener("progress", () => {
    busy.hidden = !editing.busy;
    say(doing, editing.busy?.text ?? "");
    if (editing.busy?.share === undefined) bar.removeAttribute("value");
    else bar.value = editing.busy.share;
    if (!editing.busy) refresh();
  });
  shell.events.addEventListener("view", () => {
    if (isShown()) looks.refresh(true);
    else if (!editing.now()) editing.turnTo(false);
    refresh();
  });
  work.events.addEventListener("change", () => maker.notes().table || isShown() || maker.rest());
  editing.start();
  refresh();
}

/**
 * Starts a new table with these files, unless they have been dropped on one.
 * @param {File[]} files
 */
export async function open(files) {
  if (!isShown() || !files.length) editing.turnTo(true);
  shell.showView(VIEW);
  if (!matchMedia("(pointer: coarse)").matches) document.getElementById("table-cell")?.focus();
  if (files.length) await editing.take(files);
}
