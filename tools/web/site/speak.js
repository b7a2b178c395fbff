// Makes this Worker the engine. Commands wait until it has started, however many tries that takes.

import { untilDone } from "./download.js";

/** @type {(startEngine: typeof import("./engine-worker.js").startEngine) => void} */
export function speak(startEngine) {
  /** @type {unknown[]} */
  const earlyMessages = [];
  let hasToldFailure = false;

  const start = untilDone(async () => {
    try {
      const receive = await startEngine(earlyMessages);
      onmessage = ({ data }) => receive([data]);
    } catch (error) {
      if (!hasToldFailure) {
        postMessage(`info string error: the engine cannot start: ${Object(error).message}`);
        reportError(error);
      }
      hasToldFailure = true;
      throw error;
    }
  });

  onmessage = ({ data }) => {
    earlyMessages.push(data);
    hasToldFailure = false;
    start();
  };
  start();
}
