// All the cards. Only those on or near the screen are drawn.

import * as api from "./api.js";
import { find, isShortcut, make, oneAtATime, say, show } from "./dom.js";
import { cardCount, words } from "./language.js";
import * as problems from "./problems.js";

/** @typedef {{ card: api.Card, button: HTMLButtonElement, frames: HTMLElement[], drawn: number,
 *   findings: api.Diagnostic[] }} Tile */

export const SIDES = ["front", "back"];
export const SIDE_NAMES = words({ en: SIDES, es: ["anverso", "dorso"] });
const text = words({ en: { none: "No card matches", noBack: "No back" }, es: { none: "Ninguna carta coincide", noBack: "Sin dorso" } });
/** The list grows by this many as its end comes near. */
const CARDS_AT_ONCE = 240;
/** So many ids fit in one address. */
const CARDS_PER_REQUEST = 48;

const gallery = find("gallery", HTMLElement);
const scroll = find("gallery-scroll", HTMLElement);
const filter = find("filter", HTMLInputElement);
const matches = find("matches", HTMLElement);
const zoom = find("zoom", HTMLInputElement);
const sideChoices = [...find("sides", HTMLElement).querySelectorAll("input")];

/** @type {Map<string, Tile>} */
let tiles = new Map();
/** @type {Set<Element>} */
const near = new Set();
let most = CARDS_AT_ONCE;
let total = 0;
/** The filter that the tiles are of. */
let listed = "";
/** Goes up whenever every tile's picture may be out of date. */
let generation = 0;

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) near[isIntersecting ? "add" : "delete"](target);
    if (gallery.lastElementChild && near.has(gallery.lastElementChild)) void extend();
    void draw();
  },
  { root: scroll, rootMargin: "120px" },
);

function sides() {
  return sideChoices.find((choice) => choice.checked)?.value ?? "front";
}

/**
 * @param {api.Card} card
 * @returns {Tile}
 */
function newTile(card) {
  const frames = SIDES.map((side) => make("span", `frame ${side}`));
  const copies = card.count > 1 ? [make("span", "copies", `× ${card.count}`)] : [];
  const caption = make("span", "caption", make("bdi", "", card.id), ...copies, make("span", "flag"));
  const button = make("button", "tile", make("span", "frames", ...frames), caption);
  button.dataset.id = card.id;
  button.tabIndex = -1;
  button.classList.toggle("one-sided", !card.hasBack);
  button.classList.toggle("cut-out", card.shape !== "rectangle");
  button.style.setProperty("--shape", `${card.width} / ${card.height}`);
  frames[1].dataset.absent = text.noBack;
  observer.observe(button);
  return { card, button, frames, drawn: -1, findings: [] };
}

/**
 * Makes the tiles those of `cards`, keeping what it can.
 * @param {api.Card[]} cards
 */
function arrange(cards) {
  const [old, focused] = [tiles, document.activeElement];
  tiles = new Map();
  for (const card of cards) {
    const tile = old.get(card.id);
    const isSame = tile && JSON.stringify(tile.card) === JSON.stringify(card);
    tiles.set(card.id, isSame ? tile : newTile(card));
    if (isSame) old.delete(card.id);
  }
  for (const { button } of old.values()) {
    observer.unobserve(button);
    near.delete(button);
    button.remove();
  }
  let next = gallery.firstElementChild;
  for (const { button } of tiles.values()) {
    if (button === next) next = next.nextElementSibling;
    else gallery.insertBefore(button, next);
  }
  if (!gallery.querySelector("[tabindex='0']")) gallery.firstElementChild?.setAttribute("tabindex", "0");
  if (focused instanceof HTMLElement && focused.dataset.id && focused !== document.activeElement) {
    focus(focused.dataset.id);
  }
}

const list = oneAtATime(async () => {
  try {
    const wanted = filter.value;
    const found = await api.cards(wanted, most);
    total = found.total;
    arrange(found.first);
    if (wanted !== listed) scroll.scrollTop = 0;
    listed = wanted;
    filter.removeAttribute("aria-invalid");
    const tally = total ? cardCount(found.copies, total) : text.none;
    say(matches, filter.value.trim() ? tally : "");
  } catch (error) {
    if (!(error instanceof api.Refusal && filter.value)) throw error;
    filter.setAttribute("aria-invalid", "true");
    const lines = error.message.replace(/^error\[.*?\]: /, "").split("\n");
    say(matches, [lines[0], ...lines.flatMap((line) => line.split("help: ").slice(1))].join("; "));
  }
  void draw();
});

async function extend() {
  if (tiles.size < total && tiles.size >= most) most += CARDS_AT_ONCE;
  if (tiles.size < total) await list();
}

async function extendToEnd() {
  most = Math.max(most, total);
  if (tiles.size < total) await list();
}

