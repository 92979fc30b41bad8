// What to call a key. The deck's own word for a thing comes first, then ours, then the key's name.

import { language, words } from "../../language.js";
import { keyAt } from "./keys.js";

/** @import { Deck } from "./keys.js" */

/** @type {Record<string, [string, string] | undefined>} */
const NAMES = {
  age: ["Age", "Edad"],
  age_range: ["Ages", "Edades"],
  amber: ["Amber", "Ámbar"],
  back: ["Back", "Dorso"],
  beats: ["Any other win", "Cualquier otra victoria"],
  blue: ["Blue", "Azul"],
  blurb: ["Description", "Descripción"],
  body: ["Text", "Texto"],
  box: ["Box", "Caja"],
  branch: ["Branch", "Rama"],
  cards: ["Cards", "Cartas"],
  colour: ["Shared colours", "Colores comunes"],
  cream: ["Cream", "Crema"],
  credit: ["Credit", "Autoría"],
  crown: ["Crown", "Corona"],
  designers: ["Designers", "Autores"],
  display: ["Titles", "Títulos"],
  dusk: ["Dusk", "Atardecer"],
  first_line: ["First line", "Primera línea"],
  glove: ["Glove", "Guante"],
  gold: ["Gold", "Dorado"],
  green: ["Green", "Verde"],
  heading: ["Headings", "Encabezados"],
  headline: ["Headline", "Titular"],
  ink: ["Outlines", "Contornos"],
  joker_beats: ["The joker’s win", "Victoria del comodín"],
  keyword: ["Keywords", "Palabras clave"],
  label: ["Labels", "Rótulos"],
  leaf: ["Leaves", "Hojas"],
  loser: ["Loser", "Quien pierde"],
  main: ["Main", "Principal"],
  many: ["Plurals", "Plurales"],
  mascot: ["Mascot", "Mascota"],
  minus: ["Minus", "Menos"],
  minute_range: ["Length", "Duración"],
  minutes: ["Minutes", "Minutos"],
  modifier: ["Modifiers", "Modificadores"],
  mouth: ["Mouths", "Bocas"],
  name: ["Names", "Nombres"],
  night: ["Dark ground", "Fondo oscuro"],
  numeral: ["Numbers", "Números"],
  object: ["Names after a verb", "Nombres tras un verbo"],
  on_night: ["Words on dark", "Texto sobre oscuro"],
  one: ["Names", "Nombres"],
  owl: ["Owl", "Búho"],
  paper: ["Paper", "Papel"],
  pearl: ["Pearl", "Perla"],
  player_range: ["How many play", "Cuántos juegan"],
  players: ["Players", "Jugadores"],
  plus: ["Plus", "Más"],
  red: ["Red", "Rojo"],
  second: ["Second", "Secundario"],
  second_line: ["Second line", "Segunda línea"],
  skin: ["Skin", "Piel"],
  slap: ["Slap", "Manotazo"],
  steel: ["Steel", "Acero"],
  stone: ["Stone", "Roca"],
  story: ["Story", "Historia"],
  symbol: ["Symbols", "Símbolos"],
  tagline: ["Tagline", "Lema"],
  teal: ["Teal", "Verde azulado"],
  title: ["Title", "Título"],
  tongue: ["Tongues", "Lenguas"],
  verb: ["Who beats whom", "Quién gana a quién"],
  violet: ["Violet", "Violeta"],
  white: ["White", "Blanco"],
  winner: ["Winner", "Quien gana"],
};

/** @param {string} text */
function sentence(text) {
  const plain = text === text.toUpperCase() ? text.toLowerCase() : text;
  return plain.replace(/^./u, (first) => first.toLocaleUpperCase(language));
}

/** @param {string} name */
export function plainLabel(name) {
  const [en, es] = (Object.hasOwn(NAMES, name) && NAMES[name]) || [];
  return words({ en, es }) ?? sentence(name.replaceAll("_", " "));
}

/**
 * @param {Deck} deck
 * @param {string[]} names
 */
export function label(deck, names) {
  const code = deck.keys.find(({ path }) => path[0] === "text")?.path[1] ?? "";
  /** @param {string} name */
  function one(name) {
    const own = ["name", "many"].map((table) => keyAt(deck, ["text", code, table, name])?.value).find(Boolean);
    return own ? sentence(`${own}`) : plainLabel(name);
  }
  return names.map(one).join(" → ");
}
