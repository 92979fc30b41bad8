// What the tests of restyling, opening and keeping have in common.

import { mkdtempSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { run } from "./browser.js";
import { click } from "./steps.js";

export const REPOSITORY = join(import.meta.dirname, "../..");

export const control = (key) => `[data-key="${key}"]`;

export async function restyleGame(page, game = "rpsls") {
  await click(page, `#restyle-${game}`);
  await page.waitForSelector("#specimen img", { visible: true });
}

export async function showGroup(page, group) {
  await click(page, `.controls label:has([value=${group}])`);
}

/** The browser's own colour dialog cannot be driven. */
export async function setColour(page, key, colour) {
  await page.waitForSelector(control(key));
  await page.$eval(control(key), (input, value) => Object.assign(input, { value }).dispatchEvent(new Event("input", { bubbles: true })), colour);
}

export async function retype(page, key, text) {
  await click(page, control(key));
  await page.$eval(control(key), (input) => input.select());
  await page.keyboard.type(text);
}

/** Waits until between `least` and `most` of a picture's pixels have this colour. */
export async function seeColour(page, selector, colour, least = 0.05, most = 1) {
  const has = (selector, colour, least, most) => {
    const image = document.querySelector(`${selector} img`);
    if (!image?.complete || !image.naturalWidth || !image.checkVisibility()) return false;
    const pen = new OffscreenCanvas(100, 100).getContext("2d");
    pen.drawImage(image, 0, 0, 100, 100);
    const [pixels, wanted] = [pen.getImageData(0, 0, 100, 100).data, colour.match(/\w\w/g).map((it) => parseInt(it, 16))];
    let count = 0;
    for (let at = 0; at < pixels.length; at += 4) count += wanted.every((part, index) => Math.abs(pixels[at + index] - part) < 10);
    return count / 1e4 >= least && count / 1e4 <= most;
  };
  await page.waitForFunction(has, { polling: 20 }, selector, colour, least, most);
}

export async function seeText(page, selector, text) {
  const has = (selector, text) => [...document.querySelectorAll(selector)].some((it) => it.checkVisibility() && it.textContent.includes(text));
  await page.waitForFunction(has, { polling: 20 }, selector, text);
}

/** Drops files or folders, as from a file manager. */
export async function drop(page, selector, ...files) {
  const box = await (await page.waitForSelector(selector, { visible: true })).boundingBox();
  const session = await page.createCDPSession();
  const at = { x: box.x + box.width / 2, y: box.y + box.height / 2, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, ...at });
}

/** Presses a button by keyboard, and gives it files. */
export async function pick(page, selector, ...files) {
  const button = await page.waitForSelector(selector, { visible: true });
  const [chooser] = await Promise.all([page.waitForFileChooser(), button.press("Enter")]);
  await chooser.accept(files);
}

/** Downloads the work, and gives the folder that Python unpacks from it. */
export async function downloadDeck({ page, downloaded, folder }, selector = "#download-deck") {
  const zip = await downloaded(() => click(page, selector));
  const into = mkdtempSync(join(folder, "deck-"));
  run("python3", "-m", "zipfile", "-e", zip, into);
  return join(into, readdirSync(into)[0]);
}

/** Every page's pixels, as Poppler paints them. */
export function painted(pdf) {
  const into = mkdtempSync(`${pdf}-`);
  run("pdftoppm", "-r", "24", pdf, join(into, "page"));
  return readdirSync(into).sort().map((name) => readFileSync(join(into, name)).toString("base64"));
}

/** Writes a zip with these names just as they are. A number is that many zeros. */
export function writeZip(path, entries) {
  const script = `
import json, sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED, compresslevel=1) as out:
    for name, held in json.loads(sys.argv[2]):
        out.writestr(name, bytes(held) if isinstance(held, int) else held)`;
  run("python3", "-c", script, path, JSON.stringify(entries));
  return path;
}
