//! Shortens any solution, by solving stretches of it again.
//!
//! What a stretch of moves does to the board depends only on those moves, and is confined to the rectangle that the
//! blank covers. So each *window* is a small puzzle of its own, whatever the size of the board.

use std::ops::Range;
use std::sync::Mutex;

use taquin_core::{Move, Moves, Size, on_threads};

use crate::approximate::beam::{self, Reached};
use crate::approximate::effort::{EffortMeter, board_cost};
use crate::position::{Position, reversed};

/// The most cells in a window.
const WINDOW_CELLS: usize = 600;

/// The moves in a window under the narrowest beam.
const SHORTEST_WINDOW: usize = 64;
const NARROWEST: usize = 16;
const WIDEST: usize = 1 << 14;

/// The memory is divided as for so many threads, so that the widths do not depend on how many there are.
const MOST_THREADS: usize = 16;

/// Rough seconds to set a beam up.
const SECONDS_TO_BEGIN: f64 = 100e-6;

/// Rough seconds a move to cut windows, which is not shared among threads.
const SECONDS_TO_CUT: f64 = 60e-9;

/// A longer solution is left alone: no effort would make a dent in it.
const MOST_MOVES: usize = 1 << 25;

/// A stretch of moves, and the puzzle that they solve.
struct Window {
    moves: Range<usize>,
    size: Size,
    /// The blank's cell at the start.
    blank: usize,
}

impl Window {
    fn puzzle(&self, moves: &[Move]) -> Position {
        Position::solved_by(self.size, self.blank, &moves[self.moves.clone()])
    }
}

/// Cuts moves into windows of up to `length`, the first of them `first` long.
fn windows(size: Size, blank: usize, moves: &[Move], first: usize, length: usize) -> Vec<Window> {
    let (mut at, limits) = (<[usize; 2]>::from(size.row_and_column(blank)), [size.height() - 1, size.width() - 1]);
    // A margin gives the search room that the moves did not use.
    let around = |at: [usize; 2]| [0, 1].map(|axis| (at[axis].saturating_sub(1), limits[axis].min(at[axis] + 1)));
    let sides = |spans: [(usize, usize); 2]| spans.map(|(low, high)| high - low + 1);
    let (mut windows, mut end) = (Vec::<Window>::new(), 0);
    while end < moves.len() {
        let (start, from, mut spans) = (end, at, around(at));
        for &step in moves[start..].iter().take(if start == 0 { first } else { length }) {
            let (axis, mut next) = (usize::from(!step.is_vertical()), at);
            next[axis] = if step as u8 & 1 == 0 { at[axis] + 1 } else { at[axis] - 1 };
            let mut grown = spans;
            grown[axis] = (spans[axis].0.min(around(next)[axis].0), spans[axis].1.max(around(next)[axis].1));
            if sides(grown).iter().product::<usize>() > WINDOW_CELLS {
                break;
            }
            (at, spans, end) = (next, grown, end + 1);
        }
        let [height, width] = sides(spans);
        let size = Size::new(width, height).expect("a window is part of the board");
        windows.push(Window { moves: start..end, size, blank: (from[0] - spans[0].0) * width + from[1] - spans[1].0 });
    }
    windows
}

/// One pass of beams over windows. Each pass cuts them differently, and searches from their other ends.
fn pass(start: &Position, moves: &[Move], number: usize, width: usize, meter: &mut EffortMeter<'_>) -> Vec<Move> {
    // Wider beams can take on longer windows.
    let length = SHORTEST_WINDOW * (width / NARROWEST).max(1).isqrt().min(8);
    let first = (length * (1 + number * 5 % 8)).div_ceil(8);
    let mut tasks: Vec<(Window, usize)> = Vec::new();
    for window in windows(start.shape.size, start.blank, moves, first, length) {
        let least = window.puzzle(moves).taxicab();
        if window.moves.len() > least + least / 4 {
            tasks.push((window, least));
        }
    }
    // The most wasteful first, in case the work or the time runs out.
    tasks.sort_by_key(|(window, least)| least * 1000 / window.moves.len());
    let cost =
        |window: &Window| (window.moves.len() * width) as f64 * board_cost(window.size.cells()) + SECONDS_TO_BEGIN;
    let work = meter.left();
    let mut spent = 0.0;
    tasks.retain(|(window, _)| {
        let is_affordable = spent < work || meter.is_timed();
        spent += if is_affordable { cost(window) } else { 0.0 };
        is_affordable
    });
    meter.spend(spent + moves.len() as f64 * SECONDS_TO_CUT);

    let threads = meter.budget.threads().min(MOST_THREADS).min(tasks.len());
    let budget = &meter.budget.clone().with_threads(meter.budget.threads() / threads.max(1));
    let (queue, gains) = (Mutex::new(tasks.into_iter()), Mutex::new(Vec::new()));
    on_threads(threads, || {
        let next_task = || queue.lock().expect("no worker panicked").next().filter(|_| budget.halt().is_none());
        while let Some((window, least)) = next_task() {
            let (puzzle, backwards) = (window.puzzle(moves), number.is_multiple_of(2));
            let puzzle = if backwards { puzzle.inverse() } else { puzzle };
            let reached = if least == 0 {
                Reached::Goal(Vec::new())
            } else {
                beam::search(&puzzle, window.moves.len(), |_, _| width, budget)
            };
            if let Reached::Goal(shorter) = reached {
                gains
                    .lock()
                    .expect("no worker panicked")
                    .push((window.moves, if backwards { reversed(&shorter) } else { shorter }));
            }
        }
    });
    let mut gains = gains.into_inner().expect("no worker panicked");
    gains.sort_by_key(|(replaced, _)| replaced.start);
    let (mut joined, mut copied) = (Vec::with_capacity(moves.len()), 0);
    for (replaced, shorter) in gains {
        joined.extend(moves[copied..replaced.start].iter().chain(&shorter));
        copied = replaced.end;
    }
    joined.extend(&moves[copied..]);
    joined
}

/// Solves windows of the moves again, in passes with wider and wider beams, until the effort is spent.
pub(crate) fn by_windows(start: &Position, moves: &mut Moves, lower_bound: usize, meter: &mut EffortMeter<'_>) {
    if moves.len() > MOST_MOVES.min(meter.memory / 8) || start.shape.size.is_line() {
        return;
    }
    let (mut steps, mut width): (Vec<Move>, usize) = (moves.iter().collect(), NARROWEST);
    let widest = beam::max_width(WINDOW_CELLS, meter.memory / MOST_THREADS).min(WIDEST);
    for number in 0.. {
        let before = steps.len();
        let left = if meter.is_timed() { meter.left().min(meter.time_left()) } else { meter.left() };
        if left <= 2.0 * before as f64 * SECONDS_TO_CUT || before <= lower_bound {
            break;
        }
        steps = pass(start, &steps, number, width.min(widest), meter);
        if (before - steps.len()) * 200 < before {
            if width >= widest {
                break;
            }
            width *= 2;
        }
    }
    *moves = steps.into_iter().collect();
}
