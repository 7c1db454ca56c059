// The package in Node, installed from its tarball in another folder.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { TAQUIN, installedProject, scratch } from "./harness.js";

process.env.TAQUIN_CACHE_DIR = scratch();
const project = installedProject();
const { InvalidInput, LimitReached, Unsolvable, check, hint, scramble, shorten, solve, watch } = await import(join(project, "taquin.js"));

const EASY = "8 6 7/2 5 4/3 0 1";
/** It takes 66 moves to the goal `first`, and earns tables that are worth storing. */
const HARD = "15 14 0 4/11 1 6 13/7 5 8 9/3 2 10 12";
const endless = async (options) => solve(await scramble("7x7", { seed: 1 }), { method: "optimal", timeLimit: Infinity, ...options });

/** Runs a script in the project, which must end by itself. */
function run(script, env = {}) {
  const settings = { cwd: project, env: { ...process.env, ...env }, timeout: 50_000, encoding: "utf8" };
  return execFileSync(process.execPath, ["--input-type=module", "--eval", script], settings);
}

test("its version is the engine's", () => {
  const { version } = JSON.parse(readFileSync(join(project, "node_modules/taquin/package.json")));
  assert.equal(execFileSync(TAQUIN, ["--version"], { encoding: "utf8" }), `taquin ${version}\n`);
});

test("boards and solutions are taken in any form", async () => {
  const rows = [[8, 6, 7], [2, 5, 4], [3, null, 1]];
  const flat = [8, 6, 7, 2, 5, 4, 3, 0, 1];
  for (const board of [EASY, "867254301", "8,6,7\r\n2,5,4\r\n3,_,1", rows, flat, Uint8Array.from(flat), await check(EASY), await solve(EASY)]) {
    assert.equal((await solve(board)).length, 31);
  }
  assert.equal((await solve([1, 2, 3, 4, 0, 5], { size: "3x2" })).moves, "L");
  assert.equal((await solve(flat, { goal: rows })).length, 0);
  const drawn = await scramble(3, { goal: "snail", distance: 9 });
  const answer = await solve(drawn);
  assert.deepEqual([answer.goal, answer.length], ["snail", 9]);
  const tiles = (await solve(drawn, { moves: "numbers" })).moves.split(" ").map(Number);
  for (const solution of [answer, answer.moves, [...answer.moves], tiles]) {
    assert.equal((await check(drawn, { solution })).status, "solved");
    assert.equal((await check(drawn, solution, { metric: "single" })).length, 9);
    assert.equal((await shorten(drawn, solution)).length, 9);
  }
  assert.equal((await check(drawn.board, { solution: answer })).status, "solved");
});

test("hints keep their plan, and a chain can be watched", async () => {
  const first = await hint("1 2 3/0 5 6/4 7 8");
  assert.deepEqual(first.hint, { tile: 4, cell: 6, direction: "U", tiles: 1 });
  assert.equal((await hint("1 2 3/4 5 6/0 7 8", { plan: first })).moves, "LL");
  assert.match((await watch(EASY, { seed: 1, steps: 30_000, method: "walk" })).steps, /^[UDLR]{30000}$/);
});

test("errors are typed, and name the options as JavaScript spells them", async () => {
  for (const [call, type, message] of [
    [() => solve("1 1/3 0"), InvalidInput, /tile 1 is repeated/],
    [() => solve(), InvalidInput, /missing field `board`/],
    [() => solve(EASY, "first"), InvalidInput, /must be an object/],
    [() => solve(EASY, { timeLimt: 1 }), InvalidInput, /no setting "timeLimt"; did you mean timeLimit/],
    [() => solve(EASY, { onprogress() {} }), InvalidInput, /no setting "onprogress"/],
    [() => scramble(4, { seed: Math.random }), InvalidInput, /^seed: .*a function/],
    [() => solve(EASY, { signal: new AbortController() }), InvalidInput, /^signal: /],
    [() => solve(scramble(3)), InvalidInput, /^board: it is a promise/],
    [async () => solve({ ...(await check(EASY)), tiles: [1, 2, 3, 4, 5, 6, 7, 8, 0] }), InvalidInput, /board and tiles differ/],
    [() => solve(EASY, { timeLimit: NaN }), InvalidInput, /^timeLimit: expected/],
    [() => solve(EASY, { maxSteps: 5 }), InvalidInput, /^maxSteps: .*method: "walk"/],
    [() => solve(EASY, { threads: 2 }), InvalidInput, /^threads: /],
    [() => solve(`${EASY}\n${EASY}`), InvalidInput, /one board/],
    [() => solve([1, 2, 3, 4, 0, 5]), InvalidInput, /give size/],
    [() => scramble(4, { count: 1e9 }), InvalidInput, /^count: it is at most 62500/],
    [() => shorten(EASY, "L"), InvalidInput, /wrong solution/],
    [() => shorten("2 1/3 0", "R"), Unsolvable, /unsolvable/],
    [() => scramble(5, { distance: 120, timeLimit: 0.05 }), LimitReached, /timeLimit/],
  ]) {
    await assert.rejects(call, (error) => (assert.match(error.message, message), error instanceof type));
  }
  const { status, remedies } = await solve("2 1/3 0");
  assert.deepEqual([status, remedies.some(({ action }) => action === "exchange")], ["unsolvable", true]);
  assert.equal((await check("no board")).status, "invalid");
});

