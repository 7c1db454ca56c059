//! Solving by construction and beams, with or without a proof.

use std::cell::LazyCell;
use std::num::NonZeroUsize;
use std::time::Duration;

use taquin_core::{Budget, Game, Halt, Metric, Moves, Puzzle};
use taquin_search::{Best, Effort, Plan, Shortfall, TableStore, improve, variant};

use super::job::Job;
use super::optimal;
use crate::answer::Answer;
use crate::defaults;
use crate::error::{Error, Stop, Unfinished};
use crate::request::{Limit, Method, require_every_method};

/// The share of a time limit that is left for replaying the answer, on a board whose solution is long.
const REPLAY_SHARE: f64 = 0.15;
const LONG_SOLUTION_CELLS: usize = 40_000;

/// Finds the best solution that the request's effort allows, starting from any that is `given`.
pub(super) fn run(job: &Job<'_>, given: Option<Moves>, store: &TableStore, answer: &mut Answer) -> Result<(), Error> {
    let request = job.request;
    let size = job.board.size();
    let effort = if request.time_limit == Limit::Default { Effort::Work(job.effort) } else { Effort::Time };
    let plan = match request.method {
        Method::Construct => Plan::Construct,
        Method::Beam => Plan::Beam(effort),
        _ => Plan::Prove(effort, job.boards_ahead),
    };
    let time_limit = request.time_limit.or(None);
    let reserved = if size.cells() > LONG_SOLUTION_CELLS { REPLAY_SHARE } else { 0.0 };
    let budget = job.budget_for(time_limit.map(|limit| limit - limit.mul_f64(reserved)));

    let best = match job.game {
        Game::Ordinary(puzzle) => improve(puzzle, request.metric, given, plan, store, &budget, job.on_better),
        Game::Variant(variant) => {
            require_every_method()?;
            variant::improve(variant, request.metric, given, plan, store, &budget, job.on_better)
        }
    };
    answer.lower_bound = Some(best.lower_bound);
    answer.method = best.method;
    answer.nodes = Some(best.nodes);
    let moves = best.moves.map_err(|shortfall| error_of(shortfall, time_limit))?;
    let was_ended_by_clock = time_limit.is_some() || budget.halt() == Some(Halt::Interrupted);
    let price = job.game.cost_of(&moves).unwrap_or_else(|| moves.length(request.metric) as u64);
    let could_be_shorter = request.method != Method::Construct && price > best.lower_bound;
    answer.cut_short = was_ended_by_clock && could_be_shorter;
    answer.moves = Some(moves);
    Ok(())
}

/// For `auto` on a small board: a proof or, if that is cut short, a good solution.
pub(super) fn prove_or_settle(
    job: &Job<'_>,
    puzzle: &Puzzle,
    given: Option<Moves>,
    store: &TableStore,
    answer: &mut Answer,
) -> Result<(), Error> {
    let good = LazyCell::new(|| in_a_moment(puzzle, job.request.metric, given, store));
    // The proof holds no solution until it ends.
    if let Some(on_better) = job.on_better {
        on_better(good.clone());
    }
    if optimal::run(job, store, answer).is_err() {
        answer.method = good.method;
        answer.moves = Some(good.moves.clone().map_err(|shortfall| error_of(shortfall, None))?);
    }
    Ok(())
}

/// A good solution of a small or nearly solved puzzle, found in a moment and outside the limits.
pub(super) fn in_a_moment(puzzle: &Puzzle, metric: Metric, given: Option<Moves>, store: &TableStore) -> Best {
    let plan = Plan::Beam(Effort::Work(defaults::MOMENT));
    improve(puzzle, metric, given, plan, store, &Budget::new(NonZeroUsize::MIN), None)
}

fn error_of(shortfall: Shortfall, time_limit: Option<Duration>) -> Error {
    match shortfall {
        Shortfall::Halted(halt) => Stop::new(halt, time_limit).into(),
        Shortfall::OutOfMemory => Unfinished::OutOfMemory.into(),
    }
}
