// What is wrong with the deck just now, newest first, and how one problem is shown.

import { make } from "./dom.js";
import { plural, words } from "./language.js";

/** @import { Diagnostic, Findings } from "./api.js" */

const MOST_CARD_LINKS = 8;
/** The first ones and the last, which names a rule. The source has them all. */
const MOST_NOTES = 4;

const say = words({
  en: { error: ["error", "errors"], warning: ["warning", "warnings"], details: "Details", line: "line", more: "more" },
  es: { error: ["error", "errores"], warning: ["aviso", "avisos"], details: "Detalles", line: "línea", more: "más" },
});

/** Fires `change`, and `card` with an id as its `detail` when a problem is followed to its card. */
export const events = new EventTarget();
/** @type {Findings} */
export let current = { errors: 0, warnings: 0, first: [] };

/**
 * When each was first seen.
 * @type {Map<string, number>}
 */
let ages = new Map();
let updates = 0;
/** @type {Map<string, Diagnostic[]>} */
let byCard = new Map();

/**
 * A problem stays the same one when lines are added above it.
 * @param {Diagnostic} it
 */
export const keyOf = (it) => `${it.code} ${it.message}`;

/** @param {Findings} findings */
export function become(findings) {
  updates += 1;
  ages = new Map(findings.first.map((it) => [keyOf(it), ages.get(keyOf(it)) ?? updates]));
  /** @param {Diagnostic} it */
  const rank = (it) => (ages.get(keyOf(it)) ?? 0) + (it.severity === "error" ? updates : 0);
  current = { ...findings, first: [...findings.first].sort((a, b) => rank(b) - rank(a)) };
  byCard = new Map();
  for (const it of current.first) for (const id of it.cards) byCard.set(id, [...(byCard.get(id) ?? []), it]);
  events.dispatchEvent(new Event("change"));
}

/**
 * @param {string} id
 * @param {Diagnostic[]} own those of its faces, which are known before the whole deck is checked
 */
export function ofCard(id, own) {
  const known = byCard.get(id) ?? [];
  return [...known, ...own.filter(({ code }) => !known.some((it) => it.code === code))];
}

/** @param {"error" | "warning"} severity */
export const nameOf = (severity) => say[severity][0];

/** @param {Findings} findings */
export function tally({ errors, warnings }) {
  const parts = [errors && plural(errors, say.error[0], say.error[1]), warnings && plural(warnings, say.warning[0], say.warning[1])];
  return parts.filter(Boolean).join(", ");
}

/** @param {string} id */
function link(id) {
  const button = make("button", "", make("bdi", "", id));
  button.addEventListener("click", () => events.dispatchEvent(new CustomEvent("card", { detail: id })));
  return button;
}

/**
 * The engine's words are English in any language, and are marked so.
 * @param {Diagnostic} diagnostic
 * @param {{ linksCards?: boolean, showsSource?: boolean }} [how]
 */
export function describe({ severity, message, notes, hint, file, line, text, cards }, { linksCards = true, showsSource = false } = {}) {
  const isSite = document.body.classList.contains("site");
  const plain = isSite ? notes.filter((note) => !/\.(toml|svg):\d/.test(note)) : notes;
  const few = plain.length > MOST_NOTES ? [...plain.slice(0, MOST_NOTES - 1), "…", ...plain.slice(-1)] : plain;
  const said = make("div", "", make("h3", "", message), ...few.map((note) => make("p", "", note)), make("p", "way-out", hint ?? ""));
  said.lang = "en";
  const links = make("p", "links", ...cards.slice(0, linksCards ? MOST_CARD_LINKS : 0).map(link));
  if (linksCards && cards.length > MOST_CARD_LINKS) {
    const more = links.appendChild(make("button", "quiet", `${cards.length - MOST_CARD_LINKS} ${say.more}`));
    more.addEventListener("click", () => {
      const rest = cards.slice(MOST_CARD_LINKS).map(link);
      more.replaceWith(...rest);
      rest[0].focus();
    });
  }
  const place = isSite || !file ? say.details : `${file}${line ? `, ${say.line} ${line}` : ""}`;
  const source = Object.assign(make("details", "", make("summary", "", place), make("pre", "", text)), { open: showsSource && !isSite });
  return make("article", `finding ${severity}`, said, links, ...(file || few.join() !== notes.join() ? [source] : []));
}
