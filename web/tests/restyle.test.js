// Changing a deck's colours, words, fonts and pictures, and taking the result to the command line.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deckpress, readPdf, run, visit } from "./browser.js";
import { click } from "./steps.js";
import * as steps from "./studio-steps.js";

const { control, downloadDeck, drop, painted, pick, restyleGame, retype, seeColour, seeText, setColour, showGroup } = steps;
const [GREEN, MAGENTA, CYAN] = ["#0a7d55", "#ff00ff", "#00ffff"];

/** Three times as wide as it is high: magenta, yellow and cyan. */
async function photograph({ page, folder }) {
  const bytes = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(2400, 800);
    const pen = canvas.getContext("2d");
    ["#f0f", "#ff0", "#0ff"].forEach((fillStyle, index) => Object.assign(pen, { fillStyle }).fillRect(800 * index, 0, 800, 800));
    return [...new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg" })).arrayBuffer())];
  });
  writeFileSync(join(folder, "IMG_0042.JPG"), Buffer.from(bytes));
  return join(folder, "IMG_0042.JPG");
}

/** One of our fonts under another family's name, so that it can only have come from its file. */
function ownFont(folder) {
  let font = readFileSync(join(steps.REPOSITORY, "fonts/LilitaOne-Regular.ttf"), "latin1");
  for (const gap of ["", "\0"]) font = font.replaceAll([..."Lilita"].join(gap), [..."Abuela"].join(gap));
  writeFileSync(join(folder, "mi letra.ttf"), font, "latin1");
  return join(folder, "mi letra.ttf");
}

