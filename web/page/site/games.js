// The built-in games. Work on one is a short deck that extends it.

import { language } from "../language.js";
import * as work from "./work.js";

export const GAMES = /** @type {const} */ (["rpsls", "glombers"]);

/** @type {WeakMap<Blob, string>} */
const fresh = new WeakMap();

/**
 * @param {string} game
 * @param {Partial<work.Look>} [look]
 */
export function beginGame(game, look = { lang: language }) {
  const file = new Blob([`format = 1\nextends = ${JSON.stringify(game)}\n`]);
  const deck = `${game}/deck.toml`;
  fresh.set(file, game);
  work.begin({ files: [[deck, file]], deck, look });
}

/**
 * The game, if this is one that has only been looked at or printed, which is no work to keep.
 * @param {work.Work} it
 */
export function untouchedGame({ files, deck }) {
  const file = files.get(deck);
  return file && files.size === 1 ? fresh.get(file) : undefined;
}
