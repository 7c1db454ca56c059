// Times the package and the static site in headless Chromium, beside the native binary on one thread. For the benchmark
// suite `browser`, which names any public board sets in DATA and any baseline program in BASELINE.

import { execFileSync } from "node:child_process";
import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import * as timers from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { TAQUIN, host, installedProject, launch, newPage, scratch, until } from "../tests/harness.js";

const { DATA, BASELINE } = process.env;
const packageFolder = join(installedProject(), "node_modules/taquin");
const [site, files] = await Promise.all([host("dist/site"), host(packageFolder)]);
// Reporting each request to the driver would add a third to a first visit.
const browser = await launch("chromium", { networkEnabled: false });

const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const median = (numbers) => numbers.toSorted((one, other) => one - other)[numbers.length >> 1];
const lines = (text) => text.trim().split("\n");
const gzipped = (paths) => `${Math.round(sum(paths.map((path) => gzipSync(readFileSync(path)).length)) / 1000)} kB`;

/** Runs the binary with an empty cache. */
function native(words, input) {
  const env = { TAQUIN_CACHE_DIR: scratch() };
  const began = performance.now();
  const output = execFileSync(TAQUIN, `${words} --threads 1 --format json`.split(" "), { input, env, encoding: "utf8", stdio: "pipe" });
  return { answers: lines(output).map(JSON.parse), seconds: (performance.now() - began) / 1000 };
}

const scrambles = (options) => native(`scramble ${options}`).answers.map(({ board }) => board);

/** A page with empty storage, whose processes have finished starting. */
async function idlePage() {
  const page = await newPage(browser);
  await timers.setTimeout(1000);
  return page;
}

/** Gives the package to a function on a page with empty storage. Returns its result, its seconds, and the module's memory. */
async function inBrowser(work, ...values) {
  const page = await idlePage();
  await page.goto(`${files.address}package.json`);
  const began = performance.now();
  const result = await page.evaluate(work, await page.evaluateHandle(() => import("./index.js")), ...values);
  const seconds = (performance.now() - began) / 1000;
  const bytes = await memoryOf(page.workers().at(-1));
  await page.browserContext().close();
  return { result, seconds, bytes };
}

async function memoryOf(worker) {
  const prototype = await worker.evaluateHandle(() => WebAssembly.Memory.prototype);
  const { objects } = await worker.client.send("Runtime.queryObjects", { prototypeObjectId: prototype.remoteObject().objectId });
  const functionDeclaration = "function () { return this[0].buffer.byteLength; }";
  return (await worker.client.send("Runtime.callFunctionOn", { objectId: objects.objectId, functionDeclaration })).result.value;
}

async function solveEach({ solve }, boards, options) {
  const lengths = [];
  for (const board of boards) lengths.push((await solve(board, options)).length);
  return lengths;
}

async function downloads() {
  await inBrowser(solveEach, scrambles("4x4"), {});
  const names = new Set(files.requests.map((line) => line.split("/").at(-1)).filter((name) => /\.(js|wasm)$/.test(name)));
  row("Download for solving, gzipped", gzipped([...names].map((name) => join(packageFolder, name))), "450 kB");
  row("The whole site, gzipped", gzipped(globSync("dist/site/**").filter((path) => statSync(path).isFile())), "1 MB");
}

async function firstVisits() {
  const times = [];
  for (const board of scrambles("4x4 --count 21")) {
    const page = await idlePage();
    await page.evaluateOnNewDocument(() => {
      new MutationObserver(() => {
        const message = document.getElementById("message")?.textContent ?? "";
        if (message.includes("arrow keys")) document.getElementById("solve").click();
        if (message.includes("proven shortest")) window.provenAt ??= performance.now();
      }).observe(document, { childList: true, subtree: true });
    });
    await page.goto(`${site.address}#${new URLSearchParams({ board })}`);
    times.push(await until(page, () => window.provenAt));
    await page.browserContext().close();
  }
  row("First visit to a proven 4x4 answer, median of 21", `${median(times).toFixed(0)} ms`, "300 ms");
}

async function solveAll({ solve }, boards, options) {
  return Promise.all(boards.map(async (board) => (await solve(board, options)).length));
}

async function korf() {
  const [boards, lengths] = ["txt", "lengths"].map((kind) => lines(readFileSync(join(DATA, `korf100.${kind}`), "utf8")));
  for (const [manner, solving] of [["asked all at once", solveAll], ["one after another", solveEach]]) {
    const runs = [];
    for (let run = 0; run < 5; run++) {
      const { result, seconds, bytes } = await inBrowser(solving, boards, { goal: "first" });
      if (result.join() !== lengths.join()) throw new Error("a length is wrong");
      await timers.setTimeout(1000);
      runs.push({ seconds, bytes, ratio: seconds / native("solve --goal first", boards.join("\n")).seconds });
    }
    const [seconds, bytes, ratio] = ["seconds", "bytes", "ratio"].map((field) => median(runs.map((run) => run[field])));
    row(`Korf's 100 from nothing, ${manner}`, `${seconds.toFixed(2)} s, ${ratio.toFixed(2)}x native, in ${Math.round(bytes / 1e6)} MB`, "2x, in 128 MB");
  }
}

async function shortLimits() {
  const boards = scrambles("5x5 --count 100");
  for (const metric of ["single", "multi"]) {
    const { result } = await inBrowser(solveEach, boards, { metric, timeLimit: 0.2 });
    const lengths = native(`solve --metric ${metric} --time-limit 0.2`, boards.join("\n")).answers.map(({ length }) => length);
    const [mean, nativeMean] = [result, lengths].map((each) => (sum(each) / boards.length).toFixed(2));
    row(`100 5x5 boards in 200 ms, ${metric}-tile moves`, `${mean} moves; native ${nativeMean}`, "Within 0.3");
  }
}

async function trials() {
  const [rates, ratios] = [[], []];
  for (let run = 0; run < 5; run++) {
    const { result, seconds } = await inBrowser(async ({ experiment }) => (await experiment({ size: "4x4", trials: 20_000 })).report.arms[0].total_steps);
    rates.push(result / seconds);
    if (BASELINE) ratios.push(result / seconds / Number(lines(execFileSync(BASELINE, ["metropolis", "200000000"], { encoding: "utf8" }))[0]));
  }
  const ratio = BASELINE ? `, ${median(ratios).toFixed(1)}x the baseline` : "";
  row("20,000 Metropolis trials, with loading and the report", `${(median(rates) / 1e9).toFixed(2)} G steps/s${ratio}`, "3x");
}

async function longTasks() {
  const { result } = await inBrowser(async ({ scramble, solve }) => {
    const durations = [];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({ type: "longtask" });
    const onProgress = (progress) => (document.title = progress.stage);
    await solve(await scramble(5), { method: "optimal", onProgress, signal: AbortSignal.timeout(5000) }).catch(() => {});
    for (const side of [4, 20, 100, 200]) await solve(await scramble(side), { onProgress });
    await new Promise((resolve) => setTimeout(resolve, 100));
    return durations;
  });
  row("Tasks over 50 ms on the page's thread, in searches from 4x4 to 200x200", result.map((time) => `${time} ms`).join(", ") || "None", "None");
}

const BENCHMARKS = [downloads, firstVisits, ...(DATA ? [korf] : []), shortLimits, trials, longTasks];
const named = process.argv.slice(2);
for (const benchmark of BENCHMARKS) if (named.length === 0 || named.includes(benchmark.name)) await benchmark();
await Promise.all([site, files, browser].map((each) => each.close()));
