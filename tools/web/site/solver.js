// A Worker that solves one set of rules.

import { SiteError } from "./download.js";
import { loadLibrary, noMemory } from "./library.js";

/** @type {(report: import("./messages.js").SolverReport) => void} */
const report = (message) => postMessage(message);

/** @type {(key: string) => Promise<Uint8Array>} */
async function solve(key) {
  const library = await loadLibrary("engine", {
    progress: (percent) => report({ share: Number(percent) / 100 }),
  });
  report({ share: 0 });
  const { ok, reply } = library("solve", key);
  if (!ok) throw noMemory();
  return reply;
}

onmessage = async ({ data: key }) => {
  try {
    report({ book: await solve(key) });
  } catch (error) {
    // A small allocation that is refused ends in a trap.
    report({ failure: (error instanceof SiteError ? error : noMemory()).refusal });
  }
};
postMessage("ready");
