// Visits to the static site, each on a host of its own.
import { atEnd } from "./clean-up.js";
import { openPage, startSite } from "./support.js";

/** Gives the host and the page. `options.instead` is the host's from the start. */
export async function visitSite(t, browser, path, options = {}) {
  const host = await startSite();
  atEnd(t, host.stop);
  host.instead = options.instead ?? host.instead;
  return [host, await openPage(t, browser, host.address + path, options)];
}

/** Runs in the page. */
export async function hasPrefetched() {
  const done = (request) =>
    new Promise((resolve) => {
      request.onsuccess = () => resolve(request.result);
    });
  const [cache] = await caches.keys();
  const hasSolver =
    cache && (await (await caches.open(cache)).keys()).some(({ url }) => url.endsWith("engine.wasm"));
  if (!hasSolver || (await indexedDB.databases()).length === 0) return false;
  const database = await done(indexedDB.open("chessquito-books-1"));
  const books = database.transaction("books").objectStore("books");
  return (await done(books.count())) === 4;
}
