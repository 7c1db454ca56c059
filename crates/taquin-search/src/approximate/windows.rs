//! Shortens any solution, by solving stretches of it again.
//!
//! What a stretch of moves does to the board depends only on those moves, and is confined to the rectangle that the
//! blank covers. So each *window* is a small puzzle of its own, whatever the size of the board.

use std::ops::Range;
use std::sync::Mutex;

use taquin_core::sort::sort_by_key;
use taquin_core::{Budget, Metric, Move, Moves, Size, on_threads};

use super::beam::{self, Outcome};
use super::effort::{EffortMeter, MOST_THREADS};
use crate::cost::seconds_per_beam_board;
use crate::position::{Position, length, reversed, runs, without_reversals};
use crate::rectangle::Rectangle;
use crate::tasks::TaskQueue;

/// The most cells in a window.
const WINDOW_CELLS: usize = 600;

/// The moves in a window under the narrowest beam.
const SHORTEST_WINDOW: usize = 64;

const MIN_WIDTH: usize = 16;
const MAX_WIDTH: usize = 1 << 14;

/// The width doubles after a pass that saves less than one move in so many.
const POOR_GAIN: usize = 200;

/// After so many such passes in a row, wider beams are not worth waiting for.
const MAX_POOR_PASSES: usize = 4;

/// Rough seconds to set a beam up.
const SECONDS_TO_BEGIN: f64 = 100e-6;

/// Rough seconds a move to cut windows, which is not shared among threads.
const SECONDS_TO_CUT: f64 = 60e-9;

/// A longer solution is left alone, as no effort would shorten it noticeably.
const MOST_MOVES: usize = 1 << 25;

/// A stretch of moves, and the rectangle that they stay in.
struct Window {
    moves: Range<usize>,
    size: Size,
    /// The blank's cell in the rectangle, at the start.
    blank: usize,
}

impl Window {
    /// The puzzle that its moves solve.
    fn puzzle(&self, moves: &[Move]) -> Position {
        Position::solved_by(self.size, self.blank, &moves[self.moves.clone()])
    }
}

/// A window that is worth solving again.
struct Task {
    window: Window,
    /// The length of its moves, and a length that no others can beat.
    length: usize,
    lower_bound: usize,
}

/// Shorter moves for a stretch of the solution.
struct Shortcut {
    replaced: Range<usize>,
    moves: Vec<Move>,
}

/// Cuts moves into windows of up to `length`, the first of them up to `first_length`.
fn cut_windows(start: &Position, moves: &[Move], metric: Metric, first_length: usize, length: usize) -> Vec<Window> {
    let size = start.shape.size;
    // The margin gives a search room that the moves did not use.
    let around = |cell: usize| Rectangle::of_cell(size, cell).with_margin(1, size);
    let mut blank = start.blank;
    let mut windows = Vec::new();
    let mut end = 0;
    while end < moves.len() {
        let first = end;
        let first_blank = blank;
        let mut covered = around(blank);
        for run in runs(&moves[first..], metric).take(if first == 0 { first_length } else { length }) {
            // A run that is too long for any window is cut.
            let tiles = if end == first { run.len().min(WINDOW_CELLS / 4) } else { run.len() };
            let next = blank.wrapping_add_signed(size.blank_offset(run[0]) * tiles as isize);
            let grown = covered.union(around(next));
            if grown.area() > WINDOW_CELLS {
                break;
            }
            blank = next;
            covered = grown;
            end += tiles;
            if tiles < run.len() {
                break;
            }
        }
        windows.push(Window { moves: first..end, size: covered.size(), blank: covered.own_cell(size, first_blank) });
    }
    windows
}

/// The windows that a pass is to solve, the most wasteful first. Their work is charged to the meter.
fn plan_pass(start: &Position, moves: &[Move], pass: usize, width: usize, meter: &mut EffortMeter<'_>) -> Vec<Task> {
    let metric = meter.metric;
    // Wider beams can take on longer windows.
    let shortest = if metric == Metric::Multi { SHORTEST_WINDOW / 4 } else { SHORTEST_WINDOW };
    let longest = shortest * (width / MIN_WIDTH).max(1).isqrt().min(8);
    // The first window has from one to eight eighths of that, so that each pass cuts in new places.
    let first_length = (longest * (1 + pass * 5 % 8)).div_ceil(8);
    let mut tasks = Vec::new();
    for window in cut_windows(start, moves, metric, first_length, longest) {
        let length = length(&moves[window.moves.clone()], metric);
        let lower_bound = window.puzzle(moves).lower_bound(metric);
        if length > lower_bound + lower_bound / 4 {
            tasks.push(Task { window, length, lower_bound });
        }
    }
    sort_by_key(&mut tasks, |task| task.lower_bound * 1000 / task.length);

    // Counted work pays for as many as it can. Under a time limit all are begun, until the clock stops the pass.
    let work_left = meter.work_left();
    let mut work = 0.0;
    let mut affordable = 0;
    for Task { window, length, .. } in &tasks {
        if work >= work_left && !meter.is_timed() {
            break;
        }
        work += (length * width) as f64 * seconds_per_beam_board(window.size, metric) + SECONDS_TO_BEGIN;
        affordable += 1;
    }
    tasks.truncate(affordable);
    meter.spend(work + moves.len() as f64 * SECONDS_TO_CUT);
    tasks
}

