// Writes the static site: the files of `taquin serve`, with another back end.

import { hash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const PAGE = "crates/taquin/src/server/page";

/** The scripts that the page's own thread does not load. */
const OF_WORKER = ["src/worker.js", "src/engine.js", "src/storage.js"];

/**
 * @param {Uint8Array} lab The module.
 * @param {string} destination
 */
export function writeSite(lab, destination) {
  /** By their paths in the version's folder. @type {Map<string, Uint8Array>} */
  const files = new Map([["src/lab.wasm", lab]]);
  const add = (/** @type {string} */ from, /** @type {string} */ to, /** @type {string[]} */ names) => {
    for (const name of names) files.set(`${to}/${name}`, readFileSync(join(from, name)));
  };
  add("js/src", "src", readdirSync("js/src").filter((name) => name.endsWith(".js") && name !== "index.js"));
  add(PAGE, "page", readdirSync(PAGE).filter((name) => name !== "index.html"));
  add("js/site", "page", ["backend.js", "manifest.json", "icon.png"]);

  const [page, head, serviceWorker] = [`${PAGE}/index.html`, "js/site/head.html", "js/site/service-worker.js"].map((path) => readFileSync(path, "utf8"));
  const checksums = [...files].map(([path, bytes]) => [path, `sha256-${hash("sha256", bytes, "base64")}`]);
  const folder = `taquin-${hash("sha256", JSON.stringify([checksums, page, head, serviceWorker])).slice(0, 12)}`;

  const write = (/** @type {string} */ path, /** @type {string | Uint8Array} */ content) => {
    mkdirSync(dirname(join(destination, path)), { recursive: true });
    writeFileSync(join(destination, path), content);
  };
  for (const [path, bytes] of files) write(`${folder}/${path}`, bytes);
  for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) write(name, readFileSync(name));
  write("index.html", indexOf(page, head, folder, [...files.keys()]));
  const version = { folder, files: Object.fromEntries(checksums.map(([path, checksum]) => [`${folder}/${path}`, checksum])) };
  write("service-worker.js", replaced(serviceWorker, '{ folder: "", files: {} }', JSON.stringify(version, null, 2)));
}

/**
 * The page, with the site's own head, and its links leading into the version's folder.
 * @param {string} page
 * @param {string} head
 * @param {string} folder
 * @param {string[]} paths
 */
function indexOf(page, head, folder, paths) {
  // Without these, each level of imports and then the module would wait for the one before.
  const scripts = paths.filter((path) => path.endsWith(".js") && !OF_WORKER.includes(path));
  const preloads = [
    `<link rel="preload" href="${folder}/src/lab.wasm" as="fetch" crossorigin>\n`,
    ...scripts.map((path) => `<link rel="modulepreload" href="${folder}/${path}">\n`),
  ];
  const whole = replaced(page, "<title>", `${head}${preloads.join("")}<title>`);
  return whole.replaceAll(/ (href|src)="([\w.-]+)"/g, ` $1="${folder}/page/$2"`);
}

/**
 * @param {string} text
 * @param {string} mark
 * @param {string} replacement
 */
function replaced(text, mark, replacement) {
  if (!text.includes(mark)) throw new Error(`the site's source no longer has ${mark}`);
  return text.replace(mark, () => replacement);
}
