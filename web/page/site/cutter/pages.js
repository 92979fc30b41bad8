// Sheets of cards: every page with its cuts, and what can be said of them all.

import { make } from "../../dom.js";
import { plural, words } from "../../language.js";
import { button } from "../notices.js";
import { edit } from "./editor.js";
import { field, list, named, pair, place, sizeField } from "./parts.js";
import { remarks, summary } from "./remarks.js";
import * as survey from "./survey.js";
import { pagesField } from "./waiting.js";

/**
 * @import { Correction, Findings, Job, Page, Plan, Role } from "./survey.js"
 * @typedef {(change: Partial<Plan> | ((latest: Plan) => Partial<Plan>)) => Promise<boolean>} Amend
 * @typedef {object} Screen
 * @property {string} heading
 * @property {string} about
 * @property {HTMLElement[]} notices
 * @property {HTMLElement[]} fields
 * @property {HTMLElement[]} tiles
 * @property {boolean} isReady
 */

const say = words({
  en: {
    page: "Page",
    cuts: ["cut", "cuts"],
    correct: "Correct the cuts",
    hint: "Press a page to see its cuts close up, or to correct them.",
    holds: "What it holds",
    roles: { fronts: "Fronts", backs: "Backs", other: "Passed over", unsure: "Not sure" },
    asFound: "As on the pages",
    sizeHint: "Cards of the same shape are scaled to it.",
    backs: "Where the backs are",
    places: {
      none: "There are none",
      last: "On the last page",
      duplex: "On their own pages, long-edge flip",
      "duplex-short": "On their own pages, short-edge flip",
      next: "On their own pages, not mirrored",
      fold: "Across a fold on each page",
      beside: "Each beside its front",
    },
    more: "Help it find the cards",
    counts: ["Columns", "Rows"],
    use: "Use",
    undo: "Undo the last correction",
    reset: "Start again",
  },
  es: {
    page: "Página",
    cuts: ["corte", "cortes"],
    correct: "Corregir los cortes",
    hint: "Pulsa una página para ver sus cortes de cerca o corregirlos.",
    holds: "Qué contiene",
    roles: { fronts: "Anversos", backs: "Reversos", other: "Se omite", unsure: "En duda" },
    asFound: "Como en las páginas",
    sizeHint: "Las cartas con la misma forma se ajustan a él.",
    backs: "Dónde están los reversos",
    places: {
      none: "No hay",
      last: "En la última página",
      duplex: "Aparte, con giro por el lado largo",
      "duplex-short": "Aparte, con giro por el lado corto",
      next: "Aparte, sin reflejar",
      fold: "Al otro lado de un pliegue",
      beside: "Cada uno junto a su anverso",
    },
    more: "Ayudar a encontrar las cartas",
    counts: ["Columnas", "Filas"],
    use: "Usar",
    undo: "Deshacer la última corrección",
    reset: "Empezar de nuevo",
  },
});

const SMALL_PIXELS = 720;

/** The small pictures of one job's pages. */
let album = { sources: /** @type {Job["sources"]} */ ([]), pictures: /** @type {Map<string, HTMLImageElement>} */ (new Map()) };
let showing = new AbortController();

/**
 * A page is drawn once it is near the window.
 * @param {Job} job
 * @param {Page} page
 */
function picture(job, page) {
  const key = `${page.number} ${page.skew}`;
  const image = album.pictures.get(key) ?? Object.assign(make("img", ""), { alt: "", draggable: false });
  album.pictures.set(key, image);
  if (image.src) return image;
  const { signal } = showing;
  const watcher = new IntersectionObserver(async (sightings) => {
    if (!sightings.some((it) => it.isIntersecting)) return;
    watcher.disconnect();
    const drawn = await survey.picture(job, page.number, SMALL_PIXELS, signal).catch(() => null);
    if (drawn) image.src ||= URL.createObjectURL(drawn);
  });
  watcher.observe(image);
  signal.addEventListener("abort", () => watcher.disconnect());
  return image;
}

/**
 * @param {Job} job
 * @param {Findings} findings
 * @param {Amend} amend
 * @returns {Screen}
 */
export function screen(job, findings, amend) {
  const { plan } = job;
  showing.abort();
  showing = new AbortController();
  if (album.sources !== job.sources) {
    for (const image of album.pictures.values()) URL.revokeObjectURL(image.src);
    album = { sources: job.sources, pictures: new Map() };
  }
  /** @param {Correction[]} more */
  const correct = (...more) => amend(({ corrections }) => ({ corrections: [...corrections, ...more] }));
  const undo = () => amend(({ corrections }) => ({ corrections: corrections.slice(0, -1) }));
  /**
   * @param {Page} page
   * @param {Role} [role]
   */
  const open = (page, role) =>
    edit(job, page, findings.pages, (pages, cuts) => correct({ pages, cuts }, ...(role === "backs" ? [{ pages: [page.number], role }] : [])));

  /** @param {Page} page */
  function tile(page) {
    const { number } = page;
    const [title, role] = [`${say.page} ${number}`, page.role === "left-out" ? "other" : page.role];
    const cuts = role === "other" ? [] : page.cuts;
    const sheet = named(`cut-page-${number}`, button("cut-sheet", "", () => open(page)));
    sheet.append(picture(job, page), ...cuts.map((cut) => place(make("i", "cut-line"), cut, page)), make("span", "cut-invite", say.correct));
    sheet.ariaLabel = `${title}, ${plural(cuts.length, say.cuts[0], say.cuts[1])}: ${say.correct}`;
    sheet.style.setProperty("--shape", `${page.width / page.height}`);
    const options = Object.entries(say.roles).filter(([value]) => value !== "unsure" || role === value);
    const chooser = list(`cut-role-${number}`, options, role, (value) => {
      const chosen = /** @type {Role} */ (value);
      if (chosen === "other" || page.cuts.length) return correct({ pages: [number], role: chosen });
      chooser.value = role;
      return open(page, chosen);
    });
    chooser.ariaLabel = `${title}: ${say.holds}`;
    const caption = make("figcaption", "", make("b", "", title), chooser);
    return Object.assign(make("figure", `cut-tile is-${role}`, sheet, caption), { title: page.file });
  }

  const grid = pair("cut-count", say.counts, plan.grid.split("x"), { min: 1, max: 100, step: "1" }, (counts) => amend({ grid: counts.join("x") }));
  const more = make("details", "", make("summary", "", say.more), grid, pagesField(plan.pages, (pages) => amend({ pages }), say.use));
  more.open = Boolean(plan.grid || plan.pages) || !findings.pages.some((page) => page.role === "fronts");
  const steps = [
    ...(plan.corrections.length ? [named("cut-undo", button("link", say.undo, undo))] : []),
    ...(plan.corrections.length || plan.grid || plan.pages ? [named("cut-reset", button("link", say.reset, () => amend(survey.NO_PLAN)))] : []),
  ];
  const [heading, about] = summary(findings, plan.size);
  return {
    heading,
    about,
    notices: [...remarks(findings, plan.size, { correct, edit: open }), make("p", "hint", say.hint)],
    fields: [
      sizeField(plan.size, say.asFound, say.sizeHint, (size) => amend({ size })),
      field(say.backs, list("cut-backs", Object.entries(say.places), findings.backs, (backs) => correct({ backs }))),
      more,
      make("div", "buttons cut-steps", ...steps),
    ],
    tiles: findings.pages.map(tile),
    isReady: !findings.remarks.some((remark) => remark.isError),
  };
}
