// The service worker. It holds one release whole, or not at all, and the page that it serves names only that
// release's files.

import { download } from "../site/download.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
/** Other sites on this host have caches too. */
const PREFIX = `chessquito-site-1 ${HOME} `;
const CACHE = PREFIX + FOLDER;

const PAGE_FILES = Object.keys(FILES).filter((path) => !SOLVER_FILES.includes(path));
const GONE = [404, 410];
const LISTING_PAUSE_MS = 50;

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
const otherReleases = async () => (await ownCaches()).filter((name) => name !== CACHE);

/** @type {(paths: string[]) => Promise<string[]>} */
async function missingOf(paths) {
  const kept = (await caches.has(CACHE)) ? await (await caches.open(CACHE)).keys() : [];
  return paths.filter((path) => kept.every(({ url }) => url !== HOME + path));
}

/**
 * Adds all of these files that the cache lacks, or none.
 * @type {(paths: string[]) => Promise<void>}
 */
async function fillCache(paths) {
  const missing = await missingOf(paths);
  const files = await Promise.all(missing.map((path) => download(new URL(path, HOME), FILES[path])));
  const cache = await caches.open(CACHE);
  await Promise.all(
    files.map(({ bytes, type }, index) =>
      cache.put(missing[index], new Response(bytes, { headers: { "Content-Type": type } })),
    ),
  );
}

async function install() {
  const isUpdate = (await otherReleases()).length > 0;
  await fillCache(isUpdate ? Object.keys(FILES) : PAGE_FILES);
  await worker.skipWaiting();
}

async function activate() {
  // The release before stays, for the pages that are still open.
  const outdated = (await otherReleases()).slice(0, -1);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * Tells the page whether it worked, so that it can ask again.
 * @type {(port: MessagePort | undefined) => Promise<void>}
 */
const addSolver = (port) =>
  fillCache(Object.keys(FILES)).then(
    () => port?.postMessage(true),
    () => port?.postMessage(false),
  );

/**
 * The site's pages, once this one is among them or has closed. Chromium may list a page only some time after
 * it has opened.
 * @type {(pageId: string) => Promise<readonly WindowClient[]>}
 */
async function pagesOnceListed(pageId) {
  const pages = await worker.clients.matchAll({ type: "window" });
  if (pages.some(({ id }) => id === pageId) || !(await worker.clients.get(pageId))) return pages;
  await new Promise((resume) => setTimeout(resume, LISTING_PAUSE_MS));
  return pagesOnceListed(pageId);
}

/**
 * At each visit: the site may have been taken down, and another site on this host may delete any cache.
 * @type {(pageId: string) => Promise<void>}
 */
async function checkSite(pageId) {
  const { status } = await fetch(location.href, { cache: "no-cache" });
  if (!GONE.includes(status)) return fillCache(PAGE_FILES);
  const pages = await pagesOnceListed(pageId);
  await worker.registration.unregister();
  await Promise.all((await ownCaches()).map((name) => caches.delete(name)));
  await Promise.all(pages.map((page) => page.navigate(page.url.replace(/#.*/, ""))));
}

/**
 * Without its own files, this release gives way to the host's, which may be a later one.
 * @type {(request: Request) => Promise<Response>}
 */
async function findPage(request) {
  const own = new Response(PAGE, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  return (await missingOf(PAGE_FILES)).length === 0 ? own : fetch(request).catch(() => own);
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
worker.addEventListener("message", (event) => event.waitUntil(addSolver(event.ports[0])));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (!url.startsWith(HOME) || event.request.method !== "GET") return;
  const path = url.slice(HOME.length);
  if (path === "" || path === "index.html") {
    event.respondWith(findPage(event.request));
    // A failure waits for the next visit.
    event.waitUntil(checkSite(event.resultingClientId).catch(() => {}));
  } else if (Object.hasOwn(FILES, path) || /^files-\w+\//.test(path)) {
    event.respondWith(findFile(url, event.request));
  }
});
