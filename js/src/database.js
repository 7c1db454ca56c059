// A browser's tables, as blobs in IndexedDB. Each failure here is ignored, and costs only the time to build a table again.
//
// This runs on the caller's thread. In WebKit, a worker that is ended during a transaction locks the database for good.

const DATABASE = "taquin";
const STORE = "tables";

/** Work goes on without a database that has not answered in so many milliseconds. */
const PATIENCE = 2000;

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

async function open() {
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await resultOf(opening);
  // Someone is deleting it, and must not be made to wait.
  database.onversionchange = database.onclose = () => {
    database.close();
    opened = undefined;
  };
  return database;
}

/** @param {IDBTransactionMode} mode */
async function store(mode) {
  return (await (opened ??= open())).transaction(STORE, mode).objectStore(STORE);
}

/**
 * The handle of each table, by its key. None of their bytes are read.
 * @returns {Promise<Map<IDBValidKey, unknown>>}
 */
export function listTables() {
  const list = async () => {
    const tables = await store("readonly");
    const [keys, blobs] = await Promise.all([resultOf(tables.getAllKeys()), resultOf(tables.getAll())]);
    return new Map(keys.map((key, index) => [key, blobs[index]]));
  };
  const late = new Promise((_, reject) => setTimeout(reject, PATIENCE));
  return Promise.race([list(), late]).catch(() => new Map());
}

/** @param {{key: string, blob: Blob}} table */
export function keepTable({ key, blob }) {
  return store("readwrite").then((tables) => resultOf(tables.put(blob, key))).catch(() => {});
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
