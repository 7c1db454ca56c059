//! Solving by one of the two chains.

use taquin_chain::{Chain, End, GpuInfo, Tries};
use taquin_core::{Halt, Place};

use super::{Job, Solver, halt_message};
use crate::{Answer, ChainRun, Status, defaults};

impl Solver {
    pub(super) fn run_chain(
        &self,
        answer: &mut Answer,
        chain: &Chain,
        job: &Job<'_>,
    ) -> Result<(), taquin_chain::ChainError> {
        let (request, Job { goal, puzzle, budget, .. }) = (&self.request, *job);
        let (max_steps, time_limit) = defaults::solve_limits(request.max_steps, request.time_limit);
        let tries = Tries { first: request.first_try, restart_after: request.restart_after, max_steps };
        let budget = budget.clone().with_time_limit(time_limit);
        let (outcome, moves) = taquin_chain::solve(chain, tries, goal, puzzle, self.seed, &budget)?;
        let stuck_at = if let End::Stuck(place) = outcome.end { Some(place) } else { None };
        answer.method = if matches!(chain, Chain::Walk(_)) { "walk" } else { "metropolis" };
        answer.chain = Some(ChainRun { seed: self.seed, last_try: outcome.last_try, steps: outcome.steps, stuck_at });
        answer.gpu = GpuInfo::of(&budget).map(Box::new);
        (answer.moves, answer.cut_short) = (moves, matches!(outcome.end, End::Halted(_)));
        let too_short = request.restart_after.is_some_and(|steps| steps.get() < puzzle.taxicab());
        match outcome.end {
            End::Solved => {}
            End::Stuck(place) => answer.fail(Status::Stuck, stuck_message(place)),
            End::Capped | End::Halted(Halt::TimeLimit) if too_short => {
                let least = puzzle.taxicab();
                answer.fail(Status::Limit, format!("no try can arrive in under {least} steps; raise --restart-after"));
            }
            End::Capped => answer.fail(Status::Limit, "no solution within the limit on steps; raise --max-steps"),
            End::OutOfMemory => {
                answer.fail(Status::Limit, "the try's path or history is too long to hold; lower --restart-after");
            }
            End::Halted(halt) => answer.fail(Status::Limit, halt_message(halt, time_limit)),
        }
        Ok(())
    }
}

fn stuck_message(place: Place) -> String {
    let place = match place {
        Place::Corner => "in a corner",
        Place::Side => "on a side",
        Place::Middle => "in the middle",
    };
    format!("the history forbids every move, with the blank {place}; --when-stuck forget or restart would go on")
}
