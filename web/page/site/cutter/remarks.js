// What was found, in plain words, and the questions that the engine's doubts come to.

import { make } from "../../dom.js";
import { language, plural, words } from "../../language.js";
import { button } from "../notices.js";
import { isSameSize } from "./grid.js";
import { inWords, named, sizeOf } from "./parts.js";

/**
 * @import { Size } from "./grid.js"
 * @import { Correction, Findings, Page, Remark } from "./survey.js"
 * @typedef {{ correct(...corrections: Correction[]): unknown, edit(page: Page): unknown }} Ways
 * @typedef {(pages: string) => string} OfPages
 */

const say = words({
  en: {
    /** @type {(count: number, sizes: string) => string} */
    cards: (count, sizes) => `${plural(count, "card", "cards")} of ${sizes}`,
    /** @type {(count: number) => string} */
    sizes: (count) => `${count} sizes`,
    none: "No cards were found",
    perhaps: "There may be cards here",
    page: ["page", "pages"],
    /** @type {Record<string, OfPages>} */
    roles: {
      fronts: (pages) => `Fronts are on ${pages}.`,
      backs: (pages) => `Backs are on ${pages}.`,
      other: (pages) => `Nothing is cut from ${pages}.`,
    },
    noBacks: "The cards have no backs.",
    /** @type {Record<string, OfPages>} */
    on: {
      unsure: (pages) => `Are the cuts on ${pages} right? They are only a guess.`,
      unmeasured: () => "These pictures do not say how large their cards are. Choose the card size, and look at the cuts.",
      alike: (pages) => `The cards on ${pages} are all alike. Are they the backs?`,
      alternate: (pages) => `Are the backs on ${pages}, each after its page of fronts?`,
      unpaired: (pages) => `The cards on ${pages} do not pair up with their backs. Say where the backs are, or correct the cuts.`,
      empty: () => "Say how many cards are on a page and how large they are, or place the cuts yourself.",
      skipped: (pages) => `There is art on ${pages}, but no cards were found in it. If there are some, place their cuts.`,
      more: (pages) => `There is more on ${pages} than the cards that were found. See that none is missed.`,
      unused: (pages) => `No card has its back on ${pages}. A page of backs serves the fronts before it.`,
      unusual: () => "This is no usual size of card. If the sheets were scaled, or the cuts include a margin, choose the true size.",
      flip: () => "The backs differ, and were paired as if the page turns from left to right. If cards get the wrong ones, say where the backs are.",
    },
    misshapen: "Some cuts are not the shape of the size that you chose, so those cards keep their own size.",
    right: "Yes, they are right",
    correct: "Correct the cuts",
    leaveOut: "There are no cards there",
    areBacks: "Yes, they are backs",
    areFronts: "No, all are fronts",
    place: "Place the cuts",
  },
  es: {
    cards: (count, sizes) => `${plural(count, "carta", "cartas")} de ${sizes}`,
    sizes: (count) => `${count} tamaños`,
    none: "No se han encontrado cartas",
    perhaps: "Puede que haya cartas",
    page: ["la página", "las páginas"],
    roles: {
      fronts: (pages) => `Los anversos están en ${pages}.`,
      backs: (pages) => `Los reversos están en ${pages}.`,
      other: (pages) => `No se recorta nada de ${pages}.`,
    },
    noBacks: "Las cartas no tienen reverso.",
    on: {
      unsure: (pages) => `¿Están bien los cortes de ${pages}? Son solo una suposición.`,
      unmeasured: () => "Estas imágenes no indican cuánto miden sus cartas. Elige el tamaño y revisa los cortes.",
      alike: (pages) => `Las cartas de ${pages} son todas iguales. ¿Son los reversos?`,
      alternate: (pages) => `¿Están los reversos en ${pages}, tras cada página de anversos?`,
      unpaired: (pages) => `Las cartas de ${pages} no casan con sus reversos. Indica dónde están los reversos o corrige los cortes.`,
      empty: () => "Indica cuántas cartas hay en cada página y cuánto miden, o coloca tú los cortes.",
      skipped: (pages) => `Hay ilustraciones en ${pages}, pero no se han encontrado cartas. Si las hay, coloca sus cortes.`,
      more: (pages) => `En ${pages} hay algo más que las cartas encontradas. Comprueba que no falta ninguna.`,
      unused: (pages) => `Ninguna carta tiene su reverso en ${pages}. Una página de reversos sirve a los anversos anteriores.`,
      unusual: () => "No es un tamaño de carta habitual. Si las hojas están a otra escala, o los cortes incluyen un margen, elige el tamaño real.",
      flip: () => "Los reversos son distintos y se han emparejado como si la hoja girase de izquierda a derecha. Si no corresponden, indica dónde están.",
    },
    misshapen: "Algunos cortes no tienen la forma del tamaño elegido, así que esas cartas conservan el suyo.",
    right: "Sí, están bien",
    correct: "Corregir los cortes",
    leaveOut: "Ahí no hay cartas",
    areBacks: "Sí, son reversos",
    areFronts: "No, todo son anversos",
    place: "Colocar los cortes",
  },
});

