// Stores every step of the work at once, and holds on to what cannot be stored.

import * as api from "../api.js";
import { oneAtATime } from "../dom.js";
import { words } from "../language.js";
import { beforeReload } from "../shell.js";
import { download } from "./download.js";
import { news, stateOf } from "./engine.js";
import { beginGame, untouchedGame } from "./games.js";
import { tell, withdraw } from "./notices.js";
import * as store from "./store.js";
import * as work from "./work.js";

/**
 * One work that this tab has had open.
 * @typedef {{ work: work.Work, about: store.About, stored?: work.Work, last?: store.Kept }} Held
 * @typedef {{ about: store.About, time: number, state: "kept" | "unsaved" | "later",
 *   open(): Promise<boolean>, remove(): Promise<void> }} Entry
 */

const say = words({
  en: {
    unsaved: "This browser cannot keep your work: its storage is full or switched off. Download the deck before you close this tab, or delete older work on the home screen.",
    download: "Download the deck",
    copied: "This deck was also changed in another tab. Both versions are kept, and both are on the home screen.",
  },
  es: {
    unsaved: "Este navegador no puede guardar tu trabajo: su almacenamiento está lleno o desactivado. Descarga la baraja antes de cerrar esta pestaña, o borra trabajos antiguos en el inicio.",
    download: "Descargar la baraja",
    copied: "Esta baraja también se ha cambiado en otra pestaña. Se guardan las dos versiones, y ambas están en el inicio.",
  },
});

/** What this tab has open, so that a reload comes back to it. */
const PLACE = "deckpress.open";
const COVER_PIXELS = 120;

/** Fires `change` when the list may be another. */
export const events = new EventTarget();
/** @type {Map<string, Held>} */
const held = new Map();

const unsaved = () => [...held.values()].filter((it) => it.work !== it.stored && (it.last || !untouchedGame(it.work)));

function notePlace() {
  const now = work.current;
  const place = now && { key: held.get(now.id)?.last?.key, game: untouchedGame(now), look: now.look };
  try {
    sessionStorage.setItem(PLACE, JSON.stringify(place));
  } catch {
    // A reload then starts from the home screen.
  }
}

const save = oneAtATime(async () => {
  /** @type {Held | undefined} */
  let failed;
  for (const it of unsaved()) {
    const now = it.work;
    try {
      const kept = await store.write(now, it.about, it.last);
      if (it.last && kept.key !== it.last.key) tell("copied", "warning", say.copied);
      [it.stored, it.last] = [now, kept];
    } catch {
      failed = it;
    }
  }
  if (failed) tell("unsaved", "error", say.unsaved, [[say.download, () => download(failed.work)]]);
  else withdraw("unsaved");
  for (const [id, it] of held) if (id !== work.current?.id && !unsaved().includes(it)) held.delete(id);
  notePlace();
  events.dispatchEvent(new Event("change"));
});

async function cover() {
  const [card] = (await api.cards("", 1)).first;
  const fingerprint = (await api.faces([card.id]))[0][0]?.fingerprint;
  if (!fingerprint) return null;
  const [path, query] = api.picture(fingerprint, COVER_PIXELS).split("?");
  return (await api.get(path, [...new URLSearchParams(query)])).blob();
}

/** The cover is drawn once the deck has been checked, when nobody waits for the engine. */
const describe = oneAtATime(async () => {
  const it = held.get(work.current?.id ?? "");
  const { deck, check } = (it && stateOf(it.work)) ?? {};
  if (!it || !deck) return;
  const drawn = it.last && check?.edition === deck.edition ? await cover().catch(() => null) : null;
  it.about = { name: deck.name, copies: deck.copies, cover: (stateOf(it.work) && drawn) ?? it.about.cover };
  await save();
  if (it.last) await store.describe(it.last, it.about).catch(() => {});
  events.dispatchEvent(new Event("change"));
});

/**
 * Tells whether it could.
 * @param {string} key
 */
async function reopen(key) {
  const found = await store.read(key);
  if (!found) return false;
  const mine = held.get(work.current?.id ?? "");
  // The steps that can be undone stay, unless another tab has gone on from here.
  if (mine?.last?.stamp === found.kept.stamp) return true;
  held.set(found.work.id, { work: found.work, stored: found.work, last: found.kept, about: found.kept.about });
  work.resume(found.work);
  return true;
}

/**
 * @param {Held | undefined} it
 * @param {string | undefined} key
 */
async function remove(it, key) {
  if (it) held.delete(it.work.id);
  if (it && it.work.id === work.current?.id) work.resume(null);
  await save();
  if (key) await store.remove(key);
  await save();
}

/**
 * The latest first.
 * @returns {Promise<Entry[]>}
 */
export async function list() {
  const stored = await store.all().catch(() => []);
  const waiting = unsaved();
  /** @type {Entry[]} */
  const entries = waiting.map((it) => ({
    about: it.about,
    time: Date.now(),
    state: "unsaved",
    open: async () => (it.work === work.current || work.resume(it.work), true),
    remove: () => remove(it, it.last?.key),
  }));
  for (const kept of stored.filter(({ key }) => !waiting.some((it) => it.last?.key === key))) {
    const isLater = store.isLater(kept);
    entries.push({
      about: isLater ? { name: `${kept.about?.name ?? ""}`, copies: 0, cover: null } : kept.about,
      time: Number(kept.time) || 0,
      state: isLater ? "later" : "kept",
      open: () => reopen(kept.key),
      remove: () => remove([...held.values()].find((it) => it.last?.key === kept.key), kept.key),
    });
  }
  return entries.sort((a, b) => b.time - a.time);
}

/** Opens what this tab had open before it was reloaded, if anything. */
export async function comeBack() {
  try {
    const { key, game, look } = JSON.parse(sessionStorage.getItem(PLACE) ?? "null") ?? {};
    if (key) await reopen(key);
    else if (game) beginGame(game, look);
  } catch {
    // The home screen lists whatever there is.
  }
}

export function start() {
  work.events.addEventListener("change", () => {
    const now = work.current;
    if (now) held.set(now.id, Object.assign(held.get(now.id) ?? { about: { name: "", copies: 0, cover: null } }, { work: now }));
    notePlace();
    void save();
  });
  news.addEventListener("state", describe);
  beforeReload.push(save);
  addEventListener("beforeunload", (event) => unsaved().length && event.preventDefault());
}
