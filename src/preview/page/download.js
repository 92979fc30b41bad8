// The button that gives the PDF, and what is said when there is none.

import * as api from "./api.js";
import * as calibration from "./calibration.js";
import { fill, find, make, saveAs } from "./dom.js";
import { words } from "./language.js";
import * as printing from "./printing.js";
import * as problems from "./problems.js";
import * as sheets from "./sheets.js";

const MOST_REASONS = 3;

const say = words({
  en: { stopped: "The preview is not running.", crashed: "The PDF could not be made. Try again." },
  es: { stopped: "La vista previa no está en marcha.", crashed: "No se pudo crear el PDF. Inténtalo de nuevo." },
});

const button = find("download", HTMLButtonElement);
const refusal = find("refusal", HTMLDialogElement);
const anyway = find("refusal-force", HTMLButtonElement);

/** The edition that was refused, with its faults, and the engine's reason. */
let refused = { about: "", why: "", isRefusal: false };

/** @param {api.State} state */
const about = ({ deck, faults }) => JSON.stringify([deck?.edition, faults.first]);

function showReasons() {
  const errors = problems.current.first.filter((it) => it.severity === "error").slice(0, MOST_REASONS);
  const reasons = errors.map((it) => problems.describe(it, { linksCards: false }));
  fill(find("refusal-text", HTMLElement), refused.isRefusal && reasons.length ? reasons : [make("pre", "", refused.why)]);
}

/** @param {boolean} isForced */
async function save(isForced) {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  const state = await api.freshState().catch(() => null);
  try {
    // A quick second click comes before the page has heard of the deck.
    if (state) for (const view of [printing, calibration]) view.follow(state);
    saveAs(await api.pdf({ ...sheets.wishes(), ...(isForced && { force: "true" }) }), state?.deck?.file ?? "deck.pdf");
  } catch (error) {
    const silence = document.body.classList.contains("site") ? say.crashed : say.stopped;
    const isRefusal = error instanceof api.Refusal;
    refused = { about: state ? about(state) : "", why: isRefusal ? error.message : silence, isRefusal };
    anyway.hidden = isForced || !isRefusal || !(await sheets.arePossible());
    showReasons();
    refusal.showModal();
  }
  button.ariaBusy = null;
}

export const download = () => save(false);

/**
 * There is one button: among the questions while they are in view, and else in the header.
 * @param {boolean} isAmongQuestions
 */
export function place(isAmongQuestions) {
  const home = isAmongQuestions ? find("download-place", HTMLElement) : document.querySelector("body > header");
  if (home !== button.parentElement) home?.append(button);
}

/**
 * A refusal is about one state of the files, and goes with it.
 * @param {api.State} state
 */
export function follow(state) {
  if (!refusal.open) return;
  if (about(state) === refused.about) showReasons();
  else refusal.close();
}

export function start() {
  button.addEventListener("click", download);
  find("refusal-close", HTMLElement).addEventListener("click", () => refusal.close());
  anyway.addEventListener("click", () => {
    refusal.close();
    void save(true);
  });
}
