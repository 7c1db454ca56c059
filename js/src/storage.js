// Where tables are kept between runs: IndexedDB in a browser, and in Node the command line's own folder.
//
// The engine checks every file against its checksum, and builds again what is missing or damaged. So each failure here
// is ignored, and costs only time.

/**
 * The engine calls these in the middle of a search, so none may wait for an event.
 * @typedef {object} Storage
 * @property {(name: string) => number} length A file's length, or 0 if there is none.
 * @property {(name: string, into: Uint8Array) => void} read
 * @property {(name: string, parts: Uint8Array<ArrayBuffer>[]) => void} write
 */

const DATABASE = "taquin";
const STORE = "tables";

/** Work goes on without a database that has not opened in so many milliseconds. */
const OPENING_TIME = 2000;

/** A file is read so many bytes at a time, so that it is never held twice. */
const SLICE_BYTES = 4 << 20;

/**
 * @template T
 * @param {() => T} work
 */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/**
 * Files are kept as blobs. Their handles are fetched ahead, and a worker can read through one without waiting.
 * @returns {Promise<Storage>}
 */
export async function openDatabase() {
  /** @type {IDBDatabase | undefined} */
  let database;
  /** By table. A file in a newer format thus replaces the older. @type {Map<IDBValidKey, unknown>} */
  let blobs = new Map();
  const keyOf = (/** @type {string} */ name) => name.split(".")[0];
  const blobOf = (/** @type {string} */ name) => {
    const blob = blobs.get(keyOf(name));
    return blob instanceof Blob ? blob : new Blob();
  };

  const list = async () => {
    const store = /** @type {IDBDatabase} */ (database).transaction(STORE).objectStore(STORE);
    const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    blobs = new Map(keys.map((key, index) => [key, values[index]]));
  };
  const open = async () => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = await resultOf(opening);
    // Someone is deleting it, and must not be made to wait.
    database.onversionchange = () => database?.close();
    await list();
  };
  await Promise.race([open().catch(() => {}), new Promise((resolve) => setTimeout(resolve, OPENING_TIME))]);

  return {
    length: (name) => blobOf(name).size,
    read(name, into) {
      const blob = blobOf(name);
      attempt(() => {
        for (let start = 0; start < blob.size; start += SLICE_BYTES) {
          into.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(start, start + SLICE_BYTES))), start);
        }
      });
    },
    write(name, parts) {
      attempt(() => {
        const transaction = /** @type {IDBDatabase} */ (database).transaction(STORE, "readwrite");
        transaction.objectStore(STORE).put(new Blob(parts), keyOf(name));
        transaction.oncomplete = () => list().catch(() => {});
        // It would otherwise wait for the end of the search, which may be withdrawn first.
        transaction.commit();
      });
    },
  };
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

/** @returns {Storage} */
export function openFolder() {
  const fs = process.getBuiltinModule("node:fs");
  const { homedir } = process.getBuiltinModule("node:os");
  const { dirname, isAbsolute, join } = process.getBuiltinModule("node:path");
  const pathOf = (/** @type {string} */ name) => {
    const { TAQUIN_CACHE_DIR, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
    const caches = process.platform === "win32" ? LOCALAPPDATA : XDG_CACHE_HOME;
    return join(TAQUIN_CACHE_DIR || join(caches && isAbsolute(caches) ? caches : join(homedir(), ".cache"), "taquin"), name);
  };

  return {
    length: (name) => attempt(() => fs.statSync(pathOf(name)).size) ?? 0,
    read(name, into) {
      const file = into.length > 0 ? attempt(() => fs.openSync(pathOf(name), "r")) : undefined;
      if (file === undefined) return;
      attempt(() => fs.readSync(file, into));
      fs.closeSync(file);
    },
    write(name, parts) {
      attempt(() => {
        // The command line may have the old file mapped, so it is replaced and never written to.
        const partial = `${pathOf(name)}.${crypto.randomUUID()}.taquin-partial`;
        try {
          fs.mkdirSync(dirname(partial), { recursive: true });
          for (const part of parts) fs.appendFileSync(partial, part);
          fs.renameSync(partial, pathOf(name));
        } finally {
          fs.rmSync(partial, { force: true });
        }
      });
    },
  };
}
