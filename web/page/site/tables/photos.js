// Takes in photographs, a few at a time and away from the page.

import { script } from "../scripts.js";

/** Each holds a whole photograph's pixels, and a phone has little memory. */
const MOST_WORKERS = 2;
const PICTURE = /\.(jpe?g|jfif|png|webp|gif|svg|avif|bmp|tiff?|hei[cf])$/i;

/** @param {File} file */
export const isPicture = (file) => PICTURE.test(file.name) || file.type.startsWith("image/");

/**
 * Told by its contents, since some programs call these `.jpg`.
 * @param {File} file
 */
async function isHeic(file) {
  const start = await file.slice(4, 12).text().catch(() => "");
  return /\.hei[cf]$/i.test(file.name) || /^ftyp(hei|hev|mif|msf)/.test(start);
}

/**
 * A name that every system takes, and that no other picture has.
 * @param {File} file
 * @param {string} ending
 * @param {Set<string>} taken in lower case, without endings
 */
function named(file, ending, taken) {
  /** @param {string} part */
  const clean = (part) => part.normalize().replace(/[\p{Cc}<>:"/\\|?*{}]/gu, " ").replace(/^[\s.=+@-]+|[\s.]+$/g, "") || "picture";
  // The library takes a folder inside the one that was dropped for a category.
  const inner = file.webkitRelativePath.split("/").slice(1, -1).slice(-1);
  const stem = [...inner, file.name.replace(PICTURE, "")].map(clean).join("/");
  let name = stem;
  for (let number = 2; taken.has(name.toLowerCase()); number += 1) name = `${stem} (${number})`;
  taken.add(name.toLowerCase());
  return `${name}.${ending}`;
}

/**
 * @param {File[]} files
 * @param {string[]} names of the pictures that the deck has
 * @param {(done: number) => void} onProgress
 * @returns {Promise<{ added: Map<string, Blob>, heic: string[], unreadable: string[] }>}
 */
export async function takeIn(files, names, onProgress) {
  /** @type {(Blob | null)[]} */
  const results = [];
  const waiting = files.entries();
  let done = 0;
  async function labour() {
    const worker = new Worker(script("shrink"), { type: "module" });
    const broken = new Promise((_, reject) => (worker.onerror = () => reject(new Error("no worker for photographs"))));
    broken.catch(() => {});
    /** @type {(file: File) => Promise<Blob | null>} */
    const shrink = (file) =>
      new Promise((resolve) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.postMessage(file);
      });
    try {
      for (const [index, file] of waiting) {
        const isSvg = /\.svg$/i.test(file.name);
        results[index] = isSvg ? new Blob([await file.arrayBuffer()], { type: "image/svg+xml" }) : await Promise.race([shrink(file), broken]);
        onProgress((done += 1));
      }
    } finally {
      worker.terminate();
    }
  }
  await Promise.all(files.slice(0, MOST_WORKERS).map(labour));

  const taken = new Set(names.map((name) => name.replace(PICTURE, "").toLowerCase()));
  /** @type {Awaited<ReturnType<typeof takeIn>>} */
  const outcome = { added: new Map(), heic: [], unreadable: [] };
  for (const [index, file] of files.entries()) {
    const picture = results[index];
    if (picture) outcome.added.set(named(file, { "image/jpeg": "jpg", "image/png": "png" }[picture.type] ?? "svg", taken), picture);
    else outcome[(await isHeic(file)) ? "heic" : "unreadable"].push(file.name);
  }
  return outcome;
}