test("running out of memory is a limit, and the next call works", async () => {
  const search = await solve(HARD, { goal: "first", method: "bfs", memory: "20MB" });
  assert.deepEqual([search.status, search.remedies[0]], ["limit", { action: "raise", setting: "memory" }]);
  // Nothing counts the size of an answer beforehand, so this meets the limit of the heap.
  const unsolved = await scramble(4, { seed: 1 });
  await assert.rejects(watch(unsolved, { seed: 1, steps: 1e8 }), (error) => error instanceof LimitReached && error.kind === "limit");
  assert.equal((await solve(EASY)).length, 31);
});

test("progress has ever shorter solutions, each of which is right", async () => {
  for (const [size, options] of [["4x4", {}], ["7x7", { timeLimit: 0.5 }], ["7x7", { timeLimit: 0.5, metric: "multi" }]]) {
    const board = await scramble(size, { seed: 2, goal: "snail" });
    const bests = new Set();
    const answer = await solve(board, { ...options, onProgress: ({ best }) => best && bests.add(best) });
    assert.ok(bests.size >= (size === "4x4" ? 1 : 2));
    let before = Infinity;
    for (const best of bests) {
      assert.ok(answer.length <= best.length && best.length < before);
      assert.equal((await check(board, { solution: best.moves, metric: best.metric })).length, best.length);
      before = best.length;
    }
  }
});

test("a signal stops a search, and those that wait behind it go on", async () => {
  await assert.rejects(solve(EASY, { signal: AbortSignal.abort("early") }), (reason) => reason === "early");
  const [running, waiting] = [new AbortController(), new AbortController()];
  const begun = Promise.withResolvers();
  const stopped = assert.rejects(endless({ signal: running.signal, onProgress: begun.resolve }), { name: "AbortError" });
  await begun.promise;
  const [withdrawn, kept] = [solve(EASY, { signal: waiting.signal }), solve(EASY)];
  waiting.abort();
  await assert.rejects(withdrawn, { name: "AbortError" });
  // These do not wait for a search.
  assert.deepEqual([(await check(EASY)).status, (await hint(EASY)).length], ["solvable", 31]);
  running.abort();
  await stopped;
  assert.equal((await kept).length, 31);
  await assert.rejects(endless({ onProgress: () => assert.fail("from the callback") }), /from the callback/);
});

test("a script ends by itself, after its answers or after giving up", () => {
  const script = `import { scramble, solve } from "taquin";
    solve(await scramble(7), { method: "optimal", timeLimit: Infinity, signal: AbortSignal.timeout(200) }).catch(({ name }) => console.log(name));
    solve("${EASY}").then(({ length }) => console.log(length));`;
  assert.equal(run(script), "TimeoutError\n31\n");
});

test("tables are shared with the command line, mended if damaged, and done without if refused", () => {
  const cache = { TAQUIN_CACHE_DIR: scratch() };
  const solveHard = (env) => assert.equal(run(`import { solve } from "taquin"; console.log((await solve("${HARD}", { goal: "first" })).length)`, env), "66\n");
  const files = () => readdirSync(cache.TAQUIN_CACHE_DIR).map((name) => join(cache.TAQUIN_CACHE_DIR, name));
  const verify = () => spawnSync(TAQUIN, ["tables", "verify"], { env: cache }).status;
  solveHard(cache);
  assert.equal(verify(), 0);

  const largest = files().toSorted((one, other) => statSync(other).size - statSync(one).size)[0];
  const [sound, { ino }] = [readFileSync(largest), statSync(largest)];
  solveHard(cache);
  assert.equal(statSync(largest).ino, ino);
  writeFileSync(largest, Buffer.from(sound).fill(0, 1000, 2000));
  assert.notEqual(verify(), 0);
  solveHard(cache);
  assert.ok(readFileSync(largest).equals(sound));
  solveHard({ TAQUIN_CACHE_DIR: largest });
});

test("the manual's examples run, and agree with the types", () => {
  const blocks = readFileSync("docs/javascript.md", "utf8").split("```js\n").slice(1).map((block) => block.split("```")[0]);
  blocks.forEach((block, index) => {
    const shown = [...block.matchAll(/console\.log.*; +\/\/ (.*)/g)].map((match) => `${match[1]}\n`).join("");
    assert.ok(run(block).includes(shown), block);
    writeFileSync(join(project, `example-${index}.ts`), block);
  });
  writeFileSync(join(project, "mistakes.ts"), `import { solve } from "taquin";
    // @ts-expect-error
    await solve("", { method: "best" });
    // @ts-expect-error
    await solve("", { time_limit: 1 });
    // @ts-expect-error
    (await solve("", { hastings: false, ladder: [1, 2] })).moves.length;`);
  writeFileSync(join(project, "tsconfig.json"), '{"compilerOptions": {"strict": true, "noEmit": true, "module": "nodenext"}}');
  const { stdout, status } = spawnSync(resolve("node_modules/.bin/tsc"), { cwd: project, encoding: "utf8" });
  assert.deepEqual([stdout, status, blocks.length > 2], ["", 0, true]);
});
