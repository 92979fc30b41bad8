// The three styles, each shown on the table's own first card.

import { Refusal } from "../../api.js";
import { make, oneAtATime } from "../../dom.js";
import * as editing from "./editing.js";
import * as maker from "./maker.js";
import { pictureOf } from "./pieces.js";
import { isBlank } from "./table.js";
import { WORDS } from "./words.js";

/** @import { Style } from "./table.js" */

const SAMPLE_PIXELS = 128;
/** The card of the current row is drawn first. */
const PAUSE_MILLISECONDS = 250;

export function styles() {
  const tiles = /** @type {Style[]} */ (Object.keys(WORDS.styles)).map((style) => {
    const input = Object.assign(make("input", "unseen"), { type: "radio", name: "table-style", value: style });
    input.onchange = () => editing.chooseStyle(style);
    const [sample, [name, hint]] = [make("span", "sample"), WORDS.styles[style]];
    return { style, input, sample, label: make("label", "", input, sample, make("b", "", name), make("span", "hint", hint)) };
  });
  const element = Object.assign(make("fieldset", "table-styles", ...tiles.map((it) => it.label)), { ariaLabel: WORDS.style });
  let shown = "";

  const draw = oneAtATime(async () => {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    const [table, now] = [editing.table(), editing.now()];
    const first = table.rows.find((row) => !isBlank(row));
    const wanted = JSON.stringify([table.title, table.columns, table.areTwins, first, editing.names().length]);
    if (wanted === shown || !maker.isMade(now) || !element.offsetParent) return;
    for (const { style, sample } of tiles) {
      const drawn = await maker.sample(table, style, now, Math.ceil(SAMPLE_PIXELS * devicePixelRatio)).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
      });
      if (drawn?.faces.length) sample.replaceChildren(...(await Promise.all(drawn.faces.map(pictureOf))));
    }
    shown = wanted;
  });

  /** @param {boolean} [isRestyled] elsewhere, perhaps */
  function refresh(isRestyled = false) {
    if (isRestyled) shown = "";
    if (!editing.busy) for (const { style, input } of tiles) input.checked = style === editing.table().style;
    void draw();
  }

  return { element, refresh };
}
