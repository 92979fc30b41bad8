// The view that changes a deck's colours, pictures, words and fonts. The deck's own keys decide what it offers.

import * as api from "../../api.js";
import { find, make, oneAtATime } from "../../dom.js";
import { words } from "../../language.js";
import { addView, events, showView } from "../../shell.js";
import { deckFile } from "../deck-file.js";
import { news, stateOf } from "../engine.js";
import { choose } from "../notices.js";
import { FONT, PICTURE, open } from "../opening.js";
import * as work from "../work.js";
import { isBusy, pace } from "./changes.js";
import * as controls from "./controls.js";
import * as cropper from "./cropper.js";
import { faceFor, faces, idOf, kindOf, slotOn, slots } from "./keys.js";
import { label, plainLabel } from "./labels.js";
import { putFonts, putPicture } from "./own-files.js";
import * as stage from "./stage.js";

/** @import { Deck, Face } from "./keys.js" */

const say = words({
  en: {
    title: "Restyle",
    groups: { colours: "Colours", pictures: "Pictures", words: "Words", fonts: "Fonts" },
    nothing: "This deck’s look is drawn into its cards, so there is nothing to change here.",
    wherePicture: "Where should this picture go?",
    whereFont: "What should be set in this font?",
  },
  es: {
    title: "Personalizar",
    groups: { colours: "Colores", pictures: "Fotos", words: "Textos", fonts: "Fuentes" },
    nothing: "El aspecto de esta baraja está dibujado en sus cartas, así que aquí no hay nada que cambiar.",
    wherePicture: "¿Dónde va esta imagen?",
    whereFont: "¿Qué se escribe con esta fuente?",
  },
});

/** @typedef {keyof typeof say.groups} Group */

const groups = /** @type {Group[]} */ (Object.keys(say.groups)).map((name) => {
  const radio = Object.assign(make("input", ""), { type: "radio", name: "group", value: name });
  return { name, radio, choice: make("label", "", radio, say.groups[name]), page: make("div", "group") };
});
const chooser = Object.assign(make("fieldset", "choice", ...groups.map(({ choice }) => choice)), { ariaLabel: say.title });
const nothing = Object.assign(make("p", "hint", say.nothing), { hidden: true });
const pages = make("div", "groups", nothing, ...groups.map(({ page }) => page));
const bench = make("div", "bench", make("div", "controls follows-work", chooser, pages), stage.element);

/** @type {Deck | undefined} */
let deck;
/** @type {string[]} */
let families = [];
/** What `deck` and the controls were made from. */
let known = { id: "", edition: 0, fonts: "", layout: "" };

const isShown = () => document.body.dataset.view === "restyle";
const editionNow = () => (work.current && stateOf(work.current)?.deck?.edition) ?? 0;

/** @param {Group} [wanted] */
function showGroup(wanted) {
  const offered = groups.filter(({ choice }) => !choice.hidden);
  const chosen = offered.find(({ name, radio }) => (wanted ? name === wanted : radio.checked)) ?? offered[0];
  for (const group of groups) group.page.hidden = !(group.radio.checked = group === chosen);
  [chooser.hidden, nothing.hidden] = [!chosen, Boolean(chosen)];
}

/** Puts the cropper under the picture that the large card shows. */
function showCropper() {
  const slot = deck && stage.chosen && slotOn(deck, stage.chosen);
  const { page } = groups[1];
  const row = [...page.querySelectorAll(".key")].find((it) => it.getAttribute("data-path") === idOf(slot?.art ?? []));
  const before = row ?? page.firstElementChild;
  if (before?.nextElementSibling !== cropper.element) before?.after(cropper.element);
  void cropper.show(slot, !isBusy() && known.edition === editionNow());
}

/** @param {Face} face */
function showFace(face) {
  stage.choose(face);
  showCropper();
}

const refresh = oneAtATime(async () => {
  const [now, edition] = [work.current, editionNow()];
  if (!now || !edition || !isShown()) return;
  if (known.id === now.id) await stage.draw(edition);
  if (isBusy()) return;
  /** @type {Deck} */
  const told = deck && known.edition === edition ? deck : await (await api.get("/keys", {})).json();
  const fonts = JSON.stringify([now.id, [...now.files.keys()].filter((path) => FONT.test(path))]);
  if (fonts !== known.fonts) families = await api.get("/families", {}).then((it) => it.json(), () => []);
  // Typing must not be written over with what was there a moment ago.
  if (isBusy() || work.current !== now || editionNow() !== edition) return;
  const all = faces((deck = told));
  const hasCrops = all.some((face) => face.card.fields.view && slotOn(told, face)?.focus);
  const layout = JSON.stringify([fonts, hasCrops, told.keys.map((key) => [key.path, kindOf(key)])]);
  if (layout !== known.layout) {
    const focused = document.activeElement?.matches(".controls *") && document.activeElement;
    const built = controls.build(told, families, hasCrops);
    for (const { name, choice, page } of groups) {
      page.replaceChildren(...built[name]);
      choice.hidden = !built[name].length;
    }
    showGroup(known.id === now.id ? undefined : "colours");
    if (focused && !focused.isConnected) (document.getElementById(focused.id) ?? chooser.querySelector(":checked"))?.focus();
  }
  known = { id: now.id, edition, fonts, layout };
  bench.hidden = false;
  controls.update(told);
  stage.list(now.id, all);
  showCropper();
  await stage.draw(edition);
});

