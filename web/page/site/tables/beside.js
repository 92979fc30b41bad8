// Beside the table: the card of the current row, and the pictures that are on no card.

import { Refusal } from "../../api.js";
import { make, oneAtATime, say } from "../../dom.js";
import * as editing from "./editing.js";
import * as maker from "./maker.js";
import { button, pictureOf } from "./pieces.js";
import { FIRST_ROW, cell, isBlank, withPictures } from "./table.js";
import { thumbnail } from "./thumbnails.js";
import { WORDS } from "./words.js";

/** @import { Grid } from "./grid.js" */

const CARD_PIXELS = 320;
const MOST_SPARE_SHOWN = 40;

/**
 * @param {Grid} grid
 * @param {() => void} choosePicture
 */
export function beside(grid, choosePicture) {
  const [heading, faces, faults] = [make("h2", ""), make("div", "row-faces"), make("p", "notice warning")];
  const remove = button("quiet", WORDS.removePicture, () => editing.change(editing.pictured(editing.table(), grid, "")));
  const choose = Object.assign(button("", WORDS.choosePicture, choosePicture), { id: "row-picture" });
  const spare = make("div", "spare");
  const element = make("aside", "row-card", heading, faces, faults, make("div", "buttons", choose, remove), spare);
  /** @type {unknown[]} */
  let shown = [];
  /** @type {string[] | undefined} */
  let listed;

  const draw = oneAtATime(async () => {
    const [now, row] = [editing.now(), Math.max(0, grid.row)];
    if (!maker.isMade(now) || (shown[0] === now && shown[1] === row)) return;
    const hasCard = now && !isBlank(editing.table().rows[row] ?? []);
    const drawn = !hasCard ? null : await maker.card(now, row, Math.ceil(CARD_PIXELS * devicePixelRatio)).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return { faces: [], faults: [error.message.replace(/^error\S*: |\n.*/gs, "")] };
    });
    faces.replaceChildren(...(drawn ? await Promise.all(drawn.faces.map(pictureOf)) : [make("p", "hint", WORDS.noCard)]));
    faces.dataset.row = `${row + FIRST_ROW}`;
    say(faults, drawn?.faults.join("\n") ?? "");
    shown = [now, row];
  });

  /** @param {string[]} names */
  function offer(names) {
    const choices = names.slice(0, MOST_SPARE_SHOWN).flatMap((name) => {
      const picture = editing.picture(name);
      const choice = button("", picture ? thumbnail(picture) : name, () => editing.change(editing.pictured(editing.table(), grid, name)));
      return Object.assign(choice, { title: name, ariaLabel: name });
    });
    const discard = button("quiet", WORDS.discardSpare, () => editing.change(editing.table(), { discarded: names }));
    const actions = make("div", "buttons", button("", WORDS.rowsForSpare, () => editing.addRowsFor(names)), discard);
    spare.replaceChildren(make("h2", "", WORDS.spare(names.length)), make("p", "hint", WORDS.spareHint), make("div", "spare-pictures", ...choices), actions);
  }

  function refresh() {
    const [table, row] = [editing.table(), Math.max(0, grid.row)];
    const at = withPictures({ ...table, rows: [] }, grid.column)[1];
    say(heading, WORDS.cardOf(row + FIRST_ROW));
    remove.hidden = !cell(table, row, at);
    const names = maker.notes(editing.now()).made?.spare ?? [];
    spare.hidden = !names.length;
    if (`${names}` !== `${listed}`) offer((listed = names));
    void draw();
  }

  return { element, refresh };
}
