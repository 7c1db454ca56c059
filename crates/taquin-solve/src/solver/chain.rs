//! Solving by one of the two chains.

use taquin_chain::{End, GpuInfo};
use taquin_core::Halt;

use super::job::Job;
use crate::answer::{Answer, ChainRun};
use crate::defaults;
use crate::error::{Error, Stop, Unfinished};

pub(super) fn run(job: &Job<'_>, seed: u64, answer: &mut Answer) -> Result<(), Error> {
    let Job { request, goal, puzzle, .. } = *job;
    let (max_steps, time_limit) = defaults::solve_limits(request.max_steps, request.time_limit);
    let budget = job.budget_for(time_limit);
    let chain = request.method.required_chain()?;
    let (outcome, moves) = taquin_chain::solve(&chain, request.tries(max_steps), goal, puzzle, seed, &budget)?;

    let stuck_at = if let End::Stuck(place) = outcome.end { Some(place) } else { None };
    answer.chain = Some(ChainRun { seed, last_try: outcome.last_try, steps: outcome.steps, stuck_at });
    answer.gpu = GpuInfo::of(&budget).map(Box::new);
    answer.moves = moves;
    answer.cut_short = matches!(outcome.end, End::Halted(_));

    let are_tries_too_short = || request.restart_after.is_some_and(|steps| steps.get() < puzzle.taxicab());
    let cause = match outcome.end {
        End::Solved => return Ok(()),
        End::Stuck(place) => Unfinished::Stuck(place),
        End::Capped | End::Halted(Halt::TimeLimit) if are_tries_too_short() => {
            Unfinished::TriesTooShort { least_steps: puzzle.taxicab() }
        }
        End::Capped => Unfinished::OutOfSteps,
        End::OutOfMemory => Unfinished::TryTooLong,
        End::Halted(halt) => Unfinished::Stopped(Stop::new(halt, time_limit)),
    };
    Err(cause.into())
}
