//! Asking about a chain as a front end does: by its options.

pub(crate) mod pages;

use taquin_core::{Board, Budget, Goal, Size};
use taquin_solve::error::{Error, RequestError};
use taquin_solve::settings::{Operation, Settings};
use taquin_solve::{Options, defaults};

use crate::analysis::{Analysis, Question};

/// The question about the one chain that `options` describe, by default the walk.
pub fn question(options: &Options, size: Option<Size>, goal: Goal, start: Option<Board>) -> Result<Question, Error> {
    let settings = options.resolve(Operation::Analyze)?;
    let size = start.as_ref().map(Board::size).or(size).or(goal.size()).ok_or(RequestError::NoSize)?;
    Ok(Question {
        chain: settings.request.method.required_chain()?,
        size,
        goal,
        start,
        estimate: settings.estimate,
        horizon: settings.horizon,
        seed: settings.seed.unwrap_or_else(defaults::fresh_seed),
        memory: settings.memory_bytes().unwrap_or_else(defaults::memory),
    })
}

/// Answers a question within the time that the settings allow, from now.
pub fn answer(question: &Question, settings: &Settings, budget: &Budget) -> Result<Analysis, Error> {
    let time_limit = settings.time_limit.or(Some(defaults::ANALYSIS_TIME));
    Ok(question.answer(&budget.clone().with_time_limit(time_limit))?)
}
