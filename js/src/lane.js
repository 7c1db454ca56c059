// One worker, and the questions that wait for it.
//
// A busy worker reads no messages, and memory that it could watch needs special headers. So a question is stopped by
// ending its worker. The next finds the tables in storage.

import { unavailable } from "./errors.js";
import { startWorker } from "./platform.js";

/** @import { Control, Progress } from "./taquin.js" */
/** @import { Reply } from "./engine.js" */

/** @typedef {{answer?: any, refusal?: import("./errors.js").Refusal, needsLab?: boolean}} Outcome */

/** A question that is withdrawn has so many milliseconds to end by itself, which spares its worker. */
const GRACE_TIME = 50;

/** A worker that has been idle for so many milliseconds is ended, as its memory can never shrink. */
const IDLE_TIME = 60_000;

export class Lane {
  #home;
  /** @type {import("./platform.js").WorkerHandle | undefined} */
  #worker;
  /** The module that the worker has. @type {WebAssembly.Module | undefined} */
  #module;
  /** Takes the worker's replies. @type {(reply: Reply) => void} */
  #onReply = () => {};
  /** Settles when the last question that was asked has had its turn. @type {Promise<unknown>} */
  #lastTurn = Promise.resolve();
  /** The questions that have been neither answered nor withdrawn. @type {Set<AbortController>} */
  #wanted = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #idleTimer;

  /** @param {URL} home The address of a module. */
  constructor(home) {
    this.#home = home;
  }

  /**
   * @param {string} message
   * @param {(needsLab: boolean) => Promise<WebAssembly.Module>} load
   * @param {Control} control
   * @returns {Promise<Outcome>}
   */
  ask(message, load, { signal, onProgress }) {
    const { promise, resolve, reject } = /** @type {PromiseWithResolvers<Outcome>} */ (Promise.withResolvers());
    const withdrawal = new AbortController();
    this.#wanted.add(withdrawal);
    const withdraw = (/** @type {unknown} */ reason) => {
      reject(reason);
      this.#wanted.delete(withdrawal);
      withdrawal.abort();
    };
    const onAbort = () => withdraw(signal?.reason);
    signal?.addEventListener("abort", onAbort);
    const report = (/** @type {Progress} */ progress) => {
      try {
        if (!withdrawal.signal.aborted) onProgress?.(progress);
      } catch (error) {
        withdraw(error);
      }
    };
    this.#lastTurn = this.#lastTurn
      .then(() => this.#takeTurn(message, load, withdrawal.signal, report))
      .then((outcome) => {
        signal?.removeEventListener("abort", onAbort);
        this.#wanted.delete(withdrawal);
        resolve(outcome);
      });
    return promise;
  }

  /**
   * @param {string} message
   * @param {(needsLab: boolean) => Promise<WebAssembly.Module>} load
   * @param {AbortSignal} withdrawn
   * @param {(progress: Progress) => void} report
   * @returns {Promise<Outcome>}
   */
  async #takeTurn(message, load, withdrawn, report) {
    if (withdrawn.aborted) return {};
    clearTimeout(this.#idleTimer);
    try {
      // The worker starts while the module loads.
      this.#started().keepAlive(true);
      const outcome = await this.#work(await load(false), message, withdrawn, report);
      return outcome.needsLab ? await this.#work(await load(true), message, withdrawn, report) : outcome;
    } catch (failure) {
      return { refusal: unavailable(failure) };
    } finally {
      this.#worker?.keepAlive(false);
      this.#idleTimer = setTimeout(() => this.#end(), IDLE_TIME);
      // Node's timers are objects, and keep it alive unless told not to.
      Object(this.#idleTimer).unref?.();
    }
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {string} message
   * @param {AbortSignal} withdrawn
   * @param {(progress: Progress) => void} report
   * @returns {Promise<Outcome>}
   */
  async #work(module, message, withdrawn, report) {
    if (withdrawn.aborted) return {};
    const { promise, resolve } = /** @type {PromiseWithResolvers<Outcome>} */ (Promise.withResolvers());
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let graceTimer;
    const giveUp = () => {
      this.#end();
      resolve({});
    };
    withdrawn.onabort = () => (graceTimer = setTimeout(giveUp, GRACE_TIME));

    /** @type {Progress["best"]} */
    let best;
    this.#onReply = ({ kind, content }) => {
      if (kind === "best") {
        best = content;
        report({ stage: "improving", length: content.length, best });
      } else if (kind === "progress") {
        report({ ...content, best });
      } else {
        resolve({ [kind === "crash" ? "refusal" : kind]: content });
      }
    };
    try {
      this.#started().post({ module: module === this.#module ? undefined : module, message, waiting: this.#wanted.size - 1 });
      this.#module = module;
      return await promise;
    } finally {
      this.#onReply = () => {};
      withdrawn.onabort = null;
      clearTimeout(graceTimer);
    }
  }

  #started() {
    if (this.#worker) return this.#worker;
    const worker = startWorker(this.#home, (reply) => {
      // One that has been ended may still have replies on their way.
      if (worker !== this.#worker) return;
      if (reply.kind === "crash") this.#end();
      this.#onReply(reply);
    });
    return (this.#worker = worker);
  }

  #end() {
    this.#worker?.end();
    this.#worker = this.#module = undefined;
  }
}
