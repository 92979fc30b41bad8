// The site's engine. It keeps the worker's deck in step with the work, and gives the page its news.

import { Line } from "./line.js";
import * as work from "./work.js";

/** @import { Engine, State } from "../api.js" */

/** The cards on the screen are redrawn before the whole deck is checked. */
const HEAD_START_MILLISECONDS = 400;
/** The engine keeps the faces of these, so drawing them a few at a time leaves little for its one long check. */
const CARDS_DRAWN_AHEAD = 240;
const CARDS_AT_ONCE = 3;
const MOST_PICTURES = 600;

export const line = new Line("engine");
/** Fires `state`. */
export const news = new EventTarget();

/** @type {State | null} */
let state = null;
/** The id of the work that `state` is about. */
let stateId = "";
let editions = 0;
/**
 * What the worker has been given.
 * @type {work.Work | null}
 */
let sent = null;
/** @type {Promise<void> | null} */
let sending = null;
let checking = new AbortController();
/**
 * Addresses of blobs, the last to be used last.
 * @type {Map<string, string>}
 */
const pictures = new Map();

/**
 * Nothing, until the engine has read this work.
 * @param {work.Work} it
 */
export const stateOf = (it) => (it.id === stateId ? state : null);

/**
 * @param {work.Work} about
 * @param {{ body: Blob }} answer
 */
async function publish(about, { body }) {
  const told = JSON.parse(await body.text());
  stateId = about.id;
  state = { ...told, subject: about.id, revision: (state?.revision ?? 0) + 1 };
  news.dispatchEvent(new Event("state"));
}

/** @param {AbortSignal} signal */
async function check(signal) {
  const { status, body } = await line.ask("/cards", { most: `${CARDS_DRAWN_AHEAD}` }, { signal });
  /** @type {{ id: string }[]} */
  const cards = status === 200 ? JSON.parse(await body.text()).first : [];
  while (cards.length) await line.ask("/faces", cards.splice(0, CARDS_AT_ONCE).map(({ id }) => ["card", id]), { signal });
  return line.get("/check", {}, { signal });
}

/** @param {work.Work} now */
async function send(now) {
  const before = sent?.id === now.id ? sent.files : null;
  const files = [...now.files].filter(([name, contents]) => before?.get(name) !== contents);
  const gone = [...(before?.keys() ?? [])].filter((name) => !now.files.has(name));
  const values = { deck: now.deck, new: !before, edition: (editions += 1), ...now.look };
  const query = Object.entries(values).map(([name, value]) => [name, `${value}`]);
  sent = now;
  checking.abort();
  await publish(now, await line.get("/open", [...query, ...gone.map((name) => ["remove", name])], { files, isUrgent: true }));
  const { signal } = (checking = new AbortController());
  setTimeout(() => check(signal).then((answer) => publish(now, answer), () => {}), HEAD_START_MILLISECONDS);
}

/** Settles once the worker has the work as it is now. Changes that come meanwhile go as one. */
export async function inStep() {
  while (sending || (work.current && work.current !== sent)) {
    if (work.current) sending ??= work.finished().then(async () => void (work.current && (await send(work.current)))).finally(() => (sending = null));
    await sending;
  }
}

/**
 * @param {number} revision
 * @param {AbortSignal} [signal]
 */
async function stateAfter(revision, signal) {
  while (!state || state.revision === revision) {
    signal?.throwIfAborted();
    await new Promise((resolve) => {
      news.addEventListener("state", resolve, { once: true });
      signal?.addEventListener("abort", resolve, { once: true });
    });
  }
  return Response.json(state);
}

/** @type {Engine} */
export const engine = {
  isSite: true,

  async ask(path, query, signal) {
    if (new URLSearchParams(query).has("fresh")) await inStep();
    if (path === "/state") return stateAfter(Number(new URLSearchParams(query).get("after")), signal);
    await (path === "/pdf" || !sent ? inStep() : sending);
    const { status, body } = await line.ask(path, query, { signal, isUrgent: true });
    return new Response(body, { status });
  },

  async source(address, signal) {
    const [path, query] = address.split("?");
    const known = pictures.get(address);
    const made = known ?? URL.createObjectURL((await line.get(path, [...new URLSearchParams(query)], { signal })).body);
    pictures.delete(address);
    pictures.set(address, made);
    for (const [old, blob] of [...pictures].slice(0, -MOST_PICTURES)) {
      URL.revokeObjectURL(blob);
      pictures.delete(old);
    }
    return made;
  },
};

// A crash is told of by the line's own event.
work.events.addEventListener("change", () => inStep().catch(() => {}));
line.addEventListener("crash", () => (sent = null));
