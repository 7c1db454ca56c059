// How a worker reads and writes tables: as blobs in a browser, and in Node the command line's own folder.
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
 * A worker can read through a blob's handle without waiting. The caller's thread lists those, and keeps new ones.
 * @param {(key: string) => unknown} find
 * @param {(table: {key: string, blob: Blob}) => void} keep
 * @returns {Storage}
 */
export function inBlobs(find, keep) {
  // Without its version, so that a file in a newer format replaces the older.
  const keyOf = (/** @type {string} */ name) => name.split(".")[0];
  const blobOf = (/** @type {string} */ name) => {
    const blob = find(keyOf(name));
    return blob instanceof Blob ? blob : new Blob();
  };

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
    write: (name, parts) => attempt(() => keep({ key: keyOf(name), blob: new Blob(parts) })),
  };
}

/** @returns {Storage} */
export function inFolder() {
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
