// Moves and zooms a photograph. It shows the whole of it, with a ring round the part that is kept.

import { make } from "../../dom.js";
import { words } from "../../language.js";
import * as work from "../work.js";
import { change } from "./changes.js";
import { idOf } from "./keys.js";
import { MOST_ZOOM, pathOf } from "./own-files.js";

/** @import { Slot } from "./keys.js" */

const say = words({
  en: {
    ring: "The part of the picture to keep. The arrow keys move it, and + and − zoom.",
    how: "Drag the ring, or the picture on the large card.",
    zoom: "Zoom",
    whole: "Show all of it, uncropped",
  },
  es: {
    ring: "La parte de la foto que se conserva. Las flechas la mueven, y + y − la amplían o reducen.",
    how: "Arrastra el círculo, o la foto en la carta grande.",
    zoom: "Zoom",
    whole: "Mostrarla entera, sin recortar",
  },
});

const CANVAS_PIXELS = 640;
/** A key moves the ring by this share of its width. */
const KEY_STEP = 0.05;
const ZOOM_STEP = 0.1;

const canvas = make("canvas", "");
const ring = Object.assign(make("div", "ring"), { tabIndex: 0, role: "application", ariaLabel: say.ring });
const board = make("div", "board", canvas, ring);
const slider = Object.assign(make("input", ""), { id: "crop-zoom", type: "range", min: 1, max: MOST_ZOOM, step: 0.05 });
const zoomer = make("label", "zoomer", say.zoom, slider);
const whole = Object.assign(make("input", ""), { id: "crop-whole", type: "checkbox" });
const uncropper = make("label", "tick", whole, say.whole);
export const element = Object.assign(make("div", "cropper", board, zoomer, uncropper, make("p", "hint", say.how)), { hidden: true });

/** @type {Slot | undefined} */
let slot;
/** @type {Blob | undefined} */
let shown;
let [x, y, zoom] = [0.5, 0.5, 1];

/** The ring's width and height, in shares of the picture's. */
function spans() {
  const side = Math.min(canvas.width, canvas.height) / zoom;
  return [side / canvas.width, side / canvas.height];
}

/** Only a frame that can be zoomed is known to be round. Of others, any point may be chosen. */
function place() {
  const [across, down] = slot?.zoom ? spans() : [0, 0];
  x = Math.min(Math.max(x, across / 2), 1 - across / 2);
  y = Math.min(Math.max(y, down / 2), 1 - down / 2);
  Object.assign(ring.style, { left: `${100 * x}%`, top: `${100 * y}%`, width: across ? `${100 * across}%` : "" });
  ring.classList.toggle("point", !across);
  ring.hidden = whole.checked;
  slider.value = `${zoom}`;
}

function write(isWhole = false) {
  if (!slot?.focus) return;
  whole.checked = isWhole;
  place();
  const value = isWhole ? "whole" : [x, y].map((share) => `${Math.round(1000 * share) / 10}%`).join(" ");
  const zooms = slot.zoom ? [{ path: slot.zoom.path, value: Math.round(100 * zoom) / 100 }] : [];
  change({ edits: [{ path: slot.focus.path, value }, ...zooms], gesture: idOf(slot.focus.path) });
}

/**
 * @param {number} right in widths of the ring
 * @param {number} down
 */
export function move(right, down) {
  const [width, height] = spans();
  [x, y] = [x + right * width, y + down * height];
  write();
}

/** @param {number} next */
function zoomTo(next) {
  if (!slot?.zoom) return;
  zoom = Math.min(Math.max(next, 1), MOST_ZOOM);
  write();
}

/** @param {WheelEvent} event */
export function onWheel(event) {
  if (!slot?.zoom || element.hidden) return;
  event.preventDefault();
  zoomTo(zoom * Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 200, ZOOM_STEP)));
}

/**
 * Follows a drag with a mouse, a pen or a finger.
 * @param {HTMLElement} target
 * @param {(right: number, down: number) => void} moved in pixels
 */
export function onDrag(target, moved) {
  target.addEventListener("pointerdown", (first) => {
    if (element.hidden || first.button || !first.isPrimary) return;
    let last = first;
    target.setPointerCapture(first.pointerId);
    target.onlostpointercapture = () => (target.onpointermove = null);
    target.onpointermove = (event) => {
      if (event.pointerId !== first.pointerId) return;
      moved(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    };
  });
}

/**
 * @param {Slot | undefined} next
 * @param {boolean} isSettled whether its values are the latest, with no change on its way
 */
export async function show(next, isSettled) {
  const file = next?.focus && work.current?.files.get(pathOf(next.file) ?? "");
  const isOther = next?.name !== slot?.name;
  slot = next;
  if (isSettled || isOther) {
    const [left = 50, top = 50] = next?.focus?.value.match(/[\d.]+(?=%)/g)?.map(Number) ?? [];
    [x, y, zoom] = [left / 100, top / 100, next?.zoom?.value ?? 1];
    whole.checked = next?.focus?.value === "whole";
  }
  zoomer.hidden = !next?.zoom;
  uncropper.hidden = next?.focus?.path[1] !== "view";
  if (file !== shown) {
    shown = file;
    element.hidden = true;
    // A drawing is no bitmap, and is shown whole.
    const picture = file && (await createImageBitmap(file, { resizeWidth: CANVAS_PIXELS, resizeQuality: "medium" }).catch(() => null));
    if (!picture || file !== shown) return;
    Object.assign(canvas, { width: picture.width, height: picture.height }).getContext("2d")?.drawImage(picture, 0, 0);
    board.style.setProperty("--shape", `${picture.width / picture.height}`);
    element.hidden = false;
  }
  place();
}

board.addEventListener("pointerdown", ({ target, offsetX, offsetY }) => {
  if (target !== canvas) return;
  [x, y] = [offsetX / board.clientWidth, offsetY / board.clientHeight];
  write();
});
onDrag(board, (right, down) => {
  [x, y] = [x + right / board.clientWidth, y + down / board.clientHeight];
  write();
});
whole.addEventListener("input", () => write(whole.checked));
slider.addEventListener("input", () => zoomTo(slider.valueAsNumber));
ring.addEventListener("keydown", (event) => {
  const [right, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [0, 0];
  const closer = { "+": 1, "=": 1, "-": -1 }[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey || !(right || down || closer)) return;
  event.preventDefault();
  if (closer) zoomTo(zoom + closer * ZOOM_STEP);
  else move(right * KEY_STEP, down * KEY_STEP);
});
