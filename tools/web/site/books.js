// Gets the book for some rules: from the device, from the site, or by solving them.

import { hasBook, loadBook, saveBook } from "./book-storage.js";
import { SHIPPED } from "./release.js";
import { textOf } from "./wasm.js";

/** @import { Progress } from "../../board/page/backend-types.js" */
/** @import { Library } from "./wasm.js" */

/**
 * @typedef {object} BookRequest
 * @property {string} key Of the rules.
 * @property {Library} library
 * @property {AbortSignal} signal Ends a solve.
 * @property {(progress: Progress) => void} onProgress
 * @property {boolean} maySolve
 */

/** The pauses before each try at a download. */
const PAUSES_MS = [0, 500, 1500];
const STALL_MS = 10_000;
const MAX_RECENT = 3;

export class NoMemory extends Error {
  message = "this device has too little memory";
}

/** @type {Map<string, Uint8Array>} The last few, for a browser that keeps nothing. */
const recent = new Map();
/** @type {Map<string, {bytes: Promise<Uint8Array>, onProgress?: BookRequest["onProgress"]}>} */
const downloads = new Map();

/** @type {(request: BookRequest) => Promise<Uint8Array>} */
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
  const name = shipped?.path ?? key;
  const saved = await loadBook(name);
  if (saved && isBookFor(saved, key, library)) return saved;
  if (shipped) {
    for (const pause of PAUSES_MS) {
      await new Promise((resume) => setTimeout(resume, pause));
      const bytes = await download(key, library, onProgress).catch(() => null);
      if (bytes) return bytes;
    }
  }
  const bytes = await solve(request);
  await saveBook({ name, bytes, solvedAt: shipped ? undefined : Date.now() });
  return bytes;
}

/**
 * Fetches the books that the device lacks, for when it is offline.
 * @type {(library: Library) => Promise<void>}
 */
export async function prefetch(library) {
  for (const [key, shipped] of Object.entries(SHIPPED)) {
    if (shipped && (await hasBook(shipped.path)) === false) await download(key, library).catch(() => {});
  }
}

/** @type {(bytes: Uint8Array, key: string, library: Library) => boolean} */
const isBookFor = (bytes, key, library) => textOf(library("identify", bytes).reply) === key;

/**
 * Joins the download, if it is under way.
 * @type {(key: string, library: Library, onProgress?: BookRequest["onProgress"]) => Promise<Uint8Array>}
 */
function download(key, library, onProgress) {
  const { path, size } = SHIPPED[key] ?? { path: "", size: 0 };
  const run = async () => {
    const bytes = await fetchBytes(path, (length) =>
      downloads.get(key)?.onProgress?.({ task: "loading", share: length / size }),
    );
    if (!isBookFor(bytes, key, library)) throw new Error("the book is damaged");
    await saveBook({ name: path, bytes });
    return bytes;
  };
  const running = downloads.get(key) ?? { bytes: run().finally(() => downloads.delete(key)) };
  downloads.set(key, { ...running, onProgress: onProgress ?? running.onProgress });
  return running.bytes;
}

/** @type {(path: string, onLength: (length: number) => void) => Promise<Uint8Array>} */
async function fetchBytes(path, onLength) {
  const stall = new AbortController();
  const startStallTimer = () => setTimeout(() => stall.abort(), STALL_MS);
  let timer = startStallTimer();
  let length = 0;
  const { body } = await fetch(new URL(`../${path}`, import.meta.url), { signal: stall.signal });
  const counter = new TransformStream({
    transform(chunk, output) {
      clearTimeout(timer);
      timer = startStallTimer();
      length += chunk.length;
      onLength(length);
      output.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(body?.pipeThrough(counter)).arrayBuffer());
}

/**
 * WebAssembly never gives memory back, so each solve has a Worker that is then ended.
 * @type {(request: BookRequest) => Promise<Uint8Array>}
 */
async function solve({ key, signal, onProgress, maySolve }) {
  signal.throwIfAborted();
  if (!maySolve) throw new NoMemory();
  const worker = new Worker(new URL("solver.js", import.meta.url), { type: "module" });
  worker.postMessage(key);
  onProgress({ task: "solving", share: 0 });
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error("the solver cannot be loaded"));
    };
    worker.onmessage = ({ data }) => {
      if (typeof data === "number") onProgress({ task: "solving", share: data });
      else if (data) resolve(data);
      else reject(new NoMemory());
    };
  }).finally(() => worker.terminate());
}
