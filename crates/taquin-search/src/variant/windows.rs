//! Shortens a variant's solution a stretch at a time. A *window* is a puzzle of its own, from the board before it to
//! the board after, on the cells that it touches. Beams solve that well where they lose their way on the whole board.

use taquin_core::{Move, Moves, Variant};

use super::beam::Task;
use super::ends::{Ends, seconds_per_board};
use super::improver::{Improver, up_to_goal};
use super::price;

/// The moves in a window and the width of its beams, in the first pass. Later ones have more of both.
const FIRST_LENGTH: usize = 60;
const FIRST_WIDTH: usize = 24;
const MAX_LENGTH: usize = 200;
const MAX_WIDTH: usize = 1 << 14;

/// Seconds of one core to make a beam's tables, for each pair of cells.
const SECONDS_PER_PAIR: f64 = 150e-9;

/// Makes passes over the best solution until the effort is spent, or the widest beams gain nothing.
pub(super) fn shorten_by_windows(improver: &mut Improver<'_>) {
    let mut length = FIRST_LENGTH;
    let mut width = FIRST_WIDTH;
    for pass in 0.. {
        let Ok(moves) = improver.best.moves.clone() else { return };
        let moves: Vec<Move> = moves.into_iter().collect();
        let price_before = improver.price;
        // Every other pass cuts where the one before had the middles of its windows.
        let (first, rest) = moves.split_at((pass % 2 * length / 2).min(moves.len()));
        let mut board = improver.variant.clone();
        let mut shortened = Moves::new();
        for window in [first].into_iter().chain(rest.chunks(length)) {
            let window: Moves = window.iter().copied().collect();
            let is_worth_solving = window.len() > 1 && improver.meter.work_left() > 0.0;
            let better = if is_worth_solving { solve_again(improver, &board, &window, width) } else { None };
            window.iter().for_each(|step| _ = board.slide(step));
            better.unwrap_or(window).into_iter().for_each(|step| shortened.push_or_cancel(step));
        }
        improver.offer(shortened, "beam");

        let has_gained_little = (price_before - improver.price) * 25 <= price_before;
        if improver.meter.work_left() <= 0.0 || improver.is_proven() || (has_gained_little && width == MAX_WIDTH) {
            return;
        } else if has_gained_little {
            length = (length * 4 / 3).min(MAX_LENGTH);
            width = (2 * width).min(MAX_WIDTH);
        }
    }
}

/// Cheaper moves that leave a board as these do, if beams find any.
fn solve_again(improver: &mut Improver<'_>, board: &Variant, window: &Moves, width: usize) -> Option<Moves> {
    // 1. Wall off all but the cells on the blank's path and next to it.
    let mut after = board.clone();
    let mut is_open = vec![false; board.size().cells()];
    for step in window {
        after.slide(step);
        is_open[after.blank()] = true;
        after.moves_from(after.blank()).for_each(|(_, next)| is_open[next] = true);
    }
    let part = board.rearranged(board.kinds().to_vec(), after.kinds().to_vec()).walled(|cell| !is_open[cell]).reduced();

    // 2. Solve that.
    let meter = &mut improver.meter;
    let metric = meter.metric;
    let given_price = price(&part, metric, window);
    if part.is_solved() {
        return Some(Moves::new());
    }
    let task = Task { metric, width, depth: window.len(), price: given_price, memory: meter.beam_memory() / 2 };
    let (trails, found) = Ends::new(part.clone()).search(task, meter.budget);
    let boards: usize = trails.iter().map(|trail| trail.boards()).sum();
    meter
        .spend(boards as f64 * seconds_per_board(&part, metric) + part.size().cells().pow(2) as f64 * SECONDS_PER_PAIR);
    improver.best.nodes += boards as u64;

    let priced = found
        .into_iter()
        .filter_map(|moves| up_to_goal(&part, moves))
        .map(|moves| (price(&part, metric, &moves), moves));
    priced.filter(|(price, _)| *price < given_price).min_by_key(|(price, _)| *price).map(|(_, moves)| moves)
}
