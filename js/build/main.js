// `npm run build`: writes the packed package and the static site to dist/. Any arguments go to cargo.

import { mkdirSync, rmSync } from "node:fs";
import { buildModules } from "./modules.js";
import { pack } from "./package.js";
import { writeSite } from "./site.js";

const modules = buildModules();
rmSync("dist/site", { recursive: true, force: true });
mkdirSync("dist", { recursive: true });
console.log(await pack(modules, "dist"));
writeSite(modules.lab, "dist/site");
console.log("dist/site");
