// Pictures that are one card each. They need no cutting: only a size, and perhaps a back.

import { make } from "../../dom.js";
import { plural, words } from "../../language.js";
import { Line } from "../line.js";
import { button } from "../notices.js";
import { rounded } from "./grid.js";
import { field, inWords, list, named, sizeField, sizeOf } from "./parts.js";
import { refusal } from "./waiting.js";

/**
 * @import { Card, State } from "../../api.js"
 * @import { Amend, Screen } from "./pages.js"
 * @import { Job } from "./survey.js"
 * @typedef {{ size: string, cards: Card[], unusable: string[] }} Tally the size is empty if the pictures do not show it
 */

const say = words({
  en: {
    /** @type {(count: number, size: string) => string} */
    cards: (count, size) => `${plural(count, "card", "cards")}${size && ` of ${size}`}`,
    backs: ["The cards have no backs.", "Only some of the cards have a back.", "Every card has a back."],
    ask: "These pictures do not say how large they are. Choose the size of the cards.",
    asFound: "As the pictures say",
    choose: "Choose…",
    sizeHint: "A picture of another shape is cropped to fill the card.",
    back: "Picture on the back",
    byName: "As the files are named",
    backHint: "“back.png” is every card’s back, and “owl-back.png” is the back of “owl.png”.",
    add: "Add a picture for the back…",
    isBack: "Back",
    remove: "Leave out",
    unusable: "These pictures are damaged, too large, or not PNG, JPEG, WebP or SVG:",
    removeAll: "Leave them out",
  },
  es: {
    cards: (count, size) => `${plural(count, "carta", "cartas")}${size && ` de ${size}`}`,
    backs: ["Las cartas no tienen reverso.", "Solo algunas cartas tienen reverso.", "Todas las cartas tienen reverso."],
    ask: "Estas imágenes no indican cuánto miden. Elige el tamaño de las cartas.",
    asFound: "El que indican las imágenes",
    choose: "Elige…",
    sizeHint: "Una imagen con otra forma se recorta para llenar la carta.",
    back: "Imagen del reverso",
    byName: "Según el nombre de los archivos",
    backHint: "«back.png» es el reverso de todas, y «búho-reverso.png» es el de «búho.png».",
    add: "Añadir una imagen para el reverso…",
    isBack: "Reverso",
    remove: "Quitar",
    unusable: "Estas imágenes están dañadas, son demasiado grandes o no son PNG, JPEG, WebP ni SVG:",
    removeAll: "Quitarlas",
  },
});

const USABLE = /\.(png|jpe?g|webp|svg)$/i;

/**
 * Where a picture lies in the deck.
 * @param {Job} job
 * @param {string} name
 */
export function pathOf({ plan }, name) {
  return name === plan.back ? `back${name.match(/\.\w+$/)?.[0] ?? ""}` : `cards/${name}`;
}

/**
 * @param {Job} job
 * @returns {[string, Blob][]}
 */
const pictures = (job) => job.sources.map(([name, contents]) => [pathOf(job, name), contents]);

/**
 * @param {Job} job
 * @param {string} size
 * @param {string} name
 * @returns {[string, Blob][]}
 */
export function deck(job, size, name) {
  const back = job.plan.back && `back = ${JSON.stringify(pathOf(job, job.plan.back))}\n`;
  const text = `format = 1\n\n[deck]\nname = ${JSON.stringify(name)}\n\n[card]\nsize = "${size}"\ncrop = true\n\n[[cards]]\nfrom = "cards"\n${back}`;
  return [["deck.toml", new Blob([text])], ...pictures(job)];
}

/**
 * Asks an engine of its own, so that the open deck is left alone.
 * @param {Job} job
 * @returns {Promise<Tally>}
 */
export async function look(job) {
  const line = new Line("engine");
  const ask = async (/** @type {Parameters<Line["get"]>} */ ...question) => JSON.parse(await (await line.get(...question)).body.text());
  try {
    /** @type {State} */
    const alone = await ask("/open", { deck: "cards" }, { files: pictures(job) });
    /** @type {Card | undefined} */
    const first = alone.deck ? (await ask("/cards", { most: "1" })).first[0] : undefined;
    const size = first ? `${rounded(first.width)}x${rounded(first.height)}mm` : "";
    /** @type {State} */
    const { faults } = await ask("/open", { deck: "" }, { files: deck(job, job.plan.size || size || "poker", "cards").slice(0, 1) });
    const fault = faults.first.find((it) => it.severity === "error");
    if (fault) throw refusal({ code: "", message: fault.message });
    /** @type {State} */
    const { check } = await ask("/check", {});
    const errors = check?.findings.first.filter((it) => it.severity === "error") ?? [];
    const isUnusable = (/** @type {string} */ name) => !USABLE.test(name) || errors.some(({ text }) => text.includes(pathOf(job, name)));
    return { size, cards: (await ask("/cards", {})).first, unusable: job.sources.map(([name]) => name).filter(isUnusable) };
  } finally {
    line.stop();
  }
}

/** @type {string[]} */
const addresses = [];

/**
 * @param {Job} job
 * @param {Tally} tally
 * @param {Amend} amend
 * @param {{ addBack(): unknown, remove(names: string[]): unknown }} ways
 * @returns {Screen}
 */
export function screen({ sources, plan }, { size: found, cards, unusable }, amend, { addBack, remove }) {
  const size = plan.size || found;
  for (const address of addresses.splice(0)) URL.revokeObjectURL(address);
  const tiles = sources.map(([name, contents]) => {
    const image = Object.assign(make("img", ""), { alt: "", loading: "lazy", src: URL.createObjectURL(contents) });
    addresses.push(image.src);
    const caption = make("figcaption", "", make("bdi", "", name), ...(name === plan.back ? [make("b", "", say.isBack)] : []));
    const label = `${say.remove}: ${name}`;
    if (sources.length > 1) caption.append(Object.assign(button("quiet", "✕", () => remove([name])), { title: label, ariaLabel: label }));
    return make("figure", unusable.includes(name) ? "cut-single unusable" : "cut-single", image, caption);
  });
  const backed = cards.filter((card) => card.hasBack).length;
  const names = sources.length > 1 ? sources.map(([name]) => [name, name]) : [];
  const trouble = make("div", "notice error cut-question", make("p", "", `${say.unusable} ${unusable.join(", ")}`));
  if (unusable.length < sources.length) trouble.append(make("div", "buttons", named("cut-remove", button("", say.removeAll, () => remove(unusable)))));
  return {
    heading: say.cards(cards.length, size && inWords(sizeOf(size))),
    about: say.backs[backed === cards.length ? 2 : Math.min(backed, 1)],
    notices: unusable.length ? [trouble] : size ? [] : [make("p", "notice warning cut-question", say.ask)],
    fields: [
      sizeField(plan.size, found ? say.asFound : say.choose, say.sizeHint, (size) => amend({ size })),
      field(say.back, list("cut-back", [["", say.byName], ...names], plan.back, (back) => amend({ back })), say.backHint),
      named("cut-add-back", button("link", say.add, addBack)),
    ],
    tiles,
    isReady: Boolean(size) && !unusable.length,
  };
}
