// The Worker that answers the page, as the routes of `chessquito-board` do.

import { fetchEveryBook, getBook, outdatedBooks } from "./books.js";
import { SiteError, untilDone } from "./download.js";
import { loadLibrary } from "./library.js";
import { textOf } from "./wasm.js";

/** @import { Answer, Message, News, Question } from "./messages.js" */
/** @import { Library } from "./wasm.js" */

/**
 * A book that is being fetched or solved. That goes on when nobody waits, since the page drops its question
 * at every move, and may soon ask again.
 * @typedef {object} PendingBook
 * @property {Promise<Uint8Array>} bytes
 * @property {Set<number>} waiting The ids of the questions that need it.
 * @property {AbortController} controller
 */

/** @type {string | null} The key of the book that the last call lacked. */
let missingBook = null;
/** @type {Map<string, PendingBook>} */
const pendingBooks = new Map();
/** @type {Set<string>} The keys of those that are being solved. */
const solves = new Set();
/** @type {Set<number>} The ids of the questions that are neither answered nor cancelled. */
const openQuestions = new Set();
/** @type {Promise<Library> | undefined} */
let loading;

/** @type {(answer: Answer | News) => void} */
const send = (answer) => postMessage(answer);

const prefetch = untilDone(async () => {
  await fetchEveryBook();
  send({ news: "has-every-book" });
});

/** @type {() => Promise<Library>} */
function boardLibrary() {
  loading ??= loadLibrary("board", {
    wantBook: (key) => {
      missingBook = key;
    },
  }).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** @type {(question: Question) => Promise<void>} */
async function answer(question) {
  const { id, route, request } = question;
  openQuestions.add(id);
  let library;
  try {
    library = await boardLibrary();
    while (openQuestions.has(id)) {
      missingBook = null;
      const { ok, reply } = library("call", `${route} ${request}`);
      if (missingBook === null) return finish({ id, ok, json: textOf(reply) });
      library("answer_with", await waitForBook(missingBook, question, library));
    }
  } catch (error) {
    if (!openQuestions.has(id)) return;
    if (!(error instanceof SiteError)) throw error;
    finish({ id, ...(library ? error.asReply() : error.asReplyOfStart()) });
  }
}

/** @type {(answer: Answer) => void} */
function finish(answer) {
  openQuestions.delete(answer.id);
  send(answer);
}

/** @type {(key: string, question: Question, library: Library) => Promise<Uint8Array>} */
function waitForBook(key, { id, noSolve }, library) {
  const pending = pendingBooks.get(key) ?? requestBook(key, noSolve, library);
  pending.waiting.add(id);
  return pending.bytes;
}

/** @type {(key: string, noSolve: string | undefined, library: Library) => PendingBook} */
function requestBook(key, noSolve, library) {
  // Two solves at once would take twice the memory.
  for (const [other, { waiting, controller }] of pendingBooks) {
    if (waiting.size > 0) continue;
    pendingBooks.delete(other);
    controller.abort();
  }
  const controller = new AbortController();
  /** @type {Set<number>} */
  const waiting = new Set();
  const bytes = getBook({
    key,
    library,
    noSolve,
    signal: controller.signal,
    onProgress(progress) {
      if (progress.task === "solving") noteSolve(key, true);
      // To be offline is no problem, where the device can solve.
      const cause = progress.cause?.code === "offline" ? undefined : progress.cause;
      waiting.forEach((id) => send({ id, progress: { ...progress, cause } }));
    },
  }).finally(() => {
    noteSolve(key, false);
    if (pendingBooks.get(key)?.controller === controller) pendingBooks.delete(key);
  });
  const pending = { bytes, waiting, controller };
  pendingBooks.set(key, pending);
  return pending;
}

/** @type {(key: string, isRunning: boolean) => void} */
function noteSolve(key, isRunning) {
  const wasSolving = solves.size > 0;
  if (isRunning) solves.add(key);
  else solves.delete(key);
  const isSolving = solves.size > 0;
  if (isSolving !== wasSolving) send({ news: isSolving ? "solve-started" : "solve-ended" });
}

/** @type {(id: number) => void} */
function cancelQuestion(id) {
  openQuestions.delete(id);
  for (const { waiting } of pendingBooks.values()) waiting.delete(id);
}

/** @type {(event: MessageEvent<Message>) => Promise<void>} */
onmessage = async ({ data }) => {
  if (data.kind === "question") answer(data).catch(reportError);
  else if (data.kind === "cancel") cancelQuestion(data.id);
  else if (data.kind === "prefetch" || (await outdatedBooks()).length > 0) prefetch();
};
postMessage("ready");
