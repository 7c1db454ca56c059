// Hints, and playing a solution back.

import { Latest, ask, button, counted, element, explain, input, question, say } from "./api.js";
import { OPPOSITE, WORDS } from "./board.js";

/** @import { Game } from "./game.js" */

/** @typedef {{moves: string, length: number, optimal: boolean, lower_bound: number, hint: {tile: number, direction: string}}} Answer */

/** The longest that a tile takes to slide, in milliseconds. */
const SLIDE_TIME = 120;

export class Solution {
  #search = new Latest();
  #moves = "";
  /** How many of the moves have been made. */
  #made = 0;
  /** The animation frame that is awaited, or 0 when paused. */
  #frame = 0;
  /** The moves of the last hint or solution, which the next hint keeps to, and the size and goal that they are for. */
  #plan = { moves: "", puzzle: "" };

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    game.addEventListener("change", () => this.#forget());
    button("hint").addEventListener("click", () => this.#find("hint", (answer) => this.#hint(answer)));
    button("solve").addEventListener("click", () => this.#find("solve", (answer) => this.#offer(answer)));
    button("pause").addEventListener("click", () => (this.#frame ? this.#pause() : this.#play()));
    button("back").addEventListener("click", () => this.#jump(this.#made - 1));
    button("forward").addEventListener("click", () => this.#jump(this.#made + 1));
    input("scrub").addEventListener("input", () => this.#jump(input("scrub").valueAsNumber));
  }

  /** The position has changed, so any search or solution is of another board. */
  #forget() {
    this.#search.cancel();
    this.#pause();
    element("player").hidden = true;
    button("hint").disabled = button("solve").disabled = this.game.isArranging;
  }

  /**
   * @param {"hint" | "solve"} endpoint
   * @param {(answer: Answer) => void} use
   */
  #find(endpoint, use) {
    this.#pause();
    if (this.game.isSolved) return say("It is solved already.");
    say("Searching…");
    const work = async (/** @type {AbortSignal} */ signal) => {
      const position = question(this.game.position);
      const puzzle = `${position.size} ${position.goal}`;
      const plan = endpoint === "hint" && puzzle === this.#plan.puzzle ? this.#plan.moves : undefined;
      const answer = await ask(endpoint, { ...position, plan }, signal);
      if (answer.status !== "solved") {
        return say(`${answer.status === "unsolvable" ? "This cannot be solved" : "No solution was found"}: ${explain(answer)}.`, true);
      }
      this.#plan = { moves: answer.moves, puzzle };
      use(answer);
    };
    this.#search.run(work, (message) => say(message, true));
  }

  /** @param {Answer} answer */
  #hint({ hint: { tile, direction }, length, optimal }) {
    this.game.view.mark(tile);
    say(`Slide ${tile} ${WORDS[direction]}. The goal is ${optimal ? "exactly" : "at most"} ${counted(length)} away.`);
  }

  /** @param {Answer} answer */
  #offer({ moves, length, optimal, lower_bound: bound }) {
    this.#moves = moves;
    this.#made = 0;
    const verdict = `${counted(length)}, ${optimal ? "proven shortest" : `not proven shortest; none has under ${bound}`}.`;
    element("verdict").textContent = verdict;
    input("scrub").max = `${moves.length}`;
    element("player").hidden = false;
    say(`Found a solution: ${verdict}`);
    this.#goTo(0);
    button("pause").focus({ preventScroll: true });
  }

  /** @param {number} made */
  #jump(made) {
    this.#pause();
    this.#goTo(made);
  }

  /** @param {number} wanted */
  #goTo(wanted) {
    // A search that is under way began from the position that is now left.
    this.#search.cancel();
    const made = Math.max(0, Math.min(wanted, this.#moves.length));
    const back = [...this.#moves.slice(made, this.#made)].reverse().map((letter) => OPPOSITE[letter]);
    this.game.follow(this.#moves.slice(this.#made, made) + back.join(""));
    if (made !== this.#made) say(made === this.#moves.length ? "Solved." : "");
    this.#made = made;
    input("scrub").value = `${made}`;
    input("scrub").setAttribute("aria-valuetext", `Move ${made} of ${this.#moves.length}`);
  }

  #play() {
    if (this.#made === this.#moves.length) this.#goTo(0);
    let last = performance.now();
    let due = 1;
    const onFrame = (/** @type {number} */ now) => {
      const speed = 2 ** input("speed").valueAsNumber;
      this.game.view.root.style.setProperty("--slide", `${Math.min(SLIDE_TIME, 800 / speed)}ms`);
      // A tab that was hidden does not catch up.
      due += (Math.min(Math.max(now - last, 0), 100) / 1000) * speed;
      last = now;
      if (due >= 1) this.#goTo(this.#made + Math.floor(due));
      due %= 1;
      if (this.#made === this.#moves.length) this.#pause();
      else this.#frame = requestAnimationFrame(onFrame);
    };
    this.#frame = requestAnimationFrame(onFrame);
    button("pause").textContent = "Pause";
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    button("pause").textContent = "Play";
  }
}
