// What the page keeps on the device. Where the browser keeps nothing, it lasts as long as the page.

const VERSION = 1;
const PREFIX = "chessquito-";

/** @type {Map<string, unknown>} What could not be stored. */
const unsaved = new Map();

/** @type {(key: string) => string | null} */
export function readText(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @type {(name: string) => {version?: number, value?: unknown} | null} */
function readEntry(name) {
  try {
    return JSON.parse(readText(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * It is read afresh each time, since another tab may have written.
 * @type {(name: string) => any}
 */
export function load(name) {
  const entry = readEntry(name);
  return unsaved.get(name) ?? (entry?.version === VERSION ? entry.value : undefined);
}

/** @type {(name: string, value: unknown) => void} */
export function save(name, value) {
  unsaved.set(name, value);
  // What a later release wrote is left for it.
  if ((readEntry(name)?.version ?? 0) > VERSION) return;
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify({ version: VERSION, value }));
    unsaved.delete(name);
  } catch {
    // It stays in `unsaved`.
  }
}

/** @type {(name: string) => boolean} */
export const isUnsaved = (name) => unsaved.has(name);
