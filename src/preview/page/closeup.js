// One card, large, with its bleed, trim and safe zone, and what it is made from.

import * as api from "./api.js";
import { counted, fill, find, isShortcut, make, oneAtATime, say, show } from "./dom.js";
import { SIDES, focus, neighbour } from "./gallery.js";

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
  stage.append(figure);
  return { side, frame, figure, overlay, lines };
});

/** @type {api.Deck | null} */
let deck = null;
let id = "";

/** @param {number} millimetres */
function short(millimetres) {
  return Number(millimetres.toFixed(2));
}

/**
 * @param {string} list the id of a `dl`
 * @param {string[][]} rows
 */
function tabulate(list, rows) {
  const cells = rows.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", make("bdi", "", value))]);
  fill(find(list, HTMLElement), cells);
}

const draw = oneAtATime(async () => {
  if (!dialog.open || !deck) return;
  const [wanted, { bleed, safe }] = [id, deck];
  const [[faces], details] = await Promise.all([api.faces([wanted]), api.details(wanted).catch(() => null)]);
  say(find("closeup-name", HTMLElement), wanted);
  const summary = find("closeup-summary", HTMLElement);
  if (!details) {
    say(summary, "This card is no longer in the deck.");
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
  figures.forEach(({ side, frame }, index) => {
    const face = faces[index];
    const isSameCard = frame.dataset.card === wanted;
    frame.dataset.card = wanted;
    frame.classList.toggle("stale", face?.isStale ?? false);
    if (face?.fingerprint && !(face.isStale && isSameCard && frame.firstChild)) {
      const longSide = Math.max(frame.clientWidth, frame.clientHeight);
      void show(frame, api.picture(face.fingerprint, longSide, true), side);
    } else if (!isSameCard) {
      delete frame.dataset.wanted;
      frame.replaceChildren();
    }
  });
  const size = `${short(card.width)} × ${short(card.height)} mm`;
  const copies = counted(card.count, "card");
  say(summary, `${copies} · ${size} · bleed ${short(bleed)} mm · safe ${short(safe)} mm`);
  const findings = faces.flatMap((face) => face?.findings.first ?? []);
  fill(find("closeup-findings", HTMLElement), findings.map((it) => make("p", `finding ${it.severity}`, it.message)));
  tabulate("fields", details.fields);
  const back = details.back ? [["back", details.back]] : [];
  tabulate("sources", [["from", details.place], ["front", details.front], ...back]);
});

/** @param {number} by */
async function step(by) {
  id = (await neighbour(id, by)) ?? id;
  await draw();
}

function showGuides() {
  stage.classList.toggle("shows-trim", guides.t.checked);
  stage.classList.toggle("shows-safe", guides.s.checked);
}

/** @param {string} card its id */
export function open(card) {
  id = card;
  if (!dialog.open) dialog.showModal();
  void draw();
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
  dialog.addEventListener("close", () => focus(id));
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
