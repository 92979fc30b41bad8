// Sorts a deck's keys into colours, words, fonts and pictures, and finds the cards that show each.

import { PICTURE } from "../opening.js";

/**
 * @typedef {{ path: string[], value: string | number | boolean, isFormula: boolean, colour: string | null }} Key
 * @typedef {{ id: string, shape: number, hasBack: boolean, front: string, fields: Record<string, string> }} Card
 * @typedef {{ keys: Key[], cards: Card[], languages: string[], hasFormulas: boolean }} Deck
 * @typedef {{ card: Card, side: "front" | "back" | "box" }} Face
 * @typedef {object} Slot a place for a picture
 * @property {string} name
 * @property {string} file its path as the deck writes it, or empty
 * @property {string[]} [art] the key that names the file
 * @property {{ path: string[], value: string }} [focus]
 * @property {{ path: string[], value: number }} [zoom]
 */

/** @param {string[]} path */
export const idOf = (path) => JSON.stringify(path);

/**
 * @param {Deck} deck
 * @param {string[]} path
 */
export const keyAt = (deck, path) => deck.keys.find((key) => idOf(key.path) === idOf(path));

/** @param {Key} key */
export function kindOf({ path: [top, table], value, isFormula, colour }) {
  if (typeof value !== "string") return "";
  if (top === "text") return "word";
  if (isFormula || table === "view") return "";
  if (/^fonts?$/.test(table)) return "font";
  if (["art", "symbol", "mascot"].includes(table) || PICTURE.test(value)) return "picture";
  return colour ? "colour" : "";
}

/**
 * @param {Deck} deck
 * @returns {Slot[]}
 */
export function slots(deck) {
  return deck.keys.filter((key) => kindOf(key) === "picture").map(({ path, value }) => {
    const [focus, zoom] = ["focus", "zoom"].map((table) => path[1] === "art" && keyAt(deck, ["data", table, ...path.slice(2)]));
    return {
      name: path.at(-1) ?? "",
      file: `${value}`,
      art: path,
      focus: focus ? { path: focus.path, value: `${focus.value}` } : undefined,
      zoom: zoom ? { path: zoom.path, value: Number(zoom.value) || 1 } : undefined,
    };
  });
}

/**
 * @param {Card} card
 * @param {string} name
 */
const shows = ({ id, fields }, name) => id === name || id.startsWith(`${name}-`) || Object.values(fields).includes(name);

/**
 * The picture that a face shows. A deck made from a spreadsheet crops each of its own by `[data.view]`.
 * @param {Deck} deck
 * @param {Face} face
 * @returns {Slot | undefined}
 */
export function slotOn(deck, { card, side }) {
  const { picture, shown, view, second_picture: second, second_view: secondView } = card.fields;
  const [file, value] = side === "front" ? [shown ?? picture, view] : [second, secondView];
  if (file && value) return { name: file, file, focus: { path: ["data", "view", file], value } };
  const arts = slots(deck).filter(({ art }) => art?.[1] !== "symbol");
  return arts.find(({ name }) => (side === "front" ? shows(card, name) : name === side || name === "mascot"));
}

/**
 * The face on which a change to a key is best seen.
 * @param {Deck} deck
 * @param {string[]} path
 * @param {Face} now
 * @returns {Face}
 */
export function faceFor(deck, path, now) {
  const names = path.slice(path[0] === "text" ? 2 : 1);
  if (names.includes("box")) return { card: now.card, side: "box" };
  if (now.card.hasBack && names.some((name) => ["back", "title", "mascot", "winner", "loser"].includes(name))) {
    return { card: now.card, side: "back" };
  }
  for (const name of names.length > 1 ? [...names.slice(1), names[0]] : names) {
    const card = [now.card, ...deck.cards].find((it) => shows(it, name));
    if (card) return { card, side: "front" };
  }
  return now.side === "box" ? { card: now.card, side: "front" } : now;
}

/**
 * One card for each colour and picture comes first, then a back, so that every change is in sight.
 * @param {Deck} deck
 * @returns {Face[]}
 */
export function faces({ keys, cards }) {
  const names = keys.filter((key) => ["colour", "picture"].includes(kindOf(key))).map(({ path }) => path.at(-1) ?? "");
  const first = new Set(names.flatMap((name) => cards.find((card) => shows(card, name)) ?? []));
  if (!first.size) first.add(cards[0]);
  const backs = cards.filter((card) => card.hasBack).filter((card, index) => !index || card.fields.second_picture);
  /** @param {Face["side"]} side */
  const as = (side) => (/** @type {Card} */ card) => ({ card, side });
  return [...[...first].map(as("front")), ...backs.map(as("back")), ...cards.filter((card) => !first.has(card)).map(as("front"))];
}
