// How the caller's thread reads a file and starts a worker: in Node, and in a browser.

import { keepTable, listTables } from "./database.js";
import { unavailable } from "./errors.js";

/** @import { Reply } from "./engine.js" */

// Unlike an import, this is nothing that a browser or a bundler would try to resolve.
const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");
const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");

/**
 * @param {URL} address
 * @returns {Promise<BufferSource>}
 */
export async function readBytes(address) {
  if (files) return files.readFile(address);
  // Compiling a stream would need a content type that not every host sends.
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave the status ${response.status}`);
  return response.arrayBuffer();
}

/**
 * @typedef {object} WorkerHandle
 * @property {(question: {module?: WebAssembly.Module, message: string, waiting: number}) => void} post
 * @property {(isNeeded: boolean) => void} keepAlive Whether Node waits for the worker before it exits.
 * @property {() => void} end
 */

/**
 * @param {URL} home The address of a module, which is beside the worker's script. Unlike `import.meta.url`, bundlers keep it true.
 * @param {(reply: Reply) => void} onReply
 * @returns {WorkerHandle}
 */
export function startWorker(home, onReply) {
  const crash = (/** @type {unknown} */ failure) => onReply({ kind: "crash", content: unavailable(failure) });
  return threads ? inNode(home, onReply, crash) : inBrowser(home, onReply, crash);
}

/**
 * @param {URL} home
 * @param {(reply: Reply) => void} onReply
 * @param {(failure: unknown) => void} crash
 * @returns {WorkerHandle}
 */
function inNode(home, onReply, crash) {
  // A worker would inherit flags, such as --input-type, that are wrong for it.
  const worker = new threads.Worker(new URL("worker.js", home), { execArgv: [] }).on("message", onReply).on("error", crash);
  return {
    post: (question) => worker.postMessage(question),
    keepAlive: (isNeeded) => (isNeeded ? worker.ref() : worker.unref()),
    end: () => worker.terminate(),
  };
}

/**
 * @param {URL} home
 * @param {(reply: Reply) => void} onReply
 * @param {(failure: unknown) => void} crash
 * @returns {WorkerHandle}
 */
function inBrowser(home, onReply, crash) {
  // Bundlers know a worker by the second form. Browsers refuse that from another origin, such as a CDN's.
  const worker =
    home.protocol.startsWith("http") && home.origin !== location.origin
      ? new Worker(scriptImporting(new URL("worker.js", home)), { type: "module" })
      : new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

  /** A list of the tables that the worker has yet to be sent. @type {ReturnType<typeof listTables> | undefined} */
  let news = listTables();
  worker.onmessage = async ({ data }) => {
    if (!data.table) return onReply(data);
    await keepTable(data.table);
    // No question waits for this list.
    news = Promise.resolve(await listTables());
  };
  worker.onerror = (event) => crash(event.message ?? "its worker's script is missing, or was refused");
  return {
    async post(question) {
      const tables = news;
      news = undefined;
      worker.postMessage({ ...question, tables: await tables });
    },
    keepAlive() {},
    end: () => worker.terminate(),
  };
}

/** @param {URL} address */
function scriptImporting(address) {
  return URL.createObjectURL(new Blob([`import ${JSON.stringify(address)};`], { type: "text/javascript" }));
}
