// Times the page's animation, for the benchmark suite `page`.

import { fill, launch, serve } from "../tests/harness.js";

const [{ address, close }, browser] = await Promise.all([serve(), launch("chromium")]);
const question = { method: "POST", headers: { "Content-Type": "application/json" }, body: '{"size": "10x10"}' };
const { board } = await (await fetch(`${address}api/scramble`, question)).json();

const page = await browser.newPage();
await page.goto(`${address}#${new URLSearchParams({ board })}`);
await page.waitForSelector('#board [data-tile="99"]');
await page.locator("#solve").click();
await fill(page, "speed", "4");
await page.locator("#pause").click();
const frames = await page.evaluate(async () => {
  const times = [];
  while (times.length < 301) times.push(await new Promise(requestAnimationFrame));
  return times.slice(1).map((time, index) => time - times[index]);
});
await page.close();
console.log(`| Playing a 10x10 solution | ${frames.filter((ms) => ms > 25).length} of 300 frames late | smooth |`);
await browser.close();
close();
