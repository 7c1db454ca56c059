// Compiles the two WebAssembly modules: the solver alone, and with the laboratory.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import binaryen from "binaryen";

const TARGET = "wasm32-unknown-unknown";
const EXPORTS = ["answer", "memory"];

const RUST_FLAGS = [
  // WebAssembly cannot choose its instructions at run time. Every current browser has these vectors.
  "-Ctarget-feature=+simd128",
  // A panic's message names its file, and must not name the builder's folders.
  `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`,
];

/** @typedef {{solver: Uint8Array<ArrayBuffer>, lab: Uint8Array<ArrayBuffer>}} Modules */

/** @returns {Modules} */
export function buildModules() {
  if (!existsSync(output("rustc", "--print", "target-libdir", "--target", TARGET).trim())) {
    console.error(`Rust has no WebAssembly target. Add it with: rustup target add ${TARGET}`);
    process.exit(1);
  }
  return { solver: shrunk(compile([])), lab: shrunk(compile(["--features", "lab"])) };
}

/**
 * @param {string} program
 * @param {...string} words
 */
function output(program, ...words) {
  return execFileSync(program, words, { encoding: "utf8" });
}

/** @param {string[]} features */
function compile(features) {
  const words = ["build", "--locked", "--package", "taquin-wasm", "--profile", "wasm", "--target", TARGET, ...features];
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: RUST_FLAGS.join("\x1f") };
  const { status } = spawnSync("cargo", [...words, ...process.argv.slice(2)], { env, stdio: "inherit" });
  if (status !== 0) process.exit(1);
  const { target_directory } = JSON.parse(output("cargo", "metadata", "--no-deps", "--format-version", "1"));
  return readFileSync(join(target_directory, TARGET, "wasm", "taquin_wasm.wasm"));
}

/** @param {Uint8Array} bytes */
function shrunk(bytes) {
  const module = binaryen.readBinary(bytes);
  // The library of plots brings thousands of exports for bindings that are never called.
  const exports = Array.from({ length: module.getNumExports() }, (_, index) => binaryen.getExportInfo(module.getExportByIndex(index)).name);
  for (const name of exports) if (!EXPORTS.includes(name)) module.removeExport(name);
  // Functions of like names compress well side by side. Full optimisation would save under 1%, and would inline the
  // functions that `hot_round` keeps apart.
  module.runPasses(["remove-unused-module-elements", "duplicate-function-elimination", "reorder-functions-by-name"]);
  module.runPasses(["strip-debug", "strip-producers"]);
  const result = new Uint8Array(module.emitBinary());
  module.dispose();
  return result;
}
