// The cards beside the controls: one large, which is drawn first, and the others small.

import * as api from "../../api.js";
import { make, oneAtATime, show } from "../../dom.js";
import { words } from "../../language.js";
import { isBusy } from "./changes.js";
import * as cropper from "./cropper.js";

/** @import { Face } from "./keys.js" */

const say = words({
  en: { cards: "The card to show large", front: "", back: "back", box: "box" },
  es: { cards: "La carta que se ve en grande", front: "", back: "dorso", box: "caja" },
});

/** About how much of a card's width its picture takes. */
const PICTURE_SHARE = 0.7;
const SMALL_PIXELS = 150;

const large = Object.assign(make("div", "frame"), { id: "specimen" });
const stand = make("div", "stand", large);
const smalls = Object.assign(make("fieldset", "smalls"), { ariaLabel: say.cards });
export const element = make("div", "showcase", stand, make("div", "smalls-scroll", smalls));

/** @type {Face | undefined} */
export let chosen;
/** @type {Map<Element, { face: Face, frame: HTMLElement, radio: HTMLInputElement, isNear: boolean, drawn: number }>} */
const tiles = new Map();
let [edition, drawn, listed] = [0, "", ""];

/** @param {Face} face */
const nameOf = ({ card, side }) => (side === "box" ? say.box : `${card.id} ${say[side]}`.trim());

/**
 * @param {HTMLElement} frame
 * @param {Face} face
 * @param {number} longSide
 */
async function paint(frame, face, longSide) {
  const [page] = face.side === "box" ? (await (await api.get("/sheets", { parts: "box", layout: "grid" })).json()).first : [];
  const found = page ?? (await api.faces([face.card.id]))[0][face.side === "back" ? 1 : 0];
  if (found?.fingerprint) await show(frame, api.picture(found.fingerprint, longSide), nameOf(face));
  frame.style.setProperty("--shape", `${page ? page.width / page.height : face.card.shape}`);
  frame.classList.toggle("stale", Boolean(found?.isStale));
}

const drawSmalls = oneAtATime(async () => {
  const at = edition;
  for (const tile of tiles.values()) {
    if (at !== edition || isBusy()) return;
    if (!tile.isNear || tile.drawn === at) continue;
    await paint(tile.frame, tile.face, SMALL_PIXELS);
    tile.drawn = at;
  }
});

const drawLarge = oneAtATime(async () => {
  if (!chosen || !stand.clientHeight) return;
  const wanted = `${edition} ${nameOf(chosen)}`;
  if (wanted !== drawn) await paint(large, chosen, Math.max(large.clientWidth, large.clientHeight));
  drawn = wanted;
  void drawSmalls();
});

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) Object.assign(tiles.get(target) ?? {}, { isNear: isIntersecting });
  void drawLarge();
});

/** @param {number} latest the engine's edition */
export function draw(latest) {
  edition = latest;
  return drawLarge();
}

/** @param {Face} face */
export function choose(face) {
  chosen = face;
  for (const tile of tiles.values()) tile.radio.checked = nameOf(tile.face) === nameOf(face);
  void drawLarge();
}

/**
 * The face that an event happened on.
 * @param {Event} event
 */
export function faceAt({ target }) {
  const tile = target instanceof Element && target.closest("label");
  return (tile && tiles.get(tile)?.face) || chosen;
}

/**
 * @param {string} id the work's
 * @param {Face[]} faces
 */
export function list(id, faces) {
  const reading = JSON.stringify([id, faces]);
  if (reading === listed) return;
  const isSameWork = listed.startsWith(`[${JSON.stringify(id)}`);
  const frames = new Map(isSameWork ? [...tiles.values()].map(({ face, frame }) => [nameOf(face), frame]) : []);
  listed = reading;
  observer.disconnect();
  tiles.clear();
  for (const face of faces) {
    const radio = Object.assign(make("input", "unseen"), { type: "radio", name: "specimen", ariaLabel: nameOf(face) });
    const frame = frames.get(nameOf(face)) ?? make("span", "frame");
    const tile = make("label", "", radio, frame);
    frame.style.setProperty("--shape", `${face.card.shape}`);
    tile.dataset.face = nameOf(face);
    tiles.set(tile, { face, frame, radio, isNear: false, drawn: 0 });
    observer.observe(tile);
  }
  smalls.replaceChildren(...tiles.keys());
  if (!isSameWork) {
    large.replaceChildren();
    delete large.dataset.wanted;
    large.style.setProperty("--shape", `${faces[0].card.shape}`);
  }
  const same = isSameWork && faces.find(({ card }) => card.id === chosen?.card.id);
  choose(same && chosen ? { ...chosen, card: same.card } : faces[0]);
}

cropper.onDrag(large, (right, down) => {
  const side = large.clientWidth * PICTURE_SHARE;
  cropper.move(-right / side, -down / side);
});
large.addEventListener("wheel", cropper.onWheel, { passive: false });
