// No work is lost: by leaving, by a second tab, by a crash, by full storage or by being offline.

import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { SITE, readPdf, visit } from "./browser.js";
import { click, downloadGame } from "./steps.js";
import { control, downloadDeck, drop, restyleGame, seeColour, seeText, setColour } from "./studio-steps.js";

const [GREEN, BLUE, PINK] = ["#0a7d55", "#1133cc", "#ff66cc"];

async function colourRock(page, colour) {
  await page.bringToFront();
  await setColour(page, "data.hue.rock", colour);
  await seeColour(page, "#specimen", colour);
}

/** Gives the stored records, after putting these in. */
function records(page, ...put) {
  return page.evaluate(async (put) => {
    const answer = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const works = (await answer(indexedDB.open("deckpress"))).transaction("works", "readwrite").objectStore("works");
    put.forEach((it) => works.put(it));
    return answer(works.getAll());
  }, put);
}

async function seeWorks(page, count) {
  await page.bringToFront();
  if (await page.$("body:not([data-view=home])")) await click(page, "#go-home");
  await page.waitForFunction((count) => document.querySelectorAll(".works li").length === count, {}, count);
}

async function rockOf(page, place) {
  await click(page, `.works li:nth-child(${place}) .resume`);
  await click(page, "#tab-restyle");
  await page.waitForSelector("#specimen img", { visible: true });
  return page.$eval(control("data.hue.rock"), (input) => input.value);
}

test("work comes back after a reload, two tabs keep both versions, and a later format is left alone", async (context) => {
  const { page, newTab } = await visit(context);
  await restyleGame(page);
  assert.deepEqual(await records(page), []);
  await colourRock(page, GREEN);
  await records(page);
  await page.reload();
  await seeColour(page, "#specimen", GREEN);

  const other = await newTab();
  assert.equal(await rockOf(other, 1), GREEN);
  await colourRock(other, BLUE);
  await colourRock(page, PINK);
  await seeText(page, "#notices", "Both versions are kept");
  await other.close();
  await seeWorks(page, 2);
  const found = [await rockOf(page, 2)];
  await seeWorks(page, 2);
  assert.deepEqual([...found, await rockOf(page, 1)], [BLUE, PINK]);

  const later = { format: 2, key: "later", time: 1, about: { name: "From the future" }, unheardOf: [1, 2] };
  await records(page, later);
  await seeWorks(page, 3);
  await seeText(page, ".works .later", "newer version");
  assert.equal(await page.$(".works .later button"), null);
  await click(page, ".works .remove");
  await click(page, ".question .answer");
  await seeWorks(page, 2);
  assert.deepEqual((await records(page)).find(({ key }) => key === "later"), later);
  assert.equal(await rockOf(page, 1), BLUE);
});

test("an engine that runs out of memory is started again, with the work", async (context) => {
  const site = await visit(context);
  const { page } = site;
  await restyleGame(page);
  await colourRock(page, GREEN);
  // All the memory that is left is taken, though never touched. A large sheet then finds none.
  await page.workers()[0].evaluate(async () => {
    const { memory } = await (await import(new URL("../wasm/engine.js", location.href))).default();
    for (let pages = 1 << 15; pages; pages >>= 1) {
      try {
        memory.grow(pages);
      } catch {
        // A smaller piece may fit.
      }
    }
  });
  await page.evaluate(async () => {
    const api = await import("./api.js");
    const { first } = await (await api.get("/sheets", {})).json();
    await api.get("/picture", { of: first[0].fingerprint, pixels: "4000" });
  }).then(() => assert.fail("there was memory left"), () => {});
  await seeText(page, "#notices", "started again");
  // Changes to one colour that follow closely are undone as one.
  await sleep(2000);
  await colourRock(page, BLUE);
  await click(page, "#undo");
  await seeColour(page, "#specimen", GREEN);
  assert.equal(readPdf(await site.downloaded(() => click(page, "#download"))).pages, 12);
});

test("with full storage the work stays in the tab, and is stored once there is room", async (context) => {
  const site = await visit(context);
  const { page, folder, address } = site;
  const [deck, notes] = [join(folder, "heavy"), randomBytes(2 << 20)];
  mkdirSync(deck);
  writeFileSync(join(deck, "deck.toml"), 'format = 1\nextends = "rpsls"\n');
  writeFileSync(join(deck, "notes.bin"), notes);
  const session = await page.createCDPSession();
  const allow = (quotaSize) => session.send("Storage.overrideQuotaForOrigin", { origin: new URL(address).origin, quotaSize });
  await allow(1 << 20);
  await drop(page, ".welcome", deck);
  await seeText(page, "#notices", "cannot keep your work");
  assert.ok(readFileSync(join(await downloadDeck(site, "#notices button"), "notes.bin")).equals(notes));
  await seeWorks(page, 1);
  await restyleGame(page, "glombers");
  await seeWorks(page, 1);
  await seeText(page, ".works", "Not stored");

  await allow(1 << 30);
  await rockOf(page, 1);
  await colourRock(page, GREEN);
  await page.waitForSelector("#notices .error", { hidden: true });
  await records(page);
  await page.reload();
  await seeColour(page, "#specimen", GREEN);
});

test("the site works offline, and a new version replaces it whole or not at all", async (context) => {
  const copy = mkdtempSync(join(tmpdir(), "deckpress-site-"));
  context.after(() => rmSync(copy, { recursive: true }));
  cpSync(SITE, copy, { recursive: true });
  const site = await visit(context, { site: copy });
  const { page } = site;
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  const hash = (name) => createHash("sha256").update(readFileSync(join(copy, name))).digest("base64");
  const [main, worker] = ["site/main.js", join(copy, "offline.js")];
  const [old, isNew] = [hash(main), "\nwindow.isNew = true;\n"];
  const next = createHash("sha256").update(readFileSync(join(copy, main))).update(isNew).digest("base64");
  const update = () => page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    if (installing) await new Promise((done) => installing.addEventListener("statechange", done));
    return installing?.state;
  });
  // The server has the new list of files, and not yet the new script.
  writeFileSync(worker, readFileSync(worker, "utf8").replace(old, next));
  assert.equal(await update(), "redundant");
  appendFileSync(join(copy, main), isNew);
  await update();
  await seeText(page, "#notices", "new version");
  await page.reload();
  await seeText(page, "#notices", "new version");
  assert.equal(await page.evaluate(() => window.isNew), undefined);

  site.goOffline();
  await Promise.all([page.waitForNavigation(), page.locator("#notices button").click()]);
  await page.waitForFunction(() => window.isNew);
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);
  assert.equal(readPdf(await downloadGame(site)).pages, 12);
});
