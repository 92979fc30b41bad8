// A control for each key: four groups of them, of which one is shown.

import { make, say as write } from "../../dom.js";
import { language, words } from "../../language.js";
import { button, pickFiles } from "../notices.js";
import * as work from "../work.js";
import { change, isChanged, resets } from "./changes.js";
import { idOf, keyAt, kindOf, slots } from "./keys.js";
import { label, plainLabel } from "./labels.js";
import { putFonts, putPicture, removePicture } from "./own-files.js";

/** @import { Deck, Key } from "./keys.js" */

const say = words({
  en: {
    reset: "Put back",
    ownFont: "Use my own font…",
    fontHint: "A TTF, OTF or WOFF file. Choose its bold and italics with it, if it has them.",
    choose: "Choose…",
    replace: "Replace…",
    pictureHint: "Choose a photograph, or drop one on a card.",
    cardHint: "To move a card’s photograph, choose that card.",
    language: "The cards’ language",
  },
  es: {
    reset: "Restablecer",
    ownFont: "Usar mi propia fuente…",
    fontHint: "Un archivo TTF, OTF o WOFF. Elige a la vez su negrita y su cursiva, si las tiene.",
    choose: "Elegir…",
    replace: "Cambiar…",
    pictureHint: "Elige una foto, o suéltala sobre una carta.",
    cardHint: "Para mover la foto de una carta, elige esa carta.",
    language: "Idioma de las cartas",
  },
});

/** Longer words get several lines. */
const ONE_LINE = 40;

/** @type {Deck} */
let deck;
/** @type {(() => void)[]} */
let updates = [];

/**
 * @param {Key} key
 * @param {HTMLElement} input
 * @param {(now: Key) => void} update
 * @param {() => void} [putBack]
 */
function row({ path }, input, update, putBack = () => change({ edits: resets([path]) })) {
  const names = path.slice(path[0] === "text" ? 3 : 2);
  const name = make("span", "");
  const reset = button("quiet reset", "↺", () => (input.focus(), putBack()));
  const made = make("div", "key", make("label", "", name, input), reset);
  made.dataset.path = idOf(path);
  input.dataset.key = path.join(".");
  updates.push(() => {
    const isThing = names.length && !["colour", "font", "box"].includes(path.at(-2) ?? "");
    write(name, isThing ? label(deck, names) : (names.length ? names : path.slice(-1)).map(plainLabel).join(" → "));
    reset.title = reset.ariaLabel = `${say.reset}: ${name.textContent}`;
    reset.hidden = !isChanged(path);
    const now = keyAt(deck, path);
    if (now) update(now);
  });
  return made;
}

/**
 * @param {string[]} path
 * @param {string} value
 */
const set = (path, value) => change({ edits: [{ path, value }], gesture: idOf(path) });

/** @param {Key} key */
function colour(key) {
  const input = Object.assign(make("input", ""), { type: "color" });
  input.oninput = () => set(key.path, input.value);
  return row(key, input, (now) => (input.value = now.colour ?? input.value));
}

/** @param {Key} key */
function word(key) {
  const isLong = `${key.value}`.length > ONE_LINE || `${key.value}`.includes("\n");
  const input = isLong ? Object.assign(make("textarea", ""), { rows: 4 }) : Object.assign(make("input", ""), { type: "text" });
  Object.assign(input, { dir: "auto", lang: key.path[1] });
  // What is typed is text, never a formula.
  input.oninput = () => set(key.path, deck.hasFormulas ? input.value.replace(/\{\{+/g, "{{ '$&' }}") : input.value);
  return row(key, input, ({ value }) => input.value.normalize() === `${value}`.normalize() || (input.value = `${value}`));
}

/** @param {string[]} families */
const font = (families) => (/** @type {Key} */ key) => {
  const input = make("select", "");
  input.onchange = () => change({ edits: [{ path: key.path, value: input.value }] });
  const made = row(key, input, ({ value }) => {
    const names = [...new Set([...families, `${value}`])];
    if (`${names}` !== `${[...input.options].map((it) => it.value)}`) input.replaceChildren(...names.map((name) => new Option(name, name)));
    input.value = `${value}`;
  });
  const accept = ".ttf,.otf,.ttc,.woff,.woff2";
  made.append(button("link own-font", say.ownFont, () => pickFiles({ accept, multiple: true }, (files) => putFonts(key.path, files))));
  return made;
};

/** @param {Key} key */
function picture(key) {
  const slot = () => slots(deck).find(({ art = [] }) => idOf(art) === idOf(key.path)) ?? { name: "", file: "" };
  const input = button("", "", () => pickFiles({ accept: "image/*" }, ([file]) => putPicture(deck, slot(), file)));
  const made = row(key, input, ({ value }) => write(input, value ? say.replace : say.choose), () => removePicture(slot()));
  // Its name shows its card, and only its button asks for a file.
  made.onclick = (event) => event.target !== input && event.preventDefault();
  updates.push(() => (input.ariaLabel = `${made.querySelector("span")?.textContent}: ${input.textContent}`));
  return made;
}

function languages() {
  const names = new Intl.DisplayNames(language, { type: "language" });
  /** @param {string} code */
  function name(code) {
    try {
      return plainLabel(names.of(code.replace("_", "-")) ?? code);
    } catch {
      return code;
    }
  }
  const input = Object.assign(make("select", "", ...deck.languages.map((code) => new Option(name(code), code))), { id: "words-language" });
  input.value = deck.keys.find(({ path }) => path[0] === "text")?.path[1] ?? "";
  input.onchange = () => work.change({ look: { lang: input.value } });
  return make("div", "key", make("label", "", make("span", "", say.language), input));
}

/**
 * The keys of one kind. Those of the main tables are in the open, and each other table is folded.
 * @param {string} kind
 * @param {(key: Key) => HTMLElement} control
 * @param {string[]} main
 */
function group(kind, control, main) {
  /** @type {Map<string, Key[]>} */
  const tables = new Map(main.map((name) => [name, []]));
  for (const key of deck.keys.filter((it) => kindOf(it) === kind)) {
    const [table] = key.path.slice(key.path[0] === "text" ? 2 : 1, -1);
    tables.set(table ?? "", [...(tables.get(table ?? "") ?? []), key]);
  }
  const hasMain = main.some((name) => tables.get(name)?.length);
  return [...tables].flatMap(([name, keys]) => {
    const rows = make("div", `keys of-${kind}`, ...keys.map(control));
    if (main.includes(name) || !keys.length) return keys.length ? rows : [];
    return Object.assign(make("details", "", make("summary", "", plainLabel(name)), rows), { open: !hasMain });
  });
}

/**
 * @param {Deck} now
 * @param {string[]} families
 * @param {boolean} hasCrops whether cards have photographs of their own
 */
export function build(now, families, hasCrops) {
  [deck, updates] = [now, []];
  /**
   * @param {HTMLElement[]} parts
   * @param {string} hint
   */
  const hinted = (parts, hint) => (parts.length ? [...parts, make("p", "hint", hint)] : []);
  return {
    colours: group("colour", colour, ["hue", ""]),
    pictures: [...(hasCrops ? [make("p", "hint", say.cardHint)] : []), ...hinted(group("picture", picture, ["art", ""]), say.pictureHint)],
    words: [...(deck.languages.length > 1 ? [languages()] : []), ...group("word", word, ["name", "one", "label", ""])],
    fonts: hinted(group("font", font(families), ["font", "fonts", ""]), say.fontHint),
  };
}

/** @param {Deck} now */
export function update(now) {
  deck = now;
  updates.forEach((each) => each());
}
