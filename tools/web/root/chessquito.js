// ChessQuito as a Worker: new Worker("chessquito.js"). It takes the lines of protocol.md, and sends a line a
// message.

import { speak } from "../site/speak.js";

let imports = 0;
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

speak(async (earlyMessages) => {
  engineModule ??= await importEngine().catch(importEngine);
  try {
    return await engineModule.startEngine(earlyMessages);
  } catch (error) {
    if (Object(error).refusal) throw error;
    // A damaged script may still load.
    engineModule = undefined;
    throw new Error(`${FOLDER}/engine-worker.js does not run (${Object(error).message})`, { cause: error });
  }
});
