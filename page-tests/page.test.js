// Drives the page in Chromium. Any error on its console fails the test.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { start } from "./harness.js";

const { address, browser, stop } = await start();
after(stop);

function onPage(name, hash, steps, settings = {}) {
  test(name, async () => {
    const page = await browser.newPage(settings);
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(`${address}#${hash}`);
    await says(page, /\w/);
    await steps(page);
    assert.deepEqual(errors, []);
    await page.close();
  });
}

const says = (page, words, id = "message") => page.locator(`#${id}`).filter({ hasText: words }).waitFor();
const press = (page, name) => page.locator("main").getByRole("button", { name, exact: true }).click();
const tile = (page, number) => page.locator(`#board [data-tile="${number}"]`);
const placeOf = async (page, number) => (await tile(page, number).getAttribute("aria-label")).match(/\d+(?=,? column)|\d+$/g).join();

async function paste(page, text) {
  await page.getByLabel("Paste it in any form").fill(text);
  await press(page, "Use it");
}

onPage("a pasted board is solved, scrubbed and played to the end", "", async (page) => {
  await paste(page, "[[8, 6, 7],\n [2, 5, 4],\n [3, 0, 1]]");
  await page.waitForURL(/board=8\+6\+7/);
  await press(page, "Solve");
  await says(page, "31 moves, proven shortest", "verdict");
  await page.locator("#scrub").fill("20");
  await press(page, "Back");
  await says(page, /^19$/, "count");
  await page.getByLabel("Speed").fill("7");
  await press(page, "Play");
  await says(page, "Solved.");
  assert.equal(await page.locator("#board .home").count(), 8);
});

onPage("a pasted start and goal are one puzzle", "", async (page) => {
  await paste(page, "Start state:\n7 2 4\n5 0 6\n8 3 1\nGoal state:\n0 1 2\n3 4 5\n6 7 8");
  await page.waitForURL(/board=7\+2\+4/);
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
  const box = await tile(page, 7).boundingBox();
  await page.mouse.down();
  await page.mouse.move(box.x - box.width / 4, box.y + box.height / 2, { steps: 4 });
  await page.mouse.up();
  await press(page, "Hint");
  await says(page, "Slide 8 left. The goal is exactly 1 move away.");
  await page.locator("#board .marked").click();
  await says(page, "Solved in 2 moves");
});

onPage("hints on a large board keep their plan", "", async (page) => {
  await page.getByLabel("Width").fill("7");
  await page.getByLabel("Height").fill("7");
  await page.getByLabel("Difficulty").selectOption("hard");
  await press(page, "Scramble");
  await tile(page, 48).waitFor();
  let distance = Infinity;
  for (let turn = 0; turn < 6; turn++) {
    await press(page, "Hint");
    await says(page, /moves away/);
    const stated = Number((await page.locator("#message").textContent()).match(/(\d+) moves/)[1]);
    assert.ok(stated < distance, `${stated} after ${distance}`);
    distance = stated;
    await page.locator("#board .marked").click();
  }
});

onPage("an unsolvable board is explained, and arranging tiles mends it", "board=1+3+4/8+0+2/7+6+5", async (page) => {
  await says(page, /cannot be solved.*Check the entry, or press Arrange tiles and exchange \d and \d, or choose the goal “Snail”\.$/);
  await press(page, "Arrange tiles");
  await tile(page, 1).click();
  await tile(page, 3).press("Enter");
  await press(page, "Arrange tiles");
  await says(page, "arrow keys");
  await page.waitForURL(/board=3\+1\+4/);
  await page.reload();
  assert.equal(await placeOf(page, 3), "1,1");
});

onPage("a new puzzle has the size that was typed, or that of its own goal", "", async (page) => {
  await page.getByLabel("Width").fill("5");
  await page.locator("#goal").selectOption("snail");
  await page.waitForURL(/goal=snail/);
  await press(page, "Scramble");
  await page.waitForURL(/size=5x4&goal=snail/);
  await page.locator("#goal").selectOption("own");
  await page.locator("#own-goal").fill("1 0 2/3 4 5");
  await press(page, "Scramble");
  await page.waitForURL(/size=3x2/);
});

onPage("bad input is named, as text, and the board is kept", "board=1+2/0+3", async (page) => {
  await paste(page, "1 1/3 0");
  await says(page, "ile 1 is repeated");
  await paste(page, "1 2/<b>x</b> 0");
  await says(page, "<b>");
  assert.deepEqual([await page.locator("#message *").count(), await placeOf(page, 3)], [0, "2,2"]);
});

onPage("moving during a search cancels it, and its answer is never shown", "", async (page) => {
  await page.getByLabel("Width").fill("20");
  await page.getByLabel("Height").fill("20");
  await page.getByLabel("Difficulty").selectOption("hard");
  await press(page, "Scramble");
  await tile(page, 399).waitFor();
  const cancelled = page.waitForEvent("requestfailed");
  await press(page, "Solve");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowDown");
  assert.match((await cancelled).url(), /api\/solve/);
  assert.ok(await page.locator("#player").isHidden());
});

onPage("the chains run side by side, and an experiment gives its report", "board=4+1+2/5+0+3", async (page) => {
  await page.getByRole("button", { name: "Watch" }).click();
  await page.locator("#rate").fill("4");
  await press(page, "Run");
  await says(page, "solved", "walk-status");
  await says(page, "solved", "metropolis-status");
  assert.equal(await page.locator("#watch .home").count(), 10);
  await page.getByRole("button", { name: "Experiment" }).click();
  for (const trials of ["20", "30"]) {
    await page.getByLabel("Trials").fill(trials);
    await press(page, "Run");
    await page.frameLocator("#report iframe").getByText(`${trials} trials an arm`).waitFor();
  }
});

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, reducedMotion: "reduce" };
onPage(
  "on a phone nothing overflows, a touch slides, and a picture is kept",
  "board=1+2/0+3",
  async (page) => {
    await page.locator("#picture").setInputFiles({ name: "p.png", mimeType: "image/png", buffer: await page.screenshot() });
    await page.locator("#board.pictured").waitFor();
    await page.reload();
    await page.locator("#board.pictured").waitFor();
    await tile(page, 3).tap();
    await says(page, "Solved in 1 move ");
    for (const name of ["Watch", "Experiment", "Play"]) {
      await page.locator("nav").getByRole("button", { name }).click();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
    }
  },
  PHONE,
);
