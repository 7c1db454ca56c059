// The errors, which `taquin.d.ts` describes.

/** @import { ErrorKind, Remedy } from "./taquin.js" */

/**
 * An error as the JSON API gives it.
 * @typedef {{kind: ErrorKind, error: string, cause?: string, remedies?: Remedy[]}} Refusal
 */

export class TaquinError extends Error {
  name = "TaquinError";
  /** @type {ErrorKind} */
  kind = "failed";

  /**
   * @param {string} message
   * @param {Pick<Refusal, "cause" | "remedies">} [details]
   */
  constructor(message, { cause = message, remedies = [] } = {}) {
    super(message, { cause });
    this.remedies = remedies;
  }
}

export class InvalidInput extends TaquinError {
  name = "InvalidInput";
  kind = /** @type {const} */ ("invalid");
}

export class Unsolvable extends TaquinError {
  name = "Unsolvable";
  kind = /** @type {const} */ ("unsolvable");
}

export class LimitReached extends TaquinError {
  name = "LimitReached";
  kind = /** @type {const} */ ("limit");
}

export class Unavailable extends TaquinError {
  name = "Unavailable";
  kind = /** @type {const} */ ("unavailable");
}

/** @param {Refusal} refusal */
export function errorOf(refusal) {
  const kinds = { invalid: InvalidInput, unsolvable: Unsolvable, limit: LimitReached, unavailable: Unavailable, failed: TaquinError };
  return new kinds[refusal.kind](refusal.error, refusal);
}

/**
 * The refusal for a module or a worker that could not be loaded.
 * @param {unknown} failure
 * @returns {Refusal}
 */
export function unavailable(failure) {
  return { kind: "unavailable", error: `the engine could not be loaded: ${failure instanceof Error ? failure.message : failure}` };
}
