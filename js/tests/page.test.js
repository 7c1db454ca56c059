// Drives the page: from `taquin serve`, and as the static site in both browsers. Any error on its console fails the test.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { fill, host, launch, newPage, press, says, scratch, serve, until } from "./harness.js";

const [server, site, chromium, firefox] = await Promise.all([serve(), host("dist/site"), launch("chromium"), launch("firefox")]);
after(() => Promise.all([server, site, chromium, firefox].map((each) => each.close())));

const SETUPS = { "the server": [server, chromium], "the site in Chromium": [site, chromium], "the site in Firefox": [site, firefox] };

function onPage(name, hash, steps, viewport) {
  for (const [setup, [backend, browser]] of Object.entries(SETUPS)) {
    test(`${name}, on ${setup}`, async () => {
      const page = await newPage(browser);
      if (viewport) await page.setViewport(viewport);
      await page.goto(`${backend.address}#${hash}`);
      await says(page, /\w/);
      await steps(page, backend === server);
      assert.deepEqual(page.errors, []);
      await page.browserContext().close();
    });
  }
}

const tile = (page, number) => page.locator(`#board [data-tile="${number}"]`);
const labelOf = (page, number) => tile(page, number).map((tile) => tile.getAttribute("aria-label")).wait();
const placeOf = async (page, number) => (await labelOf(page, number)).match(/\d+(?=,? column)|\d+$/g).join();
const count = (page, selector) => page.$$eval(selector, (elements) => elements.length);
const addressHas = (page, text) => until(page, (text) => location.hash.includes(text), text);

async function paste(page, text) {
  await fill(page, "pasted", text);
  await press(page, "Use it");
}

onPage("a pasted board is solved, scrubbed and played to the end", "", async (page) => {
  await paste(page, "[[8, 6, 7],\n [2, 5, 4],\n [3, 0, 1]]");
  await addressHas(page, "board=8+6+7");
  await press(page, "Solve");
  await says(page, "31 moves, proven shortest", "verdict");
  await fill(page, "scrub", "20");
  await press(page, "Back");
  await says(page, /^19$/, "count");
  await fill(page, "speed", "7");
  await page.locator("#pause").click();
  await says(page, "Solved.");
  assert.equal(await count(page, "#board .home"), 8);
});

onPage("a pasted start and goal are one puzzle", "", async (page) => {
  await paste(page, "Start state:\n7 2 4\n5 0 6\n8 3 1\nGoal state:\n0 1 2\n3 4 5\n6 7 8");
  await addressHas(page, "board=7+2+4");
  await press(page, "Solve");
  await says(page, "26 moves, proven shortest", "verdict");
});

onPage("keys, clicks and drags slide tiles, and a hint finishes", "board=1+2+3/4+5+6/0+7+8", async (page) => {
  await page.keyboard.press("ArrowDown");
  assert.equal(await placeOf(page, 4), "3,1");
  await press(page, "Undo");
  await tile(page, 1).click();
  assert.deepEqual([await placeOf(page, 1), await placeOf(page, 4)], ["2,1", "3,1"]);
  await press(page, "Undo");
  await tile(page, 7).hover();
  const box = await (await tile(page, 7).waitHandle()).boundingBox();
  await page.mouse.down();
  await page.mouse.move(box.x - box.width / 4, box.y + box.height / 2, { steps: 4 });
  await page.mouse.up();
  await press(page, "Hint");
  await says(page, "Slide 8 left. The goal is exactly 1 move away.");
  await page.locator("#board .marked").click();
  await says(page, "Solved in 2 moves");
});

onPage("hints on a large board keep their plan", "", async (page) => {
  await fill(page, "width", "7");
  await fill(page, "height", "7");
  await fill(page, "difficulty", "hard");
  await press(page, "Scramble");
  await tile(page, 48).wait();
  let distance = Infinity;
  for (let turn = 0; turn < 6; turn++) {
    await press(page, "Hint");
    const stated = Number((await says(page, /moves away/)).match(/(\d+) moves/)[1]);
    assert.ok(stated < distance, `${stated} after ${distance}`);
    distance = stated;
    await page.locator("#board .marked").click();
  }
});

onPage("an unsolvable board is explained, and arranging tiles mends it", "board=1+3+4/8+0+2/7+6+5", async (page) => {
  await says(page, /cannot be solved.*Check the entry, or press Arrange tiles and exchange \d and \d, or choose the goal “Snail”\.$/);
  await press(page, "Arrange tiles");
  await tile(page, 1).click();
  await (await tile(page, 3).waitHandle()).press("Enter");
  await press(page, "Arrange tiles");
  await says(page, "arrow keys");
  await addressHas(page, "board=3+1+4");
  await page.reload();
  assert.equal(await placeOf(page, 3), "1,1");
});

onPage("a new puzzle has the size that was typed, or that of its own goal", "", async (page) => {
  await fill(page, "width", "5");
  await fill(page, "goal", "snail");
  await addressHas(page, "goal=snail");
  await press(page, "Scramble");
  await addressHas(page, "size=5x4&goal=snail");
  await fill(page, "goal", "own");
  await fill(page, "own-goal", "1 0 2/3 4 5");
  await press(page, "Scramble");
  await addressHas(page, "size=3x2");
});

onPage("bad input is named, as text, and the board is kept", "board=1+2/0+3", async (page) => {
  await paste(page, "1 1/3 0");
  await says(page, "ile 1 is repeated");
  await paste(page, "1 2/<b>x</b> 0");
  await says(page, "<b>");
  assert.deepEqual([await count(page, "#message *"), await placeOf(page, 3)], [0, "2,2"]);
});

onPage("moving during a search cancels it, and its answer is never shown", "", async (page, isServed) => {
  await fill(page, "width", "20");
  await fill(page, "height", "20");
  await fill(page, "difficulty", "hard");
  await press(page, "Scramble");
  await tile(page, 399).wait();
  const cancelled = isServed && new Promise((resolve) => page.once("requestfailed", resolve));
  await press(page, "Solve");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowDown");
  if (isServed) assert.match((await cancelled).url(), /api\/solve/);
  await press(page, "Hint");
  await says(page, /moves away/);
  assert.equal(await count(page, "#player[hidden]"), 1);
});

onPage("the chains run side by side, and an experiment gives its report", "board=4+1+2/5+0+3", async (page) => {
  await press(page, "Watch");
  await fill(page, "rate", "4");
  await press(page, "Run");
  await says(page, "solved", "walk-status");
  await says(page, "solved", "metropolis-status");
  assert.equal(await count(page, "#watch .home"), 10);
  await press(page, "Experiment");
  for (const trials of ["20", "30"]) {
    await fill(page, "trials", trials);
    await press(page, "Run");
    await until(page, (words) => document.querySelector("#report iframe")?.srcdoc.includes(words), `${trials} trials an arm`);
  }
});

const PHONE = { width: 360, height: 740, hasTouch: true };
onPage(
  "on a phone nothing overflows, a touch slides, and a picture is kept",
  "board=1+2/0+3",
  async (page) => {
    const path = join(scratch(), "picture.png");
    await page.screenshot({ path });
    await (await page.$("#picture")).uploadFile(path);
    await page.locator("#board.pictured").wait();
    await page.reload();
    await page.locator("#board.pictured").wait();
    await (await tile(page, 3).waitHandle()).tap();
    await says(page, "Solved in 1 move ");
    for (const name of ["Watch", "Experiment", "Play"]) {
      await press(page, name);
      assert.ok(await page.$eval("html", (root) => root.scrollWidth <= root.clientWidth), name);
    }
  },
  PHONE,
);
