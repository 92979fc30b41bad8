// Joins the views, and tells them when the deck has changed.

import * as api from "./api.js";
import * as checks from "./checks.js";
import * as closeup from "./closeup.js";
import { counted, find, isShortcut, say } from "./dom.js";
import * as gallery from "./gallery.js";
import * as sheets from "./sheets.js";

const VIEWS = ["cards", "sheets", "checks"];
const RETRY_MILLISECONDS = 1000;

const tabs = VIEWS.map((view) => find(`tab-${view}`, HTMLButtonElement));

/** @param {number} chosen */
function showView(chosen) {
  VIEWS.forEach((view, index) => {
    find(view, HTMLElement).hidden = index !== chosen;
    tabs[index].setAttribute("aria-selected", `${index === chosen}`);
    tabs[index].tabIndex = index === chosen ? 0 : -1;
  });
  document.body.dataset.view = VIEWS[chosen];
  history.replaceState(null, "", `#${VIEWS[chosen]}`);
  void sheets.refresh();
}

/** @param {number} index */
function goTo(index) {
  showView(index);
  tabs[index].focus();
}

/** @param {api.Deck} deck */
function showDeck(deck) {
  gallery.refresh();
  closeup.refresh(deck);
  void sheets.refresh();
  document.title = `${deck.name} · deckpress`;
  say(find("name", HTMLElement), deck.name);
  const different = deck.different === deck.copies ? "" : `, ${deck.different.toLocaleString("en")} different`;
  say(find("summary", HTMLElement), `${counted(deck.copies, "card")}${different} · ${deck.size}`);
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
      if (state.deck && state.deck.edition !== edition) showDeck(state.deck);
      [revision, edition] = [state.revision, state.deck?.edition ?? 0];
      sheets.follow(state, checks.follow(state));
      continue;
    }
    // A preview that is started again counts from the beginning.
    [revision, edition] = [0, 0];
    if (asking.signal.aborted) continue;
    checks.setStatus("error", "The preview has stopped");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

/** @type {Record<string, (() => unknown) | undefined>} */
const SHORTCUTS = {
  1: () => goTo(0),
  2: () => goTo(1),
  3: () => goTo(2),
  d: sheets.download,
  f: gallery.flip,
  "/": () => {
    showView(0);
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

tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => showView(index));
  tab.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowRight") goTo((index + 1) % tabs.length);
    if (key === "ArrowLeft") goTo((index + tabs.length - 1) % tabs.length);
  });
});

gallery.start(closeup.open);
closeup.start();
sheets.start();
showView(Math.max(0, VIEWS.indexOf(location.hash.slice(1))));
void follow();
