// `npm run build`: writes the packed package and the static site to dist/. Any arguments go to cargo.

import { globSync, mkdirSync, rmSync } from "node:fs";
import { buildModules } from "./modules.js";
import { pack } from "./package.js";
import { writeSite } from "./site.js";

const modules = buildModules();
for (const old of globSync(["dist/site", "dist/taquin-*.tgz"])) rmSync(old, { recursive: true });
mkdirSync("dist", { recursive: true });
console.log(await pack(modules, "dist"));
writeSite(modules.lab, "dist/site");
console.log("dist/site");
