// Serves the built site from a folder below the root, as GitHub Pages does, and opens it in a real browser.
// SITE is the folder that scripts/web wrote, and DECKPRESS the command line that its work is compared with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import puppeteer from "puppeteer-core";

export const SITE = resolve(process.env.SITE ?? assert.fail("set SITE to the folder that scripts/web wrote"));
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);
const KINDS = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".webp": "image/webp",
  ".txt": "text/plain",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Runs a program that must succeed, and gives its output. */
export function run(program, ...rest) {
  return execFileSync(program, rest, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

export function deckpress(...rest) {
  return run(resolve(process.env.DECKPRESS ?? assert.fail("set DECKPRESS to the program")), ...rest);
}

/** A PDF as Poppler reads it. */
export function readPdf(path) {
  const about = run("pdfinfo", path);
  const [, width, height] = about.match(/Page size:\s+([\d.]+) x ([\d.]+)/).map(Number);
  return { pages: Number(about.match(/Pages:\s+(\d+)/)[1]), width, height, text: run("pdftotext", path, "-") };
}

async function serve(site, requests, compresses, engineComes) {
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://site").pathname.match(/^\/deckpress\/(.*)/)?.[1];
    if (name?.endsWith(".wasm")) await engineComes;
    try {
      const file = readFileSync(join(site, name === "" ? "index.html" : name));
      const body = compresses ? gzipSync(file) : file;
      requests.push({ name, bytes: body.length });
      const kind = KINDS[extname(name || "index.html")] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": kind, ...(compresses && { "Content-Encoding": "gzip" }) }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  return server;
}

/**
 * Opens the site for one test, which fails if a page throws or breaks its policy. `firefox` chooses
 * that browser, `language` is the browser's, and `size` its window's. The server holds the engine back
 * until the promise `engineComes` is settled.
 */
export async function visit(test, { firefox = false, language = "en-GB", size = [1366, 860], compresses = false, site = SITE, engineComes } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "deckpress-"));
  const [downloads, requests, faults] = [join(folder, "downloads"), [], []];
  mkdirSync(downloads);
  const server = await serve(site, requests, compresses, engineComes);
  const address = `http://127.0.0.1:${server.address().port}/deckpress/`;
  const browser = await puppeteer.launch({
    browser: firefox ? "firefox" : "chrome",
    executablePath: run("sh", "-c", `command -v ${firefox ? "firefox-esr || command -v firefox" : "chromium"}`).trim(),
    defaultViewport: { width: size[0], height: size[1] },
    timeout: PATIENCE,
    ...(firefox
      ? {
          extraPrefsFirefox: {
            "browser.download.dir": downloads,
            "browser.download.folderList": 2,
            "intl.accept_languages": language,
            "pdfjs.disabled": true,
          },
        }
      : {
          // Chromium does not start as root with its sandbox on.
          args: [...QUIET, `--accept-lang=${language}`, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
          downloadBehavior: { policy: "allow", downloadPath: downloads },
        }),
  });
  const goOffline = () => {
    server.closeAllConnections();
    server.close();
  };
  test.after(async () => {
    await browser.close();
    goOffline();
    rmSync(folder, { recursive: true, force: true });
    assert.deepEqual(faults, []);
  });

  async function newTab() {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => faults.push(`${error}`));
    page.on("console", (line) => /Content.Security.Policy|Trusted ?(Type|Script)/i.test(line.text()) && faults.push(line.text()));
    await page.goto(address);
    return page;
  }

  /** Does something, and gives the path of the file that it downloads. */
  async function downloaded(act) {
    await act();
    for (const start = Date.now(); Date.now() - start < PATIENCE; await sleep(20)) {
      const names = readdirSync(downloads);
      if (names.length !== 1 || /\.(crdownload|part)$|^\./.test(names[0])) continue;
      if (!readFileSync(join(downloads, names[0])).length) continue;
      const kept = join(mkdtempSync(join(folder, "file-")), names[0]);
      renameSync(join(downloads, names[0]), kept);
      return kept;
    }
    assert.fail("nothing was downloaded");
  }

  return { page: await newTab(), newTab, downloaded, goOffline, folder, requests, faults, address };
}
