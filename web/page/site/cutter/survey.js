// The cutter's worker. It can be ended at any time, since a job's plan says how to bring a new one up to date.

import { Line } from "../line.js";

/**
 * @import { Cut } from "./grid.js"
 * @typedef {"fronts" | "backs" | "other" | "left-out" | "unsure"} Role
 * @typedef {{ number: number, file: string, width: number, height: number, role: Role, cuts: Cut[],
 *   skew: number, doubt: string | null }} Page
 * @typedef {{ isError: boolean, message: string }} Remark
 * @typedef {{ pages: Page[], backs: string, remarks: Remark[] }} Findings
 * @typedef {{ pages: number[], cuts: Cut[] } | { pages: number[], role: Role } | { backs: string }} Correction
 * @typedef {object} Plan all that the person has said. An empty text leaves the matter to the engine.
 * @property {boolean} areSingle whether each picture is one card
 * @property {string} size
 * @property {string} grid
 * @property {string} pages
 * @property {string} back the name of the single picture that is every card's back
 * @property {Correction[]} corrections
 * @typedef {{ sources: [string, Blob][], plan: Plan }} Job
 */

/** @type {Plan} */
export const NO_PLAN = { areSingle: false, size: "", grid: "", pages: "", back: "", corrections: [] };

export const line = new Line("cutter");

/**
 * What the worker has.
 * @type {(Job & { findings: Findings }) | null}
 */
let held = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let running = new AbortController();

/**
 * @template T
 * @param {() => Promise<T>} task
 */
function inTurn(task) {
  const { signal } = running;
  const done = queue.then(() => signal.throwIfAborted()).then(task);
  queue = done.catch(() => {});
  return done;
}

/** @param {Job} job */
function leadsTo({ sources, plan }) {
  if (held?.sources !== sources) return false;
  const { size, grid, pages, corrections } = held.plan;
  const isSameSearch = size === plan.size && grid === plan.grid && pages === plan.pages;
  return isSameSearch && corrections.every((done, at) => done === plan.corrections[at]);
}

/** @param {Job} job */
async function catchUp(job) {
  const { size, grid, pages, corrections } = job.plan;
  const known = leadsTo(job) ? held : null;
  const due = corrections.slice(known?.plan.corrections.length);
  if (known && !due.length) return known.findings;
  // A question that fails may leave the worker half way.
  held = null;
  let answer = known ? null : await line.get("/survey", { size, grid, pages }, { files: job.sources });
  for (const correction of due) answer = await line.get("/correct", { with: JSON.stringify(correction) });
  /** @type {Findings} */
  const findings = JSON.parse((await answer?.body.text()) ?? "");
  held = { ...job, findings };
  return findings;
}

/** @param {Job} job */
export function look(job) {
  return inTurn(() => catchUp(job));
}

/** @type {Promise<unknown>} */
let drawing = Promise.resolve();

/**
 * Small pictures join the queue one at a time, so that a correction never waits for them all.
 * @param {Job} job
 * @param {number} page
 * @param {number} pixels
 * @param {AbortSignal} [signal] given for one of many
 */
export function picture(job, page, pixels, signal) {
  const draw = () =>
    inTurn(async () => {
      signal?.throwIfAborted();
      if (held?.sources !== job.sources) await catchUp(job);
      return (await line.get("/picture", { page: `${page}`, pixels: `${pixels}` })).body;
    });
  if (!signal) return draw();
  const since = running.signal;
  const drawn = drawing.then(() => since.throwIfAborted()).then(draw);
  drawing = drawn.catch(() => {});
  return drawn;
}

/**
 * The files of an ordinary deck.
 * @param {Job} job
 * @param {string} name
 */
export function cut(job, name) {
  return inTurn(async () => {
    await catchUp(job);
    return (await line.get("/cut", { name })).files;
  });
}

/** Stops all work, and gives the worker's memory back. */
export function stop() {
  running.abort();
  [running, held] = [new AbortController(), null];
  line.stop();
}

line.addEventListener("crash", stop);
