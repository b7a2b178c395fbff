// Starts the library, and passes bytes to it and from it. `../src` has the exports.

/** @typedef {"identify" | "solve" | "call" | "answer_with" | "hear" | "run" | "deliver" | "refuse"} Export */
/** @typedef {{ok: boolean, reply: Uint8Array<ArrayBuffer>}} Outcome */
/** @typedef {(name: Export, argument?: string | Uint8Array) => Outcome} Library */
/**
 * What the library may do during a call.
 * @typedef {object} Listeners
 * @property {(line: string) => void} [say]
 * @property {(key: string) => void} [wantBook]
 * @property {(nothing: string) => void} [dropBook]
 * @property {(percent: string) => void} [progress]
 */

const EVENTS = /** @type {const} */ (["reply", "say", "wantBook", "dropBook", "progress"]);

/** @type {(bytes: Uint8Array) => string} */
export const textOf = (bytes) => new TextDecoder().decode(bytes);

/** @type {(code: BufferSource, listeners: Listeners) => Promise<Library>} */
export async function startLibrary(code, listeners) {
  let reply = new Uint8Array();
  /** @type {(address: number, length: number) => Uint8Array} Addresses come as signed numbers. */
  const view = (address, length) =>
    new Uint8Array(/** @type {WebAssembly.Memory} */ (exports.memory).buffer, address >>> 0, length);
  /** @type {WebAssembly.ModuleImports} */
  const host = {
    milliseconds: () => performance.now(),
    random: Math.random,
    /** @type {(index: number, address: number, length: number) => void} */
    tell(index, address, length) {
      const event = EVENTS[index];
      if (event === "reply") reply = view(address, length).slice();
      else listeners[event]?.(textOf(view(address, length)));
    },
  };
  const { exports } = (await WebAssembly.instantiate(code, { host })).instance;
  const functions = /** @type {Record<string, (length?: number) => number>} */ (exports);

  return (name, argument = "") => {
    const bytes = typeof argument === "string" ? new TextEncoder().encode(argument) : argument;
    view(functions.reserve(bytes.length), bytes.length).set(bytes);
    const ok = functions[name]() !== 0;
    return { ok, reply };
  };
}
