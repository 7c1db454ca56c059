// Writes the types of the options from the engine's table of settings, so that they cannot fall behind it.

import { startEngine } from "../src/engine.js";

/** @typedef {{help: string, default: string, form: "flag" | "one" | "numbers", choices?: string[]}} Setting */

/** Where the command line's help is not true here. @type {Record<string, Partial<Setting>>} */
const IN_JAVASCRIPT = {
  memory: { help: 'The most memory for tables and searches: bytes, or text such as "500MB"', default: "256MB" },
  energy: { help: "Metropolis: the energy, with its beta and its rules: plain, fitted (for every size), fitted-4x4 or fitted-5x5" },
};

/** @param {Uint8Array<ArrayBuffer>} lab */
export async function declareSettings(lab) {
  /** @type {Record<string, Record<string, Setting>>} */
  let endpoints = {};
  const nowhere = { length: () => 0, read() {}, write() {} };
  const engine = await startEngine(await WebAssembly.compile(lab), nowhere, ({ kind, content }) => {
    if (kind !== "answer") throw new Error(`the module did not list its settings: ${JSON.stringify(content)}`);
    endpoints = content;
  });
  engine.answer(JSON.stringify({ endpoint: "settings", question: {} }));

  const interfaces = Object.entries(endpoints).map(([endpoint, settings]) => {
    const fields = Object.entries(settings).map(([name, setting]) => {
      const type = endpoint === "experiment" ? `OneOrMore<${typeOf(setting)}>` : typeOf(setting);
      const { help, default: fallback } = { ...setting, ...IN_JAVASCRIPT[name] };
      return `  /** ${help}. Default: ${fallback}. */\n  ${name}?: ${type} | undefined;\n`;
    });
    return `export interface ${endpoint[0].toUpperCase()}${endpoint.slice(1)}Settings {\n${fields.join("")}}\n`;
  });
  return ["type OneOrMore<T> = T | readonly T[];\n", ...interfaces].join("\n");
}

/** @param {Setting} setting */
function typeOf({ form, choices }) {
  if (form === "flag" || choices?.includes("on")) return "boolean";
  const named = choices?.map((choice) => JSON.stringify(choice)).join(" | ");
  if (form === "numbers") return named ? `${named} | readonly (number | string)[]` : "readonly number[]";
  return named ?? "number | bigint | string";
}