const draw = oneAtATime(async () => {
  const current = generation;
  const due = [...tiles.values()].filter((tile) => near.has(tile.button) && tile.drawn !== current);
  for (let start = 0; start < due.length; start += CARDS_PER_REQUEST) {
    const batch = due.slice(start, start + CARDS_PER_REQUEST);
    const answers = await api.faces(batch.map((tile) => tile.card.id));
    batch.forEach((tile, index) => {
      tile.drawn = current;
      paint(tile, answers[index]);
    });
  }
});

/**
 * @param {Tile} tile
 * @param {(api.Face | null)[]} faces
 */
function paint(tile, faces) {
  const { card, frames } = tile;
  const width = Math.max(frames[0].clientWidth, frames[1].clientWidth) || zoom.valueAsNumber;
  const longSide = width * Math.max(1, card.height / card.width);
  faces.forEach((face, index) => {
    const isShown = [SIDES[index], "both"].includes(sides());
    if (face?.fingerprint && isShown && !(face.isStale && frames[index].firstChild)) {
      void show(frames[index], api.picture(face.fingerprint, longSide), SIDE_NAMES[index]);
    }
    frames[index].classList.toggle("stale", face?.isStale ?? false);
  });
  tile.findings = faces.flatMap((face) => face?.findings.first ?? []);
  mark(tile);
}

/** @param {Tile} tile */
function mark({ card, button, findings }) {
  const all = problems.ofCard(card.id, findings);
  const worst = all.find((it) => it.severity === "error") ?? all.at(0);
  const flag = button.querySelector(".flag");
  if (!(flag instanceof HTMLElement)) return;
  button.dataset.problem = worst?.severity ?? "";
  flag.className = `flag ${worst?.severity ?? ""}`;
  flag.title = worst?.message ?? "";
  say(flag, worst ? problems.nameOf(worst.severity) : "");
}

function restyle() {
  gallery.dataset.sides = sides();
  gallery.style.setProperty("--card-width", `${zoom.value}px`);
  generation += 1;
  void draw();
}

/** Catches up with a new edition of the deck. */
export function refresh() {
  generation += 1;
  void draw();
  void list();
}

/** Takes away the cards of another deck. */
export function forget() {
  [filter.value, most, total] = ["", CARDS_AT_ONCE, 0];
  arrange([]);
}

/** Goes from fronts to backs, and back. */
export function flip() {
  sideChoices[sides() === "front" ? 1 : 0].checked = true;
  restyle();
}

/** @param {string | undefined} id */
export function focus(id) {
  if (id !== undefined) tiles.get(id)?.button.focus();
}

/**
 * Goes to a card, however far down it is.
 * @param {string} id
 */
export async function reveal(id) {
  if (!tiles.has(id)) await extendToEnd();
  focus(id);
}

/**
 * The card that is `step` places on from another, as the filter has them.
 * @param {string} id
 * @param {number} step
 * @returns {Promise<string | undefined>}
 */
export async function neighbour(id, step) {
  if (!tiles.has(id)) await extendToEnd();
  const index = [...tiles.keys()].indexOf(id) + step;
  if (index >= tiles.size) await extend();
  return [...tiles.keys()][index];
}

/** @param {Event} event */
function idAt({ target }) {
  const button = target instanceof Element ? target.closest(".tile") : null;
  return button instanceof HTMLElement ? button.dataset.id : undefined;
}

/** @param {KeyboardEvent} event */
function move(event) {
  const ids = [...tiles.keys()];
  const index = ids.indexOf(idAt(event) ?? "");
  const row = getComputedStyle(gallery).gridTemplateColumns.split(" ").length;
  /** @type {Record<string, number | undefined>} */
  const targets = {
    ArrowLeft: index - 1,
    ArrowRight: index + 1,
    ArrowUp: index - row,
    ArrowDown: Math.min(index + row, ids.length - 1),
    Home: 0,
    End: ids.length - 1,
  };
  const target = targets[event.key];
  if (target === undefined || !isShortcut(event)) return;
  event.preventDefault();
  if (event.key === "End") void extendToEnd().then(() => focus([...tiles.keys()].at(-1)));
  else focus(ids[target]);
}

/** @param {(id: string) => void} open shows a card close up */
export function start(open) {
  gallery.addEventListener("keydown", move);
  gallery.addEventListener("click", (event) => {
    const id = idAt(event);
    if (id !== undefined) open(id);
  });
  // Tab stops at one card only; the arrow keys reach the others.
  gallery.addEventListener("focusin", ({ target }) => {
    gallery.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    if (target instanceof HTMLElement) target.tabIndex = 0;
  });
  filter.addEventListener("input", () => {
    most = CARDS_AT_ONCE;
    void list();
  });
  filter.addEventListener("keydown", async (event) => {
    if (!["Enter", "ArrowDown"].includes(event.key) || event.isComposing) return;
    event.preventDefault();
    await list();
    focus([...tiles.keys()][0]);
  });
  problems.events.addEventListener("change", () => tiles.forEach((tile) => tile.drawn >= 0 && mark(tile)));
  for (const control of [zoom, ...sideChoices]) control.addEventListener("input", restyle);
  restyle();
}
