// The walk and Metropolis side by side. The back end runs them, and sends their steps ahead of the screen.

import { Latest, ask, button, element, find, input, question } from "./api.js";
import { BoardView, slide } from "./board.js";

/** @import { Position } from "./api.js" */

const STEPS_AHEAD = 10_000;

/** The back end replays a run to go on with it. Past so many steps, a new run begins where that one is. */
const LONGEST_RUN = 1_000_000;

const PLOTTED_POINTS = 560;

class Chain {
  #latest = new Latest();
  /** The steps and energies that have come and are not yet shown, last first. @type {[string, number][]} */
  #ahead = [];
  #run = { board: "", seed: 0, skip: 0 };
  #status = "running";
  #isAsking = false;
  #steps = 0;
  /** @type {number[]} */
  energies = [];

  /**
   * @param {string} name
   * @param {() => object} options
   * @param {Position} start
   */
  constructor(name, options, start) {
    this.name = name;
    this.options = options;
    this.position = structuredClone(start);
    this.view = new BoardView(element(`${name}-board`));
    this.branch();
    this.#show();
  }

  get hasEnded() {
    return this.#status !== "running" && this.#ahead.length === 0;
  }

  /** Begins a new run from the board that is shown, with the settings as they are now. */
  branch() {
    this.#latest.cancel();
    [this.#ahead, this.#status, this.#isAsking] = [[], "running", false];
    this.#run = { board: question(this.position).board, seed: Math.floor(Math.random() * 2 ** 32), skip: 0 };
  }

  /** @param {number} count */
  advance(count) {
    const taken = this.#ahead.splice(Math.max(0, this.#ahead.length - count)).reverse();
    for (const [step] of taken) if (step !== ".") slide(this.position, step);
    this.#steps += taken.length;
    if (taken.length) this.energies = [...this.energies.slice(1 - PLOTTED_POINTS), taken[taken.length - 1][1]];
    if (this.#run.skip >= LONGEST_RUN && this.#status === "running") this.branch();
    if (this.#ahead.length < STEPS_AHEAD / 2 && this.#status === "running" && !this.#isAsking) this.#fetch();
    this.#show();
  }

  #fetch() {
    this.#isAsking = true;
    const work = async (/** @type {AbortSignal} */ signal) => {
      const options = { method: this.name, ...this.options() };
      /** @type {{steps: string, energies: number[], status: string}} */
      const { steps, energies, status } = await ask("watch", { ...question(this.position), ...this.#run, steps: STEPS_AHEAD, options }, signal);
      const more = energies.map((energy, index) => /** @type {[string, number]} */ ([steps[index], energy]));
      [this.#ahead, this.#status, this.#isAsking] = [[...more.reverse(), ...this.#ahead], status, false];
      this.#run.skip += steps.length;
    };
    this.#latest.run(work, (message) => (this.#status = message));
  }

  #show() {
    this.view.show(this.position);
    const energy = this.energies.length ? `, energy ${this.energies.at(-1)?.toFixed(1)}` : "";
    element(`${this.name}-status`).textContent = `${this.#steps.toLocaleString("en")} steps${this.hasEnded ? `: ${this.#status}` : energy}`;
  }
}

export class Watch {
  /** @type {Chain[]} */
  #chains = [];
  #frame = 0;

  /** @param {() => Position} start */
  constructor(start) {
    this.start = start;
    button("run").addEventListener("click", () => (this.#frame ? this.pause() : this.#play()));
    button("reset").addEventListener("click", () => this.reset());
    ["history", "beta", "rate"].forEach((id, index) => {
      const show = () => (element(`${id}-shown`).textContent = id === "rate" ? rate().toLocaleString("en") : input(id).value);
      input(id).addEventListener("input", () => {
        show();
        this.#chains[index]?.branch();
      });
      show();
    });
  }

  reset() {
    this.pause();
    this.#chains.forEach((chain) => chain.branch());
    this.#chains = [
      new Chain("walk", () => ({ history: input("history").value, when_stuck: "forget" }), this.start()),
      new Chain("metropolis", () => ({ beta: input("beta").value }), this.start()),
    ];
    this.#plot();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    button("run").textContent = "Run";
  }

  #play() {
    let [last, due] = [performance.now(), 1];
    const onFrame = (/** @type {number} */ now) => {
      [due, last] = [due + (Math.min(Math.max(now - last, 0), 100) / 1000) * rate(), now];
      element("watch").style.setProperty("--slide", `${Math.min(120, 800 / rate())}ms`);
      if (due >= 1) this.#chains.forEach((chain) => chain.advance(Math.floor(due)));
      due %= 1;
      this.#plot();
      if (this.#chains.every((chain) => chain.hasEnded)) this.pause();
      else this.#frame = requestAnimationFrame(onFrame);
    };
    this.#frame = requestAnimationFrame(onFrame);
    button("run").textContent = "Pause";
  }

  #plot() {
    const top = Math.ceil(Math.max(1, ...this.#chains.flatMap((chain) => chain.energies)) / 10) * 10;
    find("plot-top", SVGElement).textContent = `${top}`;
    for (const { name, energies } of this.#chains) {
      const points = energies.map((energy, index) => `${36 + index},${(90 - (energy / top) * 78).toFixed(1)}`);
      find(`${name}-line`, SVGElement).setAttribute("points", points.join(" "));
    }
  }
}

function rate() {
  return Math.round(10 ** input("rate").valueAsNumber);
}
