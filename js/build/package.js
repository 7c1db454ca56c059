// Packs the npm package.

import { execSync } from "node:child_process";
import { cpSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { declareSettings } from "./settings.js";

/**
 * @param {import("./modules.js").Modules} modules
 * @param {string} destination
 * @returns {Promise<string>} The tarball's path.
 */
export async function pack({ solver, lab }, destination) {
  using folder = mkdtempDisposableSync(join(tmpdir(), "taquin-"));
  const draft = join(folder.path, "package");
  cpSync("js/src", draft, { recursive: true });
  for (const file of ["package.json", "README.md"]) cpSync(join("js", file), join(draft, file));
  for (const file of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(file, join(draft, file));
  writeFileSync(join(draft, "solver.wasm"), solver);
  writeFileSync(join(draft, "lab.wasm"), lab);
  writeFileSync(join(draft, "settings.d.ts"), await declareSettings(lab));

  // npm is a script on Windows, so it needs a shell. The command has no paths for that to misread.
  const tarball = execSync("npm pack --silent ./package", { cwd: folder.path, encoding: "utf8" }).trim();
  cpSync(join(folder.path, tarball), resolve(destination, tarball));
  return join(destination, tarball);
}