/** @param {Event} event */
function pathAt({ target }) {
  const path = target instanceof Element && target.closest("[data-path]")?.getAttribute("data-path");
  return path ? /** @type {string[]} */ (JSON.parse(path)) : undefined;
}

/** @param {Event} event */
function followControl(event) {
  // Moving the cropper while a button is pressed would move the button from under the pointer.
  if (event.type === "focusin" && !document.querySelector(".groups :focus-visible")) return;
  const path = pathAt(event);
  if (deck && path && stage.chosen) showFace(faceFor(deck, path, stage.chosen));
}

/**
 * @param {Deck} on
 * @param {File} file
 * @param {Face | undefined} face that it was dropped on
 * @param {string[]} [path] of the control that it was dropped on
 */
async function dropPicture(on, file, face, path) {
  const all = slots(on);
  const aimed = path ? all.find(({ art = [] }) => idOf(art) === idOf(path)) : face && slotOn(on, face);
  const arts = all.filter(({ art }) => art?.[1] !== "symbol");
  const slot = aimed?.art ? aimed : arts[await choose(say.wherePicture, arts.map(({ name }) => ({ label: label(on, [name]) })))];
  const from = face ?? stage.chosen;
  if (!slot?.art || !from) return;
  showGroup("pictures");
  showFace(faceFor(on, slot.art, from));
  await putPicture(on, slot, file);
}

/**
 * Tells whether there is a deck to take them.
 * @param {File[]} files
 */
export function takeFonts(files) {
  if (!work.current || !deckFile(work.current) || document.body.classList.contains("off-deck")) return false;
  showView("restyle");
  void refresh().then(async () => {
    const keys = deck?.keys.filter((key) => kindOf(key) === "font") ?? [];
    if (!keys.length) return;
    const key = keys[await choose(say.whereFont, keys.map(({ path }) => ({ label: plainLabel(path.at(-1) ?? "") })))];
    showGroup("fonts");
    if (key) await putFonts(key.path, files);
  });
  return true;
}

/**
 * A photograph that is dropped on a card in the Cards view is for that card's illustration, if it has one.
 * @param {DragEvent} event
 */
function dropOnGallery(event) {
  const [file, ...others] = event.dataTransfer?.files ?? [];
  const id = event.target instanceof Element && event.target.closest(".tile")?.getAttribute("data-id");
  if (!id || !file || others.length || !PICTURE.test(file.name)) return;
  event.preventDefault();
  void api.get("/keys", {}).then(async (answer) => {
    /** @type {Deck} */
    const told = await answer.json();
    const card = told.cards.find((it) => it.id === id);
    if (!card || !slotOn(told, { card, side: "front" })?.art) return open([file]);
    showView("restyle");
    await refresh();
    await dropPicture(told, file, { card, side: "front" });
  }, () => open([file]));
}

export function start() {
  find("gallery", HTMLElement).addEventListener("drop", dropOnGallery);
  const { tab, panel } = addView("restyle", say.title);
  panel.append(bench);
  function followWork() {
    tab.hidden = !work.current || !deckFile(work.current);
    if (known.id !== work.current?.id) bench.hidden = true;
  }
  followWork();
  work.events.addEventListener("change", followWork);
  news.addEventListener("state", refresh);
  events.addEventListener("view", refresh);
  pace.show = async () => {
    await stage.draw(editionNow());
    void refresh();
  };
  chooser.addEventListener("input", () => showGroup());
  for (const kind of ["focusin", "click", "input"]) pages.addEventListener(kind, followControl);
  stage.element.addEventListener("input", (event) => {
    const face = stage.faceAt(event);
    if (face) showFace(face);
  });
  const takesPictures = () => deck && !bench.hidden && slots(deck).length > 0;
  panel.addEventListener("dragover", (event) => {
    if (!takesPictures() || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.target instanceof Element) event.target.closest(".frame, .of-picture .key")?.classList.add("aimed-at");
  });
  for (const kind of ["dragleave", "drop"]) {
    panel.addEventListener(kind, () => panel.querySelectorAll(".aimed-at").forEach((it) => it.classList.remove("aimed-at")));
  }
  panel.addEventListener("drop", (event) => {
    const [file, ...others] = event.dataTransfer?.files ?? [];
    if (!deck || !takesPictures() || !file || others.length || !PICTURE.test(file.name)) return;
    event.preventDefault();
    void dropPicture(deck, file, stage.faceAt(event), pathAt(event));
  });
}
