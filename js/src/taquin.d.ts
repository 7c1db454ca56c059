// The package's interface. Options are the command line's flags in camel case, and answers are its JSON.

import type {
  CheckSettings,
  ExperimentSettings,
  HintSettings,
  ScrambleSettings,
  ShortenSettings,
  SolveSettings,
  WatchSettings,
} from "./settings.js";

/**
 * Finds a solution: a shortest one where that is cheap, and otherwise the best in about two seconds of work. A board
 * that is unsolvable, or meets a limit, has an answer whose `status` says so.
 */
export function solve(board: BoardLike, options?: SolveOptions): Promise<Answer>;

/** Finds a quick solution, whose first move is its `hint`. */
export function hint(board: BoardLike, options?: HintOptions): Promise<Answer & { hint?: NextMove }>;

/** Says whether a board is solvable, and whether a `solution` solves it. Text that is no board has the status `invalid`. */
export function check(board: BoardLike, options?: CheckOptions): Promise<Checked>;
export function check(board: BoardLike, solution: MovesLike, options?: CheckOptions): Promise<Checked>;

/** Makes a solution shorter, if it can. */
export function shorten(board: BoardLike, solution: MovesLike, options?: ShortenOptions): Promise<Answer>;
export function shorten(board: BoardLike, options: ShortenOptions & { solution: MovesLike }): Promise<Answer>;

/** Draws a solvable board, each equally likely, or with a `count` a list, in which one may come twice. The default size is 4x4. */
export function scramble(size: Size, options: ScrambleOptions & { count: number }): Promise<Scramble[]>;
export function scramble(options: ScrambleOptions & { count: number }): Promise<Scramble[]>;
export function scramble(size?: Size, options?: ScrambleOptions): Promise<Scramble>;
export function scramble(options: ScrambleOptions): Promise<Scramble>;

/** Follows the walk or Metropolis for some `steps`. */
export function watch(board: BoardLike, options: WatchOptions): Promise<Watched>;

/** Compares methods over many trials. A setting with a list of values makes an arm of each. */
export function experiment(options: ExperimentOptions): Promise<{ report: Record<string, any>; html: string }>;

/** Text in any form that the command line reads, rows or a flat list with 0 or null for the blank, or an earlier result. */
export type BoardLike = Cells | { board: Cells } | { tiles: Cells; width?: number; height?: number; goal?: Cells };
type Cells = string | Row | readonly Row[];
type Row = ArrayLike<number | string | null>;

/** Letters, `R2D3`, words or tile numbers, as text or a list; or an earlier answer. */
export type MovesLike = string | readonly (string | number)[] | Answer;

/** `WIDTHxHEIGHT`, such as `"4x3"`, or the side of a square. */
export type Size = string | number;

/** What a cell shows: a number, with 0 for the blank; a letter; `"="` for a wall; or in a goal `"?"`. */
export type Label = number | string;

export type Metric = "single" | "multi";

/** A letter for the way that each tile slides, a letter for the way that the blank goes, or the tiles' numbers. */
export type Notation = "tile" | "blank" | "numbers";

export interface Control {
  /** Stops the work. The call then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Called with each better solution, and otherwise up to twenty times a second. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

export interface PuzzleOptions extends Control {
  /** Needed for a flat list that is not square. */
  size?: Size | undefined;
  /** `"last"` (the default), `"first"`, `"snail"` or a board, in which `?` is any tile. It replaces any that the board came with. */
  goal?: "last" | "first" | "snail" | BoardLike | undefined;
}

export interface SolveOptions extends PuzzleOptions, SolveSettings {
  /** How `moves` is written. */
  moves?: Notation;
}

export interface HintOptions extends PuzzleOptions, HintSettings {
  /** The last hint, or its `moves`, whatever has been played since. With it, following a hint always brings the goal nearer. */
  plan?: Answer | string | null | undefined;
}

export interface CheckOptions extends PuzzleOptions, CheckSettings {
  solution?: MovesLike;
  /** What the solution's letters mean. */
  moves?: Notation;
}

export interface ShortenOptions extends PuzzleOptions, ShortenSettings {
  /** What the solution's letters mean, and how `moves` is written. */
  moves?: Notation;
}

export interface ScrambleOptions extends PuzzleOptions, Omit<ScrambleSettings, "count"> {}

export interface WatchOptions extends PuzzleOptions, WatchSettings {
  seed: number | bigint | string;
  steps: number;
  method?: "walk" | "metropolis";
}

export interface ExperimentOptions extends PuzzleOptions, ExperimentSettings {
  size: Size;
}

