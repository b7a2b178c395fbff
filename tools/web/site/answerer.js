// The Worker that answers the page, as the routes of `chessquito-board` do.

import { NoMemory, getBook, stockUp } from "./books.js";
import { loadLibrary, textOf } from "./wasm.js";

/** @typedef {import("./messages.js").Question} Question */
/** @typedef {import("./messages.js").Answer} Answer */
/** @typedef {{book: Promise<Uint8Array>, waiting: Set<number>, end: AbortController}} Order */

/** The page drops its question at every move, and at once asks the next. */
const GRACE_MS = 1500;

/** @type {string | null} The key of the book that the last call lacked. */
let lacking = null;
/** @type {Map<string, Order>} */
const orders = new Map();
/** @type {Set<string>} The rules that proved too much. Each new try would slow a move. */
const tooLarge = new Set();
/** @type {Set<number>} */
const open = new Set();
const loading = loadLibrary("board", {
  wantBook: (key) => {
    lacking = key;
  },
});

/** @type {(answer: Answer) => void} */
const send = (answer) => postMessage(answer);

/** @type {(event: MessageEvent<import("./messages.js").Message>) => void} */
onmessage = ({ data }) => {
  if (data.kind === "question") answer(data).catch(reportError);
  else if (data.kind === "withdrawal") withdraw(data.id);
  else loading.then(stockUp, reportError);
};

/** @type {(question: Question) => Promise<void>} */
async function answer(question) {
  const { id, route, request } = question;
  open.add(id);
  const library = await loading;
  while (open.has(id)) {
    lacking = null;
    const { ok, reply } = library("call", `${route} ${request}`);
    if (lacking === null) return finish({ id, ok, json: textOf(reply) });
    try {
      library("answer_with", await join(lacking, question, library));
    } catch (error) {
      if (!open.has(id)) return;
      const code = error instanceof NoMemory ? "unavailable" : "offline";
      return finish({ id, ok: false, json: JSON.stringify({ error: String(error), code, details: {} }) });
    }
  }
}

/** @type {(answer: Answer) => void} */
function finish(answer) {
  open.delete(answer.id);
  send(answer);
}

/** @type {(key: string, question: Question, library: import("./wasm.js").Library) => Promise<Uint8Array>} */
function join(key, { id, maySolve }, library) {
  const order = orders.get(key) ?? place(key, maySolve && !tooLarge.has(key), library);
  order.waiting.add(id);
  return order.book;
}

/** @type {(key: string, maySolve: boolean, library: import("./wasm.js").Library) => Order} */
function place(key, maySolve, library) {
  // Two solves at once would take twice the memory.
  orders.forEach((_, other) => cancelIfUnwanted(other));
  const [end, waiting] = [new AbortController(), /** @type {Set<number>} */ (new Set())];
  const book = getBook({
    key,
    library,
    maySolve,
    signal: end.signal,
    onProgress: (progress) => waiting.forEach((id) => send({ id, progress })),
  });
  const order = { book, waiting, end };
  orders.set(key, order);
  book
    .catch((error) => error instanceof NoMemory && tooLarge.add(key))
    .then(() => orders.get(key) === order && orders.delete(key));
  return order;
}

/** @type {(id: number) => void} */
function withdraw(id) {
  open.delete(id);
  orders.forEach(
    ({ waiting }, key) => waiting.delete(id) && setTimeout(() => cancelIfUnwanted(key), GRACE_MS),
  );
}

/** @type {(key: string) => void} */
function cancelIfUnwanted(key) {
  const order = orders.get(key);
  if (order?.waiting.size !== 0) return;
  orders.delete(key);
  order.end.abort();
}
