// Hints, and playing a solution back.

import { Latest, ask, button, counted, element, explain, input, question, say } from "./api.js";
import { OPPOSITE, WORDS, source } from "./board.js";

/** @import { Game } from "./game.js" */

/** The seconds that a hint may take. Up to 4x4 it takes far less. */
const HINT_TIME = 1;

/** The longest that a tile takes to slide, in milliseconds. */
const SLIDE_TIME = 120;

export class Solution {
  #search = new Latest();
  #moves = "";
  /** How many of the moves have been made. */
  #made = 0;
  /** The animation frame that is awaited, or 0 when paused. */
  #frame = 0;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    game.addEventListener("change", () => this.#forget());
    button("hint").addEventListener("click", () => this.#find(HINT_TIME, (answer) => this.#hint(answer)));
    button("solve").addEventListener("click", () => this.#find(undefined, (answer) => this.#offer(answer)));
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
   * @param {number | undefined} seconds
   * @param {(answer: {moves: string, length: number, optimal: boolean, lower_bound: number}) => void} use
   */
  #find(seconds, use) {
    this.#pause();
    if (this.game.isSolved) return say("It is solved already.");
    say("Searching…");
    const work = async (/** @type {AbortSignal} */ signal) => {
      const answer = await ask("solve", { ...question(this.game.position), time_limit: seconds }, signal);
      if (answer.status === "solved") use(answer);
      else say(`${answer.status === "unsolvable" ? "This cannot be solved" : "No solution was found"}: ${explain(answer)}.`, true);
    };
    this.#search.run(work, (message) => say(message, true));
  }

  /** @param {{moves: string, length: number, optimal: boolean}} answer */
  #hint({ moves, length, optimal }) {
    const tile = this.game.position.tiles[source(this.game.position, moves[0])];
    this.game.view.mark(tile);
    say(`Slide ${tile} ${WORDS[moves[0]]}. The goal is ${optimal ? "exactly" : "at most"} ${counted(length)} away.`);
  }

  /** @param {{moves: string, length: number, optimal: boolean, lower_bound: number}} answer */
  #offer({ moves, length, optimal, lower_bound: bound }) {
    [this.#moves, this.#made] = [moves, 0];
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
    let [last, due] = [performance.now(), 1];
    const onFrame = (/** @type {number} */ now) => {
      const speed = 2 ** input("speed").valueAsNumber;
      this.game.view.root.style.setProperty("--slide", `${Math.min(SLIDE_TIME, 800 / speed)}ms`);
      // A tab that was hidden does not catch up.
      [due, last] = [due + (Math.min(Math.max(now - last, 0), 100) / 1000) * speed, now];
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
