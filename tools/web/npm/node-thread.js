// Runs one of the site's Workers on a thread of Node's, by giving it the globals of a browser's.

import { readFile } from "node:fs/promises";
import process from "node:process";
import { parentPort, workerData } from "node:worker_threads";
import { NodeWorker } from "./node-worker.js";

Object.assign(globalThis, {
  self: globalThis,
  name: workerData.name,
  Worker: NodeWorker,
  onmessage: null,
  postMessage: (/** @type {unknown} */ message) => parentPort?.postMessage(message),
  close: () => process.exit(),
  addEventListener() {},
  reportError(/** @type {unknown} */ error) {
    process.nextTick(() => {
      throw error;
    });
  },
  // Node's own cannot read files.
  fetch: (/** @type {URL} */ url) =>
    readFile(url).then(
      (bytes) => new Response(bytes),
      () => new Response(null, { status: 404 }),
    ),
});

await import(workerData.script);
parentPort?.on("message", (data) => self.onmessage?.(new MessageEvent("message", { data })));
