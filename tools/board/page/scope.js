// The one way to drop late answers: all that waits takes a signal, and throws once that has aborted.

/** @typedef {{signal: AbortSignal, renew: () => AbortSignal}} Scope */

/**
 * Work that only matters until the next `renew`.
 * @type {() => Scope}
 */
export function createScope() {
  let controller = new AbortController();
  return {
    get signal() {
      return controller.signal;
    },
    renew() {
      controller.abort();
      controller = new AbortController();
      return controller.signal;
    },
  };
}

/** @type {(milliseconds: number, signal: AbortSignal) => Promise<void>} */
export async function pause(milliseconds, signal) {
  await new Promise((resume) => setTimeout(resume, milliseconds));
  signal.throwIfAborted();
}

/** @type {(error: unknown) => boolean} */
export const wasAborted = (error) => error instanceof DOMException && error.name === "AbortError";
