// From a PDF or card pictures to an ordinary deck, and back again to correct it.

import { make } from "../../dom.js";
import { language, words } from "../../language.js";
import { addView, events, showView } from "../../shell.js";
import { button, pickFiles } from "../notices.js";
import * as work from "../work.js";
import * as pages from "./pages.js";
import { choice, named } from "./parts.js";
import * as singles from "./singles.js";
import * as survey from "./survey.js";
import { during, refusal } from "./waiting.js";

/**
 * @import { Findings, Job, Plan } from "./survey.js"
 * @typedef {{ plan: Plan, paths: [string, string][] }} Note each source's name, and its path in the deck
 * @typedef {Job & { found: Findings | singles.Tally, note?: Note }} Draft the note is that of the deck it came from
 */

const say = words({
  en: {
    tab: "Cuts",
    invite: "Drop a PDF or card pictures here",
    explain: "Sheets are cut into cards, and laid out again for your paper and printer. Nothing leaves this device.",
    choose: "Choose files…",
    others: "Choose other files…",
    resume: "Show the cuts",
    kind: "Each picture is",
    kinds: ["One card", "A sheet of cards"],
    looking: "Looking for the cards…",
    cutting: "Cutting the cards…",
    cut: "Cut the cards",
    again: "Cut them again",
    make: "Make the deck",
    remake: "Update the deck",
    pending: "The deck does not have these changes yet.",
    name: "My cards",
  },
  es: {
    tab: "Cortes",
    invite: "Suelta aquí un PDF o imágenes de cartas",
    explain: "Las hojas se recortan en cartas y se vuelven a colocar para tu papel y tu impresora. Nada sale de este dispositivo.",
    choose: "Elegir archivos…",
    others: "Elegir otros archivos…",
    resume: "Ver los cortes",
    kind: "Cada imagen es",
    kinds: ["Una carta", "Una hoja"],
    looking: "Buscando las cartas…",
    cutting: "Recortando las cartas…",
    cut: "Recortar las cartas",
    again: "Volver a recortarlas",
    make: "Crear la baraja",
    remake: "Actualizar la baraja",
    pending: "La baraja aún no tiene estos cambios.",
    name: "Mis cartas",
  },
});

const MOST_BYTES = 512 << 20;
const PICTURES = ".png,.jpg,.jpeg,.webp,.svg";
/** No card is as long as this many millimetres. */
const SHEET_SIDE = 180;

/** @type {{ tab: HTMLElement, panel: HTMLElement }} */
let view;
/** @type {Draft | null} */
let draft = null;
/** Whether the view is for new files, and not for the open deck. */
let isNew = false;
/**
 * The look that is under way, which tells whether it worked.
 * @type {Promise<boolean> | null}
 */
let looking = null;

const isShown = () => document.body.dataset.view === "cutter";
const note = () => /** @type {Note | undefined} */ (work.current?.notes.cutter);
/** @param {Job["sources"]} sources */
const hasPdf = (sources) => sources.some(([name]) => /\.pdf$/i.test(name));
const pick = () => pickFiles({ accept: `.pdf,${PICTURES}`, multiple: true }, open);

/**
 * Copies files, since a browser cannot read one again once it has changed on the disk.
 * @param {File[]} files
 * @param {Job["sources"]} beside
 */
async function read(files, beside = []) {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) throw refusal({ code: "huge", message: "" });
  const sources = new Map(beside);
  const order = new Intl.Collator(language, { numeric: true });
  const paths = files.map((file) => ({ file, path: file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name }));
  for (const { file, path } of paths.sort((a, b) => order.compare(a.path, b.path))) {
    let name = path;
    for (let copy = 2; sources.has(name); copy += 1) name = path.replace(/(\.\w+)?$/, ` (${copy})$1`);
    sources.set(name, new Blob([await file.arrayBuffer()], { type: file.type }));
  }
  return [...sources];
}

