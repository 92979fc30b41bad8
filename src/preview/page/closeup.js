// One card, large, with its bleed, trim and safe zone, and what it is made from.

import * as api from "./api.js";
import { fill, find, isShortcut, make, oneAtATime, say, show } from "./dom.js";
import { SIDES, SIDE_NAMES, neighbour, reveal } from "./gallery.js";
import { cardCount, language, words } from "./language.js";
import * as problems from "./problems.js";

const text = words({
  en: { gone: "This card is no longer in the deck.", bleed: "bleed", safe: "safe", from: "from", stale: "Last good picture" },
  es: { gone: "Esta carta ya no está en la baraja.", bleed: "sangrado", safe: "margen", from: "origen", stale: "Última imagen buena" },
});

const dialog = find("closeup", HTMLDialogElement);
const stage = find("closeup-faces", HTMLElement);
const guides = { t: find("show-trim", HTMLInputElement), s: find("show-safe", HTMLInputElement) };

/** @param {string} tag */
const makeSvg = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

const figures = SIDES.map((side) => {
  const frame = make("span", "frame");
  const figure = make("figure", side, frame);
  const overlay = figure.appendChild(makeSvg("svg"));
  const lines = ["waste", "trim", "safe"].map((name) => {
    const line = overlay.appendChild(makeSvg("path"));
    line.classList.add(name);
    return line;
  });
  frame.dataset.note = text.stale;
  stage.append(figure);
  return { frame, figure, overlay, lines };
});

/** @type {api.Deck | null} */
let deck = null;
let id = "";
/** @type {api.Diagnostic[]} */
let findings = [];

/** @param {number} millimetres */
function short(millimetres) {
  return millimetres.toLocaleString(language, { maximumFractionDigits: 2 });
}

/**
 * @param {string} list the id of a `dl`
 * @param {string[][]} rows
 */
function tabulate(list, rows) {
  const cells = rows.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", make("bdi", "", value))]);
  fill(find(list, HTMLElement), cells);
}

/** With this card's problems go those that stop the whole deck. */
function showProblems() {
  const ofAll = problems.current.first.filter((it) => it.severity === "error" && !it.cards.length);
  const all = dialog.open ? [...ofAll, ...problems.ofCard(id, findings)] : [];
  fill(find("closeup-trouble", HTMLElement), all.map((it) => problems.describe(it, { linksCards: false })));
}

/**
 * Nothing of the last card stays, in case the engine is slow or gone.
 * @param {string} card
 */
function turnTo(card) {
  [id, findings] = [card, []];
  for (const { frame } of figures) {
    delete frame.dataset.wanted;
    frame.replaceChildren();
  }
  say(find("closeup-name", HTMLElement), card);
  for (const part of ["closeup-summary", "fields", "sources"]) find(part, HTMLElement).replaceChildren();
  showProblems();
  return draw();
}

const draw = oneAtATime(async () => {
  if (!dialog.open || !deck) return;
  const [wanted, { bleed, safe }] = [id, deck];
  const [[faces], details] = await Promise.all([api.faces([wanted]), api.details(wanted).catch(() => null)]);
  if (wanted !== id) return;
  const summary = find("closeup-summary", HTMLElement);
  if (!details) {
    say(summary, text.gone);
    for (const { frame } of figures) frame.classList.add("stale");
    return;
  }
  const { card } = details;
  const shown = card.hasBack ? 2 : 1;
  const lengths = { width: card.width, height: card.height, bleed, shown };
  for (const [name, value] of Object.entries(lengths)) stage.style.setProperty(`--${name}`, `${value}`);
  figures.forEach(({ figure }, index) => (figure.hidden = index >= shown));
  stage.classList.toggle("cut-out", card.shape !== "rectangle");
  const [across, down] = [card.width + 2 * bleed, card.height + 2 * bleed];
  const page = card.shape === "rectangle" ? `M${-bleed} ${-bleed}h${across}v${down}h${-across}Z${details.trim}` : "";
  for (const { overlay, lines } of figures) {
    overlay.setAttribute("viewBox", `${-bleed} ${-bleed} ${across} ${down}`);
    [page, details.trim, details.safe].forEach((path, index) => lines[index].setAttribute("d", path));
  }
  figures.forEach(({ frame }, index) => {
    const face = faces[index];
    frame.classList.toggle("stale", face?.isStale ?? false);
    if (face?.fingerprint && !(face.isStale && frame.firstChild)) {
      const longSide = Math.max(frame.clientWidth, frame.clientHeight);
      void show(frame, api.picture(face.fingerprint, longSide, true), SIDE_NAMES[index]);
    }
  });
  const size = `${short(card.width)} × ${short(card.height)} mm`;
  const copies = cardCount(card.count, card.count);
  say(summary, `${copies} · ${size} · ${text.bleed} ${short(bleed)} mm · ${text.safe} ${short(safe)} mm`);
  findings = faces.flatMap((face) => face?.findings.first ?? []);
  showProblems();
  tabulate("fields", details.fields);
  const back = details.back ? [[SIDE_NAMES[1], details.back]] : [];
  tabulate("sources", [[text.from, details.place], [SIDE_NAMES[0], details.front], ...back]);
});

/** @param {number} by */
async function step(by) {
  const next = await neighbour(id, by);
  if (next !== undefined) await turnTo(next);
}

function showGuides() {
  stage.classList.toggle("shows-trim", guides.t.checked);
  stage.classList.toggle("shows-safe", guides.s.checked);
}

/** @param {string} card its id */
export function open(card) {
  if (!dialog.open) dialog.showModal();
  void turnTo(card);
}

/** @param {api.Deck} edition */
export function refresh(edition) {
  deck = edition;
  void draw();
}

export function start() {
  find("previous", HTMLElement).addEventListener("click", () => step(-1));
  find("next", HTMLElement).addEventListener("click", () => step(1));
  find("close", HTMLElement).addEventListener("click", () => dialog.close());
  for (const guide of Object.values(guides)) guide.addEventListener("change", showGuides);
  dialog.addEventListener("close", () => reveal(id));
  problems.events.addEventListener("change", showProblems);
  problems.events.addEventListener("card", (event) => event instanceof CustomEvent && open(event.detail));
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  addEventListener("resize", draw);
  addEventListener("keydown", (event) => {
    if (!dialog.open || !isShortcut(event)) return;
    const key = event.key.toLowerCase();
    if (key === "t" || key === "s") guides[key].click();
    else if (key === "arrowleft") void step(-1);
    else if (key === "arrowright") void step(1);
    else return;
    event.preventDefault();
  });
  showGuides();
}
