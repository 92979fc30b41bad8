// The pieces that the cutter's screens share.

import { make } from "../../dom.js";
import { language, words } from "../../language.js";
import { LEAST_SIDE } from "./grid.js";

/** @import { Cut, Size } from "./grid.js" */

const say = words({
  en: {
    size: "Card size",
    other: "Another size…",
    sides: ["Width (mm)", "Height (mm)"],
    use: "Use",
    names: ["Poker", "Trading card", "Bridge", "Japanese", "Euro", "Mini", "Mini American", "Mini Euro", "Tarot", "Jumbo"],
  },
  es: {
    size: "Tamaño de las cartas",
    other: "Otro tamaño…",
    sides: ["Ancho (mm)", "Alto (mm)"],
    use: "Usar",
    names: ["Póquer", "Coleccionable", "Bridge", "Japonesa", "Europea", "Mini", "Mini americana", "Mini europea", "Tarot", "Gigante"],
  },
});

const SIZES = ["63.5x88.9", "63x88", "57.15x88.9", "59x86", "59x92", "44.45x63.5", "41x63", "44x68", "70x120", "88.9x139.7"].map((it) => `${it}mm`);

/** @param {Size} size */
export function inWords({ width, height }) {
  return `${[width, height].map((side) => side.toLocaleString(language, { maximumFractionDigits: 1 })).join(" × ")} mm`;
}

/** @param {string} text as in `63x88mm` */
export function sizeOf(text) {
  const [width, height] = text.split("x").map(parseFloat);
  return { width, height };
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  return make("label", "field", make("span", "", label), control, ...(hint ? [make("small", "hint", hint)] : []));
}

/**
 * @param {string} id
 * @param {string[][]} options each a value and its label
 * @param {string} value
 * @param {(value: string) => unknown} take
 */
export function list(id, options, value, take) {
  const made = make("select", "", ...options.map(([value, label]) => new Option(label, value)));
  return Object.assign(made, { id, value, onchange: () => take(made.value) });
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string[]} options
 * @param {number} chosen
 * @param {(chosen: number) => unknown} take
 */
export function choice(name, label, options, chosen, take) {
  const radios = options.map((text, at) => {
    const traits = { type: "radio", name, id: `${name}-${at}`, checked: at === chosen, onchange: () => take(at) };
    return make("label", "", Object.assign(make("input", ""), traits), text);
  });
  return Object.assign(make("fieldset", "choice", ...radios), { ariaLabel: label });
}

/**
 * Two numbers that mean something only together.
 * @param {string} id
 * @param {string[]} labels
 * @param {string[]} values
 * @param {{ min: number, max: number, step: string }} range
 * @param {(values: string[]) => unknown} take
 */
export function pair(id, labels, values, range, take) {
  const inputs = [0, 1].map((at) => Object.assign(make("input", ""), { type: "number", id: `${id}-${at}`, required: true, ...range, value: values[at] ?? "" }));
  const form = make("form", "cut-pair", ...inputs.map((input, at) => field(labels[at], input)), Object.assign(make("button", "", say.use), { id: `${id}-use` }));
  form.onsubmit = (event) => {
    event.preventDefault();
    take(inputs.map((input) => `${input.valueAsNumber}`));
  };
  return form;
}

/**
 * @param {string} size
 * @param {string} unchosen what an empty size means
 * @param {string} hint
 * @param {(size: string) => unknown} take
 */
export function sizeField(size, unchosen, hint, take) {
  const isOwn = Boolean(size) && !SIZES.includes(size);
  const values = isOwn ? Object.values(sizeOf(size)).map(String) : [];
  const own = pair("cut-side", say.sides, values, { min: LEAST_SIDE, max: 1000, step: "any" }, (sides) => take(`${sides.join("x")}mm`));
  const usual = SIZES.map((value, at) => [value, `${say.names[at]}, ${inWords(sizeOf(value))}`]);
  const options = [["", unchosen], ...usual, ["other", say.other]];
  const chooser = list("cut-size", options, isOwn ? "other" : size, (value) => (value === "other" ? (own.hidden = false) : take(value)));
  own.hidden = !isOwn;
  return make("div", "field", field(say.size, chooser, hint), own);
}

/**
 * Lays an element over its part of a page.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Cut} cut
 * @param {Size} page
 */
export function place(element, { left, top, width, height }, page) {
  const [across, down] = [page.width, page.height].map((side) => (/** @type {number} */ length) => `${(100 * length) / side}%`);
  Object.assign(element.style, { left: across(left), top: down(top), width: across(width), height: down(height) });
  return element;
}

/**
 * @param {string} id
 * @param {HTMLElement} element
 */
export const named = (id, element) => Object.assign(element, { id });
