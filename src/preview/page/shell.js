// Joins the views, and tells them when the deck has changed.

import * as api from "./api.js";
import * as calibration from "./calibration.js";
import * as checks from "./checks.js";
import * as closeup from "./closeup.js";
import { find, isShortcut, make, say } from "./dom.js";
import * as gallery from "./gallery.js";
import { cardCount, keepLanguage, language } from "./language.js";
import * as printing from "./printing.js";
import * as download from "./download.js";
import * as sheets from "./sheets.js";

const RETRY_MILLISECONDS = 1000;

const nav = find("views", HTMLElement);
/** Fires `view` when another view is shown, and `state` when the engine has news. */
export const events = new EventTarget();
/** @type {api.State | null} */
export let latest = null;
/**
 * What must be done before the page is loaded again in another language, such as storing the work.
 * @type {(() => unknown)[]}
 */
export const beforeReload = [];

function tabs() {
  return [...nav.querySelectorAll("button")].filter((tab) => !tab.hidden);
}

/** @param {Element} tab */
function viewOf(tab) {
  return tab.getAttribute("aria-controls") ?? "";
}

/**
 * Adds a view after the cards. Its tab stays until it is hidden.
 * @param {string} id
 * @param {string} title
 * @param {{ showsProblems?: boolean }} [traits] whether the deck's problems are listed beside it
 */
export function addView(id, title, { showsProblems = true } = {}) {
  const [tab, panel] = [make("button", "", title), make("section", "")];
  Object.assign(tab, { id: `tab-${id}`, role: "tab", tabIndex: -1 });
  Object.assign(panel, { id, role: "tabpanel", hidden: true });
  panel.classList.toggle("beside-problems", showsProblems);
  tab.setAttribute("aria-controls", id);
  panel.setAttribute("aria-labelledby", tab.id);
  find("tab-sheets", HTMLElement).before(tab);
  find("sheets", HTMLElement).before(panel);
  return { tab, panel };
}

/** @param {string} chosen the id of a section of `main`, which need not have a tab */
export function showView(chosen) {
  for (const section of document.querySelectorAll("main > section")) {
    section.toggleAttribute("hidden", section.id !== chosen);
  }
  for (const tab of nav.querySelectorAll("button")) {
    tab.setAttribute("aria-selected", `${viewOf(tab) === chosen}`);
    tab.tabIndex = viewOf(tab) === chosen ? 0 : -1;
  }
  document.body.dataset.view = chosen;
  history.replaceState(null, "", `#${chosen}`);
  download.place(chosen === "sheets");
  events.dispatchEvent(new Event("view"));
  void sheets.refresh();
}

/** @param {HTMLElement | undefined} tab */
function goTo(tab) {
  if (!tab) return;
  showView(viewOf(tab));
  tab.focus();
}

/** @param {api.Deck} deck */
function showDeck(deck) {
  gallery.refresh();
  closeup.refresh(deck);
  document.title = `${deck.name} · deckpress`;
  say(find("name", HTMLElement), deck.name);
  say(find("summary", HTMLElement), `${cardCount(deck.copies, deck.different)} · ${deck.size}`);
}

/** Asks for news for ever. A hidden tab does not, since browsers allow a server few connections. */
async function follow() {
  let [revision, edition, asking] = [0, 0, new AbortController()];
  document.addEventListener("visibilitychange", () => document.hidden && asking.abort());
  for (;;) {
    while (document.hidden) {
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    }
    asking = new AbortController();
    const state = await api.state(revision, asking.signal).catch(() => null);
    if (state) {
      if (state.subject !== latest?.subject) for (const view of [gallery, sheets]) view.forget();
      if (state.deck && state.deck.edition !== edition) showDeck(state.deck);
      [revision, edition] = [state.revision, state.deck?.edition ?? 0];
      for (const view of [printing, calibration, checks, sheets, download]) view.follow(state);
      latest = state;
      events.dispatchEvent(new Event("state"));
      continue;
    }
    // A preview that is started again counts from the beginning.
    [revision, edition] = [0, 0];
    if (asking.signal.aborted) continue;
    checks.follow(null);
    sheets.follow(null);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

/** @type {Record<string, (() => unknown) | undefined>} */
const SHORTCUTS = {
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((key) => [key, () => goTo(tabs()[key - 1])])),
  d: download.download,
  f: gallery.flip,
  "/": () => {
    showView("cards");
    find("filter", HTMLInputElement).focus();
    find("filter", HTMLInputElement).select();
  },
};

addEventListener("keydown", (event) => {
  const action = SHORTCUTS[event.key.toLowerCase()];
  if (!action || !isShortcut(event) || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  action();
});

nav.addEventListener("click", ({ target }) => goTo(tabs().find((tab) => tab === target)));
nav.addEventListener("keydown", ({ key, target }) => {
  const [all, step] = [tabs(), { ArrowRight: 1, ArrowLeft: -1 }[key]];
  if (step) goTo(all.at((all.findIndex((tab) => tab === target) + step) % all.length));
});

function offerLanguage() {
  const [other, name] = language === "en" ? /** @type {const} */ (["es", "Español"]) : /** @type {const} */ (["en", "English"]);
  const button = find("language", HTMLButtonElement);
  Object.assign(button, { lang: other, textContent: name, hidden: false });
  button.addEventListener("click", async () => {
    await Promise.allSettled(beforeReload.map((task) => task()));
    if (keepLanguage(other)) location.reload();
    else button.disabled = true;
  });
}

/** @param {api.Engine} engine */
export function start(engine) {
  offerLanguage();
  api.connect(engine);
  gallery.start(closeup.open);
  closeup.start();
  document.body.classList.toggle("site", engine.isSite ?? false);
  printing.start(engine.isSite ?? false);
  checks.start(showView);
  for (const view of [calibration, sheets, download]) view.start();
  showView(tabs().map(viewOf).find((view) => `#${view}` === location.hash) ?? "cards");
  void follow();
}
