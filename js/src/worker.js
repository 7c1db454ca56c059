// The worker's script. It is sent one question at a time, with a module and a list of tables where those have changed.

import { startEngine } from "./engine.js";
import { unavailable } from "./errors.js";
import { inBlobs, inFolder } from "./storage.js";

/** @import { Reply } from "./engine.js" */

const parent = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;
const port = /** @type {MessagePort} */ (/** @type {unknown} */ (parent ?? globalThis));

/** @type {Map<IDBValidKey, unknown>} */
let blobs = new Map();
const storage = parent ? inFolder() : inBlobs((key) => blobs.get(key), (table) => port.postMessage({ table }));

/** @type {Awaited<ReturnType<typeof startEngine>>} */
let engine;

/** @param {Reply} reply */
function send(reply) {
  port.postMessage(reply);
}

/** @param {MessageEvent<{module?: WebAssembly.Module, tables?: typeof blobs, message: string, waiting: number}>} event */
port.onmessage = async ({ data: { module, tables, message, waiting } }) => {
  blobs = tables ?? blobs;
  try {
    if (module) engine = await startEngine(module, storage, send);
  } catch (failure) {
    return send({ kind: "crash", content: unavailable(failure) });
  }
  engine.answer(message, waiting);
};
