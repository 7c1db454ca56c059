// Who answers the page's questions on the static site: the engine itself, in a worker.

import { Client } from "../src/client.js";

// The page uses the laboratory, so one module serves for both.
const module = new URL("../src/lab.wasm", import.meta.url);
const client = new Client({ solver: module, lab: module }, { isOfPage: true });

/** Storing the site waits for so many milliseconds, so as not to slow a visitor's first answers. */
const STORING_DELAY = 1000;

/** @type {typeof import("../../crates/taquin/src/server/page/backend.js").send} */
export function send(endpoint, question, signal) {
  return client.ask(endpoint, question, { signal });
}

/** Where service workers are refused, as on plain HTTP, the page still works online. */
function keepOffline() {
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

// The head runs this file ahead of the page's own, so the engine starts while those load.
send("check", { board: "1 2/0 3" }).then(() => setTimeout(keepOffline, STORING_DELAY));

// The service worker keeps a version's files for as long as any page holds the lock of its folder.
navigator.locks?.request(new URL("..", import.meta.url).href, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
