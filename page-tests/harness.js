// Starts `taquin serve` and Chromium. TAQUIN names the binary and CHROMIUM the browser, if they are not the usual ones.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export async function start() {
  const server = spawn(process.env.TAQUIN ?? "target/debug/taquin", ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  return { server, address, browser, stop: () => browser.close().finally(() => server.kill()) };
}
