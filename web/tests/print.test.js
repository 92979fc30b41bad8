// A game, from the first screen to its PDF.

import assert from "node:assert/strict";
import { test } from "node:test";
import { downloadGame } from "./steps.js";
import { readPdf, visit } from "./browser.js";

for (const firefox of [false, true]) {
  test(`a game is printed in ${firefox ? "Firefox" : "Chromium"}`, async (context) => {
    const site = await visit(context, { firefox });
    assert.equal(readPdf(await downloadGame(site)).pages, 12);
  });
}
