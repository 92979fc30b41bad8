// Small tools for the page. A deck's words only ever become text nodes, never markup.

import { Refusal, source } from "./api.js";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * Leaves equal text alone, which a screen reader would otherwise announce again.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Replaces children unless they read the same, so that focus and selection survive a save.
 * @param {HTMLElement} element
 * @param {HTMLElement[]} children
 */
export function fill(element, children) {
  const text = children.map((child) => child.textContent).join("");
  if (element.textContent !== text) element.replaceChildren(...children);
}

/** @type {WeakMap<HTMLElement, AbortController>} */
const awaited = new WeakMap();

/**
 * Shows a picture in `frame` once it is ready, so that the old one stays until then.
 * @param {HTMLElement} frame
 * @param {string} address
 * @param {string} description
 */
export async function show(frame, address, description) {
  if (frame.dataset.wanted === address) return;
  frame.dataset.wanted = address;
  const asking = new AbortController();
  awaited.get(frame)?.abort();
  awaited.set(frame, asking);
  const image = Object.assign(make("img", ""), { alt: description, draggable: false });
  const isLoaded = await new Promise((resolve) => {
    image.onload = () => resolve(true);
    image.onerror = () => resolve(false);
    source(address, asking.signal).then(
      (src) => (image.src = src),
      () => resolve(false),
    );
  });
  if (frame.dataset.wanted !== address) return;
  // A newer save can withdraw a picture. The redraw that follows asks again.
  if (isLoaded) frame.replaceChildren(image);
  else delete frame.dataset.wanted;
}

/** A download has long since begun when its bytes are let go. */
const DOWNLOAD_MILLISECONDS = 60_000;

/**
 * @param {Blob} contents
 * @param {string} name
 */
export function saveAs(contents, name) {
  const href = URL.createObjectURL(contents);
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/**
 * Wraps work so that it never overlaps itself. Calls that come meanwhile make it run once more.
 * @param {() => Promise<void>} work
 * @returns {() => Promise<void>}
 */
export function oneAtATime(work) {
  /** @type {Promise<void> | null} */
  let running = null;
  let isWanted = false;
  async function run() {
    while (isWanted) {
      isWanted = false;
      await work().catch((error) => {
        // The status line already tells of a deck that cannot be read, or a server that has gone.
        if (!(error instanceof Refusal)) console.warn(error);
      });
    }
    running = null;
  }
  return () => {
    isWanted = true;
    return (running ??= run());
  };
}

/** A `.plain` list is too short to be searched by typing. */
const TYPED_IN = "select:not(.plain), textarea, [contenteditable], input:not([type=radio], [type=checkbox], [type=range])";

/**
 * Whether a key is meant as a shortcut, and not as typing or as one of the browser's own.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  const { target } = event;
  const isTyping = target instanceof Element && target.matches(TYPED_IN);
  return !(isTyping || event.ctrlKey || event.metaKey || event.altKey);
}
