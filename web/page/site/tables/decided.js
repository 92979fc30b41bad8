// Says what was made of the material, with the means to correct it.

import { fill, make, say } from "../../dom.js";
import * as editing from "./editing.js";
import { isMade, notes } from "./maker.js";
import { button } from "./pieces.js";
import { FIRST_ROW, holdsPictures, isBlank, isEmpty } from "./table.js";
import { WORDS } from "./words.js";

/** @import { Grid } from "./grid.js" */

const MAIN_WORDS = ["question", "answer", "word", "match", "name"];

/**
 * @param {string} id
 * @param {string} text
 * @param {(isTicked: boolean) => unknown} act
 */
function tick(id, text, act) {
  const input = Object.assign(make("input", ""), { id, type: "checkbox" });
  input.onchange = () => act(input.checked);
  return { input, label: make("label", "tick", input, text) };
}

/** @param {editing.Notice} notice */
function shown(notice) {
  // The engine's own message, without its code or the file's lines.
  const lines = (notice.detail ?? "").split("\n").flatMap((line) => /^(?:error\S*:|\s*(?:= )?(?:help|hint):) (.*)/.exec(line)?.[1] ?? []);
  return make("p", "", notice.text, ...lines.slice(0, 4).map((line) => make("span", "hint", line)));
}

/** @param {Grid} grid */
export function decided(grid) {
  const header = tick("table-header", WORDS.hasHeader, editing.chooseHeader);
  const twins = tick("table-twins", WORDS.areTwins, (areTwins) => editing.change({ ...editing.table(), areTwins }));
  const sheets = Object.assign(make("select", ""), { id: "table-sheet" });
  sheets.onchange = () => editing.workbook && editing.take([editing.workbook], { sheet: sheets.value });
  const sheet = make("label", "tick", WORDS.sheet, sheets);
  const [summary, gaps, notices] = [make("p", ""), make("p", ""), Object.assign(make("div", "table-notices"), { role: "alert" })];
  const element = make("div", "decided", summary, gaps, make("div", "corrections", sheet, header.label, twins.label));

  /**
   * @param {string} text
   * @param {() => { rows: number[], column: number }} find
   */
  function gap(text, find) {
    function goOn() {
      const { rows, column } = find();
      grid.goTo(rows.find((row) => row > grid.row) ?? rows[0], column);
    }
    return make("span", "gap", `${text} `, button("link", WORDS.goThere, goOn), " ");
  }

  /**
   * The rows that lack something in these columns.
   * @param {boolean} isOfPictures or else of words
   */
  function lacking(isOfPictures) {
    const { columns, rows, isOfPhotos } = editing.table();
    const isNeeded = (/** @type {number} */ at) =>
      (isOfPictures ? holdsPictures(columns[at]) : !isOfPhotos && MAIN_WORDS.includes(columns[at].role)) && rows.some((row) => row[at].trim());
    const needed = [...columns.keys()].filter(isNeeded);
    /** @type {(row: string[]) => boolean} */
    const lacks = isOfPictures ? (row) => !needed.some((at) => editing.picture(row[at])) : (row) => needed.some((at) => !row[at].trim());
    const found = needed.length ? [...rows.keys()].filter((at) => lacks(rows[at]) && !isBlank(rows[at])) : [];
    return { rows: found, column: needed[0] };
  }

  function refresh() {
    const table = editing.table();
    const { source } = table;
    const hasSheets = Boolean(source?.otherSheets.length);
    const canChoose = hasSheets && editing.workbook?.name === source?.name;
    const count = table.rows.filter((row) => !isBlank(row)).length;
    const unchosen = hasSheets && !canChoose ? ` ${WORDS.otherSheets(source?.sheet ?? "")}` : "";
    say(summary, isEmpty(table) ? WORDS.welcome : `${WORDS.rows(count, source?.name ?? "")} ${WORDS.columns}${unchosen}`);
    if (isMade(editing.now())) {
      const [pictures, words] = [lacking(true), lacking(false)];
      const numbers = (/** @type {number[]} */ rows) => rows.map((row) => `${row + FIRST_ROW}`);
      fill(gaps, [
        ...(pictures.rows.length ? [gap(WORDS.unpictured(numbers(pictures.rows)), () => lacking(true))] : []),
        ...(!pictures.rows.length && pictures.column !== undefined ? [make("span", "", `${WORDS.allPictured} `)] : []),
        ...(words.rows.length ? [gap(WORDS.wordless(numbers(words.rows)), () => lacking(false))] : []),
      ]);
    }
    sheet.hidden = !canChoose;
    header.label.hidden = table.isOfPhotos || !source;
    twins.label.hidden = table.style !== "memory" || !editing.names().length;
    if (!editing.busy) {
      const all = [source?.sheet ?? "", ...(source?.otherSheets ?? [])].sort();
      fill(sheets, all.map((name) => new Option(name, name)));
      sheets.value = source?.sheet ?? "";
      header.input.checked = table.columns.some((it) => it.header);
    }
    twins.input.checked = table.areTwins;
    const fault = notes(editing.now()).made?.fault;
    fill(notices, [
      ...editing.notices.map((it) => make("div", `notice ${it.mood}`, shown(it), button("quiet", WORDS.dismiss, () => editing.dismiss(it)))),
      ...(fault ? [make("div", "notice error", shown({ mood: "error", text: WORDS.unmade, detail: fault }))] : []),
    ]);
  }

  return { element, notices, refresh };
}
