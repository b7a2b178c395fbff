// The static site's back end, which takes the place of the page's own: a Worker answers.

/** @typedef {import("./messages.js").Answer} Answer */

/** Set during a solve. If it is there when the page starts, the system ended the page, as phones do for memory. */
const SOLVING_MARK = "chessquito-solving-1";
const MIN_GIGABYTES = 2;

const device = /** @type {Navigator & {deviceMemory?: number, connection?: {saveData: boolean}}} */ (
  navigator
);
const maySolve = !mark(false) && (device.deviceMemory ?? MIN_GIGABYTES) >= MIN_GIGABYTES;

/** @type {Map<number, (answer: Answer | null) => void>} Each gets `null` if the Worker dies. */
const listeners = new Map();
/** @type {Worker | null} */
let worker = null;
let lastId = 0;
let isStocked = false;

/** Tells whether it was set before. @type {(isSet: boolean) => boolean} */
function mark(isSet) {
  try {
    const wasSet = sessionStorage.getItem(SOLVING_MARK) !== null;
    if (isSet) sessionStorage.setItem(SOLVING_MARK, "");
    else sessionStorage.removeItem(SOLVING_MARK);
    return wasSet;
  } catch {
    return false;
  }
}

/** @type {(message: import("./messages.js").Message) => void} */
function post(message) {
  if (!worker) {
    worker = new Worker(new URL("answerer.js", import.meta.url), { type: "module" });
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
function stockUp() {
  if (isStocked || device.connection?.saveData) return;
  isStocked = true;
  post({ kind: "stock-up" });
  navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("stock-up"));
}

/** @type {import("../../board/page/link.js").Send} */
export const send = (route, request, signal, onProgress) =>
  new Promise((resolve, reject) => {
    const id = (lastId += 1);
    let isSolving = false;
    const end = () => {
      if (isSolving) mark(false);
      return listeners.delete(id);
    };
    listeners.set(id, (answer) => {
      if (answer && "progress" in answer) {
        isSolving = answer.progress.task === "solving";
        mark(isSolving);
        return onProgress(answer.progress);
      }
      end();
      if (answer) resolve(answer);
      else reject(new Error("the Worker has ended"));
    });
    signal.addEventListener("abort", () => {
      if (end()) post({ kind: "withdrawal", id });
      reject(signal.reason);
    });
    post({ kind: "question", id, route, request, maySolve });
    if (route !== "game" || JSON.parse(request).moves?.length > 0) stockUp();
  });

addEventListener("pagehide", () => mark(false));
addEventListener("appinstalled", stockUp);
addEventListener("online", () => {
  isStocked = false;
});
document.addEventListener("visibilitychange", () => document.hidden && stockUp());
if (matchMedia("(display-mode: standalone)").matches) stockUp();
// Without it, as on a host with no HTTPS, the site only needs the network.
navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url)).catch(() => {});
