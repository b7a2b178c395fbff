// Gets the book for some rules: from the device, from the site, or by solving them.

import { bookNames, deleteBook, loadBook, saveBook } from "./book-storage.js";
import { SiteError, download, startWorker } from "./download.js";
import { noMemory } from "./library.js";
import { locate } from "./locate.js";
import { SHIPPED } from "./release.js";
import { textOf } from "./wasm.js";

/** @import { Progress } from "../../board/page/backend-types.js" */
/** @import { Fingerprint } from "./download.js" */
/** @import { SolverReport } from "./messages.js" */
/** @import { Library } from "./wasm.js" */

/**
 * @typedef {object} BookRequest
 * @property {string} key Of the rules.
 * @property {Library} library
 * @property {AbortSignal} signal Ends a solve.
 * @property {(progress: Progress) => void} onProgress
 * @property {string} [noSolve] The code of the reason why this device must not solve, if there is one.
 */
/** @typedef {Fingerprint & {path: string}} ShippedBook */

const MAX_RECENT = 3;
/** For this long, rules that took too much memory are not tried again, since that would slow each move. */
const NO_MEMORY_MS = 60_000;

/** @type {Map<string, Uint8Array>} The last few, for a browser that keeps nothing. */
const recent = new Map();
/** @type {Map<string, {bytes: Promise<Uint8Array>, onProgress?: BookRequest["onProgress"]}>} By path. */
const downloads = new Map();
/** @type {Set<string>} */
const tooLarge = new Set();
const shippedBooks = Object.values(SHIPPED).filter((book) => book !== undefined);

/**
 * It throws a `SiteError`, unless the request is aborted.
 * @type {(request: BookRequest) => Promise<Uint8Array>}
 */
export async function getBook(request) {
  const bytes = recent.get(request.key) ?? (await findBook(request));
  recent.set(request.key, bytes);
  const oldest = [...recent.keys()].slice(0, -MAX_RECENT);
  for (const key of oldest) recent.delete(key);
  return bytes;
}

/** @type {(request: BookRequest) => Promise<Uint8Array>} */
async function findBook(request) {
  const { key, library, onProgress } = request;
  const shipped = SHIPPED[key];
  const saved = await loadBook(shipped?.path ?? key);
  if (saved && textOf(library("identify", saved).reply) === key) return saved;
  if (shipped)
    return downloadBook(shipped, onProgress).catch((error) => solveInstead(request, shipped, error));
  const bytes = await solve(request);
  await saveBook({ name: key, bytes, solvedAt: Date.now() });
  return bytes;
}

/**
 * If this fails too, the download is still what went wrong.
 * @type {(request: BookRequest, shipped: ShippedBook, failure: SiteError) => Promise<Uint8Array>}
 */
async function solveInstead(request, { path }, failure) {
  /** @type {BookRequest["onProgress"]} */
  const onProgress = (progress) => request.onProgress({ ...progress, cause: failure.refusal });
  const bytes = await solve({ ...request, onProgress }).catch(() => Promise.reject(failure));
  await saveBook({ name: path, bytes });
  return bytes;
}

/**
 * Those that an earlier release came with.
 * @type {() => Promise<string[]>}
 */
export async function outdatedBooks() {
  const names = (await bookNames()) ?? [];
  return names.filter((name) => name.startsWith("books/") && shippedBooks.every(({ path }) => path !== name));
}

/** Fetches the books that the device lacks, for when it is offline. It throws if one did not come. */
export async function fetchEveryBook() {
  let failure;
  for (const book of shippedBooks) {
    const names = await bookNames();
    if (!names || names.includes(book.path)) continue;
    await downloadBook(book).catch((error) => {
      failure = error;
    });
  }
  if (failure) throw failure;
  await Promise.all((await outdatedBooks()).map(deleteBook));
}

/**
 * Joins the download, if it is under way.
 * @type {(book: ShippedBook, onProgress?: BookRequest["onProgress"]) => Promise<Uint8Array>}
 */
function downloadBook(book, onProgress) {
  const { path } = book;
  const run = async () => {
    const { bytes } = await download(locate(path), book, (share) =>
      downloads.get(path)?.onProgress?.({ task: "loading", share }),
    );
    await saveBook({ name: path, bytes });
    return bytes;
  };
  const running = downloads.get(path) ?? { bytes: run().finally(() => downloads.delete(path)) };
  downloads.set(path, { ...running, onProgress: onProgress ?? running.onProgress });
  return running.bytes;
}

/**
 * WebAssembly never gives memory back, so each solve has a Worker that is then ended.
 * @type {(request: BookRequest) => Promise<Uint8Array>}
 */
async function solve({ key, signal, onProgress, noSolve }) {
  if (noSolve) throw new SiteError(noSolve, "this device does not solve");
  if (tooLarge.has(key)) throw noMemory();
  const worker = await startWorker(locate("solver.js"));
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.onerror = () => reject(noMemory());
    /** @type {(event: MessageEvent<SolverReport>) => void} */
    worker.onmessage = ({ data }) => {
      if ("share" in data) return onProgress({ task: "solving", share: data.share });
      if ("book" in data) return resolve(data.book);
      const { code, error, fault, details } = data.failure;
      if (code === "unavailable") {
        tooLarge.add(key);
        setTimeout(() => tooLarge.delete(key), NO_MEMORY_MS);
      }
      reject(new SiteError(code, error, { file: details.text, status: fault }));
    };
    worker.postMessage(key);
  }).finally(() => worker.terminate());
}
