// Times the site in Chromium, and prints each figure beside its target.
// Usage: SITE=FOLDER node web/tests/benchmark.js

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { visit } from "./browser.js";
import { phonePhotograph } from "./photographs.js";
import { control, restyleGame } from "./studio-steps.js";

const RUNS = 9;
const PHOTOGRAPHS = 54;
/** Long enough for the check that follows a change to end. */
const REST_MILLISECONDS = 1500;

/**
 * @param {string} what
 * @param {string} figure
 * @param {string} [target]
 */
function row(what, figure, target = "") {
  console.log(`| ${what} | ${figure} | ${target} |`);
}

/** @param {() => Promise<number>} time gives milliseconds */
async function repeated(time) {
  const times = [];
  for (let run = 0; run < RUNS; run += 1) {
    await sleep(REST_MILLISECONDS);
    times.push(await time());
  }
  times.sort((a, b) => a - b);
  return `${Math.round(times[RUNS >> 1])} ms; worst ${Math.round(times[RUNS - 1])}`;
}

/** @param {() => Promise<unknown>} act */
async function timed(act) {
  const start = performance.now();
  await act();
  return performance.now() - start;
}

/** @param {(site: Awaited<ReturnType<typeof visit>>) => Promise<void>} measure */
async function inNewBrowser(measure) {
  /** @type {(() => Promise<void>)[]} */
  const endings = [];
  const site = await visit({ after: endings.push.bind(endings) }, { compresses: true });
  await measure(site).finally(endings[0]);
}

console.log("| job | figure | target |\n|---|--:|--:|");

await inNewBrowser(async ({ page, requests }) => {
  /** @param {RegExp} left files that are not waited for */
  const megabytes = (left) => {
    const sizes = new Map(requests.filter(({ name }) => !left.test(name)).map(({ name, bytes }) => [name, bytes]));
    return `${([...sizes.values()].reduce((sum, bytes) => sum + bytes) / 1e6).toFixed(2)} MB`;
  };
  await restyleGame(page);
  row("gzipped, before the home screen's pictures of cards show", megabytes(/^wasm\//), "4 MB");
  row("gzipped, before the engine draws a card", megabytes(/cutter/), "4 MB");

  const recolour = () =>
    page.$eval(control("data.hue.paper"), async (input) => {
      const shown = () => document.querySelector("#specimen img")?.src;
      const [before, start] = [shown(), performance.now()];
      input.value = `#${(parseInt(input.value.slice(1), 16) + 3).toString(16).padStart(6, "0")}`;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      while (shown() === before) await new Promise(requestAnimationFrame);
      return performance.now() - start;
    });
  row("a colour, until its card shows it", await repeated(recolour), "200 ms");
});

for (const game of ["rpsls", "glombers"]) {
  await inNewBrowser(async ({ page, downloaded }) => {
    await page.locator(`#print-${game}`).click();
    await page.waitForSelector("body:not(.unread)");
    const download = () => timed(() => downloaded(() => page.click("#download")));
    row(`the first PDF of ${game}, asked for at once`, `${Math.round(await download())} ms`, "1,500 ms");
    row("the same again", await repeated(download), "1,500 ms");
  });
}

await inNewBrowser(async ({ page, folder }) => {
  const photograph = await phonePhotograph(page);
  const files = Array.from({ length: PHOTOGRAPHS }, (_, index) => join(folder, `Animal ${index + 1}.jpg`));
  files.forEach((file, index) => writeFileSync(file, Buffer.concat([photograph, Buffer.of(index)])));
  await page.locator("#start-tables").click();
  const input = await page.waitForSelector("#table-photos");
  const stalls = await page.evaluateHandle(() => {
    const lengths = [0];
    new PerformanceObserver((list) => lengths.push(...list.getEntries().map((it) => it.duration))).observe({ type: "longtask" });
    return lengths;
  });
  const time = await timed(async () => {
    await input.uploadFile(...files);
    await page.waitForSelector(".grid canvas");
    await page.waitForSelector(".row-faces img");
  });
  row(`${PHOTOGRAPHS} photographs of 12 MP, until the first card`, `${(time / 1000).toFixed(1)} s`);
  row("the page's longest stall meanwhile", `${Math.round(Math.max(...(await stalls.jsonValue())))} ms`, "no freeze");
});
