// The worker's script. It is sent one question at a time, with a module if that is not the last one's.

import { startEngine } from "./engine.js";
import { unavailable } from "./errors.js";
import { openDatabase, openFolder } from "./storage.js";

/** @import { Reply } from "./engine.js" */

const parent = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;
const port = /** @type {MessagePort} */ (/** @type {unknown} */ (parent ?? globalThis));
const storage = parent ? openFolder() : openDatabase();

/** @type {Awaited<ReturnType<typeof startEngine>>} */
let engine;

/** @param {Reply} reply */
function send(reply) {
  port.postMessage(reply);
}

/** @param {MessageEvent<{module?: WebAssembly.Module, message: string, waiting: number}>} event */
port.onmessage = async ({ data: { module, message, waiting } }) => {
  try {
    if (module) engine = await startEngine(module, await storage, send);
  } catch (failure) {
    return send({ kind: "crash", content: unavailable(failure) });
  }
  engine.answer(message, waiting);
};
