// The first screen: the games, the other ways to start, and the work that was kept.

import { find, make, oneAtATime } from "../dom.js";
import { language, plural, words } from "../language.js";
import { events, showView } from "../shell.js";
import { GAMES, beginGame } from "./games.js";
import * as keeping from "./keeping.js";
import { button, choose, pickFiles, tell } from "./notices.js";
import { open, routes } from "./opening.js";
import { showPrinting } from "./print.js";

const say = words({
  en: {
    title: "Card games to print at home",
    lead: "Print a game, make it your own, or start from your own words and pictures. No account, and nothing leaves this device.",
    rpsls: ["Rock Paper Scissors Lizard Spock", "52 cards · 2–3 players", "Five faces, ten ways to win. The back of every card is the referee."],
    glombers: ["Glombers", "48 cards · 2–4 players", "Find the creatures whose limbs add up to ten, and be the first to slap."],
    print: "Print",
    restyle: "Make it yours",
    own: "Or bring your own",
    tables: ["A spreadsheet or photographs", "Make flash cards, a memory game or trading cards.", "Make cards"],
    cutter: ["A PDF or card pictures", "Lay out a game that you downloaded, for your paper and printer.", "Cut them up"],
    deck: ["A deckpress deck", "Check it, restyle it and print it.", "Open a folder", "Open a zip"],
    drop: "You can also drop files anywhere on this page.",
    kept: "Your work",
    keptHint: "It is kept in this browser only. Download a deck to have a copy of your own.",
    unnamed: "Untitled deck",
    /** @param {number} count */
    cards: (count) => plural(count, "card", "cards"),
    unsaved: "Not stored: it goes when this tab closes",
    later: "Made with a newer version of this site, and left as it is. Close every tab of the site, and open it again online.",
    unread: "This work could not be opened. It may have been deleted in another tab.",
    remove: "Delete",
    /** @param {string} name */
    sure: (name) => `Delete “${name}”?`,
    forGood: "This cannot be undone.",
    libraries: "Libraries and licences",
    credit: "Rock Paper Scissors Lizard Spock is a card game by Marie Lissete Alvarado and José Alberto Villalobos. Glombers is by Óscar Romero.",
  },
  es: {
    title: "Juegos de cartas para imprimir en casa",
    lead: "Imprime un juego, hazlo tuyo o empieza con tus propios textos y fotos. Sin cuenta, y nada sale de este dispositivo.",
    rpsls: ["Piedra, papel, tijera, lagartija, Spock", "52 cartas · 2–3 jugadores", "Cinco caras, diez formas de ganar. El dorso de cada carta es el árbitro."],
    glombers: ["Glombers", "48 cartas · 2–4 jugadores", "Busca las criaturas cuyas extremidades suman diez y da el primer manotazo."],
    print: "Imprimir",
    restyle: "Hazlo tuyo",
    own: "O trae lo tuyo",
    tables: ["Una hoja de cálculo o fotos", "Crea tarjetas de estudio, un juego de memoria o cartas coleccionables.", "Crear cartas"],
    cutter: ["Un PDF o imágenes de cartas", "Adapta a tu papel y a tu impresora un juego que hayas descargado.", "Recortarlas"],
    deck: ["Una baraja de deckpress", "Compruébala, cambia su estilo e imprímela.", "Abrir carpeta", "Abrir zip"],
    drop: "También puedes soltar archivos en cualquier parte de esta página.",
    kept: "Tus trabajos",
    keptHint: "Solo se guardan en este navegador. Descarga una baraja para tener tu propia copia.",
    unnamed: "Baraja sin título",
    cards: (count) => plural(count, "carta", "cartas"),
    unsaved: "Sin guardar: se perderá al cerrar esta pestaña",
    later: "Se hizo con una versión más reciente de este sitio y se deja intacto. Cierra todas las pestañas del sitio y vuelve a abrirlo con conexión.",
    unread: "No se ha podido abrir este trabajo. Puede que se haya borrado en otra pestaña.",
    remove: "Borrar",
    sure: (name) => `¿Borrar «${name}»?`,
    forGood: "No se puede deshacer.",
    libraries: "Bibliotecas y licencias",
    credit: "Piedra, papel, tijera, lagartija, Spock es un juego de cartas de Marie Lissete Alvarado y José Alberto Villalobos. Glombers es de Óscar Romero.",
  },
});

const CARDS_IN_A_FAN = 5;
const WHEN = new Intl.DateTimeFormat(navigator.languages.find((code) => code.startsWith(language)) ?? language, {
  dateStyle: "medium",
  timeStyle: "short",
});

