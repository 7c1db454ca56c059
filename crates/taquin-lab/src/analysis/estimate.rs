//! The walk's mean time to the goal on a board too large for its equations.
//!
//! Visits to the goal come in short bursts, with long waits between them in which the walk forgets everything. A burst
//! holds `1 / escape` visits, where `escape` is the chance of not coming back soon. So the mean wait, which is also the
//! mean time from a random board, is the return time over `escape`.

use std::sync::atomic::{AtomicU64, Ordering};

use taquin_chain::Walker;
use taquin_core::{Board, Budget, Puzzle, on_threads};

use super::answer::Analysis;
use super::error::{AnalysisError, check_halt};
use super::question::Question;
use crate::statistics::proportion_interval;

/// The short walks that measure one chance, and the batches in which threads take them.
const WALKS: u64 = 1_000_000;
const BATCHES: u64 = 20;

/// A walk that has not come back in so many steps has escaped.
const HORIZON: u64 = 400;

pub(super) fn fill(
    question: &Question,
    goal: &Board,
    analysis: &mut Analysis,
    budget: &Budget,
) -> Result<(), AnalysisError> {
    let (escape, escape_interval) = miss_chance(question, goal, goal, 0, budget)?;
    // A start near the goal may fall into it at once, and otherwise is as good as random.
    let (lost, lost_interval) = match &question.start {
        None => (1.0, [1.0; 2]),
        Some(start) if start == goal => (0.0, [0.0; 2]),
        Some(start) => miss_chance(question, start, goal, WALKS, budget)?,
    };
    let return_time = analysis.return_time.as_ref().expect("a simple walk has a return time");
    // The method ignores times as short as the horizon, which matters only on small boards.
    let slack = HORIZON as f64 / return_time.to_f64();
    if slack > 0.1 {
        return Err(AnalysisError::TooSmallToEstimate);
    }
    analysis.mean_steps = return_time.times(lost / escape);
    let low = lost_interval[0] / escape_interval[1] * (1.0 - slack);
    let high = lost_interval[1] / escape_interval[0] * (1.0 + slack);
    analysis.interval = Some([return_time.times(low), return_time.times(high)]);
    analysis.exact = false;
    analysis.seed = Some(question.seed);
    analysis.solve_chance = Some(1.0);
    analysis.stuck_chance = Some(0.0);
    Ok(())
}

/// The chance that a walk from a board does not come to the goal within the horizon, and a 95% interval for it. The
/// walks are the trials numbered from `first_trial`.
fn miss_chance(
    question: &Question,
    from: &Board,
    goal: &Board,
    first_trial: u64,
    budget: &Budget,
) -> Result<(f64, [f64; 2]), AnalysisError> {
    let start = Puzzle::new(from, goal)?;
    let next_batch = AtomicU64::new(0);
    let arrivals = AtomicU64::new(0);
    if start.taxicab() <= HORIZON {
        on_threads(budget.threads(), || {
            loop {
                let batch = next_batch.fetch_add(1, Ordering::Relaxed);
                if batch >= BATCHES || budget.halt().is_some() {
                    break;
                }
                let walker = Walker::new(&question.chain, goal, &start, question.seed, 0).expect("the chain is valid");
                let first = first_trial + batch * WALKS / BATCHES;
                let arrived = walker.count_arrivals(first..first + WALKS / BATCHES, HORIZON);
                arrivals.fetch_add(arrived, Ordering::Relaxed);
            }
        });
    }
    check_halt(budget)?;
    let misses = WALKS - arrivals.into_inner();
    Ok((misses as f64 / WALKS as f64, proportion_interval(misses, WALKS)))
}
