// The questions about printing, in plain words, and the options that their answers come to.

import { find, make } from "./dom.js";
import { language, remember, remembered, words } from "./language.js";

/** @import { Deck, State, Usual, Wishes } from "./api.js" */
/** @typedef {"paper" | "way" | "layout" | "flip" | "order" | "parts"} Question */
/** @typedef {Record<Question, string>} Answers */

const KEY = "deckpress.printing.1";
const LETTER_REGIONS = "US CA MX PR PH CL CO VE CR GT SV NI PA DO BZ".split(" ");
/** The ways that put something on the back of the paper. */
const TURNED = ["printer", "hand", "backs"];

const say = words({ en: { Letter: "US Letter", Legal: "US Legal", Tabloid: "Tabloid" }, es: { Letter: "Carta", Legal: "Legal (oficio)", Tabloid: "Tabloide" } });

/** Fires `change` when the sheets are to be other than they were. */
export const events = new EventTarget();

const lists = /** @type {const} */ (["paper", "way", "layout", "flip", "order"]).map((name) => ({ name, list: find(name, HTMLSelectElement) }));
const parts = [...find("parts", HTMLElement).querySelectorAll("input")];

/**
 * Each answer, with the default that it went over.
 * @type {Partial<Record<Question, { value: string, over: string }>>}
 */
const given = stored(KEY);
/** @type {Deck | null} */
let deck = null;
let isSite = false;

/**
 * What was remembered as a JSON object, or else an empty one.
 * @param {string} key
 */
export function stored(key) {
  try {
    return { ...JSON.parse(remembered(key) ?? "") };
  } catch {
    return {};
  }
}

/** @param {string} paper as the engine names it */
export function paperName(paper) {
  return Object.entries(say).find(([name]) => name === paper)?.[1] ?? paper;
}

function localPaper() {
  const tag = navigator.languages[0] ?? language;
  const region = /-([a-z]{2}|419)\b/i.exec(tag)?.[1].toUpperCase() ?? "";
  return region === "419" || LETTER_REGIONS.includes(region) ? "Letter" : "A4";
}

/**
 * @param {Usual} usual
 * @returns {Answers}
 */
function defaults({ paper, layout, flip, sides, order, parts }) {
  const turned = order.startsWith("stack") ? "hand" : "printer";
  const onSheets = { front: "fronts", back: "backs" }[sides] ?? turned;
  const isOnSheets = layout === "grid" || layout === "tight";
  return {
    paper: isSite && ["A4", "Letter"].includes(paper) ? localPaper() : paper,
    way: isOnSheets ? onSheets : layout,
    layout: isOnSheets ? layout : "grid",
    flip,
    order: turned === "hand" ? order : "stack",
    parts: parts.join(),
  };
}

/** @returns {Answers} */
export function answers() {
  const usual = { paper: "A4", layout: "grid", flip: "long", sides: "both", order: "duplex", parts: ["cards"], hasOffset: false };
  const all = defaults(deck?.usual ?? usual);
  for (const name of /** @type {Question[]} */ (Object.keys(all))) {
    const answer = given[name];
    // An option or a `[print]` table that has changed since is the newer wish.
    if (typeof answer?.value === "string" && (isSite || answer.over === all[name])) all[name] = answer.value;
  }
  const possible = all.parts.split(",").filter((part) => part && (part !== "rulebook" || deck?.hasRulebook !== false));
  all.parts = possible.join() || "cards";
  if (all.way === "backs" && !all.parts.includes("cards")) all.way = "printer";
  if (deck?.hasBacks === false && ["fold", "backs"].includes(all.way)) all.way = "fronts";
  return all;
}

/** Whether the answers put the backs of cards behind their fronts, where a printer's drift matters. */
export function turnsPaper() {
  const { way, parts } = answers();
  return TURNED.includes(way) && parts.includes("cards") && deck?.hasBacks !== false;
}

/** Only what differs from the engine's own choice, so that the PDF is the one that `build` writes. */
export function wishes() {
  if (!deck?.usual) return {};
  const [usual, now] = [deck.usual, answers()];
  const isTurned = TURNED.includes(now.way);
  const byPrinter = usual.order === "back-first" && now.way !== "fold" ? usual.order : "duplex";
  const wanted = {
    paper: now.paper,
    layout: ["fold", "single"].includes(now.way) ? now.way : now.layout,
    flip: isTurned ? now.flip : "long",
    sides: { fronts: "front", backs: "back" }[now.way] ?? "both",
    order: now.way === "hand" ? now.order : byPrinter,
    parts: now.parts,
  };
  /** @type {Wishes} */
  const all = Object.fromEntries(Object.entries(wanted).filter(([name, value]) => value !== `${Reflect.get(usual, name)}`));
  if (!asksPaper(now)) delete all.paper;
  if (usual.hasOffset && !turnsPaper()) all.offset = "0,0";
  return all;
}

/** @param {Answers} now */
function asksPaper(now) {
  return now.way !== "single" || now.parts !== "cards";
}

function show() {
  const now = answers();
  const isAsked = {
    paper: asksPaper(now),
    way: true,
    layout: !["fold", "single"].includes(now.way) && now.parts.includes("cards"),
    flip: TURNED.includes(now.way),
    order: now.way === "hand",
  };
  for (const { name, list } of lists) {
    if (![...list.options].some((it) => it.value === now[name])) list.append(new Option(now[name]));
    list.value = now[name];
    list.closest("label")?.toggleAttribute("hidden", !isAsked[name]);
  }
  for (const option of find("way", HTMLSelectElement).options) {
    const needsBacks = ["fold", "backs"].includes(option.value) && deck?.hasBacks === false;
    option.disabled = needsBacks || (option.value === "backs" && !now.parts.includes("cards"));
  }
  for (const box of parts) {
    box.checked = now.parts.split(",").includes(box.value);
    box.closest("label")?.toggleAttribute("hidden", box.value === "rulebook" && deck?.hasRulebook === false);
  }
}

/**
 * @param {Question} name
 * @param {string} value
 */
export function answer(name, value) {
  given[name] = { value, over: deck?.usual ? defaults(deck.usual)[name] : "" };
  remember(KEY, JSON.stringify(given));
  show();
  events.dispatchEvent(new Event("change"));
}

/** @param {State} state */
export function follow({ deck: now, papers }) {
  deck = now;
  const list = find("paper", HTMLSelectElement);
  if (!list.querySelector("optgroup")) {
    const rest = make("optgroup", "", ...papers.filter((it) => !["A4", "Letter"].includes(it)).map((it) => new Option(paperName(it), it)));
    rest.label = words({ en: "Other papers", es: "Otros papeles" });
    list.append(rest);
  }
  show();
}

/** @param {boolean} site there, paper is guessed, and answers hold for every deck */
export function start(site) {
  isSite = site;
  for (const { name, list } of lists) list.addEventListener("change", () => answer(name, list.value));
  const ticked = () => parts.filter((box) => box.checked).map((box) => box.value);
  for (const box of parts) box.addEventListener("change", () => answer("parts", ticked().join() || box.value));
  show();
}
