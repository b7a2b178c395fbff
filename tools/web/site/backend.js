// The static site's back end, which takes the place of the page's own: a Worker answers.

import { SiteError, startWorker, untilDone } from "./download.js";
import { markSolve, reasonNotToSolve } from "./memory.js";
import { keepPageOffline, keepSolverOffline } from "./offline-copy.js";

/** @import { Send } from "../../board/page/backend-types.js" */
/** @import { Answer, Message, News } from "./messages.js" */

export const HAS_COMMAND_LINE = false;

const { connection } = /** @type {{connection?: {saveData: boolean}}} */ (navigator);

/** @type {Map<number, (answer: Answer | null) => void>} Each gets `null` if the Worker dies. */
const listeners = new Map();
/** @type {Promise<Worker> | undefined} */
let starting;
let lastId = 0;
let isPrefetching = false;
let announceRecovery = () => {};

/**
 * The listener is told when the device has every book, so that any failed download is over.
 * @type {(listener: () => void) => void}
 */
export function onRecovery(listener) {
  announceRecovery = listener;
}

/** @type {(event: MessageEvent<Answer | News>) => void} */
function receive({ data }) {
  if ("id" in data) listeners.get(data.id)?.(data);
  else if (data.news === "has-every-book") announceRecovery();
  else markSolve(data.news === "solve-started");
}

/** @type {() => Promise<Worker>} */
async function startApiWorker() {
  const worker = await startWorker(new URL("api-worker.js", import.meta.url));
  worker.onmessage = receive;
  worker.onerror = (event) => {
    event.preventDefault();
    worker.terminate();
    starting = undefined;
    markSolve(false);
    listeners.forEach((listener) => listener(null));
  };
  if (!connection?.saveData) worker.postMessage({ kind: isPrefetching ? "prefetch" : "renew" });
  return worker;
}

/** @type {(message: Message) => Promise<void>} */
async function post(message) {
  starting ??= startApiWorker().catch((error) => {
    starting = undefined;
    throw error;
  });
  (await starting).postMessage(message);
}

const askForEveryBook = untilDone(() => post({ kind: "prefetch" }));

/** The books and the solver are most of the site, so they wait until somebody plays, or turns away. */
function prefetch() {
  if (isPrefetching || connection?.saveData) return;
  isPrefetching = true;
  askForEveryBook();
  keepSolverOffline();
}

/** Otherwise a browser may delete the games and the books when it is short of space. */
const askToPersist = untilDone(async () => navigator.storage?.persist?.());

/** @type {Send} */
export async function send(route, request, signal, onProgress) {
  if (route !== "game" || JSON.parse(request).moves?.length > 0) {
    prefetch();
    askToPersist();
  }
  const noSolve = await reasonNotToSolve;
  signal.throwIfAborted();
  lastId += 1;
  const id = lastId;
  return new Promise((resolve, reject) => {
    listeners.set(id, (answer) => {
      if (answer && "progress" in answer) return onProgress(answer.progress);
      listeners.delete(id);
      if (answer) resolve(answer);
      else reject(new Error("the Worker has ended"));
    });
    signal.addEventListener("abort", () => {
      if (listeners.delete(id)) post({ kind: "cancel", id }).catch(() => {});
      reject(signal.reason);
    });
    post({ kind: "question", id, route, request, noSolve }).catch((error) =>
      listeners.get(id)?.(error instanceof SiteError ? { id, ...error.asReplyOfStart() } : null),
    );
  });
}

addEventListener("appinstalled", prefetch);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) prefetch();
});
if (matchMedia("(display-mode: standalone)").matches) prefetch();
keepPageOffline();
