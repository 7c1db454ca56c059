// The puzzle in play: its position, the player's moves by pointer and keyboard, the clock, and arranging by hand.

import { button, counted, element, say } from "./api.js";
import { BoardView, OPPOSITE, WAYS, WORDS, push, slide } from "./board.js";

/** @import { Position } from "./api.js" */

/** @type {Record<string, string>} */
const KEYS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

/** A pointer that goes less than this share of a tile has clicked, and one that goes more than the next has pushed. */
const CLICK = 0.12;
const PUSH = 0.35;

/** It fires `change` when the player or a new puzzle changes the position, and `arranged` when arranging ends. */
export class Game extends EventTarget {
  /** @type {Position} */
  position = { width: 1, height: 1, tiles: [0], goal_tiles: [0], goal: "last" };
  view = new BoardView(element("board"));
  isArranging = false;
  /** The moves so far. A push of several tiles is one entry. @type {string[]} */
  #done = [];
  /** When the first move was made, and when the goal was reached. @type {number[]} */
  #times = [];
  /** The first of two tiles to be exchanged. @type {number | undefined} */
  #chosen;

  constructor() {
    super();
    document.addEventListener("keydown", (event) => this.#onKey(event));
    this.view.root.addEventListener("pointerdown", (event) => this.#onPointer(event));
    this.view.root.addEventListener("click", (event) => this.#onClick(event));
    button("undo").addEventListener("click", () => this.#undo());
    button("arrange").addEventListener("click", () => {
      this.#setArranging(!this.isArranging);
      this.dispatchEvent(new Event(this.isArranging ? "change" : "arranged"));
      if (this.isArranging) say("Choose two tiles to exchange them. Press Arrange tiles again when you are done.");
    });
    setInterval(() => this.#showTime(), 250);
  }

  get isSolved() {
    return this.position.tiles.every((tile, cell) => tile === this.position.goal_tiles[cell]);
  }

  /** @param {Position} position */
  begin(position) {
    [this.position, this.#done, this.#times] = [position, [], []];
    this.view.show(position);
    this.#setArranging(false);
    this.#changed();
  }

  /** Makes moves of a solution. One that undoes the last move takes it back. @param {string} letters */
  follow(letters) {
    for (const letter of letters) {
      slide(this.position, letter);
      if (this.#done.at(-1) === OPPOSITE[letter]) this.#done.pop();
      else this.#done.push(letter);
    }
    this.#show();
  }

  /** @param {string} letters */
  #play(letters) {
    const moved = [...letters].map((letter) => slide(this.position, letter));
    if (!moved[0]) return;
    this.#done.push(letters);
    this.#times = [this.#times[0] ?? performance.now()];
    element("spoken").textContent = `${moved.join(", ")} ${WORDS[letters[0]]}`;
    this.#changed();
    say(this.isSolved ? `Solved in ${counted(this.#done.join("").length)} and ${this.#showTime()}.` : "");
  }

  #undo() {
    for (const letter of this.#done.pop() ?? "") slide(this.position, OPPOSITE[letter]);
    this.#times.length = Math.min(this.#times.length, 1);
    this.#changed();
    say("");
  }

  #changed() {
    this.#show();
    this.dispatchEvent(new Event("change"));
  }

  #show() {
    this.view.show(this.position);
    this.view.mark(this.#chosen);
    if (this.isSolved && this.#times.length === 1) this.#times.push(performance.now());
    element("count").textContent = `${this.#done.reduce((count, letters) => count + letters.length, 0)}`;
    button("undo").disabled = this.#done.length === 0;
    this.dispatchEvent(new Event("shown"));
  }

  #showTime() {
    const [began = 0, ended = began && performance.now()] = this.#times;
    const seconds = Math.floor((ended - began) / 1000);
    return (element("timer").textContent = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`);
  }

  /** @param {boolean} isArranging */
  #setArranging(isArranging) {
    [this.isArranging, this.#chosen] = [isArranging, undefined];
    this.view.root.classList.toggle("arranging", isArranging);
    this.view.tiles.forEach((tile) => (tile.tabIndex = isArranging ? 0 : -1));
    button("arrange").setAttribute("aria-pressed", `${isArranging}`);
    this.view.mark();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
    if (isTyping || this.isArranging || element("play").hidden || event.altKey) return;
    const isCommand = event.ctrlKey || event.metaKey;
    if (isCommand && event.key === "z") this.#undo();
    else if (!isCommand && event.key in KEYS) this.#play(KEYS[event.key]);
    else return;
    event.preventDefault();
  }

  /** A click from a pointer is handled as a very short drag. This one is from a key or a screen reader. @param {MouseEvent} event */
  #onClick(event) {
    const tile = tileOf(event);
    if (tile === undefined) return;
    if (!this.isArranging) {
      const { letter, pushed } = push(this.position, tile);
      if (event.detail === 0) this.#play(letter.repeat(pushed.length));
      return;
    }
    const { tiles } = this.position;
    if (this.#chosen !== undefined) {
      const [first, second] = [tiles.indexOf(this.#chosen), tiles.indexOf(tile)];
      [tiles[first], tiles[second], this.#done] = [tile, this.#chosen, []];
    }
    this.#chosen = this.#chosen === undefined ? tile : undefined;
    this.#changed();
  }

  /** @param {PointerEvent} down */
  #onPointer(down) {
    const tile = tileOf(down);
    if (!tile || this.isArranging || down.button !== 0 || !down.isPrimary) return;
    const { letter, pushed } = push(this.position, tile);
    const [[across, along], side, before] = [WAYS[letter], this.view.tiles[tile].offsetWidth, `${this.position.tiles}`];
    const travel = (/** @type {PointerEvent} */ now) => [(now.clientX - down.clientX) / side, (now.clientY - down.clientY) / side];
    const share = (/** @type {PointerEvent} */ now) => Math.min(1, Math.max(0, travel(now)[0] * across + travel(now)[1] * along));
    const hold = (/** @type {number} */ share) => {
      for (const each of pushed) {
        this.view.tiles[each]?.classList.toggle("held", share > 0);
        if (each < this.view.tiles.length) this.view.shift(each, across * share, along * share);
      }
    };
    const drag = new AbortController();
    const end = (/** @type {PointerEvent} */ up) => {
      drag.abort();
      hold(0);
      const isMeant = up.type === "pointerup" && (Math.hypot(...travel(up)) < CLICK || share(up) > PUSH);
      if (isMeant && before === `${this.position.tiles}`) this.#play(letter.repeat(pushed.length));
    };
    document.addEventListener("pointermove", (now) => hold(share(now)), drag);
    document.addEventListener("pointerup", end, drag);
    document.addEventListener("pointercancel", end, drag);
  }
}

/** @param {Event} event */
function tileOf({ target }) {
  return target instanceof HTMLElement && target.dataset.tile ? Number(target.dataset.tile) : undefined;
}
