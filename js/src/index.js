// The package's functions, which `taquin.d.ts` describes. Each puts its arguments into one question of the JSON API.

import { Client } from "./client.js";
import { InvalidInput, errorOf } from "./errors.js";

export { InvalidInput, LimitReached, TaquinError, Unavailable, Unsolvable } from "./errors.js";

/** @import * as Api from "./taquin.js" */

const client = new Client({
  solver: new URL("./solver.wasm", import.meta.url),
  lab: new URL("./lab.wasm", import.meta.url),
});

/**
 * @param {string} endpoint
 * @param {object} inputs The arguments that come before the options.
 * @param {(object & Api.Control) | null} [options]
 * @returns {Promise<any>}
 */
async function ask(endpoint, inputs, options) {
  if (options != null && !isOptions(options)) throw new InvalidInput(`the options of ${endpoint}() must be an object`);
  const { signal, onProgress, ...settings } = /** @type {Api.Control} */ (options ?? {});
  if (signal != null && typeof signal.throwIfAborted !== "function") throw new InvalidInput("signal: expected an AbortSignal, such as a controller's signal");
  if (onProgress != null && typeof onProgress !== "function") throw new InvalidInput("onProgress: expected a function");
  const { answer, refusal } = await client.ask(endpoint, { ...settings, ...inputs }, { signal, onProgress });
  if (refusal) throw errorOf(refusal);
  return answer;
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
function isOptions(value) {
  return typeof value === "object" && value !== null && !(Symbol.iterator in value || value instanceof Promise);
}

/** @type {typeof Api.solve} */
export const solve = (board, options) => ask("solve", { board }, options);

/** @type {typeof Api.hint} */
export const hint = (board, options) => ask("hint", isOptions(options?.plan) ? { board, plan: options.plan.moves } : { board }, options);

/**
 * A function whose solution comes before its options, or among them.
 * @param {string} endpoint
 * @returns {(board: Api.BoardLike, solutionOrOptions?: unknown, options?: Api.Control) => Promise<any>}
 */
function takingSolution(endpoint) {
  return (board, solution, options) => {
    // An earlier answer is a solution, and has a status.
    if (isOptions(solution) && !("status" in solution)) return ask(endpoint, { board }, solution);
    return ask(endpoint, solution === undefined ? { board } : { board, solution }, options);
  };
}

export const check = takingSolution("check");
export const shorten = takingSolution("shorten");

/** @type {(sizeOrOptions?: unknown, options?: Api.Control) => Promise<any>} */
export const scramble = (size, options) =>
  isOptions(size) ? ask("scramble", {}, size) : ask("scramble", size === undefined ? {} : { size }, options);

/** @type {typeof Api.watch} */
export const watch = (board, options) => ask("watch", { board }, options);

/** @type {typeof Api.experiment} */
export const experiment = (options) => ask("experiment", {}, options);
