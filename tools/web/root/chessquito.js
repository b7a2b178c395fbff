// ChessQuito as a Worker: new Worker("chessquito.js"). It takes the lines of protocol.md, and sends a line a
// message.

import { untilDone } from "../site/download.js";

/** @type {unknown[]} */
const earlyMessages = [];
let imports = 0;
let hasToldFailure = false;
/** @type {typeof import("../site/engine-worker.js") | undefined} */
let engineModule;

/** @type {() => Promise<typeof import("../site/engine-worker.js")>} */
function importEngine() {
  // A browser remembers an import that failed, so each new try needs an address of its own.
  const query = imports > 0 ? `?try=${Date.now()}-${imports}` : "";
  imports += 1;
  return import(`./${FOLDER}/engine-worker.js${query}`).catch(() => {
    throw new Error(`${FOLDER}/engine-worker.js cannot be loaded`);
  });
}

const start = untilDone(async () => {
  try {
    engineModule ??= await importEngine().catch(importEngine);
    const receive = await engineModule.startEngine();
    receive(earlyMessages);
    onmessage = ({ data }) => receive([data]);
  } catch (error) {
    let { message } = Object(error);
    if (engineModule && !Object(error).refusal) {
      // A damaged script may still load.
      engineModule = undefined;
      message = `${FOLDER}/engine-worker.js does not run (${message})`;
    }
    if (!hasToldFailure) {
      postMessage(`info string error: the engine cannot start: ${message}`);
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
