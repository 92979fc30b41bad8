// Cards from a spreadsheet, photographs or typing, and the table in which they are edited.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deckpress, readPdf, run, visit } from "./browser.js";
import { phonePhotograph } from "./photographs.js";
import { click } from "./steps.js";

async function openTable(context, options) {
  const site = await visit(context, options);
  await click(site.page, "#start-tables");
  await site.page.waitForSelector("#table:not([hidden]) .grid-cell");
  const write = (name, contents) => (writeFileSync(join(site.folder, name), contents), join(site.folder, name));
  return { ...site, write };
}

async function choose(page, input, ...paths) {
  await (await page.$(input)).uploadFile(...paths);
}

async function settled(page) {
  await page.waitForSelector(".table-busy[hidden]");
  await page.waitForSelector(".row-faces img");
}

async function press(page, ...keys) {
  for (const chord of keys) {
    const held = chord.split("+");
    for (const key of held) await page.keyboard.down(key);
    for (const key of held.reverse()) await page.keyboard.up(key);
  }
}

function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

const roles = (page) => page.$$eval(".grid select", (all) => all.map((it) => it.value));
const cellAt = (row, column) => `.grid-cell[data-row="${row - 2}"][data-column="${column}"]`;
const says = (page, selector, text) =>
  page.waitForFunction((selector, text) => document.querySelector(selector)?.textContent.includes(text), {}, selector, text);

/** Downloads the deck, and gives its folder. */
async function unpacked({ page, downloaded }) {
  const zip = await downloaded(() => click(page, "#download-deck"));
  const folder = `${zip}.d`;
  mkdirSync(folder);
  run("unzip", "-q", zip, "-d", folder);
  return join(folder, readdirSync(folder)[0]);
}

const fields = (deck, ...names) => JSON.parse(deckpress("list", deck, "--json")).map((card) => names.map((name) => card.fields[name]));

test("an empty table is typed in as a spreadsheet is, with undo", async (context) => {
  const site = await openTable(context);
  const { page } = site;
  await page.focus("#table-cell");
  for (const [question, answer] of [["dog", "perro"], ["tree", "árbol"], ['<b>"a, b"', "007"]]) {
    await page.keyboard.type(question);
    await press(page, "Tab");
    await page.keyboard.type(`${answer}\n`);
  }
  await page.keyboard.type("mistake\n");
  await press(page, "Control+z", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "Enter");
  await page.keyboard.type("s\n");
  await press(page, "Control+Delete", "Control+z", "Control+Enter");
  await paste(page, 'cat\t"gato\r\nminino"\r\n');
  await press(page, "ArrowRight", "Control+Shift+Enter", "ArrowDown");
  await page.keyboard.type("plural\n");
  assert.deepEqual(await roles(page), ["question", "answer", "note", "picture"]);
  await press(page, "ArrowDown", "Home");
  await says(page, ".row-card h2", "Row 4");
  await page.waitForSelector('.row-faces[data-row="4"] img');
  // What is still being typed is in the download.
  await page.keyboard.type("kitten");
  assert.deepEqual(fields(await unpacked(site), "question", "answer", "note").map((row) => row.map(String)).slice(0, 3), [
    ["dogs", "perro", "plural"],
    ["tree", "árbol", ""],
    ["kitten", "gato\nminino", ""],
  ]);
  assert.equal(await page.$eval(cellAt(5, 0), (it) => it.textContent), '<b>"a, b"');
});

test("pasted cells are told apart by the library, and corrected by hand", async (context) => {
  const site = await openTable(context, { language: "es-ES" });
  const { page } = site;
  await paste(page, "Nombre\tTipo\tAtaque\tTexto\tCopias\nBúho\tAire\t3\tRoba una carta.\t2\nTopo\tTierra\t1\t\t1\n");
  await settled(page);
  await says(page, ".decided", "2 filas");
  assert.deepEqual(await roles(page), ["name", "category", "figure", "text", "copies", "picture"]);
  assert.equal(await page.$eval("[name=table-style]:checked", (it) => it.value), "trading");
  await (await page.$$(".grid select"))[3].select("flavour");
  assert.deepEqual(fields(await unpacked(site), "name", "flavour", "text")[0], ["Búho", "Roba una carta.", ""]);
  await click(page, "#table-header");
  await says(page, ".decided", "3 filas");
  await click(page, "#undo");
  await click(page, ".table-styles label:nth-child(2)");
  await page.waitForFunction(() => document.querySelector(".grid select").value === "word");
  await page.waitForFunction(() => document.querySelectorAll(".sample img").length === 6);
});

