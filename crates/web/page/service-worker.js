// Keeps one whole version of the game for use offline, and replaces it only by another whole one.
// It never touches the player's files. `cargo xtask web` fills in the three constants.

const VERSION = "%VERSION%";
const FILES = "%FILES%".split(" ");
const FONT = "%FONT%";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other sites on the same host share its caches.
const PREFIX = `Cueframe ${scope} `;
const CACHE = PREFIX + VERSION;

async function install() {
  const page = await fetch("index.html", { cache: "no-cache" });
  const text = await page.text();
  if (!text.includes(VERSION)) throw new Error("the host has only part of this version so far");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  // The response is made anew, since one that was redirected may not answer a navigation.
  // It keeps the host's headers, among which may be a security policy.
  const headers = new Headers(page.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  await cache.put(scope, new Response(text, { headers }));
  const font = await caches.match(FONT);
  if (font) await cache.put(FONT, font);
  await worker.skipWaiting();
}

async function activate() {
  await worker.clients.claim();
  for (const page of await worker.clients.matchAll()) page.postMessage(VERSION);
}

/** An open page may still need the files of its own version, so they go only when none is open. */
async function clearOldVersions() {
  if ((await worker.clients.matchAll()).length > 0) return;
  // Caches are listed oldest first, and a later one is a version that is being installed.
  const names = await caches.keys();
  const older = names.slice(0, Math.max(0, names.indexOf(CACHE)));
  await Promise.all(older.filter((it) => it.startsWith(PREFIX)).map((it) => caches.delete(it)));
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname.replace(/\/index\.html$/, "/");
  const cache = await caches.open(CACHE);
  const kept = (await cache.match(address)) ?? (await caches.match(address));
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && address === scope + FONT) {
    await cache.put(address, response.clone()).catch(console.warn);
  }
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  if (request.mode === "navigate") event.waitUntil(clearOldVersions());
  event.respondWith(answer(request));
});
