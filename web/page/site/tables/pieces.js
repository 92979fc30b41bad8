// Small parts that the table's view uses several times.

import { make } from "../../dom.js";

/**
 * @param {string} className
 * @param {Node | string} label
 * @param {() => unknown} act
 */
export function button(className, label, act) {
  return Object.assign(make("button", className, label), { type: "button", onclick: () => act() });
}

/**
 * Ready to be shown, so that the last one stays until then.
 * @param {Blob} png
 */
export async function pictureOf(png) {
  const src = URL.createObjectURL(new Blob([png], { type: "image/png" }));
  const image = Object.assign(make("img", ""), { alt: "", draggable: false, src });
  await image.decode().finally(() => URL.revokeObjectURL(src));
  image.classList.toggle("wide", image.naturalWidth >= image.naturalHeight);
  return image;
}
