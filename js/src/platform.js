// How the caller's thread reads a file and starts a worker: in Node, and in a browser.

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

/** @param {(reply: Reply) => void} onReply */
export function startWorker(onReply) {
  const crash = (/** @type {unknown} */ failure) => onReply({ kind: "crash", content: unavailable(failure) });
  const worker = threads ? inNode(onReply, crash) : inBrowser(onReply, crash);
  /** @type {WebAssembly.Module | undefined} */
  let lastModule;
  return {
    /**
     * @param {WebAssembly.Module} module
     * @param {string} message
     * @param {number} waiting
     */
    post(module, message, waiting) {
      worker.postMessage({ module: module === lastModule ? undefined : module, message, waiting });
      lastModule = module;
    },

    /**
     * Whether Node waits for it before it exits.
     * @param {boolean} isNeeded
     */
    keepAlive(isNeeded) {
      if ("ref" in worker) worker[isNeeded ? "ref" : "unref"]();
    },

    end() {
      worker.terminate();
    },
  };
}

/**
 * @param {(reply: Reply) => void} onReply
 * @param {(failure: unknown) => void} crash
 */
function inNode(onReply, crash) {
  // A worker would inherit flags, such as --input-type, that are wrong for it.
  const worker = new threads.Worker(new URL(import.meta.resolve("./worker.js")), { execArgv: [] });
  return worker.on("message", onReply).on("error", crash);
}

/**
 * @param {(reply: Reply) => void} onReply
 * @param {(failure: unknown) => void} crash
 */
function inBrowser(onReply, crash) {
  // Bundlers know a worker by the first form. Browsers refuse that from another origin, such as a CDN's.
  const worker =
    new URL(import.meta.url).origin === location.origin
      ? new Worker(new URL("./worker.js", import.meta.url), { type: "module" })
      : new Worker(scriptImporting(import.meta.resolve("./worker.js")), { type: "module" });
  worker.onmessage = ({ data }) => onReply(data);
  worker.onerror = (event) => crash(event.message ?? "its worker's script is missing, or was refused");
  return worker;
}

/** @param {string} address */
function scriptImporting(address) {
  return URL.createObjectURL(new Blob([`import ${JSON.stringify(address)};`], { type: "text/javascript" }));
}
