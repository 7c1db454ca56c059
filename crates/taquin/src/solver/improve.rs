//! Solving by construction and beams, with or without a proof.

use std::num::NonZeroUsize;

use taquin_core::{Budget, Halt, Metric, Moves, Size};
use taquin_search::{Effort, MAX_MULTI_CELLS, Plan, Shortfall, improve};

use super::{Job, Solver, halt_message};
use crate::{Answer, Limit, Method, Status, defaults};

/// The share of a time limit that is left for replaying the answer, on a board whose solution is long.
const REPLAY_SHARE: f64 = 0.15;
const LONG_SOLUTION_CELLS: usize = 40_000;

impl Solver {
    /// Whether [`Method::Auto`] is [`Method::Optimal`] on this size, until a limit is met.
    pub fn always_proves(size: Size) -> bool {
        // A long thin board can take minutes.
        size.cells() <= if size.width().min(size.height()) == 2 { 12 } else { defaults::AUTO_OPTIMAL_CELLS }
    }

    /// The same in the request's metric. Only the optimal search counts multi-tile moves, so it gets all that it serves.
    pub(super) fn auto_proves(&self, size: Size) -> bool {
        match self.request.metric {
            Metric::Single => Self::always_proves(size),
            Metric::Multi => size.cells() <= MAX_MULTI_CELLS,
        }
    }

    /// `auto` on a small board: a shortest solution or, if that is cut short, a good one found in a moment.
    pub(super) fn run_optimal_or_settle(&self, answer: &mut Answer, given: Option<Moves>, job: &Job<'_>) {
        self.run_optimal(answer, job);
        if answer.status == Status::Limit {
            let (library, budget) = (self.tables.library(&self.budget), Budget::new(NonZeroUsize::MIN));
            let best = improve(job.puzzle, given, Plan::Beam(Effort::Work(defaults::MOMENT)), library, &budget);
            (answer.status, answer.message, answer.cut_short) = (Status::Solved, None, true);
            (answer.method, answer.moves) = (best.method, best.moves.ok());
        }
    }

    pub(super) fn run_improve(&self, answer: &mut Answer, given: Option<Moves>, job: &Job<'_>) {
        let (request, size) = (&self.request, job.puzzle.size());
        let effort = if request.time_limit == Limit::Default { Effort::Work(defaults::EFFORT) } else { Effort::Time };
        let plan = match request.method {
            Method::Construct => Plan::Construct,
            Method::Beam => Plan::Beam(effort),
            _ => Plan::Prove(effort, job.boards_ahead),
        };
        let time_limit = request.time_limit.or(None);
        let reserved = if size.cells() > LONG_SOLUTION_CELLS { REPLAY_SHARE } else { 0.0 };
        let budget = job.budget.clone().with_time_limit(time_limit.map(|limit| limit - limit.mul_f64(reserved)));
        let best = improve(job.puzzle, given, plan, self.tables.library(&self.budget), &budget);
        answer.lower_bound = Some(answer.metric.bound(best.lower_bound, size));
        (answer.method, answer.nodes) = (best.method, Some(best.nodes));
        match best.moves {
            Ok(moves) => {
                let by_clock = time_limit.is_some() || budget.halt() == Some(Halt::Interrupted);
                answer.cut_short =
                    by_clock && request.method != Method::Construct && moves.len() as u64 > best.lower_bound;
                answer.moves = Some(moves);
            }
            Err(Shortfall::Halted(halt)) => answer.fail(Status::Limit, halt_message(halt, time_limit)),
            Err(Shortfall::OutOfMemory) => answer.fail_for_memory("the moves do not fit in memory; raise --memory"),
        }
    }
}
