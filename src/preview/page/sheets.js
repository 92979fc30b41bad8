// The pages of the PDF, and its download.

import * as api from "./api.js";
import { counted, find, make, oneAtATime, saveAs, say, show } from "./dom.js";

const view = find("sheets", HTMLElement);
const list = find("pages", HTMLElement);
const fault = find("sheets-fault", HTMLElement);
const button = find("download", HTMLButtonElement);
const refusal = find("refusal", HTMLDialogElement);
const choices = ["paper", "layout", "parts"].map((id) => find(id, HTMLSelectElement));

/** @type {api.Page[]} */
let pages = [];
/** @type {HTMLElement[]} */
const frames = [];
/** @type {Set<Element>} */
const near = new Set();
let fileName = "deck.pdf";
/** Whether a panel over the pages already says what is wrong with the deck. */
let isFaultShown = false;

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) near[isIntersecting ? "add" : "delete"](target);
    draw();
  },
  { root: list.parentElement, rootMargin: "300px" },
);

/** @returns {api.Wishes} */
function wishes() {
  const [paper, layout, parts] = choices.map((choice) => choice.value);
  return { paper, layout, parts };
}

function draw() {
  frames.forEach((frame, index) => {
    if (!near.has(frame) || view.hidden) return;
    const longSide = Math.max(frame.clientWidth, frame.clientHeight);
    void show(frame, api.picture(pages[index].fingerprint, longSide), `page ${index + 1}`);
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
    list.append(make("figure", "", frame, make("figcaption", "", `Page ${frames.push(frame)}`)));
    observer.observe(frame);
  }
  pages.forEach(({ width, height }, index) => frames[index].style.setProperty("--shape", `${width} / ${height}`));
}

/** Lays the deck out again, if the sheets are in view. */
export const refresh = oneAtATime(async () => {
  if (view.hidden) return;
  try {
    const { paper, total, first } = await api.sheets(wishes());
    pages = first;
    const all = counted(total, paper ? `${paper} page` : "page");
    const words = first.length < total ? `The first ${first.length} of ${all}; the PDF has them all` : all;
    say(find("page-count", HTMLElement), words);
    say(fault, "");
    arrange();
    draw();
  } catch (error) {
    if (!(error instanceof api.Refusal)) throw error;
    say(fault, error.message);
  }
  for (const frame of frames) frame.classList.toggle("stale", fault.textContent !== "");
  showFault();
});

function showFault() {
  fault.hidden = isFaultShown || !fault.textContent;
}

/**
 * @param {api.State} state
 * @param {boolean} hasErrors
 */
export function follow({ deck, papers }, hasErrors) {
  fileName = deck?.file ?? fileName;
  isFaultShown = hasErrors;
  showFault();
  if (choices[0].length === 1) choices[0].append(...papers.map((name) => new Option(name)));
}

export async function download() {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  try {
    saveAs(await api.pdf(wishes()), fileName);
  } catch (error) {
    const why = error instanceof api.Refusal ? error.message : "The preview is not running.";
    say(find("refusal-text", HTMLElement), why);
    refusal.showModal();
  }
  button.removeAttribute("aria-busy");
}

export function start() {
  for (const choice of choices) choice.addEventListener("change", refresh);
  button.addEventListener("click", download);
  find("refusal-close", HTMLElement).addEventListener("click", () => refusal.close());
  addEventListener("resize", draw);
}
