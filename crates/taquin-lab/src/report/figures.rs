//! The plots of an experiment.

use taquin_solve::{Arm, Watch, WatchStatus};

use super::arm::ArmReport;
use super::summary::Report;
use crate::document::{Figure, Series, Stroke};
use crate::experiment::{Ending, Trial, chain_of};
use crate::statistics::Survival;

/// More arms than this on one plot could not be told apart, so they are split among several.
pub(crate) const ARMS_PER_FIGURE: usize = 9;

/// A trace shows at most so many steps, at so many points, on which at most so many tiles are looked at.
const TRACE_STEPS: u64 = 300_000;
const TRACE_POINTS: u64 = 300;
const TRACE_TILES: u64 = 10_000_000;

/// The share of trials still going. A straight line is an exponential decay.
pub(crate) fn survival(arms: &[&ArmReport]) -> Figure {
    let curve = |arm: &&ArmReport| {
        let survival = Survival::new(arm.lifetimes());
        let falls = survival.curve().map(|(steps, share)| (steps as f64, share));
        let longest = arm.outcomes.iter().map(|trial| trial.steps).fold(0, u64::max) as f64;
        let end = (longest, falls.clone().last().map_or(1.0, |(_, share)| share));
        Series::new(&arm.name, Stroke::Steps, [(0.0, 1.0)].into_iter().chain(falls).chain([end]))
    };
    let labels = ["steps", "share of trials still going"];
    let series = arms.iter().map(curve).collect();
    Figure { title: "Survival".into(), labels, logarithmic: [false, true], series, in_text: true }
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
        Series::new(&arm.name, Stroke::Steps, used.map(|(first, _)| (edge(first), 0.0)).into_iter().chain(tops))
    };
    let labels = ["steps", "share of trials, per decade"];
    let series = arms.iter().map(bars).collect();
    Figure { title: "Steps to the goal".into(), labels, logarithmic: [true, false], series, in_text: false }
}

/// For searches: the share of trials that were solved within so much of something.
pub(crate) fn solved_within(arms: &[&ArmReport], what: &'static str, value: fn(&Trial) -> f64) -> Figure {
    let curve = |arm: &&ArmReport| {
        let mut values: Vec<f64> =
            arm.outcomes.iter().filter(|trial| trial.ending == Ending::Solved).map(value).collect();
        values.sort_unstable_by(f64::total_cmp);
        let rises = (1..).zip(&values).map(|(count, &value)| (value, f64::from(count) / arm.trials as f64));
        Series::new(&arm.name, Stroke::Steps, values.first().map(|&least| (least, 0.0)).into_iter().chain(rises))
    };
    let labels = [what, "share of boards solved"];
    let series = arms.iter().map(curve).collect();
    Figure {
        title: format!("Boards solved, by {what}"),
        labels,
        logarithmic: [what != "length", false],
        series,
        in_text: what == "nodes",
    }
}

/// The energy along each chain's first try of trial 0. A walk is given the plain energy.
pub(crate) fn energy_trace(report: &Report) -> Figure {
    let experiment = &report.experiment;
    let goal = &report.goal_board;
    let start = experiment.start_of(goal)(0);
    let trace = |arm: &Arm| {
        let (chain, tries) = chain_of(arm)?;
        let mut watch = Watch::new(&chain, &start, goal, experiment.seed).ok()?;
        let cap = tries.restart_after.map(u64::from).into_iter().chain(tries.max_steps).fold(TRACE_STEPS, u64::min);
        // Points are spread evenly on the logarithmic axis, where the first descent and the long wait both show.
        let growth = (cap as f64).powf(1.0 / TRACE_POINTS.min(TRACE_TILES / goal.size().cells() as u64) as f64);
        let mut points = Vec::new();
        let mut next_point = 1.0;
        for number in (1..=cap).map(|number| number as f64) {
            if watch.next().is_none() {
                break;
            }
            if number >= next_point || watch.status() == WatchStatus::Solved {
                points.push((number, watch.energy()));
                next_point = number * growth;
            }
        }
        Some(Series { name: arm.name.clone(), points, stroke: Stroke::Line })
    };
    let series = experiment.arms.iter().filter_map(trace).take(ARMS_PER_FIGURE).collect();
    Figure {
        title: "Energy in the first trial".into(),
        labels: ["steps", "energy"],
        logarithmic: [true, false],
        series,
        in_text: false,
    }
}