/** The engine's remarks, by words of their own. Any other is shown as it comes. */
const KINDS = Object.entries({
  alike: /are all alike/,
  alternate: /may hold the backs/,
  unpaired: /do not pair up/,
  empty: /^no cards were found$/,
  skipped: /the art on/,
  more: /there is more on/,
  unused: /no card has its back/,
  unusual: /no usual size/,
  flip: /how the paper turns/,
});

/** @param {number[]} numbers */
function pagesNamed(numbers) {
  const starts = numbers.filter((number, at) => numbers[at - 1] !== number - 1);
  const ends = numbers.filter((number, at) => numbers[at + 1] !== number + 1);
  const runs = starts.map((start, at) => (start === ends[at] ? `${start}` : `${start}–${ends[at]}`));
  return `${say.page[numbers.length === 1 ? 0 : 1]} ${new Intl.ListFormat(language).format(runs)}`;
}

/** @param {string} message */
function pagesIn(message) {
  return (message.match(/pages? ([\d,-]*\d)/)?.[1].split(",") ?? []).flatMap((run) => {
    const [first, last = first] = run.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  });
}

/** @param {Size} size */
const upright = ({ width, height }) => ({ width: Math.min(width, height), height: Math.max(width, height) });

/**
 * The engine scales a card to the size that was chosen if it has that shape.
 * @param {Size} cut
 * @param {string} chosen
 */
function printed(cut, chosen) {
  const [own, given] = [upright(cut), upright(sizeOf(chosen))];
  return Math.abs(given.height / given.width / (own.height / own.width) - 1) < 0.025 ? given : own;
}

/**
 * A heading, and a sentence for each kind of page.
 * @param {Findings} findings
 * @param {string} size
 */
export function summary({ pages, backs }, size) {
  const having = (/** @type {string[]} */ ...roles) => pages.filter((page) => roles.includes(page.role));
  const cuts = having("fronts").flatMap((page) => page.cuts.map((cut) => printed(cut, size)));
  /** @type {Size[]} */
  const sizes = [];
  for (const cut of cuts) if (!sizes.some((known) => isSameSize(known, cut))) sizes.push(cut);
  const hasBoth = backs === "fold" || backs === "beside";
  const measures = sizes.length > 2 ? say.sizes(sizes.length) : new Intl.ListFormat(language).format(sizes.map(inWords));
  const lines = Object.entries({ fronts: having("fronts"), backs: having(hasBoth ? "fronts" : "backs"), other: having("other", "left-out") })
    .filter(([, some]) => some.length)
    .map(([role, some]) => say.roles[role](pagesNamed(some.map((page) => page.number))));
  if (cuts.length && !hasBoth && !having("backs").length) lines.push(say.noBacks);
  const none = having("unsure").length ? say.perhaps : say.none;
  return [cuts.length ? say.cards(hasBoth ? Math.ceil(cuts.length / 2) : cuts.length, measures) : none, lines.join(" ")];
}

/**
 * @param {string} text
 * @param {[string, () => unknown][]} answers
 */
function question(text, answers) {
  const buttons = answers.map(([label, act], at) => named(`cut-answer-${at}`, button("", label, act)));
  return make("div", "notice warning cut-question", make("p", "", text), make("div", "buttons", ...buttons));
}

/**
 * @param {Remark} remark
 * @param {Page[]} all
 * @param {Ways} ways
 */
function told({ isError, message }, all, { correct, edit }) {
  const [kind] = KINDS.find(([, pattern]) => pattern.test(message)) ?? [""];
  const pages = pagesIn(message);
  const text = kind ? say.on[kind](pagesNamed(pages)) : message;
  if (!isError) return make("p", "notice", text);
  /** @type {[string, () => unknown]} */
  const no = [say.areFronts, () => correct({ backs: "none" })];
  /** @type {Record<string, [string, () => unknown][]>} */
  const answers = {
    alike: [[say.areBacks, () => correct({ pages, role: "backs" })], no],
    alternate: [[say.areBacks, () => correct({ backs: "duplex" })], no],
    empty: [[say.place, () => edit(all.find((page) => page.role === "other") ?? all[0])]],
  };
  return question(text, answers[kind] ?? []);
}

/**
 * Nothing can be cut while one of these is a question.
 * @param {Findings} findings
 * @param {string} size
 * @param {Ways} ways
 */
export function remarks({ pages, remarks }, size, ways) {
  const unsure = pages.filter((page) => page.role === "unsure");
  if (!unsure.length) {
    const cuts = pages.flatMap((page) => (page.role === "fronts" ? page.cuts : []));
    const isMisshapen = size && cuts.some((cut) => !isSameSize(printed(cut, size), upright(sizeOf(size))));
    return [...remarks.map((remark) => told(remark, pages, ways)), ...(isMisshapen ? [make("p", "notice", say.misshapen)] : [])];
  }
  const numbers = unsure.map((page) => page.number);
  /** @type {[string, () => unknown][]} */
  const answers = [
    [say.right, () => ways.correct(...unsure.map(({ number, cuts }) => ({ pages: [number], cuts })))],
    [say.correct, () => ways.edit(unsure[0])],
    [say.leaveOut, () => ways.correct({ pages: numbers, role: "other" })],
  ];
  if (unsure.some((page) => page.doubt?.includes("how large"))) return [question(say.on.unmeasured(""), answers.slice(1))];
  return [question(say.on.unsure(pagesNamed(numbers)), answers)];
}
