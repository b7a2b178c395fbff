// The service worker. It holds one release whole, or not at all, and the page that it serves names only that
// release's files.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
/** Other sites on this host have caches too. */
const PREFIX = `chessquito-site-1 ${HOME} `;
const CACHE = PREFIX + FOLDER;

/** @type {() => Promise<string[]>} */
const otherReleases = async () =>
  (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);

/**
 * Keeps all these files or none. During an upload, a host may give its page for "not found", which the hash
 * refuses.
 * @type {(paths: string[]) => Promise<void>}
 */
async function addToCache(paths) {
  const cache = await caches.open(CACHE);
  /** @type {(mode: RequestCache) => Promise<void>} */
  const add = (mode) =>
    cache.addAll(paths.map((path) => new Request(path, { integrity: FILES[path], cache: mode })));
  try {
    await add("force-cache").catch(() => add("reload"));
  } catch (error) {
    if ((await cache.keys()).length === 0) await caches.delete(CACHE);
    throw error;
  }
}

async function install() {
  const isUpdate = (await otherReleases()).length > 0;
  await addToCache(Object.keys(FILES).filter((path) => isUpdate || path !== SOLVER));
  await worker.skipWaiting();
}

async function activate() {
  // The release before stays, for the pages that are still open.
  const outdated = (await otherReleases()).slice(0, -1);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function prefetchSolver() {
  if (!(await caches.match(SOLVER))) await addToCache([SOLVER]);
}

/**
 * From this release's cache, or another's, or else the network.
 * @type {(url: string, request: Request) => Promise<Response>}
 */
async function findFile(url, request) {
  const cached =
    (await caches.match(url, { cacheName: CACHE, ignoreVary: true })) ??
    (await caches.match(url, { ignoreVary: true }));
  return cached ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(prefetchSolver()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (!url.startsWith(HOME) || event.request.method !== "GET") return;
  const path = url.slice(HOME.length);
  if (path === "" || path === "index.html") {
    event.respondWith(new Response(PAGE, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  } else if (Object.hasOwn(FILES, path) || /^files-\w+\//.test(path)) {
    event.respondWith(findFile(url, event.request));
  }
});
