//! Solving by a chain.

use taquin_chain::{End, GpuInfo, Walker};
use taquin_core::{Game, Halt};

use super::job::Job;
use crate::answer::{Answer, ChainRun};
use crate::defaults;
use crate::error::{Error, Stop, Unfinished};
use crate::request::require_every_method;

pub(super) fn run(job: &Job<'_>, seed: u64, answer: &mut Answer) -> Result<(), Error> {
    require_every_method()?;
    let Job { request, board, game, .. } = *job;
    let (max_steps, time_limit) = defaults::solve_limits(request.max_steps, request.time_limit);
    let budget = job.budget_for(time_limit);
    let chain = request.method.required_chain()?;
    let tries = request.tries(max_steps);
    let (outcome, moves) = match game {
        Game::Ordinary(puzzle) => {
            taquin_chain::solve(&chain, tries, &job.ordinary_goal(puzzle), puzzle, seed, &budget)?
        }
        Game::Variant(variant) => taquin_chain::solve_variant(&chain, tries, variant, seed, &budget)?,
    };

    let stuck_at = if let End::Stuck(place) = outcome.end { Some(place) } else { None };
    answer.chain = Some(ChainRun { seed, last_try: outcome.last_try, steps: outcome.steps, stuck_at });
    answer.gpu = GpuInfo::of(&budget).map(Box::new);
    answer.moves = moves;
    answer.cut_short = matches!(outcome.end, End::Halted(_));

    let are_tries_too_short = || request.restart_after.is_some_and(|steps| steps.get() < game.taxicab());
    let circled_boards = || {
        let Game::Ordinary(puzzle) = game else { return None };
        let goal = &job.ordinary_goal(puzzle);
        let is_one_try =
            request.restart_after.is_none() && request.first_try == 0 && chain.has_long_history(goal.size());
        if is_one_try {
            Walker::new(&chain, goal, puzzle, seed, 0).ok()?.circled_boards(&board.renumbered()?, goal)
        } else {
            None
        }
    };
    let cause = match outcome.end {
        End::Solved => return Ok(()),
        End::Stuck(place) => Unfinished::Stuck(place),
        End::Capped | End::Halted(Halt::TimeLimit) if are_tries_too_short() => {
            Unfinished::TriesTooShort { least_steps: game.taxicab() }
        }
        End::Capped | End::Halted(Halt::TimeLimit) if let Some(boards) = circled_boards() => {
            Unfinished::Circling { boards }
        }
        End::Capped => Unfinished::OutOfSteps,
        End::OutOfMemory => Unfinished::TryTooLong,
        End::Halted(halt) => Unfinished::Stopped(Stop::new(halt, time_limit)),
    };
    Err(cause.into())
}
