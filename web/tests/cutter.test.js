// PDFs and card pictures, from the drop to the downloaded PDF.

import assert from "node:assert/strict";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { run, visit } from "./browser.js";
import { BACK, FRONTS, PATCH, RULES, butted, patchesIn, single, writePdf } from "./sheets.js";
import { click } from "./steps.js";

const BACKS = butted(Array(9).fill(BACK));

const textOf = async (page, selector) => (await page.waitForSelector(selector)).evaluate((it) => it.textContent);
const shows = (page, selector, text) =>
  page.waitForFunction((selector, text) => document.querySelector(selector)?.textContent.includes(text), {}, selector, text);

async function choose(page, selector, ...files) {
  const [chooser] = await Promise.all([page.waitForFileChooser(), click(page, selector)]);
  await chooser.accept(files);
}

async function bring(page, ...files) {
  await click(page, "#start-cutter");
  await choose(page, "#cut-choose", ...files);
}

async function printed({ page, downloaded }, colours) {
  await click(page, "#cut-go");
  await page.waitForSelector('body[data-view="cards"]:not(.unread, .waiting)');
  return patchesIn(await downloaded(() => click(page, "#download")), colours);
}

function assertNear(measured, wanted) {
  assert.ok(measured.every((it, at) => Math.abs(it - wanted[at]) <= 0.3), `${measured} is not ${wanted}`);
}

function picture(folder, name, sheet, ...options) {
  run("pdftoppm", "-png", "-singlefile", ...options, writePdf(join(folder, "picture.pdf"), [sheet]), join(folder, name));
  return join(folder, `${name}.png`);
}

test("a PDF of cards that touch is cut, corrected by hand, and corrected again after a reload", async (context) => {
  const site = await visit(context);
  const { page, folder } = site;
  await bring(page, writePdf(join(folder, "Owls {{ 2 }}.pdf"), [RULES, butted(FRONTS), BACKS]));
  assert.equal(await textOf(page, "#cut-found"), "9 cards of 63 × 88 mm");
  assert.equal(await textOf(page, "#cut-found + p"), "Fronts are on page 2. Backs are on page 3. Nothing is cut from page 1.");
  assert.deepEqual(await page.$$eval(".cut-sheet", (all) => all.map((it) => it.querySelectorAll(".cut-line").length)), [0, 9, 9]);
  const [back, ...before] = await printed(site, [BACK, ...FRONTS]);
  assert.equal(back.count, 9);
  for (const { size } of before) assertNear(size, PATCH);
  assert.match(await textOf(page, "#name"), /^Owls +2$/);
  await shows(page, "#summary", "63 × 88 mm");

  await click(page, "#tab-cutter");
  await click(page, "#cut-page-2");
  await click(page, "label:has(#cut-mode-1)");
  const { x, y, width, height } = await (await page.$('#cut-editor [aria-label="Cut 5"]')).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + (2 * width) / 63, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.press("Tab");
  for (let tenths = 0; tenths < 15; tenths += 1) await page.keyboard.press("ArrowUp");
  assert.equal(await page.$eval("#cut-top", (it) => it.value), "103");
  await click(page, "#cut-done");
  await page.waitForSelector("#cut-editor", { hidden: true });
  const moves = { 4: [2, 0], 5: [0, 1.5] };
  for (const [at, { middle }] of (await printed(site, FRONTS)).entries()) {
    assertNear(middle.map((it, axis) => Math.abs(it - before[at].middle[axis])), moves[at] ?? [0, 0]);
  }

  await click(page, "#tab-cutter");
  await page.evaluate(async () => Promise.all((await import("./shell.js")).beforeReload.map((task) => task())));
  await page.reload();
  await page.waitForSelector("#cut-role-3");
  await page.select("#cut-role-3", "other");
  await shows(page, "#cut-found + p", "The cards have no backs.");
  const [none, ...after] = await printed(site, [BACK, ...FRONTS]);
  assert.equal(none.count, 0);
  assert.deepEqual(after.map((it) => it.count), Array(9).fill(1));
  await click(page, "#tab-cutter");
  await click(page, "#cut-page-2");
  await click(page, "label:has(#cut-mode-1)");
  await click(page, '#cut-editor [aria-label="Cut 6"]');
  assert.equal(await page.$eval("#cut-top", (it) => it.value), "103");
});

test("changes and the cut that follow each other at once all count", async (context) => {
  const { page, folder, downloaded } = await visit(context);
  await bring(page, writePdf(join(folder, "quick.pdf"), [butted(FRONTS), butted(FRONTS), butted(FRONTS.toReversed()), BACKS]));
  await page.waitForSelector("#cut-found");
  await page.evaluate(() => {
    for (const [id, value] of [["cut-role-2", "other"], ["cut-role-3", "other"], ["cut-role-4", "backs"]]) {
      Object.assign(document.getElementById(id), { value }).dispatchEvent(new Event("change"));
    }
  });
  await shows(page, "#cut-found + p", "Fronts are on page 1. Backs are on page 4.");
  await page.evaluate(() => {
    Object.assign(document.getElementById("cut-role-4"), { value: "other" }).dispatchEvent(new Event("change"));
    document.getElementById("cut-go").click();
  });
  await shows(page, "#summary", "9 cards");
  const found = patchesIn(await downloaded(() => click(page, "#download")), [BACK, ...FRONTS]);
  assert.deepEqual(found.map((it) => it.count), [0, ...Array(9).fill(1)]);
});

