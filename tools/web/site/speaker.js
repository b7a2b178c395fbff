// The engine's side of `chessquito.js`: lines in, lines out, and a book when the engine asks for one.

import { getBook } from "./books.js";
import { loadLibrary } from "./wasm.js";

/** How often a search that awaits its book looks at its clock. */
const TICK_MS = 10;

/** @type {AbortController | undefined} */
let order;

const library = await loadLibrary("engine", {
  say: (line) => postMessage(line),
  wantBook(key) {
    order = new AbortController();
    // The library is in the middle of a call.
    Promise.resolve(order.signal).then((signal) => fetchBook(key, signal));
  },
  dropBook: () => order?.abort(),
});

function run() {
  if (!library("run").ok) close();
}

/** @type {(key: string, signal: AbortSignal) => Promise<void>} */
async function fetchBook(key, signal) {
  const ticks = setInterval(run, TICK_MS);
  const book = await getBook({ key, library, signal, onProgress() {}, maySolve: true }).catch((error) =>
    String(error.message),
  );
  clearInterval(ticks);
  if (signal.aborted) return;
  library(typeof book === "string" ? "refuse" : "deliver", book);
  run();
}

/** @type {(messages: unknown[]) => void} */
export function hear(messages) {
  messages.flatMap((message) => String(message).split("\n")).forEach((line) => library("hear", line));
  run();
}
