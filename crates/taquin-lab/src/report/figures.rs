//! The plots of an experiment.

use std::num::NonZeroU64;

use taquin_chain::Sample;
use taquin_core::Budget;

use super::arm::ArmReport;
use super::summary::Report;
use crate::document::numbers::grouped;
use crate::document::{Figure, Series, Stroke};
use crate::experiment::{Ending, Trial, chain_of};
use crate::statistics::Survival;

/// More arms than this on one plot could not be told apart, so they are split among several.
pub(crate) const ARMS_PER_FIGURE: usize = 8;

/// A trace shows at most so many steps, or fewer of an energy that is a function, at so many points.
const TRACE_STEPS: u64 = 300_000;
const OWN_TRACE_STEPS: u64 = 10_000;
const TRACE_POINTS: f64 = 300.0;

/// The share of trials still going. A straight line is an exponential decay.
pub(crate) fn survival(arms: &[&ArmReport]) -> Figure {
    let curve = |arm: &&ArmReport| {
        let survival = Survival::new(arm.lifetimes());
        let falls = survival.curve().map(|(steps, share)| (steps as f64, share));
        let longest = arm.outcomes.iter().map(|trial| trial.steps).fold(0, u64::max) as f64;
        let end = (longest, falls.clone().last().map_or(1.0, |(_, share)| share));
        Series::new(&arm.label, Stroke::Steps, [(0.0, 1.0)].into_iter().chain(falls).chain([end]))
            .ending_at_limit(arm.limit > 0)
    };
    let caption = "The share of trials that have not met the goal after so many steps. Lower is better. On this scale an \
                   exponential decay is a straight line.";
    let figure =
        Figure::new("Trials still going", ["steps", "share unsolved"], caption, arms.iter().map(curve).collect());
    Figure { logarithmic: [false, true], in_text: true, ..figure }
}

/// The solved trials, in bins of equal ratio.
pub(crate) fn histogram(arms: &[&ArmReport]) -> Figure {
    let bars = |arm: &&ArmReport| {
        let bins_per_decade = if arm.trials < 5000 { 5.0 } else { 10.0 };
        let solved = arm.outcomes.iter().filter(|trial| trial.ending == Ending::Solved && trial.steps > 0);
        let mut counts = [0.0; 202];
        solved.for_each(|trial| counts[((trial.steps as f64).log10() * bins_per_decade) as usize] += 1.0);
        let used = counts.iter().position(|&count| count > 0.0).zip(counts.iter().rposition(|&count| count > 0.0));
        let edge = |bin: usize| 10_f64.powf(bin as f64 / bins_per_decade);
        let tops = used.into_iter().flat_map(|(first, last)| first..=last + 1);
        let tops = tops.map(|bin| (edge(bin), counts[bin] * bins_per_decade / arm.trials as f64));
        let mut series =
            Series::new(&arm.label, Stroke::Steps, used.map(|(first, _)| (edge(first), 0.0)).into_iter().chain(tops));
        let stopped_at =
            arm.outcomes.iter().filter(|trial| trial.ending == Ending::Limit).map(|trial| trial.steps).max();
        series.limits.extend(stopped_at.map(|steps| (steps as f64, arm.limit as f64 / arm.trials as f64)));
        series
    };
    let mut caption = "How many steps the solved trials took. Further left is better.".to_owned();
    if arms.iter().any(|arm| arm.limit > arm.cut_short) {
        caption += " A cross is at the limit on steps, as high as the share of trials that it stopped.";
    }
    let figure = Figure::new(
        "Steps to the goal",
        ["steps", "share of trials, per decade"],
        caption,
        arms.iter().map(bars).collect(),
    );
    Figure { logarithmic: [true, false], ..figure }
}

/// For searches: the share of trials that were solved within so much of something.
pub(crate) fn solved_within(arms: &[&ArmReport], what: &'static str, value: fn(&Trial) -> f64) -> Figure {
    let curve = |arm: &&ArmReport| {
        let mut values: Vec<f64> =
            arm.outcomes.iter().filter(|trial| trial.ending == Ending::Solved).map(value).collect();
        values.sort_unstable_by(f64::total_cmp);
        let rises = (1..).zip(&values).map(|(count, &value)| (value, f64::from(count) / arm.trials as f64));
        Series::new(&arm.label, Stroke::Steps, values.first().map(|&least| (least, 0.0)).into_iter().chain(rises))
            .ending_at_limit(arm.limit > 0)
    };
    let caption =
        format!("The share of boards that each search solved within so much: {what}. Further left is better.");
    let figure = Figure::new(
        format!("Boards solved, by {what}"),
        [what, "share solved"],
        caption,
        arms.iter().map(curve).collect(),
    );
    Figure { logarithmic: [what != "length", false], in_text: what == "nodes", ..figure }
}

/// The energy along the first try of trial 0, in the first so many chains. A walk is given the plain energy.
pub(crate) fn energy_trace(report: &Report, most_arms: usize) -> Figure {
    let experiment = &report.experiment;
    let mut limits = Vec::new();
    let trace = |(number, arm): (usize, &ArmReport)| {
        let (chain, tries) = chain_of(&experiment.arms[number])?;
        let trial = arm.outcomes.first().filter(|_| report.shard.holds(0) && tries.first == 0)?;
        let try_steps = tries.restart_after.map_or(trial.steps, |steps| trial.steps.min(steps.get()));
        let steps = try_steps.min(if chain.energy().own().is_some() { OWN_TRACE_STEPS } else { TRACE_STEPS });
        let goal = &experiment.goal_of(number);
        let sample = Sample {
            chain: &chain,
            goal,
            start_of: &experiment.starts.puzzles(goal, experiment.seed),
            seed: experiment.seed,
            chains: 1,
            burn_in: 0,
            thin: NonZeroU64::MIN,
            draws: NonZeroU64::new(steps)?.get() as usize,
            keeps_boards: false,
        };
        let energies = sample.run(&Budget::default()).ok()??.energies;
        // Points are spread evenly on the logarithmic axis, where the first descent and the long wait both show.
        let mut shown: Vec<u64> =
            (0..TRACE_POINTS as u32).map(|point| (steps as f64).powf(f64::from(point) / TRACE_POINTS) as u64).collect();
        shown.push(steps);
        shown.dedup();
        let points = shown.into_iter().map(|step| (step as f64, energies[step as usize - 1])).collect();
        if steps < try_steps {
            limits.push(grouped(steps));
        }
        let is_at_limit = steps < trial.steps || !matches!(trial.ending, Ending::Solved | Ending::Stuck(_));
        Some(Series::of_all(&arm.label, Stroke::Line, points).ending_at_limit(is_at_limit))
    };
    let series: Vec<Series> = report.arms.iter().enumerate().filter_map(trace).take(most_arms).collect();
    let mut caption = "The energy of one trial's board up to the goal, by each arm's own measure.".to_owned();
    if report.arms_that(true).len() > most_arms {
        caption += &format!(" Only the first {most_arms} arms are drawn.");
    }
    if report.arms.iter().any(|arm| !arm.ladder.is_empty()) {
        caption += " For tempering it is that of the coldest replica.";
    }
    if let Some(steps) = limits.first() {
        caption += &format!(" The plot has its own limit of {steps} steps, past which the trial went on.");
    }
    Figure {
        logarithmic: [true, false],
        ..Figure::new("Energy in the first trial", ["steps", "energy"], caption, series)
    }
}
