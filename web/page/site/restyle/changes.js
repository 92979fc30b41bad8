// Writes the person's changes into the work, one after another, and remembers what they replaced.

import { Refusal } from "../../api.js";
import { oneAtATime } from "../../dom.js";
import { words } from "../../language.js";
import { beforeReload } from "../../shell.js";
import { deckFile, edited } from "../deck-file.js";
import { inStep } from "../engine.js";
import { tell } from "../notices.js";
import * as work from "../work.js";
import { idOf } from "./keys.js";

/** @import { Edit, Value } from "../deck-file.js" */
/** @typedef {Pick<work.Step, "put" | "remove" | "gesture"> & { edits: Edit[] }} Change */

const say = words({
  en: { refused: "That could not be changed: " },
  es: { refused: "No se ha podido cambiar: " },
});

/** @type {(Change & { id: string })[]} */
const waiting = [];
/** What is shown of each change before the next is made. Without it, a drag would show nothing until it ended. */
export const pace = { show: async () => {} };

export const isBusy = () => waiting.length > 0;

/** What each changed key held in the deck file at first. */
const originals = () => /** @type {Record<string, Value>} */ (work.current?.notes.originals ?? {});

/** @param {string[]} path */
export const isChanged = (path) => idOf(path) in originals();

/** @param {Change & { id: string }} change */
async function apply({ id, edits, put = [], remove, gesture }) {
  for (let now; (now = work.current)?.id === id; ) {
    const path = (now && deckFile(now)) ?? "";
    const old = now?.files.get(path);
    if (!old) return;
    // If the engine dies meanwhile, its successor is asked.
    const { file, before } = await edited(old, edits).catch(() => edited(old, edits));
    if (work.current !== now) continue;
    const kept = { ...originals() };
    for (const [index, edit] of edits.entries()) {
      if (!isChanged(edit.path)) kept[idOf(edit.path)] = before[index];
      if (kept[idOf(edit.path)] === edit.value) delete kept[idOf(edit.path)];
    }
    return work.change({ put: [...put, [path, file]], remove, gesture, notes: { originals: kept } });
  }
}

const applyAll = oneAtATime(async () => {
  while (waiting.length) {
    await apply(waiting[0]).catch((error) => error instanceof Refusal && tell("restyle", "error", say.refused + error.message));
    waiting.shift();
    await inStep().then(pace.show, () => {});
  }
});
beforeReload.push(applyAll);

/** @param {Change} next */
export function change(next) {
  if (!work.current) return;
  // The first is being made already.
  if (waiting.length > 1 && next.gesture && waiting.at(-1)?.gesture === next.gesture) waiting.pop();
  waiting.push({ ...next, id: work.current.id });
  void applyAll();
}

/**
 * The edits that put these keys back as they were.
 * @param {(string[] | undefined)[]} paths
 * @returns {Edit[]}
 */
export function resets(paths) {
  return paths.flatMap((path) => (path && isChanged(path) ? [{ path, value: originals()[idOf(path)] }] : []));
}
