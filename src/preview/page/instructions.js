// What to do with the PDF, step by step, for the choices that were made.

import { fill, find, make } from "./dom.js";
import { words } from "./language.js";
import { answers, paperName } from "./printing.js";

/** @import { Sheets } from "./api.js" */

/** @type {(first: number, last: number) => string} */
const range = (first, last) => (first === last ? `${first}` : `${first}–${last}`);

const say = words({
  en: {
    /** @param {string} paper */
    size: (paper) => `Print on ${paper} paper at 100%, or “actual size”. Never “fit to page”.`,
    /** @param {string} edge */
    both: (edge) => `Choose two-sided printing, flipped on the ${edge} edge. Try the first two pages on plain paper.`,
    /** @type {(fronts: string, backs: string, edge: string) => string} */
    hand: (fronts, backs, edge) =>
      `Print pages ${fronts} on one side. Turn the stack over on its ${edge} edge, put it back in the tray, and print pages ${backs}. Both sides of a sheet must show the same number.`,
    oneSide: "Choose one-sided printing.",
    /** @param {string} edge */
    backs: (edge) => `Turn the printed fronts over on their ${edge} edge, put them in the tray, and print on one side.`,
    fold: "Fold each sheet of cards on the dashed line, glue it, and let it dry flat.",
    single: "Each page is one side of one card, with its bleed. Give the file to a print shop, to lay out and cut.",
    cut: "Cut along the black marks, not the short grey ones.",
    sleeves: "Slip each card into a sleeve, in front of a spare playing card.",
    rulebook: "Put the rulebook's pages in order, and staple them.",
    box: "For the box, cut the solid lines, fold the dashed ones, and glue the grey areas.",
    long: "long",
    short: "short",
  },
  es: {
    size: (paper) => `Imprime en papel ${paper} al 100 %, o «tamaño real». Nunca «ajustar a la página».`,
    both: (edge) => `Elige imprimir a doble cara, girando por el borde ${edge}. Prueba las dos primeras páginas en papel normal.`,
    hand: (fronts, backs, edge) =>
      `Imprime las páginas ${fronts} a una cara. Da la vuelta al montón por el borde ${edge}, ponlo otra vez en la bandeja e imprime las páginas ${backs}. Las dos caras de cada hoja deben llevar el mismo número.`,
    oneSide: "Elige imprimir a una cara.",
    backs: (edge) => `Da la vuelta a los anversos ya impresos por el borde ${edge}, ponlos en la bandeja e imprime a una cara.`,
    fold: "Dobla cada hoja de cartas por la línea discontinua, pégala y déjala secar bien plana.",
    single: "Cada página es una cara de una carta, con su sangrado. Lleva el archivo a una imprenta para que lo monte y lo corte.",
    cut: "Corta por las marcas negras, no por las grises más cortas.",
    sleeves: "Mete cada carta en una funda, delante de un naipe que te sobre.",
    rulebook: "Ordena las páginas del reglamento y grápalas.",
    box: "Para la caja, corta las líneas continuas, dobla las discontinuas y pega las zonas grises.",
    long: "largo",
    short: "corto",
  },
});

/**
 * @param {Sheets | null} sheets until they are laid out, the steps go by the answers alone
 * @param {boolean} hasBacks
 */
export function show(sheets, hasBacks) {
  const { paper, way, flip, parts } = answers();
  const edge = flip === "short" ? say.short : say.long;
  const handling = sheets?.handling ?? { printer: "both-sides", single: "card-pages" }[way];
  const [total, hasCards] = [sheets?.total ?? 0, parts.includes("cards")];
  const steps = [handling === "card-pages" ? say.single : say.size(paperName(sheets?.paper ?? paper))];
  if (handling === "both-sides") steps.push(say.both(edge));
  else if (handling === "turn-stack") steps.push(say.hand(range(1, total / 2), range(total / 2 + 1, total), edge));
  else if (handling !== "card-pages") steps.push(way === "backs" ? say.backs(edge) : say.oneSide);
  if (hasCards && way === "fold") steps.push(say.fold);
  if (hasCards && handling !== "card-pages") steps.push(say.cut);
  if (hasCards && hasBacks && way === "fronts") steps.push(say.sleeves);
  if (parts.includes("rulebook")) steps.push(say.rulebook);
  if (parts.includes("box")) steps.push(say.box);
  fill(find("instructions", HTMLElement), steps.map((step) => make("li", "", step)));
}
