// What the site adds to the page's header: the way home, undo and redo, and the deck as a zip.

import { find, make } from "../dom.js";
import { words } from "../language.js";
import { events, showView } from "../shell.js";
import { download } from "./download.js";
import { news, stateOf } from "./engine.js";
import { button } from "./notices.js";
import * as work from "./work.js";

const say = words({
  en: { home: "Home", undo: "Undo", redo: "Redo", zip: "Download the deck as a zip" },
  es: { home: "Inicio", undo: "Deshacer", redo: "Rehacer", zip: "Descargar la baraja en un zip" },
});

const TYPED_IN = "textarea, [contenteditable], input:is(:not([type]), [type=text], [type=search], [type=number])";

/**
 * @param {string} id
 * @param {string} label
 * @param {string} outline a path, 20 wide and high
 * @param {() => unknown} act
 */
function icon(id, label, outline, act) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 20 20");
  path.setAttribute("d", outline);
  svg.append(path);
  const made = Object.assign(button("quiet icon", "", act), { id, title: label, ariaLabel: label });
  made.append(svg);
  return made;
}

const home = icon("go-home", say.home, "M2.5 10 10 3l7.5 7M4.5 8.5V17h4v-5h3v5h4V8.5", () => showView("home"));
const undo = icon("undo", say.undo, "M7 4 3 8l4 4M3 8h9.5a4 4 0 0 1 0 8H9", work.undo);
const redo = icon("redo", say.redo, "m13 4 4 4-4 4m4-4H7.5a4 4 0 0 0 0 8H11", work.redo);
const zip = icon("download-deck", say.zip, "M2.5 4h5l2 2h8v10.5h-15zM10 8.5V14m-2.5-2.5L10 14l2.5-2.5", async () => {
  if (!work.current || zip.ariaBusy) return;
  zip.ariaBusy = "true";
  // Even a deck that cannot be finished is better saved.
  await work.finished().catch(() => {});
  await download(work.current);
  zip.ariaBusy = null;
});

function refresh() {
  const { view = "" } = document.body.dataset;
  // A view with no tab to be seen comes before any deck.
  const isOnDeck = Boolean(work.current && document.getElementById(`tab-${view}`)?.hidden === false);
  const state = work.current && stateOf(work.current);
  document.body.classList.toggle("off-deck", !isOnDeck);
  // Until the engine has read this deck, the views still hold the last one.
  document.body.classList.toggle("unread", !state?.deck);
  document.body.classList.toggle("waiting", isOnDeck && !state);
  document.title = isOnDeck && state?.deck ? `${state.deck.name} · deckpress` : "deckpress";
  [undo.ariaDisabled, redo.ariaDisabled] = [`${!work.canUndo()}`, `${!work.canRedo()}`];
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const act = { z: event.shiftKey ? work.redo : work.undo, y: work.redo }[event.key.toLowerCase()];
  const { target } = event;
  // A field that has not yet given its text to the work has the browser's own undo.
  const isOwn = target instanceof Element && target.matches(TYPED_IN) && !target.closest(".follows-work");
  if (!act || !(event.ctrlKey || event.metaKey) || event.altKey || isOwn || event.defaultPrevented) return;
  if (document.querySelector("body.off-deck, dialog[open]")) return;
  event.preventDefault();
  act();
}

export function start() {
  undo.ariaKeyShortcuts = "Control+Z";
  redo.ariaKeyShortcuts = "Control+Shift+Z Control+Y";
  const header = find("name", HTMLElement).closest("header");
  header?.prepend(home);
  header?.querySelector(".title")?.before(make("h1", "brand", "deckpress"));
  find("language", HTMLElement).before(make("div", "steps-taken", undo, redo, zip));
  work.events.addEventListener("change", refresh);
  news.addEventListener("state", refresh);
  events.addEventListener("view", refresh);
  events.addEventListener("state", refresh);
  addEventListener("keydown", onKey);
  // The deck's shortcuts mean nothing on the home screen.
  document.addEventListener("keydown", (event) => {
    if (document.body.dataset.view === "home") event.stopPropagation();
  });
}