test("photographs find their rows, upright and shrunk, and the command line builds the same pages", async (context) => {
  const site = await openTable(context);
  const { page, write } = site;
  const photograph = await phonePhotograph(page);
  await choose(page, "#table-file", write("farm_animals.csv", Buffer.from("English;Español\ncow;vaca\nowl;búho\nhen;gallina\n", "latin1")));
  await says(page, ".decided", "3 rows from “farm_animals.csv”");
  const heic = write("IMG_7.HEIC", Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic", "latin1"));
  await choose(page, "#table-photos", write("Cow.JPG", photograph), write("buho.jpg", photograph), heic, write("torn.png", "no"));
  await says(page, ".decided", "No picture in row 4.");
  await says(page, ".table-notices", "cannot read HEIC photographs, so these were left out: IMG_7.HEIC.");
  await says(page, ".table-notices", "left out: torn.png.");
  await click(page, ".gap button");
  await choose(page, "#table-photo", write("IMG_8.jpg", photograph));
  await says(page, ".decided", "Every row has a picture.");

  const deck = await unpacked(site);
  assert.deepEqual(fields(deck, "answer", "picture"), [
    ["vaca", "pictures/Cow.jpg"],
    ["búho", "pictures/buho.jpg"],
    ["gallina", "pictures/IMG_8.jpg"],
  ]);
  const kept = await page.evaluate(async (bytes) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (it) => it.charCodeAt())]));
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    const isRed = (y) => pen.getImageData(picture.width / 2, y, 1, 1).data[0] > 200;
    return [picture.width, picture.height, isRed(20), isRed(picture.height - 20)];
  }, readFileSync(join(deck, "pictures/Cow.jpg"), "base64"));
  assert.deepEqual(kept, [1700, 2267, true, false]);

  const own = await site.downloaded(() => click(page, "#download"));
  const built = join(site.folder, "built.pdf");
  deckpress("build", deck, "--output", built);
  assert.match(readPdf(own).text, /gallina/);
  const painted = (pdf) => (run("pdftoppm", "-r", "30", pdf, pdf), [1, 2].map((number) => readFileSync(`${pdf}-${number}.ppm`, "base64")));
  assert.deepEqual(readPdf(own), readPdf(built));
  assert.ok(`${painted(own)}` === `${painted(built)}`);
});

test("photographs alone are a game of pairs, whose own colours outlast edits and a reload", async (context) => {
  const site = await openTable(context);
  const { page, write } = site;
  const photograph = await phonePhotograph(page);
  await choose(page, "#table-photos", write("03_Red_panda.jpg", photograph), write("IMG_2041.jpg", photograph));
  await says(page, ".decided", "Every row has a picture.");
  await settled(page);
  await page.evaluate(async () => {
    const [work, { edited }] = await Promise.all([import("./site/work.js"), import("./site/deck-file.js")]);
    const { file } = await edited(work.current.files.get("deck.toml"), [{ path: ["data", "colour", "main"], value: "#123456" }]);
    work.change({ put: [["deck.toml", file]] });
  });
  await click(page, cellAt(3, 0));
  await page.keyboard.type("Oma\n");
  assert.deepEqual(fields(await unpacked(site), "label", "shown", "hue"), [
    ...Array(2).fill(["Red panda", "pictures/03_Red_panda.jpg", "#123456"]),
    ...Array(2).fill(["Oma", "pictures/IMG_2041.jpg", "#123456"]),
  ]);
  await page.waitForFunction(async () => (await (await import("./site/keeping.js")).list()).every((it) => it.state === "kept"));
  await page.reload();
  await page.waitForSelector("#table:not([hidden]) .row-faces img");
  await click(page, ".table-styles label:nth-child(1)");
  await page.waitForFunction(() => document.querySelector(".grid select").value === "answer");
  assert.deepEqual(fields(await unpacked(site), "answer", "hue"), [["Red panda", "#123456"], ["Oma", "#123456"]]);
});

test("2,000 rows stay light, a broken file changes nothing, and a workbook replaces them", async (context) => {
  const { page, write } = await openTable(context);
  const rows = Array.from({ length: 2000 }, (_, at) => `What is ${at} and one?,${at + 1}`);
  await choose(page, "#table-file", write("sums.csv", `Question,Answer\n${rows.join("\n")}`));
  await says(page, ".decided", "2,000 rows");
  await page.focus("#table-cell");
  await press(page, "Control+ArrowDown");
  assert.equal(await page.$eval("#table-cell", (it) => it.value), "What is 1999 and one?");
  await page.waitForSelector('.row-faces[data-row="2001"] img');
  assert.ok((await page.$$(".grid-row")).length < 40);
  await choose(page, "#table-file", write("torn.xlsx", "PK\x03\x04"));
  await says(page, ".table-notices", "nothing has changed");
  await says(page, ".decided", "2,000 rows");
  await choose(page, "#table-file", join(import.meta.dirname, "../../tests/format-1/items.xlsx"));
  await says(page, ".decided", "from “items.xlsx”");
});
