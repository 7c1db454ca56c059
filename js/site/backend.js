// Who answers the page's questions on the static site: the engine itself, in a worker.

import { Client } from "../src/client.js";

// The page uses the laboratory, so one module serves for both.
const module = new URL("../src/lab.wasm", import.meta.url);
const client = new Client({ solver: module, lab: module }, { isOfPage: true });

let isKeptOffline = false;

/** @type {typeof import("../../crates/taquin/src/server/page/backend.js").send} */
export async function send(endpoint, question, signal) {
  const outcome = await client.ask(endpoint, question, { signal });
  // By now the files have come, and storing them holds nothing up.
  keepOffline();
  return outcome;
}

// The service worker keeps a version's files for as long as any page holds the lock of its folder.
navigator.locks?.request(new URL("..", import.meta.url).href, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});

/** Where service workers are refused, as on plain HTTP, the page still works online. */
function keepOffline() {
  if (isKeptOffline) return;
  isKeptOffline = true;
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}
