// What many tests do on the way to what they test.

export async function downloadGame({ page, downloaded }) {
  await page.waitForSelector(".tile img");
  return downloaded(() => page.click("#download"));
}
