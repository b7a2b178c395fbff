// The back end of `chessquito-board`: its routes. The static site has another file of this name.

/** @import { Send } from "./backend-types.js" */

const POLL_MS = 300;

/** Whether a command line may have named engines or a file. */
export const HAS_COMMAND_LINE = true;

/**
 * Only the static site downloads books, and so has something to recover from.
 * @type {(listener: () => void) => void}
 */
export function onRecovery() {}

/** @type {(route: string, body: string, signal: AbortSignal) => Promise<Response>} */
const post = (route, body, signal) =>
  fetch(`api/${route}`, { method: "POST", headers: { "Content-Type": "application/json" }, body, signal });

/** @type {Send} */
export async function send(route, request, signal, onProgress) {
  let isOpen = true;
  const poll = setInterval(async () => {
    const { solved = null } = await post("progress", "{}", signal)
      .then((response) => response.json())
      .catch(() => ({}));
    if (isOpen && solved !== null) onProgress({ task: "solving", share: solved });
  }, POLL_MS);
  try {
    const response = await post(route, request, signal);
    return { ok: response.ok, json: await response.text() };
  } finally {
    isOpen = false;
    clearInterval(poll);
  }
}
