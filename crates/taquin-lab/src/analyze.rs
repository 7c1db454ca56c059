//! Asking about a chain, and the answer in words.

use taquin_core::{Board, Budget, Goal, Size};
use taquin_solve::error::{Error, RequestError};
use taquin_solve::settings::{Operation, Settings};
use taquin_solve::{Options, defaults};

use crate::analysis::{Amount, Analysis, Question};
use crate::document::numbers::{grouped, measured, with_digits};
use crate::document::{Document, Table};

/// The most digits of a count that text shows.
const MAX_SHOWN_DIGITS: usize = 60;

/// The widest board whose cells text shows as a table.
const MAX_SHOWN_COLUMNS: usize = 10;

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
        seed: settings.seed.unwrap_or_else(defaults::fresh_seed),
        memory: settings.memory_bytes().unwrap_or_else(defaults::memory),
    })
}

/// Answers a question within the time that the settings allow, from now.
pub fn answer(question: &Question, settings: &Settings, budget: &Budget) -> Result<Analysis, Error> {
    let time_limit = settings.time_limit.or(Some(defaults::ANALYSIS_TIME));
    Ok(question.answer(&budget.clone().with_time_limit(time_limit))?)
}

/// An amount as reports show it.
pub(crate) fn shown(amount: &Amount, digits: usize) -> String {
    let text = format!("{amount:.*}", digits - 1);
    match amount.to_f64() {
        _ if amount.is_count() && text.len() > MAX_SHOWN_DIGITS => {
            format!("{}.{}e{}", &text[..1], &text[1..digits], text.len() - 1)
        }
        _ if amount.is_count() => grouped(text),
        f64::INFINITY if text != "Infinity" => text,
        value => with_digits(value, digits),
    }
}

/// An analysis as a document.
pub fn describe(question: &Question, analysis: &Analysis) -> Document {
    let chain = if matches!(question.chain, taquin_chain::Chain::Walk(_)) { "The walk" } else { "Metropolis" };
    let mut document = Document::new(format!("{chain} on {}", analysis.size));
    let digits = if analysis.exact { 8 } else { 4 };
    let exactly = |value: Option<f64>| value.map(|value| with_digits(value, 7));
    let lost = analysis.solve_chance.zip(analysis.stuck_chance).map(|(solved, stuck)| 1.0 - solved - stuck);
    let rows = [
        ("Solvable boards", Some(shown(&analysis.states, 8))),
        ("Mean steps to the goal", Some(shown(&analysis.mean_steps, digits))),
        (
            "  95% interval",
            analysis.interval.as_ref().map(|[low, high]| format!("{} to {}", shown(low, 4), shown(high, 4))),
        ),
        ("  standard deviation", exactly(analysis.sd_steps)),
        ("Chance that a try reaches the goal", exactly(analysis.solve_chance.filter(|&chance| chance < 1.0))),
        ("Chance that a try sticks", analysis.stuck_chance.map(|chance| with_digits(chance, 7))),
        ("Chance that a try circles for ever", exactly(lost.filter(|&chance| chance > 1e-6))),
        ("Mean steps of a try", exactly(analysis.mean_try_steps)),
        ("Return time", analysis.return_time.as_ref().map(|time| shown(time, 8))),
        ("Relaxation time", analysis.relaxation_time.map(|time| with_digits(time, 4))),
        ("Residual", analysis.residual.map(measured)),
    ];
    let start = if question.start.is_some() { "the given board" } else { "a random board other than the goal" };
    let how = match analysis.seed {
        Some(seed) => format!("The mean is estimated from short walks, with seed {seed}; the counts are exact."),
        None if analysis.mean_steps.to_f64().is_infinite() => {
            "The answers are exact. The mean is infinite because the goal may never be reached.".to_owned()
        }
        None => "The answers are exact.".to_owned(),
    };
    let rows = rows.into_iter().filter_map(|(name, value)| Some([name.to_owned(), value?]));
    document.table(format!("From {start}. {how}"), Table::new(1, &["", ""], rows));
    let width = analysis.size.width();
    if let Some(shares) = &analysis.stationary_blank
        && width <= MAX_SHOWN_COLUMNS
    {
        let rows = shares.chunks(width).map(|row| row.iter().map(|share| format!("{share:.6}")));
        document.table(
            "The stationary distribution, as the share of steps with the blank in each cell:",
            Table::new(0, &vec![""; width], rows),
        );
    }
    document
}
