// The package's two functions, over Workers of a browser or of Node.

import { FILES } from "./files.js";

/** @import { Answer, News } from "../site/messages.js" */
/** @import { CallOptions, EngineWorker } from "./index.js" */

/** @typedef {EngineWorker & {keepAlive?: (isNeeded: boolean) => void}} AnyWorker */

/** @type {(start: (url: URL, name: string) => AnyWorker) => {call: Function, engine: () => AnyWorker}} */
export function connect(start) {
  /** @type {(script: string) => AnyWorker} */
  const startScript = (script) => start(FILES[script], JSON.stringify(FILES));
  /** @type {Map<number, (answer: Answer | Error) => void>} */
  const listeners = new Map();
  /** @type {AnyWorker | undefined} */
  let answerer;
  let lastId = 0;

  function startAnswerer() {
    const worker = startScript("api-worker.js");
    worker.onmessage = (event) => {
      const data = /** @type {Answer | News | string} */ (event.data);
      if (typeof data === "object" && "id" in data) listeners.get(data.id)?.(data);
    };
    worker.onerror = ({ message }) => {
      worker.terminate();
      answerer = undefined;
      const error = new Error(`the Worker has ended: ${message ?? "its script cannot be loaded"}`);
      listeners.forEach((listener) => listener(error));
    };
    return worker;
  }

  /** @type {(route: string, request?: object, options?: CallOptions) => Promise<unknown>} */
  async function call(route, request = {}, { signal, onProgress } = {}) {
    signal?.throwIfAborted();
    const json = JSON.stringify(request);
    const worker = (answerer ??= startAnswerer());
    const id = (lastId += 1);
    const done = new AbortController();
    try {
      return await new Promise((resolve, reject) => {
        listeners.set(id, (answer) => {
          if (answer instanceof Error) reject(answer);
          else if ("progress" in answer) onProgress?.(answer.progress);
          else if (answer.ok) resolve(JSON.parse(answer.json));
          else reject(refusalOf(JSON.parse(answer.json)));
        });
        const cancel = () => {
          worker.postMessage({ kind: "cancel", id });
          reject(signal?.reason);
        };
        signal?.addEventListener("abort", cancel, { signal: done.signal });
        worker.keepAlive?.(true);
        worker.postMessage({ kind: "question", id, route, request: json });
      });
    } finally {
      done.abort();
      listeners.delete(id);
      worker.keepAlive?.(listeners.size > 0);
    }
  }

  return { call, engine: () => startScript("protocol-worker.js") };
}

/** @type {(refusal: {error: string}) => Error} */
const refusalOf = ({ error, ...fields }) => Object.assign(new Error(error), fields);