/**
 * Goes by the largest picture. The person can say otherwise.
 * @param {Job["sources"]} sources
 */
async function areSingle(sources) {
  if (hasPdf(sources)) return false;
  const largest = sources.reduce((most, source) => (source[1].size > most[1].size ? source : most));
  if (/\.svgz?$/i.test(largest[0])) return true;
  const [page] = (await survey.look({ sources: sources.length > 1 ? [largest] : sources, plan: survey.NO_PLAN })).pages;
  return page.cuts.length < 2 || Math.max(page.width, page.height) < SHEET_SIDE;
}

/**
 * Looks at a job, which takes the draft's place only if that works.
 * @param {() => Promise<Job & { note?: Note }> | Job & { note?: Note }} prepare
 * @param {(pages: string) => unknown} [retry]
 */
function take(prepare, retry) {
  /** @param {AbortSignal} signal */
  const look = async (signal) => {
    const job = await prepare();
    signal.throwIfAborted();
    return { ...job, found: await (job.plan.areSingle ? singles.look(job) : survey.look(job)) };
  };
  if (looking) return Promise.resolve(false);
  return (looking = during(say.looking, look, retry).then((taken) => {
    [draft, looking] = [taken ?? draft, null];
    show();
    return Boolean(taken);
  }));
}

/**
 * A short look leaves the controls in reach, so a change that comes meanwhile goes on from its result.
 * @param {(now: Draft) => Promise<Job> | Job} change
 */
async function revise(change) {
  while (looking) if (!(await looking)) return false;
  const now = draft;
  return now ? take(() => change(now)) : false;
}

/** @param {Job} job */
function nameOf({ sources }) {
  const [name] = sources.find((source) => hasPdf([source])) ?? [""];
  // A deck's name is a template, in which braces mean something.
  return name.replace(/^.*\/|\.pdf$|[{}\p{Cc}]/giu, "").trim() || say.name;
}

/** @param {Draft} job */
async function finish(job) {
  const { sources, plan, found } = job;
  const made = "pages" in found ? await during(say.cutting, () => survey.cut(job, nameOf(job))) : singles.deck(job, plan.size || found.size, say.name);
  if (!made) return show();
  survey.stop();
  /** @param {string} name */
  const pathOf = (name) => (plan.areSingle ? singles.pathOf(job, name) : `originals/${name}`);
  const files = new Map([...made, ...sources.map(([name, contents]) => /** @type {const} */ ([pathOf(name), contents]))]);
  /** @type {Note} */
  const cutter = { plan, paths: sources.map(([name]) => [name, pathOf(name)]) };
  const isAgain = Boolean(job.note) && job.note === note();
  [draft, isNew] = [{ ...job, note: cutter }, false];
  if (isAgain) work.change({ remove: work.current?.files.keys(), put: files, notes: { cutter } });
  else work.begin({ files, notes: { cutter } });
  showView("cards");
  document.getElementById("download")?.focus();
}

/** The look may have raised a question, and then the button is off. */
async function finishWhenLooked() {
  while (looking) if (!(await looking)) return;
  if (draft && view.panel.querySelector("#cut-go:enabled")) await finish(draft);
}

/** @param {Draft} job */
function screenOf(job) {
  /** @type {pages.Amend} */
  const amend = (change) => revise((now) => ({ ...now, plan: { ...now.plan, ...(typeof change === "function" ? change(now.plan) : change) } }));
  /** @param {File[]} files */
  const addBack = (files) =>
    revise(async (now) => {
      const sources = await read(files, now.sources);
      return { ...now, sources, plan: { ...now.plan, back: sources[sources.length - 1][0] } };
    });
  /** @param {string[]} names */
  const remove = (names) =>
    revise((now) => {
      const plan = { ...now.plan, back: names.includes(now.plan.back) ? "" : now.plan.back };
      return { ...now, plan, sources: now.sources.filter(([name]) => !names.includes(name)) };
    });
  const [{ found }, ways] = [job, { remove, addBack: () => pickFiles({ accept: PICTURES }, addBack) }];
  const screen = "pages" in found ? pages.screen(job, found, amend) : singles.screen(job, found, amend, ways);
  if (!hasPdf(job.sources)) {
    const kinds = choice("cut-kind", say.kind, say.kinds, job.plan.areSingle ? 0 : 1, (kind) => amend({ areSingle: kind === 0 }));
    screen.fields.unshift(make("div", "field", make("span", "", say.kind), kinds));
  }
  return screen;
}