/// Shorter moves for a window, if a beam finds any.
fn solve_window(
    task: &Task,
    moves: &[Move],
    metric: Metric,
    width: usize,
    backwards: bool,
    budget: &Budget,
) -> Option<Vec<Move>> {
    if task.lower_bound == 0 {
        return Some(Vec::new());
    }
    let mut puzzle = task.window.puzzle(moves);
    if backwards {
        puzzle = puzzle.inverse();
    }
    match beam::search(&puzzle, metric, Some(task.length), |_, _| width, budget) {
        Outcome::Solved(shorter) if backwards => Some(reversed(&shorter)),
        Outcome::Solved(shorter) => Some(shorter),
        Outcome::Stalled(_) | Outcome::Failed => None,
    }
}

/// One pass of beams over windows. Passes take turns to search from the windows' ends and from their starts.
fn run_pass(start: &Position, moves: &[Move], pass: usize, width: usize, meter: &mut EffortMeter<'_>) -> Vec<Move> {
    let tasks = plan_pass(start, moves, pass, width, meter);
    let backwards = pass.is_multiple_of(2);
    let threads = meter.budget.threads().min(MOST_THREADS).min(tasks.len());
    let beam_budget = &meter.budget.clone().with_threads(meter.budget.threads() / threads.max(1));
    let tasks = TaskQueue::new(tasks.into_iter());
    let shortcuts = Mutex::new(Vec::new());
    on_threads(threads, || {
        while let Some(task) = tasks.next_unless_halted(beam_budget) {
            if let Some(shorter) = solve_window(&task, moves, meter.metric, width, backwards, beam_budget) {
                let shortcut = Shortcut { replaced: task.window.moves, moves: shorter };
                shortcuts.lock().expect("no worker panicked").push(shortcut);
            }
        }
    });
    splice(moves, shortcuts.into_inner().expect("no worker panicked"))
}

/// The moves with the shortcuts taken.
fn splice(moves: &[Move], mut shortcuts: Vec<Shortcut>) -> Vec<Move> {
    sort_by_key(&mut shortcuts, |shortcut| shortcut.replaced.start);
    let mut spliced = Vec::with_capacity(moves.len());
    let mut copied = 0;
    for shortcut in shortcuts {
        spliced.extend(&moves[copied..shortcut.replaced.start]);
        spliced.extend(shortcut.moves);
        copied = shortcut.replaced.end;
    }
    spliced.extend(&moves[copied..]);
    without_reversals(spliced)
}

/// Solves windows of the moves again, in passes with wider and wider beams, until the effort is spent.
pub(crate) fn shorten_by_windows(start: &Position, moves: &mut Moves, lower_bound: usize, meter: &mut EffortMeter<'_>) {
    if moves.len() > MOST_MOVES.min(meter.memory / 8) || start.shape.size.is_line() {
        return;
    }
    let metric = meter.metric;
    let max_width =
        beam::max_width(WINDOW_CELLS, metric.longest_move(start.shape.size), meter.beam_memory() / MOST_THREADS)
            .min(MAX_WIDTH);
    let mut steps: Vec<Move> = moves.iter().collect();
    let mut width = MIN_WIDTH;
    let mut poor_passes = 0;
    for pass in 0.. {
        let before = length(&steps, metric);
        // Cutting runs on one thread, so under a time limit it is the time that must suffice.
        let seconds_left = if meter.is_timed() { meter.work_left().min(meter.time_left()) } else { meter.work_left() };
        if seconds_left <= 2.0 * steps.len() as f64 * SECONDS_TO_CUT || before <= lower_bound {
            break;
        }
        steps = run_pass(start, &steps, pass, width.min(max_width), meter);
        let saved = before - length(&steps, metric);
        if saved * POOR_GAIN < before {
            poor_passes += 1;
            if width >= max_width || poor_passes == MAX_POOR_PASSES {
                break;
            }
            width *= 2;
        } else {
            poor_passes = 0;
        }
    }
    *moves = steps.into_iter().collect();
}
