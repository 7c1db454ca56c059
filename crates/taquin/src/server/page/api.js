// Asking the back end, and finding the page's elements.

import { send } from "./backend.js";

/**
 * A board and its goal, as the back end gives them.
 * @typedef {object} Position
 * @property {number} width
 * @property {number} height
 * @property {number[]} tiles
 * @property {number[]} goal_tiles
 * @property {string} goal
 */

/**
 * What went wrong, in a refusal or in an answer that has no result.
 * @typedef {object} Trouble
 * @property {string} cause
 * @property {{action: string, setting?: string, values?: string[], tiles?: number[]}[]} [remedies]
 */

/**
 * The cause, with those remedies that the page has a control for.
 * @param {Trouble} trouble
 */
export function explain({ cause, remedies = [] }) {
  const advice = remedies.flatMap(({ action, setting, values = [], tiles = [] }) => {
    if (action === "check_entry") return "check the entry";
    if (action === "exchange") return `press Arrange tiles and exchange ${tiles.join(" and ")}`;
    if (action === "choose" && setting === "goal") return `choose the goal “${values.map(goalName).join("” or “")}”`;
    if (action === "give" && setting === "size") return "set the width and height";
    return [];
  });
  return advice.length > 0 ? `${cause}. ${capitalised(advice.join(", or "))}` : cause;
}

/**
 * A goal as its menu names it.
 * @param {string} goal
 */
function goalName(goal) {
  return [...find("goal", HTMLSelectElement).options].find((option) => option.value === goal)?.text ?? goal;
}

/** @param {string} text */
function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Asks a question. A refusal is thrown, explained.
 * @param {string} endpoint
 * @param {object} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(endpoint, question, signal) {
  const { answer, refusal } = await send(endpoint, question, signal);
  // An answer may have arrived just before its question was withdrawn.
  signal?.throwIfAborted();
  if (refusal) throw new Error(refusal.cause ? explain(refusal) : refusal.error);
  return answer;
}

/** @param {Position} position */
export function question({ width, height, tiles, goal }) {
  return { board: tiles.join(" "), size: `${width}x${height}`, goal };
}

/** Holds one question at a time: asking another withdraws the last, which cancels its search. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /**
   * @param {(signal: AbortSignal) => Promise<void>} work
   * @param {(message: string) => void} onError
   */
  async run(work, onError) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) onError(error instanceof Error ? error.message : String(error));
    }
  }
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return element;
}

/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);
/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);
/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/**
 * Shows a message, as text whatever it holds.
 * @param {string} text
 * @param {boolean} [isBad]
 * @param {string} [id]
 */
export function say(text, isBad = false, id = "message") {
  element(id).textContent = capitalised(text);
  element(id).classList.toggle("bad", isBad);
}

/** @param {number} moves */
export function counted(moves) {
  return `${moves.toLocaleString("en")} ${moves === 1 ? "move" : "moves"}`;
}