test("it asks when it is unsure, in Spanish and on a phone, and the cutting can be stopped", async (context) => {
  const site = await visit(context, { language: "es", size: [390, 800] });
  const { page, folder } = site;
  const sheets = [butted(FRONTS), BACKS, ...Array(3).fill(butted(FRONTS))];
  await bring(page, writePdf(join(folder, "juego.pdf"), sheets));
  assert.match(await textOf(page, ".cut-question"), /Las cartas de la página 2 son todas iguales/);
  assert.ok(await page.$("#cut-go:disabled"));
  await click(page, "#cut-answer-0");
  await shows(page, "#cut-found", "36 cartas de 63 × 88 mm");
  assert.equal(await page.$eval("#cutter .scroll", (it) => it.scrollWidth - it.clientWidth), 0);
  // In one turn of the page, so that the cutting cannot end first.
  await page.evaluate(async () => {
    const { line } = await import("./site/cutter/survey.js");
    const begun = new Promise((resolve) => line.addEventListener("progress", resolve, { once: true }));
    document.getElementById("cut-go").click();
    await begun;
    document.getElementById("cut-stop").click();
  });
  await page.waitForFunction(() => !document.getElementById("cut-progress"));
  assert.equal(await page.$eval("body", (it) => it.dataset.view), "cutter");
  await click(page, "#cut-go");
  await shows(page, "#summary", "36");
});

test("a picture of a sheet with no measures is cut by a grid that is typed in", async (context) => {
  const site = await visit(context);
  const { page, folder } = site;
  // Only the first two rows, with no margin, at 12 pixels to the millimetre and with no record of that.
  run("pdftoppm", "-singlefile", "-png", "-r", "304.8", "-x", "126", "-y", "198", "-W", "2268", "-H", "2112", writePdf(join(folder, "a.pdf"), [butted(FRONTS)]), join(folder, "sheet"));
  const bytes = readFileSync(join(folder, "sheet.png"));
  const record = bytes.indexOf("pHYs") - 4;
  writeFileSync(join(folder, "sheet.png"), Buffer.concat([bytes.subarray(0, record), bytes.subarray(record + 21)]));
  await bring(page, join(folder, "sheet.png"));
  await click(page, "label:has(#cut-kind-1)");
  await click(page, "#cut-page-1");
  await page.locator("#cut-columns").fill("3");
  await page.locator("#cut-rows").fill("2");
  await click(page, "#cut-fill");
  await click(page, "#cut-done");
  await page.waitForSelector("#cut-editor", { hidden: true });
  await page.select("#cut-size", "63x88mm");
  await shows(page, "#cut-found", "of 63 × 88 mm");
  await page.select("#cut-backs", "none");
  await shows(page, "#cut-found", "6 cards of 63 × 88 mm");
  for (const { size } of await printed(site, FRONTS.slice(0, 6))) assertNear(size, PATCH);
});

test("pictures of single cards become a deck, without the damaged ones and with the back that is chosen", async (context) => {
  const site = await visit(context);
  const { page, folder } = site;
  const files = [...FRONTS.slice(0, 3), BACK].map((patch, at) => picture(folder, `carte "${at}"`, single(patch), "-r", "300"));
  const damaged = [join(folder, "short.png"), join(folder, "words.jpg")];
  writeFileSync(damaged[0], readFileSync(files[0]).subarray(0, 900));
  writeFileSync(damaged[1], "Dear reader");
  await bring(page, ...files.slice(0, 3), ...damaged);
  assert.match(await textOf(page, ".cut-question p"), /damaged.*: short.png, words.jpg$/);
  await click(page, "#cut-remove");
  await shows(page, "#cut-found", "3 cards of 63 × 88 mm");
  await choose(page, "#cut-add-back", files[3]);
  await shows(page, "#cut-found + p", "Every card has a back.");
  const [back, ...fronts] = await printed(site, [BACK, ...FRONTS.slice(0, 3)]);
  assert.equal(back.count, 3);
  for (const { size } of fronts) assertNear(size, PATCH);
});

test("damaged, encrypted and huge files are explained, and what was there stays", async (context) => {
  const { page, folder } = await visit(context);
  const [sound, short, locked, huge, words] = ["sound", "short", "locked", "huge", "words"].map((name) => join(folder, `${name}.pdf`));
  writeFileSync(short, readFileSync(writePdf(sound, [butted(FRONTS)])).subarray(0, 900));
  run("qpdf", "--encrypt", "secret", "secret", "256", "--", sound, locked);
  for (const path of [huge, words]) writeFileSync(path, "Dear reader");
  truncateSync(huge, 600 << 20);
  await bring(page, sound);
  await page.waitForSelector("#cut-found");
  const cases = [
    [short, /“short.pdf” is damaged/],
    [locked, /“locked.pdf” needs a password/],
    [huge, /more than 512 MB/],
    [words, /“words.pdf” is not a PDF/],
  ];
  for (const [path, message] of cases) {
    await choose(page, "#cut-others", path);
    assert.match(await textOf(page, "#cut-fault"), message);
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => !document.getElementById("cut-fault"));
  }
  await click(page, "#cut-go");
  await shows(page, "#summary", "9 cards");
});
