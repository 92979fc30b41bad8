// The page's end of a worker: one question at a time, and a new worker if that one dies.

import { Refusal } from "../api.js";
import { script } from "./scripts.js";

/** @import { Query } from "../api.js" */
/** @import { Outcome, Question } from "./worker.js" */

/**
 * @typedef {{ status: number, body: Blob, files: Map<string, Blob> }} Answer
 * @typedef {{ files?: Iterable<[string, Blob]>, signal?: AbortSignal, isUrgent?: boolean }} Extras
 * @typedef {{ question: Question, signal?: AbortSignal, isUrgent: boolean,
 *   resolve(answer: Answer): void, reject(why: unknown): void }} Waiting
 */

/** The engine panicked, ran out of memory, or could not be fetched. */
export class Crash extends Error {
  /**
   * @param {string} why
   * @param {boolean} wasLoaded
   */
  constructor(why, wasLoaded) {
    super(why);
    this.wasLoaded = wasLoaded;
  }
}

/**
 * Fires `crash`, whose `detail` is the {@link Crash}. All that waited has been turned down by then.
 * Long work fires `progress`, whose `detail` is the share that is done.
 */
export class Line extends EventTarget {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Waiting[]} */
  #waiting = [];
  /** @type {Waiting | undefined} */
  #asked;

  /** @param {"engine" | "cutter"} name its module */
  constructor(name) {
    super();
    this.name = name;
  }

  /** Fetches the module ahead of the first question. */
  start() {
    if (this.#worker) return this.#worker;
    const worker = new Worker(script("worker"), { type: "module", name: this.name });
    worker.onmessage = ({ data }) => {
      if (typeof data === "number") this.dispatchEvent(new CustomEvent("progress", { detail: data }));
      else this.#take(data);
    };
    worker.onerror = (event) => this.#take({ crash: event.message ?? "no worker", isLoaded: Boolean(event.message) });
    return (this.#worker = worker);
  }

  /**
   * Ends the worker, to stop its work or to get its memory back.
   * @param {unknown} why what the waiting questions fail with
   */
  stop(why = new DOMException("stopped", "AbortError")) {
    this.#worker?.terminate();
    for (const waiting of [this.#asked, ...this.#waiting.splice(0)]) waiting?.reject(why);
    [this.#worker, this.#asked] = [null, undefined];
  }

  /**
   * @param {string} path
   * @param {Query} query
   * @param {Extras} [extras] an urgent question goes before all that are not
   * @returns {Promise<Answer>}
   */
  ask(path, query, { files = [], signal, isUrgent = false } = {}) {
    return new Promise((resolve, reject) => {
      const question = { path, query: `${new URLSearchParams(query)}`, files: [...files] };
      const place = isUrgent ? this.#waiting.findIndex((it) => !it.isUrgent) : -1;
      this.#waiting.splice(place < 0 ? Infinity : place, 0, { question, signal, isUrgent, resolve, reject });
      this.#next();
    });
  }

  /**
   * As {@link ask}, and throws the engine's {@link Refusal}.
   * @param {string} path
   * @param {Query} query
   * @param {Extras} [extras]
   */
  async get(path, query, extras) {
    const answer = await this.ask(path, query, extras);
    if (answer.status !== 200) throw new Refusal(await answer.body.text());
    return answer;
  }

  #next() {
    while (!this.#asked && this.#waiting.length) {
      const [first] = this.#waiting.splice(0, 1);
      if (first.signal?.aborted) first.reject(first.signal.reason);
      else this.start().postMessage((this.#asked = first).question);
    }
  }

  /** @param {Outcome} outcome */
  #take(outcome) {
    if ("crash" in outcome) {
      const crash = new Crash(outcome.crash, outcome.isLoaded);
      this.stop(crash);
      this.dispatchEvent(new CustomEvent("crash", { detail: crash }));
      return;
    }
    this.#asked?.resolve({ ...outcome, files: new Map(outcome.files) });
    this.#asked = undefined;
    this.#next();
  }
}
