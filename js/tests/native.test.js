// The package gives what the command line does, field for field.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { inspect } from "node:util";
import { TAQUIN, installedProject, scratch } from "./harness.js";

process.env.TAQUIN_CACHE_DIR = scratch();
const taquin = await import(join(installedProject(), "taquin.js"));
const nativeCache = scratch();

function native(command, board, options) {
  const flag = (name) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const flags = Object.entries(options).flatMap(([name, value]) => (value === true ? flag(name) : [flag(name), `${value}`]));
  const settings = { input: board, encoding: "utf8", maxBuffer: 1e9, env: { TAQUIN_CACHE_DIR: nativeCache } };
  const { stdout, stderr } = spawnSync(TAQUIN, [command, "--format", "json", ...flags], settings);
  assert.ok(stdout, stderr);
  return stdout.trim().split("\n").map(JSON.parse);
}

/** A search's nodes depend on its tables and on the width of its vectors. Each front end words its own remedies. */
const MAY_DIFFER = ["seconds", "cpu_seconds", "nodes", "message"];

function assertHas(answer, expected, context) {
  for (const [field, value] of Object.entries(expected)) {
    if (!MAY_DIFFER.includes(field)) assert.deepEqual(answer[field], value, `${field} of ${inspect(context)}`);
  }
}

async function assertSame(command, board, options) {
  const [expected] = native(command, board, options);
  const answer = await taquin[command](board, options);
  assertHas(answer, expected, options);
  return [answer, expected];
}

const scrambled = (size, seed = 1, goal = "last") => native("scramble", "", { size, seed, goal })[0].board;

test("scrambles", async () => {
  for (const options of [
    { size: "2x2", seed: 0 },
    { size: "4x4", seed: 2n ** 64n - 1n },
    { size: "7x3", seed: 3, goal: "snail" },
    { size: "9x1", seed: 4 },
    { size: "100x100", seed: 5 },
    { size: "3x3", seed: 6, distance: 27 },
    { size: "4x4", seed: 7, distance: 12 },
    { size: "4x4", seed: 8, distance: 34 },
    { size: "6x5", seed: 9, difficulty: "medium" },
  ]) {
    const [answers, expected] = [await taquin.scramble({ ...options, count: 20 }), native("scramble", "", { ...options, count: 20 })];
    assert.equal(answers.length, expected.length);
    expected.forEach((record, index) => assertHas(answers[index], record, options.size));
  }
});

test("shortest solutions, on every kind of table", async () => {
  for (const size of ["1x1", "5x1", "2x2", "3x3", "2x6", "4x3", "4x4", "5x3"]) {
    for (const goal of ["last", "snail"]) await assertSame("solve", scrambled(size, 1, goal), { goal, size });
  }
  await assertSame("solve", scrambled("4x3"), { metric: "multi", moves: "numbers" });
  await assertSame("solve", scrambled("3x3"), { all: true });
  await assertSame("solve", "1 2 3/4 5 6/8 7 0", {});
  for (const size of ["5x5", "8x8", "16x4", "32x2", "12x12"]) {
    await assertSame("solve", native("scramble", "", { size, seed: 1, distance: 36 })[0].board, { method: "optimal" });
  }
});

test("walls, identical tiles, partial goals, stages and costs", async () => {
  await assertSame("solve", "RATE/YOUR/MIND/PLA_", { goal: "RATE/YOUR/MIND/PAL_" });
  await assertSame("solve", "1 2 1/2 1 2/1 2 0", { goal: "1 1 1/1 2 2/2 2 0", metric: "multi" });
  await assertSame("solve", scrambled("4x4"), { only: "fringe" });
  await assertSame("solve", scrambled("4x4"), { stages: "rows" });
  await assertSame("solve", "5 4 0/2 1 3", { costs: [1, 2, 3, 4, 5], method: "ucs" });
  await assertSame("solve", "1 6 8/4 5 2/= 3 0", { method: "metropolis", seed: 1 });
  await assertSame("solve", "5,6,12=E4D9HIF8=GN576LOABMTPKQSR0J", { method: "beam" });
  const drawn = await taquin.scramble({ goal: [["A", "B", "="], ["C", "D", "_"]], seed: 1 });
  assert.deepEqual(drawn.goal_tiles, ["A", "B", "=", "C", "D", 0]);
  assert.equal((await taquin.check(drawn, await taquin.solve(drawn))).status, "solved");
});

test("good solutions at the default effort", async () => {
  for (const [size, metric] of [["5x5", "single"], ["6x6", "multi"], ["10x10", "single"], ["36x36", "single"]]) {
    const [answer, expected] = await assertSame("solve", scrambled(size), { metric, method: size === "10x10" ? "auto" : "beam" });
    if (size !== "10x10") assert.equal(answer.nodes, expected.nodes);
  }
  await assertSame("solve", scrambled("60x60"), { method: "construct" });
});

test("checks, and shortening", async () => {
  const board = scrambled("4x3");
  const { moves } = await taquin.solve(board, { method: "construct" });
  for (const options of [{}, { goal: "first" }, { solution: moves, metric: "multi" }, { solution: moves.slice(1) }]) {
    await assertSame("check", board, options);
  }
  await assertSame("shorten", board, { solution: moves });
});

test("textbook searches", async () => {
  for (const options of [{ method: "bfs" }, { method: "astar", heuristic: "linear-conflict", trace: 3 }, { method: "idastar", weight: 1.5 }]) {
    const [answer, expected] = await assertSame("solve", scrambled("3x3"), options);
    assert.equal(answer.nodes, expected.nodes);
  }
});

test("chains", async () => {
  for (const [size, options] of [
    ["3x3", { method: "walk", history: 1 }],
    ["3x3", { method: "walk", history: 7 }],
    ["3x2", { method: "walk", history: 20, historyOf: "boards", whenStuck: "forget" }],
    ["4x4", { method: "metropolis", beta: 1.1234567890123457 }],
    ["4x4", { method: "metropolis", restartAfter: 5000, firstTry: 2n ** 60n }],
    ["4x4", { method: "metropolis", cooling: "geometric" }],
    ["6x6", { method: "metropolis", energy: "fitted" }],
    ["3x3", { method: "tempering" }],
  ]) {
    await assertSame("solve", scrambled(size), { ...options, seed: 11 });
  }
});

test("experiments, on the vector kernels", async () => {
  for (const options of [
    { size: "3x3", history: [0, 1], trials: 100 },
    { size: "4x4", beta: [1, 1.2], trials: 100 },
    { size: "5x5", energy: "fitted", trials: 100 },
    { size: "7x7", cooling: "linear", maxSteps: 20000, trials: 50 },
  ]) {
    const { report, html } = await taquin.experiment({ ...options, seed: 12 });
    const [expected] = native("experiment", "", { ...options, seed: 12 });
    const totals = ({ arms }) => arms.map(({ name, solved, total_steps }) => [name, solved, total_steps]);
    assert.deepEqual(totals(report), totals(expected));
    assert.match(html, /<svg/);
  }
});
