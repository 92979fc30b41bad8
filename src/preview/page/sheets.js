// The pages of the PDF, as the answers about printing make them.

import * as api from "./api.js";
import * as calibration from "./calibration.js";
import { judgeSheets } from "./checks.js";
import { find, make, oneAtATime, say, show } from "./dom.js";
import * as instructions from "./instructions.js";
import { plural, words } from "./language.js";
import * as printing from "./printing.js";

const text = words({
  en: {
    page: "Page",
    /** @type {(total: number, paper: string) => string} */
    count: (total, paper) => plural(total, `${paper} page`.trim(), `${paper} pages`.trim()),
    /** @param {number} shown */
    some: (shown) => `; the first ${shown} are shown`,
    broken: "The sheets cannot be laid out until the deck is mended.",
    stale: "These are the last good ones.",
    refused: "These sheets cannot be made. Try another paper or way of printing.",
  },
  es: {
    page: "Página",
    count: (total, paper) => `${plural(total, "página", "páginas")} ${paper}`.trim(),
    some: (shown) => `; se muestran las primeras ${shown}`,
    broken: "No se pueden montar las hojas hasta que se corrija la baraja.",
    stale: "Estas son las últimas que salieron bien.",
    refused: "No se pueden crear estas hojas. Prueba con otro papel u otra forma de imprimir.",
  },
});

const view = find("sheets", HTMLElement);
const list = find("pages", HTMLElement);

/** @type {api.Page[]} */
let pages = [];
/** @type {HTMLElement[]} */
const frames = [];
/** @type {Set<Element>} */
const near = new Set();
/** @type {api.State | null} */
let state = null;
/** The edition and the wishes that the pages are of. */
let laidOut = "";

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) near[isIntersecting ? "add" : "delete"](target);
    draw();
  },
  { root: list.closest(".scroll"), rootMargin: "300px" },
);

/** @returns {api.Wishes} */
export function wishes() {
  return { ...printing.wishes(), ...calibration.wishes() };
}

function draw() {
  frames.forEach((frame, index) => {
    if (!near.has(frame) || view.hidden) return;
    const longSide = Math.max(frame.clientWidth, frame.clientHeight);
    void show(frame, api.picture(pages[index].fingerprint, longSide), `${text.page} ${index + 1}`);
  });
}

function arrange() {
  for (const frame of frames.splice(pages.length)) {
    observer.unobserve(frame);
    near.delete(frame);
    frame.parentElement?.remove();
  }
  while (frames.length < pages.length) {
    const frame = make("span", "frame");
    list.append(make("figure", "", frame, make("figcaption", "", `${text.page} ${frames.push(frame)}`)));
    observer.observe(frame);
  }
  pages.forEach(({ width, height }, index) => frames[index].style.setProperty("--shape", `${width} / ${height}`));
}

function subject() {
  return JSON.stringify([state?.deck?.edition, state?.faults.first, printing.wishes()]);
}

/**
 * @param {api.Sheets | null} sheets
 * @param {string} fault why they are not the sheets that were asked for
 */
function present(sheets, fault) {
  pages = sheets?.first ?? [];
  const count = sheets && !fault ? text.count(sheets.total, printing.paperName(sheets.paper ?? "")) : "";
  say(find("page-count", HTMLElement), count && sheets && pages.length < sheets.total ? count + text.some(pages.length) : count);
  const isBroken = state?.faults.errors || state?.check?.findings.errors;
  say(find("sheets-fault-title", HTMLElement), isBroken ? `${text.broken} ${sheets ? text.stale : ""}` : text.refused);
  // A deck's own faults are among the problems, where the site keeps their source out of sight.
  say(find("sheets-fault-text", HTMLElement), isBroken && state?.subject ? "" : fault);
  find("sheets-fault", HTMLElement).hidden = !fault;
  instructions.show(fault ? null : sheets, state?.deck?.hasBacks ?? true);
  arrange();
  for (const frame of frames) frame.classList.toggle("stale", fault !== "");
  draw();
}

/** @type {[api.Sheets | null, string]} */
let presented = [null, ""];

/** Lays the deck out: at once if the sheets are in view, and else for the status line, once it is checked. */
export const refresh = oneAtATime(async () => {
  const edition = state?.deck?.edition ?? 0;
  if (!state || (view.hidden && state.check?.edition !== edition)) return;
  const [wanted, asked] = [subject(), printing.wishes()];
  if (wanted !== laidOut) {
    /** @type {typeof presented} */
    const outcome = await api.sheets(asked).then(
      (sheets) => [sheets, ""],
      async (error) => {
        if (!(error instanceof api.Refusal)) throw error;
        return [await api.sheets(asked, true).catch(() => null), error.message];
      },
    );
    if (wanted !== subject()) return;
    [laidOut, presented] = [wanted, outcome];
    const [sheets, fault] = outcome;
    judgeSheets({ edition, fault, findings: (!fault && sheets?.findings) || null });
  }
  present(...presented);
});

/** Whether the chosen sheets of the deck as it is now can be laid out, if need be by force. */
export async function arePossible() {
  return api.sheets(printing.wishes()).then(
    () => true,
    () => false,
  );
}

/** Takes away the pages of another deck. */
export function forget() {
  [laidOut, presented] = ["", [null, ""]];
  present(null, "");
}

/** @param {api.State | null} news nothing, if the engine does not answer */
export function follow(news) {
  state = news;
  if (!news) laidOut = "";
  void refresh();
}

export function start() {
  printing.events.addEventListener("change", () => {
    if (subject() !== laidOut) {
      laidOut = "";
      judgeSheets(null);
    }
    void refresh();
  });
  new ResizeObserver(draw).observe(list);
  present(null, "");
}
