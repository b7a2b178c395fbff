// The one way in which the site fetches a file: it checks what came, tries again, and names the cause.

/** @import { Reply } from "../../board/page/backend-types.js" */

/** @typedef {{size: number, checksum: number}} Fingerprint */
/** @typedef {{bytes: Uint8Array<ArrayBuffer>, type: string}} Download */

/** A file's name stands for its contents, so any cached copy will do until one proves bad. */
const TRIES = /** @type {const} */ (["force-cache", "reload", "reload"]);
const STALL_MS = 10_000;
const PAUSE_MS = { first: 1000, longest: 300_000 };

/** Why the site cannot do something. Each code has its words in the page's texts. */
export class SiteError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {{file?: string, status?: string}} [about]
   */
  constructor(code, message, { file, status } = {}) {
    super(message);
    /** As the API gives a refusal. */
    this.refusal = { code, error: message, fault: status, details: { text: file } };
  }

  /** @type {() => Reply} */
  asReply() {
    return { ok: false, json: JSON.stringify(this.refusal) };
  }

  /**
   * Where the Worker itself cannot start. Nothing can be played without it, so the page asks until it does.
   * @type {() => Reply}
   */
  asReplyOfStart() {
    const code = this.refusal.code === "offline" ? "no-network" : this.refusal.code;
    return {
      ok: false,
      json: JSON.stringify({ ...this.refusal, code }),
      isTransient: code !== "old-browser",
    };
  }
}

/** @type {(url: URL) => string} */
const fileOf = (url) => url.pathname.replace(/.*\//, "");

/** @type {(url: URL) => SiteError} */
const unreachable = (url) => new SiteError("offline", `${fileOf(url)} cannot be fetched: no network`);

/** @type {(url: URL, status: string) => SiteError} */
function notServed(url, status) {
  const file = fileOf(url);
  return new SiteError("not-served", `the site gives status ${status} for ${file}`, { file, status });
}

/** @type {(url: URL) => SiteError} */
function damaged(url) {
  const file = fileOf(url);
  return new SiteError("damaged", `the site sends a damaged ${file}, or something else in its place`, {
    file,
  });
}

/**
 * FNV-1a, since a page that is not on HTTPS has no `crypto.subtle`.
 * @type {(bytes: Uint8Array) => Fingerprint}
 */
export function fingerprintOf(bytes) {
  let checksum = 0x811c9dc5;
  for (let index = 0; index < bytes.length; index += 1) {
    checksum = Math.imul(checksum ^ bytes[index], 0x01000193);
  }
  return { size: bytes.length, checksum: checksum >>> 0 };
}

/**
 * It throws a `SiteError`. It never pauses, so that a device that is offline is told at once.
 * @type {(url: URL, expected: Fingerprint, onShare?: (share: number) => void) => Promise<Download>}
 */
export async function download(url, expected, onShare) {
  let failure;
  for (const cache of TRIES) {
    const stall = new AbortController();
    try {
      const file = await fetchOnce(url, cache, stall, (length) => onShare?.(length / expected.size));
      const { size, checksum } = fingerprintOf(file.bytes);
      if (size === expected.size && checksum === expected.checksum) return file;
      failure = damaged(url);
    } catch (error) {
      failure = error;
    }
    if (stall.signal.aborted) break;
  }
  throw failure;
}

/** @type {(url: URL, cache: RequestCache, stall: AbortController, onLength?: (length: number) => void) => Promise<Download>} */
async function fetchOnce(url, cache, stall, onLength) {
  const startStallTimer = () => setTimeout(() => stall.abort(), STALL_MS);
  let timer = startStallTimer();
  let length = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      clearTimeout(timer);
      timer = startStallTimer();
      length += chunk.length;
      onLength?.(length);
      output.enqueue(chunk);
    },
  });
  try {
    const { ok, status, headers, body } = await fetch(url, { cache, signal: stall.signal });
    if (!ok) throw notServed(url, String(status));
    const bytes = new Uint8Array(await new Response(body?.pipeThrough(counter)).arrayBuffer());
    return { bytes, type: headers.get("Content-Type") ?? "" };
  } catch (error) {
    throw error instanceof SiteError ? error : unreachable(url);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Starts one of the site's Workers, whose first message says that it runs. It throws a `SiteError`.
 * @type {(url: URL) => Promise<Worker>}
 */
export async function startWorker(url) {
  const first = await tryWorker(url);
  if (first) return first;
  // The browser does not say why a script failed. This does, or else it replaces the cached copy.
  await fetchOnce(url, "reload", new AbortController());
  const second = await tryWorker(url);
  if (second) return second;
  throw damaged(url);
}

/**
 * In the npm package, its name tells it where the files are.
 * @type {(url: URL, name: string) => Worker}
 */
export function newWorker(url, name) {
  if (url.origin === self.origin || url.protocol === "file:")
    return new Worker(url, { type: "module", name });
  // A Worker's script must be of the page's own origin, but it may import from any.
  const script = new Blob([`import ${JSON.stringify(url)};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(script), { type: "module", name });
}

/** @type {(url: URL) => Promise<Worker | null>} */
function tryWorker(url) {
  const worker = newWorker(url, self.name);
  return new Promise((resolve) => {
    const timer = setTimeout(giveUp, STALL_MS);
    function giveUp() {
      worker.terminate();
      resolve(null);
    }
    worker.onmessage = () => {
      clearTimeout(timer);
      resolve(worker);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      giveUp();
    };
  });
}

/**
 * Gives a function that starts `task`, unless that is running or has succeeded. After a failure it starts
 * by itself: after longer and longer pauses, and when the network comes back.
 * @type {(task: () => Promise<unknown>) => () => Promise<void>}
 */
export function untilDone(task) {
  let isDue = true;
  let pause = PAUSE_MS.first;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  return async function start() {
    if (!isDue) return;
    isDue = false;
    clearTimeout(timer);
    try {
      await task();
    } catch {
      isDue = true;
      timer = setTimeout(start, pause);
      pause = Math.min(2 * pause, PAUSE_MS.longest);
      addEventListener("online", start, { once: true });
    }
  };
}