const works = make("ul", "works");
const kept = Object.assign(make("div", "", make("h3", "", say.kept), make("p", "hint", say.keptHint), works), { hidden: true });
/** @type {string[]} */
let covers = [];

/**
 * @param {string} id
 * @param {HTMLElement} element
 */
const named = (id, element) => Object.assign(element, { id });

/** @param {typeof GAMES[number]} name */
function game(name) {
  const [title, facts, story] = say[name];
  const src = `site/games/${name}-${language}.webp`;
  const cards = Array.from({ length: CARDS_IN_A_FAN }, () => Object.assign(make("img", ""), { src, alt: "", draggable: false }));
  const print = () => (beginGame(name), showPrinting());
  const buttons = [
    named(`print-${name}`, button("primary", say.print, print)),
    named(`restyle-${name}`, button("", say.restyle, () => (beginGame(name), showView("restyle")))),
  ];
  for (const it of buttons) it.ariaLabel = `${it.textContent}: ${title}`;
  const fan = Object.assign(make("div", "fan", ...cards), { onclick: print });
  const about = [make("h3", "", title), make("p", "hint", facts), make("p", "", story), make("div", "buttons", ...buttons)];
  return make("article", `game panel ${name}`, fan, make("div", "about", ...about));
}

/**
 * @param {string[]} texts
 * @param {Record<string, () => unknown>} acts by their buttons' ids
 */
function way([title, story, ...labels], acts) {
  const buttons = Object.entries(acts).map(([id, act], index) => named(id, button("", labels[index], act)));
  return make("article", "way panel", make("h4", "", title), make("p", "", story), make("div", "buttons", ...buttons));
}

/** @param {keeping.Entry} entry */
function row(entry) {
  const { about, state, time } = entry;
  const name = about.name || say.unnamed;
  const cover = make("span", "cover");
  if (about.cover) {
    covers.push(URL.createObjectURL(about.cover));
    cover.append(Object.assign(make("img", ""), { src: covers.at(-1), alt: "" }));
  }
  const facts = state === "kept" ? [about.copies ? say.cards(about.copies) : [], WHEN.format(time)].flat().join(" · ") : say[state];
  const parts = [cover, make("span", "", make("strong", "", make("bdi", "", name)), make("span", "hint", facts))];
  if (state === "later") return make("li", "panel later", make("div", "resume", ...parts));
  const resume = button("resume", "", async () => {
    if (await entry.open().catch(() => false)) showView("cards");
    else tell("opening", "error", say.unread);
  });
  resume.append(...parts);
  const remove = button("quiet remove", say.remove, async () => {
    if ((await choose(say.sure(name), [{ label: say.remove, hint: say.forGood }])) === 0) await entry.remove();
  });
  remove.ariaLabel = `${say.remove}: ${name}`;
  return make("li", `panel ${state}`, resume, remove);
}

let listed = "";
const list = oneAtATime(async () => {
  if (document.body.dataset.view !== "home") return;
  const entries = await keeping.list();
  // A list that is built again loses the focus, and a click that has begun. Unsaved work has no time of its own.
  const reading = JSON.stringify(entries.map(({ about, state, time }) => [about, about.cover?.size, state, state === "kept" && time]));
  if (reading === listed) return;
  covers.forEach(URL.revokeObjectURL);
  [covers, listed] = [[], reading];
  works.replaceChildren(...entries.map(row));
  kept.hidden = !entries.length;
  kept.closest(".scroll")?.scrollTo(0, 0);
});

export function start() {
  const ways = [
    way(say.tables, { "start-tables": () => routes.tables([]) }),
    way(say.cutter, { "start-cutter": () => routes.cutter([]) }),
    way(say.deck, {
      "open-folder": () => pickFiles({ webkitdirectory: true }, open),
      "open-zip": () => pickFiles({ accept: ".zip,.toml" }, open),
    }),
  ];
  const libraries = Object.assign(make("a", "", say.libraries), { href: "libraries.txt", target: "_blank" });
  const page = make(
    "div",
    "front-page",
    make("div", "welcome", make("h2", "", say.title), make("p", "", say.lead)),
    kept,
    make("div", "games", ...GAMES.map(game)),
    make("div", "", make("h3", "", say.own), make("p", "hint for-mouse", say.drop), make("div", "ways", ...ways)),
    make("p", "colophon hint", `${say.credit} `, libraries),
  );
  const home = Object.assign(make("section", "", make("div", "scroll", page)), { id: "home", hidden: true });
  find("cards", HTMLElement).before(home);
  events.addEventListener("view", list);
  keeping.events.addEventListener("change", list);
  // Another tab may have added some.
  addEventListener("focus", list);
}
