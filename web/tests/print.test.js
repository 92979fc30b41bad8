// A game, from the first screen to its PDF; the printer's calibration; and a deck's problems.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deckpress, readPdf, run, visit } from "./browser.js";
import { click } from "./steps.js";

const textOf = (page, selector) => page.$eval(selector, (it) => it.innerText);
const until = (page, selector, words) =>
  page.waitForFunction((selector, words) => document.querySelector(selector)?.innerText.includes(words), {}, selector, words);
const download = ({ page, downloaded }) => downloaded(() => click(page, "#download"));
const pixels = (path, page) => run("pdftoppm", "-r", "30", "-gray", "-f", page, "-l", page, path);

/** Where the first word of a page starts, in millimetres from its top left corner. */
function firstWordAt(path, page) {
  const boxes = run("pdftotext", "-bbox", "-f", page, "-l", page, path, "-");
  return boxes.match(/xMin="([\d.]+)" yMin="([\d.]+)"[^>]*>sheet</).slice(1).map((points) => (points * 25.4) / 72);
}

for (const [firefox, language, paper, width] of [[false, "en-US", "US Letter", 612], [true, "en-GB", "A4", 595]]) {
  test(`a game is printed in two clicks in ${firefox ? "Firefox" : "Chromium"}, on the paper of ${language}`, async (context) => {
    const site = await visit(context, { firefox, language });
    await click(site.page, "#print-rpsls");
    const pdf = readPdf(await download(site));
    // 52 cards, nine to a sheet, on both sides.
    assert.deepEqual([pdf.pages, Math.round(pdf.width)], [12, width]);
    await until(site.page, "#status", "Ready to print");
    assert.match(await textOf(site.page, "#instructions"), new RegExp(`${paper} paper at 100%[^]*long edge`));
    for (const part of ["#way", "#download", "#instructions"]) {
      assert.ok(await (await site.page.$(part)).isIntersectingViewport({ threshold: 0.99 }), part);
    }
  });
}

test("the answers make the PDF and its instructions, and outlast a reload", async (context) => {
  const site = await visit(context, { language: "es-ES", size: [390, 844] });
  const { page, folder } = site;
  await click(page, "#print-glombers");
  await page.waitForSelector("#deck-language option[value=en]");
  await page.select("#way", "hand");
  await page.select("#paper", "A3");
  await click(page, "#parts [value=rulebook]");
  await page.select("#deck-language", "en");
  await page.select("#card-size", "mini");
  await click(page, "#low-ink");
  await page.reload();
  await until(page, "#page-count", "A3");
  await page.focus("#paper");
  const got = await site.downloaded(() => page.keyboard.press("d"));
  const built = join(folder, "built.pdf");
  const options = "--lang en --size mini --low-ink --paper a3 --order stack --parts cards,rulebook";
  deckpress("build", "glombers", ...options.split(" "), "-o", built);
  assert.deepEqual(readPdf(got), readPdf(built));
  assert.equal(pixels(got, 1), pixels(built, 1));
  const { pages } = readPdf(got);
  await until(page, "#instructions", `páginas ${pages / 2 + 1}–${pages}`);
  await page.select("#way", "fold");
  await until(page, "#instructions", "Dobla cada hoja");

  await click(page, "#tab-cards");
  await page.waitForSelector(".tile img");
  assert.ok(await page.$$eval(".tile", (tiles) => tiles[1].getBoundingClientRect().right > 360));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("the test sheet's readings are remembered, and move the backs alone", async (context) => {
  const site = await visit(context);
  const { page } = site;
  await click(page, "#print-rpsls");
  const plain = await download(site);
  await click(page, "#calibrate");
  const sheet = readPdf(await site.downloaded(() => click(page, "#calibration-sheet")));
  assert.equal(sheet.pages, 2);
  assert.match(sheet.text, /printer test/);
  await page.type("#reading-x", "1,5");
  await page.type("#reading-y", "−20\n");
  assert.match(await textOf(page, "#calibration-fault"), /^Y must be/);
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Enter");
  await until(page, "#calibrated", "X 1.5 mm, Y -2 mm");

  await page.reload();
  await until(page, "#page-count", "A4");
  const moved = await download(site);
  for (const [number, by] of [[1, [0, 0]], [2, [1.5, -2]]]) {
    const [from, to] = [firstWordAt(plain, number), firstWordAt(moved, number)];
    by.forEach((length, axis) => assert.ok(Math.abs(to[axis] - from[axis] - length) < 0.02, `${from} to ${to}`));
  }
  await page.select("#way", "fold");
  assert.match(readPdf(await download(site)).text, /fold and glue/);
  await page.select("#way", "printer");
  await click(page, "#calibrate");
  await click(page, "#calibration-forget");
  assert.ok(readFileSync(await download(site)).equals(readFileSync(plain)));
});

test("printed words are found, and a failed rule is marked on its card", async (context) => {
  const site = await visit(context, { language: "es-ES" });
  const { page } = site;
  await click(page, "#print-glombers");
  await click(page, "#tab-cards");
  await page.waitForSelector(".tile img");
  await page.type("#filter", "ojos");
  await page.waitForFunction(() => /distintas/.test(document.querySelector("#matches").innerText) && document.querySelector(".tile[data-id*=eyes]"));

  await page.evaluate(async () => {
    const work = await import("./site/work.js");
    const deck = `format = 1\nextends = "rpsls"\n[[rules]]\nname = "no seven"\nevery = "id != 'rock-7'"\n`;
    work.begin({ files: [["deck.toml", new Blob([deck])]] });
  });
  await page.waitForSelector("[data-id=rock-7] .flag.error");
  assert.equal((await page.$$(".flag.error")).length, 1);
  await click(page, "#trouble .links button");
  await until(page, "#closeup-name", "rock-7");
  await page.keyboard.press("Escape");
  await click(page, "#tab-checks");
  await until(page, ".proved", "ten of each face");
  await click(page, "#download");
  await page.waitForSelector("#refusal[open]");
  assert.equal(readPdf(await site.downloaded(() => click(page, "#refusal-force"))).pages, 12);
});
