// A Worker that solves one set of rules. It sends the share done, and then the book, or `null` for lack of
// memory.

import { loadLibrary } from "./wasm.js";

/** @type {(percent: string) => void} */
const progress = (percent) => postMessage(Number(percent) / 100);

onmessage = ({ data: key }) =>
  loadLibrary("engine", { progress }).then((library) => {
    try {
      const { ok, reply } = library("solve", key);
      postMessage(ok ? reply : null);
    } catch {
      // A small allocation that is refused ends in a trap.
      postMessage(null);
    }
  }, reportError);
