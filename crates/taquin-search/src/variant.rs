//! Solvers for a [`Variant`]: a puzzle with walls, identical tiles, a partial goal or costs.
//!
//! - `construct` always finds a solution, once `assign` has given each tile a home.
//! - `beam` finds short ones, from both `ends` where the goal is one board, and `windows` shorten any.
//! - `proof` is IDA* with `transpositions`, on the pattern tables of a `heuristic`. Where few tiles are alike, it has
//!   the ordinary search go through their `numberings` instead.
//! - `plan` decides which to run, and for how long. `widening` runs ever wider beams, and `improver` holds the best so
//!   far.
//!
//! They minimise a solution's *price*: its cost if tiles have costs, and otherwise its length in the metric.

mod assign;
mod beam;
mod construct;
mod ends;
mod heuristic;
mod improver;
mod numberings;
mod packed;
mod plan;
mod proof;
mod transpositions;
mod widening;
mod windows;

use taquin_core::{Metric, Moves, Variant};

pub(crate) use self::heuristic::TableCache;
pub use self::plan::improve;
pub use self::proof::shortest;

/// What a solution is judged by.
pub fn price(variant: &Variant, metric: Metric, moves: &Moves) -> u64 {
    if variant.has_costs() { variant.cost_of(moves) } else { moves.length(metric) as u64 }
}

/// Costs are paid tile by tile, however the moves are counted.
fn metric_of_price(variant: &Variant, metric: Metric) -> Metric {
    if variant.has_costs() { Metric::Single } else { metric }
}
