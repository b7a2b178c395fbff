// The service worker. It holds one release whole, or not at all, and the page that it serves names only that release's files.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
/** Other sites on this host have caches too. */
const PREFIX = `chessquito-site-1 ${HOME} `;
const CACHE = PREFIX + FOLDER;

/** @type {() => Promise<string[]>} */
const otherReleases = async () =>
  (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);

/**
 * Keeps all these files or none. During an upload, a host may give its page for "not found", which the hash refuses.
 * @type {(paths: string[]) => Promise<void>}
 */
async function keep(paths) {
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

worker.addEventListener("install", (event) =>
  event.waitUntil(
    (async () => {
      const isUpdate = (await otherReleases()).length > 0;
      await keep(Object.keys(FILES).filter((path) => isUpdate || path !== SOLVER));
      await worker.skipWaiting();
    })(),
  ),
);

worker.addEventListener("message", (event) =>
  event.waitUntil(caches.match(SOLVER).then((kept) => (kept ? undefined : keep([SOLVER])))),
);

worker.addEventListener("activate", (event) =>
  event.waitUntil(
    (async () => {
      // The release before stays, for the pages that are still open.
      await Promise.all((await otherReleases()).slice(0, -1).map((name) => caches.delete(name)));
      await worker.clients.claim();
    })(),
  ),
);

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (!url.startsWith(HOME) || event.request.method !== "GET") return;
  const path = url.slice(HOME.length);
  if (path === "" || path === "index.html") {
    event.respondWith(new Response(PAGE, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  } else if (Object.hasOwn(FILES, path) || /^files-\w+\//.test(path)) {
    const kept = async () =>
      (await caches.match(url, { cacheName: CACHE, ignoreVary: true })) ??
      (await caches.match(url, { ignoreVary: true }));
    event.respondWith(kept().then((response) => response ?? fetch(event.request)));
  }
});
