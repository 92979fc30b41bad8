// What many tests do on the way to what they test.

import assert from "node:assert/strict";

const MOST_AIMS = 5;

/** Runs in the page: keeps the next click from anything but its target, and notes whether it hit. */
function watchAim(selector) {
  const aim = Object.assign(new AbortController(), { hasHit: false });
  let pressed = null;
  function judge(event) {
    if (event.type === "pointerdown") pressed = event.target.closest(selector);
    // A button that is built again while it is held down gets no click.
    if (event.type === "pointerup" && pressed?.isConnected) aim.hasHit = true;
    if (aim.hasHit) return aim.abort();
    if (pressed?.isConnected) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  for (const kind of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    addEventListener(kind, judge, { capture: true, signal: aim.signal });
  }
  return aim;
}

/**
 * Clicks with the mouse, once. Puppeteer aims and clicks in two steps, and an answer from the engine can move
 * the target between them, so a miss is aimed again. `steady.test.js` says what must not move at all.
 */
export async function click(page, selector) {
  for (let aims = 0; aims < MOST_AIMS; aims += 1) {
    const aim = await page.evaluateHandle(watchAim, selector);
    await page.locator(selector).click();
    if (await aim.evaluate((it) => (it.abort(), it.hasHit))) return;
  }
  assert.fail(`${selector} cannot be clicked: something lies over it, or it keeps moving`);
}

export async function downloadGame({ page, downloaded }) {
  await click(page, "#print-rpsls");
  await page.waitForSelector("body:not(.unread)");
  return downloaded(() => click(page, "#download"));
}
