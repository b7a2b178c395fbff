// The Worker that answers the page, as the routes of `chessquito-board` do.

import { NoMemory, getBook, prefetch } from "./books.js";
import { loadLibrary, textOf } from "./wasm.js";

/** @import { Answer, Message, Question } from "./messages.js" */
/** @import { Library } from "./wasm.js" */

/**
 * A book that is being fetched or solved.
 * @typedef {object} PendingBook
 * @property {Promise<Uint8Array>} bytes
 * @property {Set<number>} waiting The ids of the questions that need it.
 * @property {AbortController} controller
 */

/** The page drops its question at every move, and at once asks the next. */
const GRACE_MS = 1500;

/** @type {string | null} The key of the book that the last call lacked. */
let missingBook = null;
/** @type {Map<string, PendingBook>} */
const pendingBooks = new Map();
/** @type {Set<string>} The rules that proved too much. Each new try would slow a move. */
const tooLarge = new Set();
/** @type {Set<number>} The ids of the questions that are neither answered nor cancelled. */
const openQuestions = new Set();
const loading = loadLibrary("board", {
  wantBook: (key) => {
    missingBook = key;
  },
});

/** @type {(answer: Answer) => void} */
const send = (answer) => postMessage(answer);

/** @type {(event: MessageEvent<Message>) => void} */
onmessage = ({ data }) => {
  if (data.kind === "question") answer(data).catch(reportError);
  else if (data.kind === "cancel") cancelQuestion(data.id);
  else loading.then(prefetch, reportError);
};

/** @type {(question: Question) => Promise<void>} */
async function answer(question) {
  const { id, route, request } = question;
  openQuestions.add(id);
  const library = await loading;
  while (openQuestions.has(id)) {
    missingBook = null;
    const { ok, reply } = library("call", `${route} ${request}`);
    if (missingBook === null) return finish({ id, ok, json: textOf(reply) });
    try {
      library("answer_with", await waitForBook(missingBook, question, library));
    } catch (error) {
      if (!openQuestions.has(id)) return;
      const code = error instanceof NoMemory ? "unavailable" : "offline";
      return finish({ id, ok: false, json: JSON.stringify({ error: String(error), code, details: {} }) });
    }
  }
}

/** @type {(answer: Answer) => void} */
function finish(answer) {
  openQuestions.delete(answer.id);
  send(answer);
}

/** @type {(key: string, question: Question, library: Library) => Promise<Uint8Array>} */
function waitForBook(key, { id, maySolve }, library) {
  const pending = pendingBooks.get(key) ?? requestBook(key, maySolve && !tooLarge.has(key), library);
  pending.waiting.add(id);
  return pending.bytes;
}

/** @type {(key: string, maySolve: boolean, library: Library) => PendingBook} */
function requestBook(key, maySolve, library) {
  // Two solves at once would take twice the memory.
  for (const other of pendingBooks.keys()) cancelIfUnwanted(other);
  const controller = new AbortController();
  /** @type {Set<number>} */
  const waiting = new Set();
  const bytes = getBook({
    key,
    library,
    maySolve,
    signal: controller.signal,
    onProgress: (progress) => waiting.forEach((id) => send({ id, progress })),
  });
  const pending = { bytes, waiting, controller };
  pendingBooks.set(key, pending);
  bytes
    .catch((error) => {
      if (error instanceof NoMemory) tooLarge.add(key);
    })
    .then(() => {
      if (pendingBooks.get(key) === pending) pendingBooks.delete(key);
    });
  return pending;
}

/** @type {(id: number) => void} */
function cancelQuestion(id) {
  openQuestions.delete(id);
  for (const [key, { waiting }] of pendingBooks) {
    if (waiting.delete(id)) setTimeout(() => cancelIfUnwanted(key), GRACE_MS);
  }
}

/** @type {(key: string) => void} */
function cancelIfUnwanted(key) {
  const pending = pendingBooks.get(key);
  if (!pending || pending.waiting.size > 0) return;
  pendingBooks.delete(key);
  pending.controller.abort();
}
