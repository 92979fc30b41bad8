// What a person is aiming at stays where it is, however late the engine answers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./browser.js";
import { click } from "./steps.js";
import { seeText } from "./studio-steps.js";

/** The middle of each control, for each width of window. */
async function places(page, widths) {
  const found = {};
  for (const width of widths) {
    await page.setViewport({ width, height: 860 });
    const controls = await page.$$eval("header button:not(#status-button), #download, #calibrate, #questions select", (all) =>
      all.filter((it) => it.checkVisibility()).map((it) => [it.id, it.getBoundingClientRect().toJSON()]),
    );
    for (const [id, box] of controls) found[`#${id} at ${width}`] = `${Math.round(box.x + box.width / 2)}, ${Math.round(box.y + box.height / 2)}`;
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
  return found;
}

for (const [language, ready] of [["en-GB", "Ready to print"], ["es-ES", "Lista para imprimir"]]) {
  test(`no tab, question or button moves when the deck has been read, in ${language}`, async (context) => {
    let sendEngine;
    const { page } = await visit(context, { language, engineComes: new Promise((done) => (sendEngine = done)) });
    const widths = [390, 800, 1200, 1366, 1920];
    await click(page, "#print-rpsls");
    await page.waitForSelector("body.waiting");
    const before = await places(page, widths);
    assert.ok("#tab-restyle at 1366" in before && "#download at 390" in before);
    sendEngine();
    await seeText(page, "#status", ready);
    assert.deepEqual(await places(page, widths), before);
    await click(page, "#tab-cards");
    assert.equal((await places(page, [1366]))["#tab-restyle at 1366"], before["#tab-restyle at 1366"]);
  });
}
