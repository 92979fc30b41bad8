// What `check` finds: the status line, the list of problems beside the cards, and the full report.

import { fill, find, make, say as tell } from "./dom.js";
import { words } from "./language.js";
import * as problems from "./problems.js";

/** @import { Findings, State } from "./api.js" */
/** @typedef {{ edition: number, fault: string, findings: Findings | null }} Verdict on the chosen sheets */

const say = words({
  en: {
    checking: "Checking…",
    ready: "Ready to print",
    readyWith: "Ready, with",
    standIns: "A picture or font is missing",
    badSheets: "These sheets cannot be made",
    stopped: "The preview has stopped",
    mend: "Mend the file and save.",
    lastGood: "The cards show as they were when they could last be drawn.",
    nothing: "Nothing is wrong",
    unlisted: "more will be listed once these are mended.",
    proved: "Rules that hold",
    noRules: "This deck has no rules of its own to check.",
    whereRules: "They go in the deck file, as [[rules]].",
  },
  es: {
    checking: "Revisando…",
    ready: "Lista para imprimir",
    readyWith: "Lista, con",
    standIns: "Falta una imagen o una fuente",
    badSheets: "No se pueden crear estas hojas",
    stopped: "La vista previa se ha detenido",
    mend: "Corrige el archivo y guárdalo.",
    lastGood: "Las cartas se ven como la última vez que se pudieron dibujar.",
    nothing: "Todo está bien",
    unlisted: "más aparecerán cuando se corrijan estos.",
    proved: "Reglas que se cumplen",
    noRules: "Esta baraja no tiene reglas propias que revisar.",
    whereRules: "Van en el archivo de la baraja, como [[rules]].",
  },
});

const status = find("status", HTMLElement);
const panel = find("trouble", HTMLElement);
const wide = matchMedia("(min-width: 761px)");

/** @type {State | null} */
let state = null;
/** @type {Verdict | null} */
let verdict = null;
/**
 * Whether the list was opened or closed by hand, since the deck last had no problems.
 * @type {boolean | null}
 */
let isWanted = null;
let isStopped = false;

const isSite = () => document.body.classList.contains("site");

/** @returns {[mood: string, words: string]} */
function judge() {
  if (isStopped) return ["error", say.stopped];
  const [{ errors, warnings }, tally] = [problems.current, problems.tally(problems.current)];
  if (state?.faults.errors) return ["error", tally];
  if (!state?.check || state.check.edition !== state.deck?.edition) return ["busy", say.checking];
  if (errors) return ["error", tally];
  if (verdict?.edition !== state.check.edition) return ["busy", say.checking];
  if (verdict.fault) return ["error", say.badSheets];
  if (!state.check.isOk) return ["warning", say.standIns];
  return warnings ? ["warning", `${say.readyWith} ${tally}`] : ["good", say.ready];
}

function showStatus() {
  const [mood, words] = judge();
  for (const line of [status, find("closeup-status", HTMLElement)]) {
    line.className = `status ${mood}`;
    tell(line, words);
  }
  const { errors, first } = problems.current;
  if (!first.length) isWanted = null;
  panel.hidden = !first.length || !(isWanted ?? (errors > 0 && wide.matches));
  find("status-button", HTMLElement).ariaExpanded = first.length ? `${!panel.hidden}` : null;
}

/** @param {State} state */
function gather({ faults, check }) {
  if (faults.errors) return faults;
  // Until the next check is done, the last one stays, so that nothing flickers at each save.
  const found = check?.findings ?? { errors: 0, warnings: 0, first: [] };
  // The sheets are laid out by force, and so repeat the check's errors as warnings.
  const more = (verdict?.findings?.first ?? []).filter(({ code }) => !found.first.some((it) => it.code === code));
  const added = verdict?.edition === check?.edition ? more : [];
  return { ...found, warnings: found.warnings + added.length, first: [...found.first, ...added] };
}

function show() {
  if (!state) return showStatus();
  problems.become(gather(state));
  const { errors, warnings, first } = problems.current;
  const unlisted = errors + warnings - first.length;
  const rest = () => (unlisted ? [make("p", "hint", `${unlisted} ${say.unlisted}`)] : []);
  const advice = state.faults.errors ? [state.deck && say.lastGood, !isSite() && say.mend].filter(Boolean).join(" ") : "";
  const title = problems.tally(problems.current);
  tell(find("trouble-title", HTMLElement), title);
  fill(find("trouble-list", HTMLElement), [make("p", "hint", advice), ...first.map((it) => problems.describe(it)), ...rest()]);

  const isChecked = state.check || state.faults.errors;
  const report = [make("h2", "", title || (isChecked ? say.nothing : say.checking))];
  const parts = [...report, ...first.map((it) => problems.describe(it, { showsSource: true })), ...rest()];
  if (state.check && !state.faults.errors) {
    const lines = Object.assign(make("ul", "proved", ...state.check.proved.map((line) => make("li", "", line))), { lang: "en" });
    const none = make("p", "", isSite() ? say.noRules : `${say.noRules} ${say.whereRules}`);
    if (lines.firstChild || !errors) parts.push(make("h2", "", say.proved), lines.firstChild ? lines : none);
  }
  fill(find("report", HTMLElement), parts);
  showStatus();
}

/** @param {State | null} news nothing, if the engine does not answer */
export function follow(news) {
  [state, isStopped] = [news ?? state, !news];
  if (!news) verdict = null;
  show();
}

/** @param {Verdict | null} news nothing, while the sheets are being laid out */
export function judgeSheets(news) {
  verdict = news;
  show();
}

/** @param {(view: string) => void} showView */
export function start(showView) {
  const button = find("status-button", HTMLElement);
  button.addEventListener("click", () => {
    if (!problems.current.first.length || (verdict?.fault && !problems.current.errors)) return showView(verdict?.fault ? "sheets" : "checks");
    if (!document.querySelector(".beside-problems:not([hidden])")) return showView("checks");
    isWanted = Boolean(panel.hidden);
    showStatus();
    if (isWanted) panel.focus();
  });
  const close = () => {
    isWanted = false;
    showStatus();
    button.focus();
  };
  find("trouble-close", HTMLElement).addEventListener("click", close);
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  wide.addEventListener("change", showStatus);
}
