// What the page keeps on the device. What the device does not take lasts as long as the tab.

/** @typedef {"localStorage" | "sessionStorage"} Area */
/** @typedef {"storage-full" | "no-storage"} Trouble Each is the code of a refusal too. */

const VERSION = 1;
const PREFIX = "chessquito-";
const UNSAVED = "unsaved-";

/** @type {Map<string, unknown>} The tab's values, since the browser may forbid `sessionStorage` too. */
const inTab = new Map();
/** @type {Map<string, unknown>} What could not be stored on the device. */
const unsaved = new Map(
  namesIn("sessionStorage", UNSAVED).map((name) => [name.slice(UNSAVED.length), loadFromTab(name)]),
);
/** @type {Trouble} */
let lastTrouble = "storage-full";
let announce = () => {};

/**
 * Any use of a storage may throw.
 * @template T
 * @param {Area} area
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined}
 */
function attempt(area, use) {
  try {
    return use(window[area]);
  } catch {
    return undefined;
  }
}

/** @type {(area: Area, name: string) => {version?: number, value?: unknown} | undefined} */
function readEntry(area, name) {
  return attempt(area, (storage) => JSON.parse(storage.getItem(PREFIX + name) ?? "null"));
}

/** @type {(area: Area, name: string) => unknown} */
function read(area, name) {
  const entry = readEntry(area, name);
  return entry?.version === VERSION ? entry.value : undefined;
}

/** @type {(area: Area, name: string, value: unknown) => Trouble | undefined} */
function write(area, name, value) {
  // What a later release wrote is left for it.
  if ((readEntry(area, name)?.version ?? 0) > VERSION) return "no-storage";
  try {
    window[area].setItem(PREFIX + name, JSON.stringify({ version: VERSION, value }));
    return undefined;
  } catch (error) {
    return error instanceof Error && error.name === "QuotaExceededError" ? "storage-full" : "no-storage";
  }
}

/** @type {(area: Area, start: string) => string[]} */
function namesIn(area, start) {
  const keys = attempt(area, Object.keys) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}

/** @type {(key: string) => string | null | undefined} */
export const readText = (key) => attempt("localStorage", (storage) => storage.getItem(key));

/**
 * It is read afresh each time, since another tab may have written.
 * @type {(name: string) => any}
 */
export const load = (name) => unsaved.get(name) ?? read("localStorage", name);

/** @type {(name: string, value: unknown) => void} */
export function save(name, value) {
  const trouble = write("localStorage", name, value);
  if (!trouble) return forgetUnsaved(name);
  lastTrouble = trouble;
  unsaved.set(name, value);
  write("sessionStorage", UNSAVED + name, value);
  announce();
}

/** @type {(name: string) => void} */
export function remove(name) {
  attempt("localStorage", (storage) => storage.removeItem(PREFIX + name));
  forgetUnsaved(name);
}

/** @type {(start: string) => string[]} The names of all that `load` can give, if they start so. */
export const namesFrom = (start) => [...new Set([...namesIn("localStorage", start), ...unsavedNames(start)])];

/** @type {(start?: string) => string[]} */
export const unsavedNames = (start = "") => [...unsaved.keys()].filter((name) => name.startsWith(start));

/** @type {(name: string) => void} */
export function forgetUnsaved(name) {
  if (!unsaved.delete(name)) return;
  attempt("sessionStorage", (storage) => storage.removeItem(PREFIX + UNSAVED + name));
  announce();
}

/** Why something is not on the device, and how many things are not. */
export const storageTrouble = () =>
  unsaved.size > 0 ? { code: lastTrouble, count: unsaved.size } : undefined;

/** @type {(listener: () => void) => void} */
export function onTroubleChange(listener) {
  announce = listener;
}

/** @type {(name: string) => any} */
export function loadFromTab(name) {
  return inTab.get(name) ?? read("sessionStorage", name);
}

/** @type {(name: string, value: unknown) => void} */
export function saveInTab(name, value) {
  inTab.set(name, value);
  write("sessionStorage", name, value);
}
