//! The walk's mean time to the goal on a board too large for its equations.
//!
//! Visits to the goal come in short bursts, with long waits between them in which the walk forgets everything. A burst
//! holds `1 / escape` visits, where `escape` is the chance of not coming back soon. So the mean wait, which is also the
//! mean time from a random board, is the return time over `escape`.

use std::sync::atomic::{AtomicU64, Ordering};

use taquin_chain::Walker;
use taquin_core::{Board, Budget, Puzzle, on_threads};

use super::{Analysis, AnalysisError, Question, unless_halted};
use crate::statistics::proportion_interval;

const WALKS: u64 = 1_000_000;
const SHARES: u64 = 20;

/// A walk that has not come back in so many steps has escaped.
const HORIZON: u64 = 400;

pub(super) fn fill(
    question: &Question,
    goal: &Board,
    analysis: &mut Analysis,
    budget: &Budget,
) -> Result<(), AnalysisError> {
    let misses = |from: &Board, first_trial: u64| {
        let (start, next, arrivals) = (Puzzle::new(from, goal)?, AtomicU64::new(0), AtomicU64::new(0));
        let in_reach = start.taxicab() <= HORIZON;
        on_threads(budget.threads(), || {
            let shares = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for share in shares.take_while(|&share| share < SHARES && in_reach && budget.halt().is_none()) {
                let walker = Walker::new(&question.chain, goal, &start, question.seed, 0).expect("the chain is valid");
                let first = first_trial + share * WALKS / SHARES;
                arrivals.fetch_add(walker.count_arrivals(first..first + WALKS / SHARES, HORIZON), Ordering::Relaxed);
            }
        });
        let misses = WALKS - arrivals.into_inner();
        unless_halted(budget).map(|()| (misses as f64 / WALKS as f64, proportion_interval(misses, WALKS)))
    };
    let (escape, escape_interval) = misses(goal, 0)?;
    // A start near the goal may fall into it at once, and otherwise is as good as random.
    let (lost, lost_interval) = match &question.start {
        None => (1.0, [1.0; 2]),
        Some(start) if start == goal => (0.0, [0.0; 2]),
        Some(start) => misses(start, WALKS)?,
    };
    let return_time = analysis.return_time.as_ref().expect("a simple walk has a return time");
    // The method ignores times as short as the horizon, which matters only on small boards.
    let slack = HORIZON as f64 / return_time.to_f64();
    if slack > 0.1 {
        return Err(AnalysisError::TooSmallToEstimate);
    }
    analysis.mean_steps = return_time.times(lost / escape);
    let factors =
        [lost_interval[0] / escape_interval[1] * (1.0 - slack), lost_interval[1] / escape_interval[0] * (1.0 + slack)];
    analysis.interval = Some(factors.map(|factor| return_time.times(factor)));
    (analysis.exact, analysis.seed) = (false, Some(question.seed));
    (analysis.solve_chance, analysis.stuck_chance) = (Some(1.0), Some(0.0));
    Ok(())
}
