// Decks as folders and zips, and what a stranger's deck cannot do.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deckpress, readPdf, visit } from "./browser.js";
import { click } from "./steps.js";
import { REPOSITORY, downloadDeck, drop, painted, pick, seeText, showGroup, writeZip } from "./studio-steps.js";

const FRONT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 58 81"><text x="9" y="20" font-size="3">{{ id }}</text></svg>';
const deckFile = (name) => `format = 1\n[deck]\nname = "${name}"\n[card]\nsize = "52x75mm"\nfront = "diseño/front.svg"\n[[cards]]\nid = "one"\n`;

test("a deck's folder opens, prints as on the command line, and downloads unchanged", async (context) => {
  const site = await visit(context);
  const { page, folder } = site;
  const example = join(REPOSITORY, "examples/deep-lantern");
  await pick(page, "#open-folder", example);
  await seeText(page, "#name", "Deep Lantern");
  const ours = await site.downloaded(() => click(page, "#download"));
  deckpress("build", example, "-o", join(folder, "built.pdf"));
  assert.ok(painted(ours).join() === painted(join(folder, "built.pdf")).join(), "the pages differ");
  const files = (top) => readdirSync(top, { recursive: true }).sort().map((name) => [name, name.includes(".") && readFileSync(join(top, name), "latin1")]);
  assert.deepEqual(files(await downloadDeck(site)), files(example));
});

test("zips open as macOS and Windows write them, and bad ones are refused", async (context) => {
  const site = await visit(context);
  const { page, folder } = site;
  const zip = (name, entries) => writeZip(join(folder, name), entries);
  const patched = (path, change) => (writeFileSync(path, change(readFileSync(path, "latin1")), "latin1"), path);
  // macOS decomposes accents, and writes UTF-8 without the flag that says so.
  const unflagged = (bytes) => bytes.replace(/(PK\x03\x04...|PK\x01\x02.....)\x08/gs, "$1\0"); // eslint-disable-line no-control-regex
  const mac = [["Juego/", ""], ["Juego/deck.toml", deckFile("Mac")], ["__MACOSX/Juego/._deck.toml", 80], ["Juego/.DS_Store", 80], ["Juego/disen\u0303o/front.svg", FRONT]];
  const windows = [["deck.toml", `\ufeff${deckFile("Windows").replaceAll("\n", "\r\n")}`], ["dise#o\\front.svg", FRONT], ["Thumbs.db", 80]];
  const good = {
    Mac: patched(zip("mac.zip", mac), unflagged),
    // Windows writes names in its old code page.
    Windows: patched(zip("Mi juego.zip", windows), (bytes) => bytes.replaceAll("dise#o", "dise\xa4o")),
  };
  for (const [name, path] of Object.entries(good)) {
    await drop(page, "header", path);
    await seeText(page, "body:not(.unread) #name", name);
    assert.match(readPdf(await site.downloaded(() => click(page, "#download"))).text, /one/);
    assert.equal(readdirSync(await downloadDeck(site)).length, 2);
  }

  const stating = (size) => (bytes) => {
    const copy = Buffer.from(bytes, "latin1");
    copy.writeUInt32LE(size, 22);
    copy.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
    return copy.toString("latin1");
  };
  const bad = {
    "“../deck.toml” would lie outside": zip("up.zip", [["../deck.toml", deckFile("Up")]]),
    "“C:\\deck.toml” would lie outside": zip("drive.zip", [["C:\\deck.toml", deckFile("Drive")]]),
    "more than 512 MB": patched(zip("large.zip", [["deck.toml", 1000]]), stating(600 << 20)),
    "damaged at “deck.toml”": patched(zip("liar.zip", [["deck.toml", 5 << 20]]), stating(10)),
    "two files of the same name": zip("twice.zip", [["a/deck.toml", "1"], ["a\\deck.toml", "2"]]),
    "This zip is damaged,": patched(zip("cut.zip", windows), (bytes) => bytes.slice(0, 100)),
    "nothing to make cards of in “empty.zip”": zip("empty.zip", []),
  };
  for (const [message, path] of Object.entries(bad)) {
    await drop(page, "header", path);
    await seeText(page, "#notices", message);
    await seeText(page, "#name", "Windows");
  }

  await drop(page, "header", zip("both.zip", [["a.toml", deckFile("First")], ["b.toml", deckFile("Second")], ["diseño/front.svg", FRONT]]));
  await click(page, ".question .answer:nth-of-type(2)");
  await seeText(page, "#name", "Second");
});

test("a deck's text never runs as markup, and nothing is asked of another host", async (context) => {
  const { page, folder, address } = await visit(context);
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.reload();
  const markup = "<img id='planted' src='planted' onerror='window.hasRun=1'>";
  const front = FRONT.replace("<text", `<script>window.hasRun=1</script><image href="${address}planted" width="9" height="9"/><text`);
  const tables = `fields = { note = "${markup}" }\n[data.hue]\n"${markup}" = "red"\n[text.en]\n"${markup}" = "${markup}"\n[[rules]]\nname = "${markup}"\ncount = 2\n`;
  const deck = deckFile(markup) + tables;
  await drop(page, ".welcome", writeZip(join(folder, "x.zip"), [["deck.toml", deck], ["diseño/front.svg", front]]));
  await seeText(page, "#name", markup);
  await click(page, "#tab-checks");
  await seeText(page, "#checks", markup);
  await click(page, "#tab-restyle");
  await seeText(page, ".of-colour", "onerror");
  await showGroup(page, "words");
  await seeText(page, ".of-word", "onerror");
  await click(page, "#go-home");
  await seeText(page, ".works", markup);
  assert.deepEqual(await page.evaluate(() => [window.hasRun ?? false, document.querySelectorAll("#planted").length]), [false, 0]);
  assert.ok(asked.length > 10);
  assert.deepEqual(asked.filter((url) => !url.replace(/^blob:/, "").startsWith(new URL(address).origin) || url.includes("planted")), []);
  const policy = await page.$eval("meta[http-equiv=Content-Security-Policy]", (it) => it.content);
  assert.match(policy, /^default-src 'none';/);
  assert.doesNotMatch(policy, /\*|https?:|'unsafe-/);
  assert.equal(await page.$eval(".colophon a", (it) => it.href), `${address}libraries.txt`);
});
