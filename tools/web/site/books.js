// Gets the book for some rules: from the device, from the site, or by solving them.

import { SHIPPED } from "./release.js";
import { holds, putUp, takeDown } from "./shelf.js";
import { textOf } from "./wasm.js";

/** @typedef {import("../../board/page/link.js").Progress} Progress */
/**
 * @typedef {object} Order
 * @property {string} key Of the rules.
 * @property {import("./wasm.js").Library} library
 * @property {AbortSignal} signal Ends a solve.
 * @property {(progress: Progress) => void} onProgress
 * @property {boolean} maySolve
 */

/** The pauses before each try at a download. */
const PAUSES_MS = [0, 500, 1500];
const STALL_MS = 10_000;

export class NoMemory extends Error {
  message = "this device has too little memory";
}

/** @type {Map<string, Uint8Array>} The last few, for a browser that keeps nothing. */
const recent = new Map();
/** @type {Map<string, {bytes: Promise<Uint8Array>, onProgress?: Order["onProgress"]}>} */
const downloads = new Map();

/** @type {(order: Order) => Promise<Uint8Array>} */
export async function getBook(order) {
  const bytes = recent.get(order.key) ?? (await findBook(order));
  recent.set(order.key, bytes);
  [...recent.keys()].slice(0, -3).forEach((key) => recent.delete(key));
  return bytes;
}

/** @type {(order: Order) => Promise<Uint8Array>} */
async function findBook(order) {
  const { key, library, onProgress } = order;
  const shipped = SHIPPED[key];
  const name = shipped?.path ?? key;
  const kept = await takeDown(name);
  if (kept && isSound(kept, key, library)) return kept;
  for (const pause of shipped ? PAUSES_MS : []) {
    await new Promise((resume) => setTimeout(resume, pause));
    const bytes = await download(key, library, onProgress).catch(() => null);
    if (bytes) return bytes;
  }
  const bytes = await solve(order);
  await putUp({ name, bytes, solvedAt: shipped ? undefined : Date.now() });
  return bytes;
}

/** Fetches the books that the device lacks, for when it is offline. @type {(library: Order["library"]) => Promise<void>} */
export async function stockUp(library) {
  for (const [key, shipped] of Object.entries(SHIPPED)) {
    if (shipped && (await holds(shipped.path)) === false) await download(key, library).catch(() => {});
  }
}

/** @type {(bytes: Uint8Array, key: string, library: Order["library"]) => boolean} */
const isSound = (bytes, key, library) => textOf(library("identify", bytes).reply) === key;

/** Joins the download, if it is under way. @type {(key: string, library: Order["library"], onProgress?: Order["onProgress"]) => Promise<Uint8Array>} */
function download(key, library, onProgress) {
  const { path, size } = SHIPPED[key] ?? { path: "", size: 0 };
  const run = async () => {
    const bytes = await fetchBytes(path, (length) =>
      downloads.get(key)?.onProgress?.({ task: "loading", share: length / size }),
    );
    if (!isSound(bytes, key, library)) throw new Error("the book is damaged");
    await putUp({ name: path, bytes });
    return bytes;
  };
  const running = downloads.get(key) ?? { bytes: run().finally(() => downloads.delete(key)) };
  downloads.set(key, { ...running, onProgress: onProgress ?? running.onProgress });
  return running.bytes;
}

/** @type {(path: string, onLength: (length: number) => void) => Promise<Uint8Array>} */
async function fetchBytes(path, onLength) {
  const stall = new AbortController();
  const watch = () => setTimeout(() => stall.abort(), STALL_MS);
  let [timer, length] = [watch(), 0];
  const { body } = await fetch(new URL(`../${path}`, import.meta.url), { signal: stall.signal });
  const counter = new TransformStream({
    transform(chunk, rest) {
      clearTimeout(timer);
      timer = watch();
      onLength((length += chunk.length));
      rest.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(body?.pipeThrough(counter)).arrayBuffer());
}

/** WebAssembly never gives memory back, so each solve has a Worker that is then ended. @type {(order: Order) => Promise<Uint8Array>} */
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
