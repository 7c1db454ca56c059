// Puts questions to the engine: chooses a module that can answer each, and a worker that is not kept busy by a long one.

import { InvalidInput } from "./errors.js";
import { Lane } from "./lane.js";
import { readBytes } from "./platform.js";

/** @import { Control } from "./taquin.js" */
/** @import { Outcome } from "./lane.js" */

/** These may take seconds, and no other question waits for them. */
const SEARCHES = ["solve", "shorten"];

/** Any other endpoint may need the laboratory too, but only the solver's module can tell. */
const OF_LAB = ["watch", "experiment"];

export class Client {
  #lanes;
  #searchesUnderWay = 0;
  /** @type {Map<URL, Promise<WebAssembly.Module>>} */
  #modules = new Map();
  /** The laboratory's module can do all that the solver's can, so it takes over once it has been loaded. */
  #usual;
  #lab;
  #isOfPage;

  /**
   * @param {{solver: URL, lab: URL}} modules
   * @param {{isOfPage?: boolean}} [profile] The page's questions are answered as its server would, within its caps.
   */
  constructor({ solver, lab }, { isOfPage = false } = {}) {
    this.#lanes = { search: new Lane(solver), experiment: new Lane(solver), quick: new Lane(solver) };
    this.#usual = solver;
    this.#lab = lab;
    this.#isOfPage = isOfPage;
  }

  /**
   * Gives an answer or a refusal. It throws the signal's reason, what `onProgress` has thrown, or that JSON cannot hold a value.
   * @param {string} endpoint
   * @param {object} question
   * @param {Control} control
   * @returns {Promise<Outcome>}
   */
  async ask(endpoint, question, control) {
    control.signal?.throwIfAborted();
    const wantsProgress = Boolean(control.onProgress);
    const message = JSON.stringify({ endpoint, question, isOfPage: this.#isOfPage, wantsProgress }, withoutLoss);
    const lane = this.#laneFor(endpoint);
    const searches = Number(SEARCHES.includes(endpoint));
    this.#searchesUnderWay += searches;
    try {
      const load = (/** @type {boolean} */ needsLab) => this.#load(needsLab || OF_LAB.includes(endpoint));
      return await lane.ask(message, load, control);
    } finally {
      this.#searchesUnderWay -= searches;
    }
  }

  /**
   * Searches share a worker, and so their tables. Most programs never need a second.
   * @param {string} endpoint
   */
  #laneFor(endpoint) {
    if (endpoint === "experiment") return this.#lanes.experiment;
    return SEARCHES.includes(endpoint) || this.#searchesUnderWay === 0 ? this.#lanes.search : this.#lanes.quick;
  }

  /** @param {boolean} needsLab */
  async #load(needsLab) {
    const address = needsLab ? this.#lab : this.#usual;
    const loading = this.#modules.get(address) ?? readBytes(address).then((bytes) => WebAssembly.compile(bytes));
    this.#modules.set(address, loading);
    try {
      const module = await loading;
      if (needsLab) this.#usual = address;
      return module;
    } catch (failure) {
      // The network may be back by the next question.
      this.#modules.delete(address);
      throw failure;
    }
  }
}

/**
 * Keeps or refuses the values that JSON would drop, or turn into `null` or `{}`.
 * @param {string} key
 * @param {unknown} value
 */
function withoutLoss(key, value) {
  if (value === Infinity) return "none";
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return `${value}`;
  if (ArrayBuffer.isView(value)) return Array.from(/** @type {Uint8Array} */ (value));
  if (value instanceof Promise) throw new InvalidInput(`${key}: it is a promise; await it first`);
  if (value instanceof Set || value instanceof Map) throw new InvalidInput(`${key}: it is a ${value.constructor.name}; give an array`);
  // The engine then says whether the name or the value is wrong.
  return typeof value === "function" ? "a function" : value;
}
