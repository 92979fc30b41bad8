// The service worker. It keeps one version of the site, whole, and answers only from that.

/**
 * Each file, and its SHA-256. `scripts/web` writes them in, so a new site is a new worker.
 * @type {Record<string, string>}
 */
const FILES = {};

/**
 * The page's types know nothing of service workers.
 * @typedef {{ waitUntil(task: Promise<unknown>): void, respondWith(answer: Promise<Response>): void,
 *   request: Request, source: MessagePort }} Happening
 * @typedef {object} Scope
 * @property {{ scope: string }} registration
 * @property {{ claim(): Promise<void>, matchAll(which: object): Promise<{ url: string }[]> }} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(kind: string, listener: (event: Happening) => void) => void} addEventListener
 */
const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

/** Other sites may share this host, and so its caches. */
const PREFIX = `deckpress ${scope} `;
const version = crypto.subtle
  .digest("SHA-256", new TextEncoder().encode(JSON.stringify(FILES)))
  .then((hash) => PREFIX + new Uint32Array(hash).join("-"));

/** A file that is missing, or of another version, fails it all. The browser tries again at the next visit. */
async function install() {
  const requests = Object.entries(FILES).map(([name, hash]) => new Request(scope + name, { cache: "no-cache", integrity: `sha256-${hash}` }));
  await (await caches.open(await version)).addAll(requests);
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== (await version)) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const name = request.url.replace(/[?#].*/s, "").slice(scope.length) || "index.html";
  const kept = await caches.match(scope + name, { cacheName: await version, ignoreVary: true });
  // Some hosts redirect index.html, and a page may not be answered with what was redirected.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

/** @param {MessagePort} asker */
async function takeOver(asker) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(scope)).length > 1) asker.postMessage("other tabs");
  else await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(takeOver(event.source)));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
});
