// What the tests and benchmarks stand on: the binary, the built package, a static host and the browsers.
//
// TAQUIN names the binary, and CHROMIUM and FIREFOX the browsers, if they are not the usual ones.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import puppeteer from "puppeteer-core";

export const TAQUIN = resolve(process.env.TAQUIN ?? "target/debug/taquin");

const SCRATCH = mkdtempSync(join(tmpdir(), "taquin-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

/** A new folder, which goes when the process does. */
export function scratch() {
  return mkdtempSync(join(SCRATCH, "folder-"));
}

/** A new project that has installed the packed package. */
export function installedProject() {
  const [tarball] = globSync("dist/taquin-*.tgz");
  if (!tarball) throw new Error("there is no package in dist: run `npm run build` first");
  const project = scratch();
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  writeFileSync(join(project, "taquin.js"), 'export * from "taquin";');
  execFileSync("npm", ["install", "--offline", "--silent", "--no-audit", resolve(tarball)], { cwd: project });
  return project;
}

export async function serve() {
  const server = spawn(TAQUIN, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  return { address, close: () => server.kill() };
}

// As on the plainest host, WebAssembly has no type of its own.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json", ".png": "image/png" };

/** Serves a folder under a sub-path. Its `folder` can be changed, and files for which `isDown` holds get no answer. */
export async function host(folder, headers = {}) {
  const PATH = "/some/where/";
  const server = createServer((request, response) => {
    const path = new URL(request.url, site.address).pathname;
    site.requests.push(`${request.method} ${request.url}`);
    if (site.isDown(path)) return response.destroy();
    const file = join(site.folder, path.slice(PATH.length) || "index.html");
    if (!path.startsWith(PATH) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream", ...headers }).end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  const site = { folder, address: `http://127.0.0.1:${server.address().port}${PATH}`, requests: [], isDown: () => false, close };
  return site;
}

const QUIET_CHROMIUM = ["--disable-quic", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];

/** Starts "chromium" or "firefox", with any more of Puppeteer's settings. */
export function launch(name, settings = {}) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => [join(folder, name), join(folder, `${name}-esr`)]);
  const executablePath = process.env[name.toUpperCase()] ?? paths.find(existsSync);
  if (!executablePath) throw new Error(`${name} is not on the PATH`);
  const options = name === "firefox" ? { browser: "firefox" } : { args: QUIET_CHROMIUM };
  return puppeteer.launch({ executablePath, defaultViewport: { width: 1280, height: 900 }, ...options, ...settings });
}

/** A page with storage of its own, unless a context is given. What goes wrong on it is put in its `errors`. */
export async function newPage(browser, context) {
  const page = await (context ?? (await browser.createBrowserContext())).newPage();
  page.errors = [];
  page.on("console", (message) => message.type() === "error" && page.errors.push(message.text()));
  page.on("pageerror", (error) => page.errors.push(error.message));
  return page;
}

/** Waits until a function gives something in the page, and returns that. */
export async function until(page, condition, ...values) {
  return (await page.waitForFunction(condition, { polling: 20 }, ...values)).jsonValue();
}

/** Waits until an element's text has some words, or matches a pattern, and returns it. */
export function says(page, words, id = "message") {
  const pattern = words.source ?? RegExp.escape(words);
  return until(page, (id, pattern) => document.getElementById(id)?.textContent.match(pattern)?.input, id, pattern);
}

/** Clicks the button of this name that is shown. */
export function press(page, name) {
  return page.locator(`::-p-xpath(//button[.="${name}"][not(ancestor-or-self::*[@hidden])])`).click();
}

/** Gives a field a value, as typing or choosing would. */
export function fill(page, id, value) {
  const set = (field, value) => {
    field.value = value;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  };
  return page.$eval(`#${id}`, set, value);
}

/** The first block of a language in a page of the manual. */
export function example(page, language) {
  return readFileSync(page, "utf8").split(`\`\`\`${language}\n`)[1].split("```")[0];
}
