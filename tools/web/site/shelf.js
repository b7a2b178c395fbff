// Keeps books on the device. Nothing that goes wrong here costs more than time.

/** The number is the version of what is stored. */
const DATABASE = "chessquito-books-1";
const STORE = "books";
/** The four usual books stay. Of the solved ones, at up to 10 MB each, the oldest make room. */
const MAX_SOLVED = 8;

/** @typedef {{name: string, bytes: Uint8Array, solvedAt?: number}} Entry */

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {<T>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => Promise<T>) => Promise<T | undefined>} */
async function withStore(mode, work) {
  try {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore(STORE, { keyPath: "name" }).createIndex("age", "solvedAt");
    const database = await done(opening);
    return await work(database.transaction(STORE, mode).objectStore(STORE)).finally(() => database.close());
  } catch {
    return undefined;
  }
}

/** @type {(name: string) => Promise<Uint8Array | undefined>} */
export const takeDown = (name) =>
  withStore("readonly", async (store) => (await done(store.get(name)))?.bytes);

/** @type {(name: string) => Promise<boolean | undefined>} It is `undefined` where nothing can be kept. */
export const holds = (name) => withStore("readonly", async (store) => (await done(store.count(name))) > 0);

/** @type {(entry: Entry) => Promise<void>} */
export const putUp = (entry) =>
  withStore("readwrite", async (store) => {
    await done(store.put(entry));
    const solved = await done(store.index("age").getAllKeys());
    solved.slice(0, -MAX_SOLVED).forEach((name) => store.delete(name));
  });
