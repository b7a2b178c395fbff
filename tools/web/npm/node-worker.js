// A thread of Node's, with as much of a browser's Worker as the site's code and its users need.

import { Worker } from "node:worker_threads";

export class NodeWorker extends EventTarget {
  /** @type {((event: MessageEvent) => void) | null} */
  onmessage = null;
  /** @type {((event: ErrorEvent) => void) | null} */
  onerror = null;
  #thread;

  /**
   * @param {URL} url
   * @param {{name: string}} options
   */
  constructor(url, { name }) {
    super();
    // The program's own flags, such as --input-type, may not suit a thread.
    const options = { workerData: { script: url.href, name }, execArgv: [] };
    this.#thread = new Worker(new URL("node-thread.js", import.meta.url), options);
    this.#thread.on("message", (data) => {
      const event = new MessageEvent("message", { data });
      this.onmessage?.(event);
      this.dispatchEvent(event);
    });
    this.#thread.on("error", ({ message }) => {
      const event = /** @type {ErrorEvent} */ (Object.assign(new Event("error"), { message }));
      this.onerror?.(event);
      this.dispatchEvent(event);
    });
  }

  /** @param {unknown} message */
  postMessage(message) {
    this.#thread.postMessage(message);
  }

  terminate() {
    this.#thread.terminate();
  }

  /** @param {boolean} isNeeded Whether the program must wait for this thread before it ends. */
  keepAlive(isNeeded) {
    if (isNeeded) this.#thread.ref();
    else this.#thread.unref();
  }
}
