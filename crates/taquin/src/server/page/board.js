// A board on the screen, and the geometry of sliding.

/** @import { Position } from "./api.js" */

/** The way that a tile slides, as columns and rows. @type {Record<string, [number, number]>} */
export const WAYS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };
/** @type {Record<string, string>} */
export const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };
/** @type {Record<string, string>} */
export const WORDS = { U: "up", D: "down", L: "left", R: "right" };

/**
 * The cell of the tile that would slide that way, or -1.
 * @param {Position} position
 * @param {string} letter
 */
export function source({ width, height, tiles }, letter) {
  const blank = tiles.indexOf(0);
  const [column, row] = [(blank % width) - WAYS[letter][0], Math.floor(blank / width) - WAYS[letter][1]];
  return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : -1;
}

/**
 * Makes a move, and returns the tile that slid, or 0 if none can.
 * @param {Position} position
 * @param {string} letter
 */
export function slide(position, letter) {
  const { tiles } = position;
  const from = source(position, letter);
  if (from < 0) return 0;
  const tile = (tiles[tiles.indexOf(0)] = tiles[from]);
  tiles[from] = 0;
  return tile;
}

/**
 * The way that a tile can be pushed, and the tiles that go with it. None, if it is not in line with the blank.
 * @param {Position} position
 * @param {number} tile
 */
export function push({ width, tiles }, tile) {
  const [from, blank] = [tiles.indexOf(tile), tiles.indexOf(0)];
  const isInRow = Math.floor(from / width) === Math.floor(blank / width);
  const letter = isInRow ? (from < blank ? "R" : "L") : from < blank ? "D" : "U";
  const stride = Math.sign(blank - from) * (isInRow ? 1 : width);
  const length = tile && (blank - from) % stride === 0 ? (blank - from) / stride : 0;
  return { letter, pushed: Array.from({ length }, (_, index) => tiles[from + index * stride]) };
}

export class BoardView {
  /** By tile. @type {HTMLElement[]} */
  tiles = [];
  /** Where each tile was last drawn, so that a move touches only those that changed. @type {number[]} */
  #cells = [];
  #layout = "";
  #width = 1;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /** @param {Position} position */
  show({ width, height, tiles, goal_tiles: goal }) {
    if (this.#layout !== `${width} ${goal}`) this.#build(width, height, goal);
    tiles.forEach((tile, cell) => {
      if (this.#cells[tile] === cell) return;
      this.#cells[tile] = cell;
      this.shift(tile, 0, 0);
      this.tiles[tile].classList.toggle("home", tile !== 0 && goal[cell] === tile);
      const place = `row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`;
      this.tiles[tile].setAttribute("aria-label", `${tile ? `Tile ${tile}` : "Blank"}, ${place}`);
    });
  }

  /**
   * Draws a tile so many cells from its own.
   * @param {number} tile
   * @param {number} across
   * @param {number} down
   */
  shift(tile, across, down) {
    const [column, row] = [this.#cells[tile] % this.#width, Math.floor(this.#cells[tile] / this.#width)];
    this.tiles[tile].style.transform = `translate(${(column + across) * 100}%, ${(row + down) * 100}%)`;
  }

  /** Outlines one tile, or none. @param {number} [tile] */
  mark(tile) {
    this.root.querySelector(".marked")?.classList.remove("marked");
    if (tile !== undefined) this.tiles[tile].classList.add("marked");
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {number[]} goal
   */
  #build(width, height, goal) {
    [this.#layout, this.#width, this.#cells, this.tiles] = [`${width} ${goal}`, width, [], []];
    this.root.style.setProperty("--width", `${width}`);
    this.root.style.setProperty("--height", `${height}`);
    goal.forEach((tile, home) => {
      const square = (this.tiles[tile] = document.createElement("button"));
      Object.assign(square, { className: tile ? "tile" : "tile blank", textContent: tile || "", tabIndex: -1 });
      square.dataset.tile = `${tile}`;
      const [across, down] = [(home % width) / (width - 1 || 1), Math.floor(home / width) / (height - 1 || 1)];
      square.style.backgroundPosition = `${across * 100}% ${down * 100}%`;
    });
    this.root.replaceChildren(...this.tiles);
  }
}
