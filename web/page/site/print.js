// Printing on the site: the way to it from the home screen, and the questions that change the cards.

import { find, make } from "../dom.js";
import { language, words } from "../language.js";
import * as shell from "../shell.js";
import * as work from "./work.js";

const say = words({
  en: { lang: "Cards' language", size: "Card size", own: "As designed", lowInk: "Use less ink" },
  es: { lang: "Idioma de las cartas", size: "Tamaño de carta", own: "El del diseño", lowInk: "Gastar menos tinta" },
});
/** @type {Record<string, string | undefined>} */
const SIZE_NAMES = words({
  en: { poker: "Poker", japanese: "Japanese", "us-standard": "US standard", trading: "Trading card", "mini-american": "Mini US", "mini-euro": "Mini Euro" },
  es: { poker: "Póquer", trading: "Coleccionable", japanese: "Japonés", "us-standard": "Estándar EE. UU.", "mini-american": "Mini EE. UU.", "mini-euro": "Mini euro" },
});

const lang = Object.assign(make("select", "plain"), { id: "deck-language" });
const size = Object.assign(make("select", "plain", new Option(say.own, "")), { id: "card-size" });
const lowInk = Object.assign(make("input", ""), { id: "low-ink", type: "checkbox" });
const langField = make("label", "field", make("span", "", say.lang), lang);
const inkField = make("label", "tick whole", lowInk, say.lowInk);

/** @param {string} name */
const capital = (name) => name.charAt(0).toUpperCase() + name.slice(1);

/** @param {string} code a deck may make one up */
function languageName(code) {
  try {
    return capital(new Intl.DisplayNames(language, { type: "language" }).of(code.replace("_", "-")) ?? code);
  } catch {
    return code;
  }
}

function show() {
  const [{ deck, sizes = [] } = {}, look] = [shell.latest ?? undefined, work.current?.look];
  const codes = deck?.languages ?? [];
  if (`${codes}` !== `${[...lang.options].map((it) => it.value)}`) lang.replaceChildren(...codes.map((code) => new Option(languageName(code), code)));
  for (const [name, ...lengths] of size.length === 1 ? sizes : []) {
    const measures = lengths.map((length) => length.toLocaleString(language, { maximumFractionDigits: 1 })).join(" × ");
    size.append(new Option(`${SIZE_NAMES[name] ?? capital(name)}, ${measures} mm`, name));
  }
  lang.value = look?.lang || (deck?.language ?? "");
  size.value = look?.size ?? "";
  lowInk.checked = look?.lowInk ?? false;
  // Both games ask every question. Showing them before the engine has come keeps the download in its place.
  langField.hidden = Boolean(deck) && codes.length < 2;
  inkField.hidden = deck?.hasLowInk === false && !lowInk.checked;
  lang.disabled = !deck;
}

export function start() {
  const parts = find("parts", HTMLElement);
  parts.before(langField, make("label", "field", make("span", "", say.size), size));
  parts.append(inkField);
  lang.addEventListener("change", () => work.change({ look: { lang: lang.value } }));
  size.addEventListener("change", () => work.change({ look: { size: size.value } }));
  lowInk.addEventListener("change", () => work.change({ look: { lowInk: lowInk.checked } }));
  shell.events.addEventListener("state", show);
  work.events.addEventListener("change", show);
  show();
}

/** Shows the questions, the download and the instructions for the open work. Call it after `work.begin`. */
export function showPrinting() {
  shell.showView("sheets");
  find("download", HTMLElement).focus({ preventScroll: true });
}
