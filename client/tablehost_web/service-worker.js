/**
 * Keeps the page's files for when the server cannot be reached. For the page itself the network goes first, so a
 * reload after an upgrade gets the new version. The server puts `self.APP` in front of this text.
 */
const worker = /** @type {any} */ (self);
/** @type {{game: string, build: string, files: string[]}} */
const { game, build, files } = worker.APP;
const PREFIX = `tablehost.${game}.`;
const KEPT = ["/", ...files];
const PATIENCE_MS = 3000;
/** After one failure the rest of that page load comes from the cache, instead of waiting file by file. */
const OFFLINE_MS = 5000;
let offlineUntil = 0;

async function install() {
  await (await caches.open(PREFIX + build)).addAll(KEPT);
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== PREFIX + build) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request @param {string} path */
async function answer(request, path) {
  const kept = await caches.match(path);
  if (!kept) return fetch(request);
  if (path.startsWith("/v/") || (request.mode !== "navigate" && Date.now() < offlineUntil)) return kept;
  /** @type {Response | undefined} */
  const fresh = await Promise.race([
    fetch(request).catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  // A proxy in front of a stopped server answers, but with an error.
  const reached = fresh && fresh.status < 500;
  offlineUntil = reached ? 0 : Date.now() + OFFLINE_MS;
  return reached ? fresh : kept;
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  const path = request.mode === "navigate" ? "/" : new URL(request.url).pathname;
  if (request.method === "GET" && KEPT.includes(path)) event.respondWith(answer(request, path));
};