export type Progress = {
  /** The best solution so far, once `auto` or `beam` has one. */
  best?: Solution;
} & (
  | { stage: "table"; done: number; total: number }
  | { stage: "search"; bound: number; nodes: number }
  | { stage: "improving"; length: number }
  | { stage: "moves"; made: number }
  | { stage: "expanding"; f: number; nodes: number }
  | { stage: "steps"; steps: number }
  | { stage: "trials"; done: number; total: number; steps: number }
);

/** Something that could be done about an error. */
export interface Remedy {
  action: "give" | "choose" | "raise" | "lower" | "omit" | "use" | "check_entry" | "exchange";
  setting?: string;
  values?: string[];
  operation?: string;
  /** Exchanging these two makes the board solvable. */
  tiles?: [Label, Label];
}

export type Answer = Solution | NoSolution;

export interface Solution extends AnswerFields {
  status: "solved";
  /** In the answer's `metric`. */
  length: number;
  /** A letter for each tile that slides, in either metric: `L` slides a tile left. */
  moves: string;
  moves_of: Notation;
  lower_bound: number;
}

export interface NoSolution extends AnswerFields {
  status: "unsolvable" | "limit" | "stuck";
  length: null;
  moves: null;
  moves_of: null;
  /** The cause, with its remedies in words. */
  message: string;
  cause: string;
  remedies: Remedy[];
}

interface AnswerFields {
  index: number;
  board: string;
  size: string;
  goal: string;
  /** The method that ran. */
  method: string;
  metric: Metric;
  /** With `costs`: what the solution's tiles cost. */
  cost?: number | null;
  /** With `stages`: each one's moves, and whether nothing does that stage for less. */
  stages?: { name: string; length: number; cost?: number; optimal: boolean; moves: string }[];
  /** True only if the solution is proven shortest or, with `costs`, cheapest. */
  optimal: boolean;
  /** No solution is shorter than this or, with `costs`, cheaper. */
  lower_bound: number | null;
  seconds: number;
  /** Whether the clock decided the result, so that another run may give another. */
  cut_short: boolean;
  note?: string;
  nodes?: number;
  /** Of a textbook search. */
  expanded?: number;
  largest_frontier?: number;
  branching_factor?: number;
  trace?: { board: string; g: number; h: number; f: number }[];
  /** With `all`. */
  count?: number;
  solutions?: string[];
  /** Of a chain. From 2^53, a seed or a try is a string of digits. */
  seed?: number | string;
  try?: number | string;
  steps?: number;
  stuck_at?: "corner" | "side" | "middle";
}

export interface NextMove {
  /** The tile to push, its place in `tiles`, and the way that it slides. */
  tile: Label;
  cell: number;
  direction: "U" | "D" | "L" | "R";
  /** How many tiles slide: one, but for multi-tile moves. */
  tiles: number;
}

/** A board and its goal, as text and as labels, row by row. */
export interface Position {
  index: number;
  board: string;
  size: string;
  goal: string;
  width: number;
  height: number;
  tiles: Label[];
  goal_tiles: Label[];
  solvable: boolean;
  /** The sum of the tiles' distances from home. */
  taxicab: number;
  /** The reason for the status. */
  message: string;
}

export interface Scramble extends Position {
  /** It repeats the list in which the board is at `index`. */
  seed: number | string;
  distance?: number;
}

export type Checked = CheckedBoard | { status: "invalid"; solvable: null; message: string; cause: string; remedies: Remedy[] };

export interface CheckedBoard extends Position {
  status: "solvable" | "unsolvable" | "solved" | "wrong";
  /** Of a right solution. */
  length: number | null;
  metric: Metric | null;
  cost?: number | null;
  cause?: string;
  remedies?: Remedy[];
  /** The heuristics' values, unless a solution is checked. */
  misplaced?: number | null;
  manhattan?: number | null;
  linear_conflict?: number | null;
  walking_distance?: number | null;
  patterns?: number | null;
}

export interface Watched {
  /** A letter for each step, or `.` for a proposal that was rejected. */
  steps: string;
  energies: number[];
  status: "running" | "solved" | "stuck";
}

export type ErrorKind = "invalid" | "unsolvable" | "limit" | "unavailable" | "failed";

/** The base of the errors. By itself, with the kind `failed`, it is a bug in Taquin. */
export class TaquinError extends Error {
  kind: ErrorKind;
  /** The message without its remedies. */
  cause: string;
  remedies: Remedy[];
}

/** A board, a solution or an option makes no sense. */
export class InvalidInput extends TaquinError {
  kind: "invalid";
}

/** A board cannot reach its goal, in a call whose answer could not say so. */
export class Unsolvable extends TaquinError {
  kind: "unsolvable";
}

/** Memory ran out, or time did in a call whose answer could not say so. */
export class LimitReached extends TaquinError {
  kind: "limit";
}

/** The engine could not be fetched or started. The next call tries again. */
export class Unavailable extends TaquinError {
  kind: "unavailable";
}
