//! Asking about a chain, and the answer in words.

use taquin_core::{Board, Goal, Size};
use taquin_lab::document::numbers::{grouped, measured, with_digits};
use taquin_lab::document::{Document, Table};

use super::{Amount, Analysis, Question};
use crate::error::require;
use crate::{Error, Limit, Options, defaults};

/// The most digits of a count that text shows.
const MAX_SHOWN_DIGITS: usize = 60;

/// The question about the one chain that `options` describe, by default the walk.
pub fn question(options: &Options, size: Option<Size>, goal: Goal, start: Option<Board>) -> Result<Question, Error> {
    let size = start.as_ref().map(Board::size).or(size).or(goal.size());
    let size = size.ok_or_else(|| Error::invalid("give --size, such as --size 3x3, or a board to start from"))?;
    let arms = options.arms("walk")?;
    require!(arms.len() == 1, "analyze takes one chain, with one value for each option");
    let request = &arms[0].request;
    let chain = request.method.chain().ok_or_else(|| Error::invalid("analyze needs --method walk or metropolis"))?;
    let is_endless = request.restart_after.is_none() && request.max_steps == Limit::Default;
    require!(is_endless, "analyze takes no --restart-after or --max-steps; `taquin experiment` can measure them");
    Ok(Question { chain, size, goal, start, estimate: false, seed: defaults::fresh_seed(), memory: defaults::memory() })
}

/// An amount as reports show it.
pub(super) fn shown(amount: &Amount, digits: usize) -> String {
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
    let may_fail = analysis.solve_chance.is_some_and(|chance| chance < 1.0);
    let lost = analysis.solve_chance.zip(analysis.stuck_chance).map(|(solved, stuck)| 1.0 - solved - stuck);
    let rows = [
        ("Solvable boards", Some(shown(&analysis.states, 8))),
        ("Mean steps to the goal", Some(shown(&analysis.mean_steps, digits))),
        (
            "  95% interval",
            analysis.interval.as_ref().map(|[low, high]| format!("{} to {}", shown(low, 4), shown(high, 4))),
        ),
        ("  standard deviation", exactly(analysis.sd_steps)),
        ("Chance that a try reaches the goal", exactly(analysis.solve_chance.filter(|_| may_fail))),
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
    let width = analysis.size.width().min(10);
    let rows = analysis
        .stationary_blank
        .iter()
        .filter(|_| width == analysis.size.width())
        .flat_map(|shares| shares.chunks(width));
    let rows = rows.map(|row| row.iter().map(|share| format!("{share:.6}")));
    document.table(
        "The stationary distribution, as the share of steps with the blank in each cell:",
        Table::new(0, &[""; 10][..width], rows),
    );
    document
}
