// Times the server and the page against their targets: TAQUIN=target/release/taquin node page-tests/benchmark.js

import { readFileSync } from "node:fs";
import { start } from "./harness.js";

const { server, address, browser, stop } = await start();
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function timed(path, question) {
  const began = performance.now();
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(question) };
  const response = await fetch(address + path, question && post);
  return { status: response.status, text: await response.text(), ms: performance.now() - began };
}

const scramble = async (size) => JSON.parse((await timed("api/scramble", { size })).text).board;

const hints = [];
for (let count = 0; count < 101; count++) hints.push((await timed("api/solve", { board: await scramble("4x4"), time_limit: 1 })).ms);
row("A hint on 4x4: the first; the median of 101", `${hints[0].toFixed(0)} ms; ${median(hints).toFixed(1)} ms`, "500 ms without tables; 50 ms with");

const page = await browser.newPage();
await page.goto(`${address}#${new URLSearchParams({ board: await scramble("10x10") })}`);
await page.locator("#board .tile").nth(99).waitFor();
await page.locator("#solve").click();
await page.locator("#speed").fill("4");
await page.locator("#pause").click();
const frames = await page.evaluate(async () => {
  const times = [];
  while (times.length < 301) times.push(await new Promise(requestAnimationFrame));
  return times.slice(1).map((time, index) => time - times[index]);
});
await page.close();
row("Playing a 10x10 solution", `${frames.filter((ms) => ms > 25).length} of 300 frames late`, "smooth");

const [end, statuses, loads] = [performance.now() + 60_000, {}, []];
const client = async (_, number) => {
  while (performance.now() < end) {
    const options = { method: ["optimal", "astar", "auto"][number % 3] };
    const { status } = await timed("api/solve", { board: await scramble(number % 3 === 2 ? "20x20" : "5x5"), options });
    statuses[status] = (statuses[status] ?? 0) + 1;
  }
};
const visitor = async () => {
  while (performance.now() < end) {
    const began = performance.now();
    await timed("");
    await Promise.all(["style.css", ...["main", "api", "board", "game", "picture", "solution", "watch"].map((name) => `${name}.js`)].map((path) => timed(path)));
    loads.push(performance.now() - began);
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
};
await Promise.all([visitor(), ...Array.from({ length: 32 }, client)]);
const peak = Number(readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]) * 1024;
row("32 clients on hard boards for a minute: the slowest load of the page's files", `${Math.max(...loads).toFixed(0)} ms`, "200 ms");
row("Their statuses; the server's peak memory", `${JSON.stringify(statuses)}; ${(peak / 1e6).toFixed(0)} MB`, "200 or 503; 1,000 MB");
await stop();