/** @param {Draft} job */
function desk(job) {
  const { heading, about, notices, fields, tiles, isReady } = screenOf(job);
  const labels = job.plan.areSingle ? [say.make, say.remake] : [say.cut, say.again];
  const go = Object.assign(button("primary", labels[job.note ? 1 : 0], finishWhenLooked), { id: "cut-go", disabled: !isReady });
  const title = Object.assign(make("h2", "", heading), { id: "cut-found", tabIndex: -1 });
  const told = Object.assign(make("div", "cut-told", title, make("p", "", about), ...notices), { role: "status" });
  const pending = job.note && job.note.plan !== job.plan ? [make("p", "hint", say.pending)] : [];
  const others = job.note ? [] : [named("cut-others", button("link", say.others, pick))];
  const side = make("div", "panel cut-panel", told, ...fields, go, ...pending, ...others);
  return make("div", "cut-desk", side, make("div", job.plan.areSingle ? "cut-singles" : "cut-tiles", ...tiles));
}

function show() {
  view.tab.hidden = !note() || (isNew && isShown());
  if (!isShown()) return;
  const wasFocused = view.panel.contains(document.activeElement) ? document.activeElement?.id : undefined;
  const current = draft && (isNew ? !draft.note : draft.note === note()) ? draft : null;
  const action = isNew ? named("cut-choose", button("primary", say.choose, pick)) : button("primary", say.resume, resume);
  const words = isNew ? [make("h2", "", say.invite), make("p", "", say.explain)] : [];
  const scroller = /** @type {HTMLElement} */ (view.panel.firstChild);
  const { scrollTop } = scroller;
  scroller.replaceChildren(current ? desk(current) : make("div", "cut-intake", ...words, action));
  scroller.scrollTop = scrollTop;
  if (wasFocused === undefined && document.activeElement !== document.body) return;
  (document.getElementById(wasFocused ?? "") ?? document.getElementById("cut-found") ?? action).focus({ preventScroll: true });
}

/** Goes on with the sheets that the open deck was cut from. */
function resume() {
  const [from, files] = [note(), work.current?.files];
  if (!from || !files || draft?.note === from) return;
  /** @type {Job["sources"]} */
  const sources = from.paths.map(([name, path]) => [name, files.get(path) ?? new Blob()]);
  void take(() => ({ sources, plan: from.plan, note: from }));
}

/**
 * @param {File[]} files
 * @param {string} [only] the only pages to read
 */
export async function open(files, only = "") {
  isNew = view.tab.hidden = true;
  showView("cutter");
  if (!files.length) return;
  const prepare = async () => {
    const sources = await read(files);
    return { sources, plan: { ...survey.NO_PLAN, pages: only, areSingle: await areSingle(sources) } };
  };
  await take(prepare, (pages) => open(files, pages));
}

function follow() {
  document.querySelector("dialog#cut-editor")?.dispatchEvent(new Event("close"));
  isNew &&= isShown();
  if (isShown() && !isNew && !note()) return showView(work.current ? "cards" : "home");
  show();
  if (isShown() && !isNew) resume();
}

export function start() {
  view = addView("cutter", say.tab, { showsProblems: false });
  view.panel.append(make("div", "scroll"));
  // The deck's shortcuts mean nothing before there is a deck.
  view.panel.addEventListener("keydown", (event) => isNew && event.stopPropagation());
  events.addEventListener("view", follow);
  work.events.addEventListener("change", follow);
  show();
}
