// Keeps books on the device. Nothing that goes wrong here costs more than time.

/** The number is the version of what is stored. */
const DATABASE = "chessquito-books-1";
const STORE = "books";
/** The four usual books stay. Of the solved ones, at up to 10 MB each, the oldest make room. */
const MAX_SOLVED = 8;

/** @typedef {{name: string, bytes: Uint8Array, solvedAt?: number}} Entry */

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
async function withStore(mode, work) {
  try {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore(STORE, { keyPath: "name" });
      store.createIndex("age", "solvedAt");
    };
    const database = await resultOf(opening);
    const store = database.transaction(STORE, mode).objectStore(STORE);
    return await work(store).finally(() => database.close());
  } catch {
    return undefined;
  }
}

/** @type {(name: string) => Promise<Uint8Array | undefined>} */
export const loadBook = (name) =>
  withStore("readonly", async (store) => (await resultOf(store.get(name)))?.bytes);

/**
 * It is `undefined` where nothing can be kept.
 * @type {() => Promise<string[] | undefined>}
 */
export const bookNames = () =>
  withStore("readonly", async (store) => (await resultOf(store.getAllKeys())).map(String));

/** @type {(name: string) => Promise<void>} */
export const deleteBook = (name) => withStore("readwrite", (store) => resultOf(store.delete(name)));

/** @type {(entry: Entry) => Promise<void>} */
export const saveBook = (entry) =>
  withStore("readwrite", async (store) => {
    await resultOf(store.put(entry));
    const solved = await resultOf(store.index("age").getAllKeys());
    for (const name of solved.slice(0, -MAX_SOLVED)) store.delete(name);
  });
