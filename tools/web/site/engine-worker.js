// The engine's side of `chessquito.js`: lines in, lines out, and a book when the engine asks for one.

import { getBook } from "./books.js";
import { loadLibrary } from "./wasm.js";

/** How often a search that awaits its book looks at its clock. */
const TICK_MS = 10;

/** @type {AbortController | undefined} */
let bookRequest;

const library = await loadLibrary("engine", {
  say: (line) => postMessage(line),
  wantBook(key) {
    bookRequest = new AbortController();
    // The library is in the middle of a call.
    Promise.resolve(bookRequest.signal).then((signal) => fetchBook(key, signal));
  },
  dropBook: () => bookRequest?.abort(),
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
export function receive(messages) {
  for (const message of messages) {
    for (const line of String(message).split("\n")) library("hear", line);
  }
  run();
}
