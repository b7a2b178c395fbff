// The engine's side of `chessquito.js`: lines in, lines out, and a book when the engine asks for one.

import { getBook } from "./books.js";
import { loadLibrary } from "./library.js";

/** @import { Progress } from "../../board/page/backend-types.js" */
/** @import { Library } from "./wasm.js" */

/** How often a search that awaits its book looks at its clock. */
const TICK_MS = 10;

/** @type {Library} */
let engine;
/** @type {AbortController | undefined} */
let bookRequest;

/**
 * Answers the messages that have come by the time that it runs. Gives the function that takes later ones.
 * @type {(earlyMessages: unknown[]) => Promise<(messages: unknown[]) => void>}
 */
export async function startEngine(earlyMessages) {
  engine = await loadLibrary("engine", {
    say: (line) => postMessage(line),
    wantBook(key) {
      bookRequest = new AbortController();
      // The library is in the middle of a call.
      Promise.resolve(bookRequest.signal).then((signal) => fetchBook(key, signal));
    },
    dropBook: () => bookRequest?.abort(),
  });
  receive(earlyMessages);
  return receive;
}

function run() {
  if (!engine("run").ok) close();
}

/** @type {(key: string, signal: AbortSignal) => Promise<void>} */
async function fetchBook(key, signal) {
  let hasToldCause = false;
  /** @type {(progress: Progress) => void} */
  function onProgress({ cause }) {
    if (!cause || hasToldCause) return;
    hasToldCause = true;
    postMessage(`info string ${cause.error}: solving instead, which takes some seconds`);
  }
  const ticks = setInterval(run, TICK_MS);
  const book = await getBook({ key, library: engine, signal, onProgress }).catch((error) =>
    String(error.message),
  );
  clearInterval(ticks);
  if (signal.aborted) return;
  engine(typeof book === "string" ? "refuse" : "deliver", book);
  run();
}

/** @type {(messages: unknown[]) => void} */
function receive(messages) {
  for (const message of messages) {
    for (const line of String(message).split("\n")) engine("hear", line);
  }
  run();
}
