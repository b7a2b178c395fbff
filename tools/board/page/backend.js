// The back end of `chessquito-board`: its routes. The static site has another file of this name.

import { load, save } from "./storage.js";

/** @import { Send } from "./backend-types.js" */

const POLL_MS = 300;

/** The token leaves the address at once, so that no link or bookmark has it. */
function takeTokenFromAddress() {
  const url = new URL(location.href);
  const token = url.searchParams.get("token");
  if (token === null) return;
  if (/^\w+$/.test(token)) save("token", token);
  url.searchParams.delete("token");
  history.replaceState(history.state, "", url);
}
takeTokenFromAddress();

/** Whether a command line may have named engines or a file. */
export const HAS_COMMAND_LINE = load("token") !== undefined;

/**
 * Only the static site downloads books, and so has something to recover from.
 * @type {(listener: () => void) => void}
 */
export function onRecovery() {}

/** @type {(route: string, body: string, signal: AbortSignal) => Promise<Response>} */
function post(route, body, signal) {
  // It is read afresh, since another tab may have the token of a board that was started again.
  const token = load("token");
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  return fetch(`api/${route}`, { method: "POST", headers, body, signal });
}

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