test("a restyled game downloads as a short deck that the command line builds to the same pages", async (context) => {
  const site = await visit(context, { language: "es-ES" });
  const { page, folder } = site;
  await restyleGame(page);
  await setColour(page, "data.hue.paper", GREEN);
  await seeColour(page, "#specimen", GREEN);
  await seeColour(page, '[data-face="paper-1"]', GREEN);

  await click(page, "#tab-cards");
  await (await page.waitForSelector('.tile[data-id="lizard-3"]')).scrollIntoView();
  await drop(page, '.tile[data-id="lizard-3"]', await photograph(site));
  await seeColour(page, "#specimen", "#ffff00", 0.15);
  await page.waitForSelector(".ring", { visible: true });
  await page.focus(".ring");
  for (const key of [...Array(22).fill("ArrowLeft"), "+", "+"]) await page.keyboard.press(key);
  await seeColour(page, "#specimen", MAGENTA, 0.15);
  const ring = await (await page.$(".ring")).boundingBox();
  await page.mouse.move(ring.x + ring.width / 2, ring.y + ring.height / 2);
  await page.mouse.down();
  await page.mouse.move(ring.x + 4 * ring.width, ring.y + ring.height / 2, { steps: 5 });
  await page.mouse.up();
  await seeColour(page, "#specimen", CYAN, 0.15);

  await showGroup(page, "words");
  await retype(page, "text.es.name.lizard", 'Ñu "{{ 1 }}"');
  await showGroup(page, "fonts");
  await pick(page, ".own-font", ownFont(folder));
  await page.waitForFunction((it) => document.querySelector(it)?.value === "Abuela One", {}, control("data.font.display"));

  const deck = await downloadDeck(site);
  assert.deepEqual(readdirSync(deck).sort(), ["deck.toml", "fonts", "pictures"]);
  const text = readFileSync(join(deck, "deck.toml"), "utf8");
  assert.match(text, /^format = 1\nextends = "rpsls"\n/);
  assert.match(text, /\[data.zoom\]\nlizard = 1.2\n/);
  // The ring is 800 / 1.2 pixels wide, and stops at the right edge of 2,400.
  assert.match(text, /\[data.focus\]\nlizard = "86.1% /);
  assert.ok(text.split("\n").length < 26, text);

  const [ours, theirs] = [await site.downloaded(() => click(page, "#download")), join(folder, "built.pdf")];
  deckpress("build", deck, "-o", theirs);
  assert.match(readPdf(ours).text, /ñu "\{\{ 1 \}\}"/i);
  assert.match(run("pdffonts", ours), /Abuela/);
  assert.ok(painted(ours).join() === painted(theirs).join(), "the pages differ");
});

test("changes are undone, redone and put back, and what is no picture or font is refused", async (context) => {
  const site = await visit(context);
  const { page, folder } = site;
  await restyleGame(page, "glombers");
  await setColour(page, "data.hue.pincers", GREEN);
  await seeColour(page, "#specimen", GREEN, 0.02);
  await click(page, "#undo");
  await seeColour(page, "#specimen", "#ff7048", 0.02);
  await page.keyboard.down("Control");
  await page.keyboard.press("y");
  await page.keyboard.up("Control");
  await seeColour(page, "#specimen", GREEN, 0.02);
  await click(page, `.key:has(${control("data.hue.pincers")}) .reset`);
  await seeColour(page, "#specimen", "#ff7048", 0.02);

  for (const name of ["broken.jpg", "broken.ttf"]) writeFileSync(join(folder, name), "not what it says");
  await drop(page, "#specimen", join(folder, "broken.jpg"));
  await seeText(page, "#notices", "cannot read “broken.jpg”");
  await showGroup(page, "fonts");
  await pick(page, ".own-font", join(folder, "broken.ttf"));
  await seeText(page, "#notices", "“broken.ttf” is not a font");
  const deck = await downloadDeck(site);
  assert.deepEqual(readdirSync(deck), ["deck.toml"]);
  assert.doesNotMatch(readFileSync(join(deck, "deck.toml"), "utf8"), /pincers|font/);
});

test("a deck of one's own is edited in place, with its photographs and its comments", async (context) => {
  const site = await visit(context);
  const { page, folder } = site;
  const made = join(folder, "words");
  await photograph(site);
  writeFileSync(join(folder, "words.csv"), "Question,Answer,Picture\nflag,la bandera,IMG_0042.JPG\n");
  deckpress("new", made, "--from", join(folder, "words.csv"), "--pictures", folder, "--style", "flash");
  const before = readFileSync(join(made, "deck.toml"), "utf8");
  await drop(page, ".welcome", made);
  await click(page, "#tab-restyle");
  await setColour(page, "data.colour.main", GREEN);
  await seeColour(page, "#specimen", GREEN);
  await showGroup(page, "pictures");
  // Its flat colours are taken for a drawing, which is shown whole.
  await click(page, "#crop-whole");
  await page.waitForSelector(".ring", { visible: true });
  await page.focus(".ring");
  for (let step = 0; step < 32; step += 1) await page.keyboard.press("ArrowRight");
  await seeColour(page, "#specimen", MAGENTA, 0, 0);
  await seeColour(page, "#specimen", CYAN, 0.1);
  await page.waitForFunction(async () => !(await import("./site/restyle/changes.js")).isBusy());
  const after = readFileSync(join(await downloadDeck(site), "deck.toml"), "utf8");
  assert.equal(after, before.replace('main = "#1f74c4"', `main = "${GREEN}"`).replace('JPG" = "whole"', 'JPG" = "100% 50%"'));
});

test("a dropped spreadsheet becomes cards that can be restyled", async (context) => {
  const site = await visit(context);
  const { page, folder } = site;
  writeFileSync(join(folder, "words.csv"), "Question,Answer\nowl,el búho\ncat,el gato\n");
  await drop(page, ".welcome", join(folder, "words.csv"));
  await click(page, "#tab-restyle");
  await setColour(page, "data.colour.main", GREEN);
  await seeColour(page, "#specimen", GREEN);
  await drop(page, '[data-face$="back"]', await photograph(site));
  await page.waitForSelector('.key:has([data-key="data.mascot"]) .reset:not([hidden])');
  const deck = await downloadDeck(site);
  assert.match(readFileSync(join(deck, "deck.toml"), "utf8"), /^mascot = "templates\/my-mascot.jpg"/m);
  deckpress("build", deck, "-o", join(folder, "built.pdf"));
  assert.match(run("pdfimages", "-list", join(folder, "built.pdf")), /jpeg/);
});
