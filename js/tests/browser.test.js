// The package in a browser: the README's game through Vite and webpack, and the plain files with no bundler.

import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { build, createServer } from "vite";
import webpack from "webpack";
import { example, host, installedProject, launch, newPage, press, until } from "./harness.js";

const project = installedProject();
const browser = await launch("chromium");
after(() => browser.close());

writeFileSync(join(project, "game.js"), example("README.md", "js"));
writeFileSync(join(project, "index.html"), '<link rel="icon" href="data:,"><body><script type="module" src="./game.js"></script>');

/** Plays the README's game by its hints. */
async function play(address) {
  const page = await newPage(browser);
  await page.goto(address);
  for (let left = 8; left > 0; left--) {
    await press(page, await until(page, (left) => document.body.innerText.match(`${left} to go: slide (\\d+)`)?.[1], left));
  }
  await until(page, () => document.body.innerText.includes("Solved!"));
  assert.deepEqual(page.errors, []);
}

test("a built game downloads the solver, and not the laboratory", async (context) => {
  await build({ root: project, base: "./", logLevel: "warn" });
  const site = await host(join(project, "dist"));
  context.after(site.close);
  await play(site.address);
  assert.match(site.requests.filter((line) => line.endsWith(".wasm")).join(), /^[^,]*solver[^,]*$/);
});

test("it works in Vite's development server", async (context) => {
  const server = await (await createServer({ root: project, logLevel: "warn", server: { host: "127.0.0.1" } })).listen();
  context.after(() => server.close());
  await play(server.resolvedUrls.local[0]);
});

test("it works through webpack", async (context) => {
  const path = join(project, "packed");
  const outcome = await promisify(webpack)({ mode: "production", context: project, entry: "./game.js", output: { path, filename: "game.js" } });
  assert.deepEqual(outcome.toJson().errors, []);
  copyFileSync(join(project, "index.html"), join(path, "index.html"));
  const site = await host(path);
  context.after(site.close);
  await play(site.address);
});

test("with no bundler it works from another origin, and recovers from a failed download", async (context) => {
  const folder = join(project, "node_modules/taquin");
  const [site, cdn] = [await host(folder), await host(folder, { "Access-Control-Allow-Origin": "*" })];
  context.after(() => [site, cdn].forEach((each) => each.close()));
  const page = await newPage(browser);
  await page.goto(`${site.address}package.json`);
  const outcome = (options) => {
    const ask = async (address, options) => (await import(address)).solve("1 2/0 3", options).then(({ status }) => status, ({ kind }) => kind);
    return page.evaluate(ask, `${cdn.address}index.js`, options);
  };
  for (const file of ["worker.js", "lab.wasm"]) {
    cdn.isDown = (path) => path.endsWith(file);
    assert.equal(await outcome({ method: "walk" }), "unavailable", file);
  }
  assert.equal(await outcome({}), "solved");
  cdn.isDown = () => false;
  assert.equal(await outcome({ method: "walk" }), "solved");
});
