//! An analysis in words, tables and pictures.

use crate::analysis::{Amount, Analysis, Question};
use crate::document::numbers::{grouped, measured, with_digits};
use crate::document::{Document, Figure, Series, Stroke, Table, chain_in_words, sources, terms};

/// The most digits of a count that text shows.
const MAX_SHOWN_DIGITS: usize = 60;

/// The widest board whose cells text shows as a table.
const MAX_SHOWN_COLUMNS: usize = 10;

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
        ("  median", analysis.median_steps.map(grouped)),
        ("Chance that a try reaches the goal", exactly(analysis.solve_chance.filter(|&chance| chance < 1.0))),
        ("Chance that a try sticks", analysis.stuck_chance.map(|chance| with_digits(chance, 7))),
        ("Chance that a try circles for ever", exactly(lost.filter(|&chance| chance > 1e-6))),
        ("Mean steps of a try", exactly(analysis.mean_try_steps)),
        ("Return time", analysis.return_time.as_ref().map(|time| shown(time, 8))),
        ("Relaxation time", analysis.relaxation_time.map(|time| with_digits(time, 4))),
        ("Mixing time, from this start", analysis.mixing_time.map(grouped)),
        ("Mean energy in the long run", exactly(analysis.mean_energy)),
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
    document.table(
        format!("{} From {start}, goal {}. {how}", chain_in_words(&question.chain), question.goal),
        Table::new(1, &["", ""], rows),
    );
    if let Some(horizon) = analysis.horizon {
        let horizon = grouped(horizon);
        document.text(format!(
            "The curves need more than {horizon} steps, where the horizon or the time limit stopped them."
        ));
    }
    document.answer(answer_in_words(analysis, question.start.is_some()));
    decay_in_words(analysis).into_iter().for_each(|text| document.text(text));
    document.figure(mixing_figure(analysis));
    document.figure(survival_figure(analysis));
    document.figure(steps_left_figure(analysis));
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
    let mut words = terms::of_chain(&question.chain);
    words.extend([terms::GOAL, terms::RETURN_TIME, terms::STATIONARY]);
    if analysis.exact {
        words.extend([terms::RELAXATION_TIME, terms::MIXING_TIME, terms::RESIDUAL]);
    }
    document.explain(words, &sources::of_chain(&question.chain));
    document
}

fn answer_in_words(analysis: &Analysis, has_start: bool) -> String {
    let Analysis { size, mean_steps, .. } = analysis;
    if mean_steps.to_string() == "Infinity" {
        let chance = measured(analysis.solve_chance);
        return format!("The chain may never solve {size}: one try does so with a chance of {chance}.");
    }
    let start = if has_start { format!("this {size} board") } else { format!("a random {size} board") };
    let about = if analysis.exact { "" } else { "about " };
    let mixing = analysis
        .mixing_time
        .filter(|&time| time > 0)
        .map(|time| format!(", and from there mixes in {}", grouped(time)))
        .unwrap_or_default();
    format!("The chain needs {about}{} steps on average to solve {start}{mixing}.", shown(mean_steps, 3))
}

/// Whether the solve time decays faster than an exponential, if its tail has been found.
pub(crate) fn decay_in_words(analysis: &Analysis) -> Option<String> {
    analysis.tail_steps?;
    let (_, last) = *analysis.steps_left.last()?;
    // A periodic chain's steps left go up and down by one, which on a tiny board is over 1%.
    let is_settled = |left: f64| (left - last).abs() <= (0.01 * last).max(1.0);
    let settled = analysis.steps_left.iter().rev().take_while(|&&(_, left)| is_settled(left)).last()?.0;
    let law = "The tail of the solve time is exponential, and no faster";
    let [mean, last] = [analysis.mean_steps.to_f64(), last].map(measured);
    Some(match settled {
        0 => format!("{law}: at any age, an unsolved run has about {mean} steps left on average."),
        _ => format!(
            "{law}: from step {} on, an unsolved run has about {last} steps left on average, whatever its age. Only the \
             start differs, as a fresh run has {mean}.",
            grouped(settled)
        ),
    })
}

fn curve(name: &str, points: &[(u64, f64)], is_at_limit: bool) -> Series {
    let points = points.iter().map(|&(step, value)| (step as f64, value)).collect();
    Series::of_all(name, Stroke::Line, points).ending_at_limit(is_at_limit)
}

fn mixing_figure(analysis: &Analysis) -> Figure {
    let points = &analysis.total_variation;
    let last = points.last().map_or(0, |&(step, _)| step);
    let mut series = vec![curve("exact", points, analysis.horizon == Some(last))];
    if last > 1 {
        series.push(Series::of_all(
            "1/4, which defines the mixing time",
            Stroke::Dashed,
            vec![(1.0, 0.25), (last as f64, 0.25)],
        ));
    }
    let caption = "How far the chain's boards are from their long-run distribution after so many steps, if it runs on \
                   through the goal. At 1 the two have no board in common, and at 0 they are the same.";
    Figure {
        logarithmic: [true, false],
        ..Figure::new("Mixing", ["steps", "total-variation distance"], caption, series)
    }
}

pub(crate) fn survival_figure(analysis: &Analysis) -> Figure {
    let points = &analysis.survival;
    let mean = analysis.mean_steps.to_f64();
    let law = points.iter().map(|&(step, _)| (step as f64, (-(step as f64) / mean).exp())).collect();
    let is_at_limit = points.last().is_some_and(|&(step, _)| analysis.horizon == Some(step));
    let series = vec![
        curve("exact", points, is_at_limit),
        Series::of_all("an exponential of the same mean", Stroke::Dashed, law),
    ];
    let caption = "The chance that the goal has not been met after so many steps. On this scale an exponential is a \
                   straight line, and a faster decay would bend ever further down.";
    let title = format!("The solve time on {}", analysis.size);
    Figure { logarithmic: [false, true], ..Figure::new(title, ["steps", "chance of being unsolved"], caption, series) }
}

pub(crate) fn steps_left_figure(analysis: &Analysis) -> Figure {
    let is_at_limit = analysis.steps_left.last().is_some_and(|&(step, _)| analysis.horizon == Some(step));
    let series = vec![curve("exact", &analysis.steps_left, is_at_limit)];
    let caption = "The mean steps still to go, for a run that has not met the goal yet. Where the line is level, a run's \
                   age says nothing of its future, which is what makes a law exponential.";
    let title = format!("Steps left on {}, by age", analysis.size);
    Figure {
        logarithmic: [true, false],
        is_zoomed: true,
        ..Figure::new(title, ["steps so far", "mean steps left"], caption, series)
    }
}
