// What many tests do on the way to what they test.

export async function downloadGame({ page, downloaded }) {
  await page.locator("#print-rpsls").click();
  await page.waitForSelector("body:not(.unread)");
  return downloaded(() => page.click("#download"));
}
