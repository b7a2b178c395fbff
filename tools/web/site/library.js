// Fetches and starts one of the two WebAssembly modules.

import { SiteError, download } from "./download.js";
import { locate } from "./locate.js";
import { MODULES } from "./release.js";
import { startLibrary } from "./wasm.js";

/** @import { Library, Listeners } from "./wasm.js" */

/** @type {() => SiteError} */
export const noMemory = () => new SiteError("unavailable", "this device has too little memory");

/**
 * It throws a `SiteError`.
 * @type {(name: "board" | "engine", listeners: Listeners) => Promise<Library>}
 */
export async function loadLibrary(name, listeners) {
  const { bytes } = await download(locate(`${name}.wasm`), MODULES[name]);
  try {
    return await startLibrary(bytes, listeners);
  } catch (error) {
    if (error instanceof RangeError) throw noMemory();
    // The bytes are the right ones.
    throw new SiteError("old-browser", `this browser is too old for ${name}.wasm (${error})`);
  }
}
