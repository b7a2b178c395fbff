// The static site's back end, which takes the place of the page's own: a Worker answers.

/** @import { Send } from "../../board/page/backend-types.js" */
/** @import { Answer, Message } from "./messages.js" */

/**
 * Set during a solve. If it is there when the page starts, the system ended the page, as phones do for
 * memory.
 */
const SOLVING_MARK = "chessquito-solving-1";
const MIN_GIGABYTES = 2;

export const HAS_COMMAND_LINE = false;

const device = /** @type {Navigator & {deviceMemory?: number, connection?: {saveData: boolean}}} */ (
  navigator
);
const hasEnoughMemory = (device.deviceMemory ?? MIN_GIGABYTES) >= MIN_GIGABYTES;
const maySolve = hasEnoughMemory && !hasSolvingMark();
setSolvingMark(false);

/** @type {Map<number, (answer: Answer | null) => void>} Each gets `null` if the Worker dies. */
const listeners = new Map();
/** @type {Worker | null} */
let worker = null;
let lastId = 0;
let hasPrefetched = false;

/** @type {() => boolean} */
function hasSolvingMark() {
  try {
    return sessionStorage.getItem(SOLVING_MARK) !== null;
  } catch {
    return false;
  }
}

/** @type {(isSet: boolean) => void} */
function setSolvingMark(isSet) {
  try {
    if (isSet) sessionStorage.setItem(SOLVING_MARK, "");
    else sessionStorage.removeItem(SOLVING_MARK);
  } catch {
    // A browser that keeps nothing may try the solve again.
  }
}

/** @type {(message: Message) => void} */
function post(message) {
  if (!worker) {
    worker = new Worker(new URL("api-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => listeners.get(data.id)?.(data);
    worker.onerror = (event) => {
      event.preventDefault();
      worker?.terminate();
      worker = null;
      listeners.forEach((listener) => listener(null));
    };
  }
  worker.postMessage(message);
}

/** The books and the solver are most of the site, so they wait until somebody plays, or turns away. */
function prefetch() {
  if (hasPrefetched || device.connection?.saveData) return;
  hasPrefetched = true;
  post({ kind: "prefetch" });
  navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("prefetch"));
}

/** @type {Send} */
export const send = (route, request, signal, onProgress) =>
  new Promise((resolve, reject) => {
    lastId += 1;
    const id = lastId;
    let isSolving = false;
    const stopListening = () => {
      if (isSolving) setSolvingMark(false);
      return listeners.delete(id);
    };
    listeners.set(id, (answer) => {
      if (answer && "progress" in answer) {
        isSolving = answer.progress.task === "solving";
        setSolvingMark(isSolving);
        return onProgress(answer.progress);
      }
      stopListening();
      if (answer) resolve(answer);
      else reject(new Error("the Worker has ended"));
    });
    signal.addEventListener("abort", () => {
      const wasOpen = stopListening();
      if (wasOpen) post({ kind: "cancel", id });
      reject(signal.reason);
    });
    post({ kind: "question", id, route, request, maySolve });
    if (route !== "game" || JSON.parse(request).moves?.length > 0) prefetch();
  });

addEventListener("pagehide", () => setSolvingMark(false));
addEventListener("appinstalled", prefetch);
addEventListener("online", () => {
  hasPrefetched = false;
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) prefetch();
});
if (matchMedia("(display-mode: standalone)").matches) prefetch();
// Without it, as on a host with no HTTPS, the site only needs the network.
navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url)).catch(() => {});
