//! Whether it pays to abandon a run after some steps and begin another.

use serde::Serialize;

use super::compare::Contrast;
use super::summary::Moments;
use super::survival::Lifetime;

/// A cut-off is considered only if so many runs arrived within it.
const FEWEST_ARRIVALS: usize = 20;

/// The best cut-off, and what it is worth.
///
/// The least of many noisy costs is biased low. So the cut-off is chosen on every other run, and its cost is measured
/// on the rest.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Restart {
    /// The steps after which to restart.
    pub after: u64,
    /// The mean steps to arrive, with such restarts.
    pub mean_steps: f64,
    /// The mean steps without them, over that. Runs that were capped are taken to restart at their cap.
    pub gain: f64,
    /// A 95% interval for the gain.
    pub gain_interval: [f64; 2],
}

/// What a run spends and wins under one cut-off, on average.
struct UnderCutOff {
    cut_off: u64,
    mean_spent: f64,
    mean_won: f64,
}

/// The steps that a run takes before it ends or is cut off.
fn spent(run: Lifetime, cut_off: u64) -> f64 {
    run.steps.min(cut_off) as f64
}

/// 1 if a run arrives within the cut-off, and otherwise 0.
fn won(run: Lifetime, cut_off: u64) -> f64 {
    f64::from(run.arrived && run.steps <= cut_off)
}

impl UnderCutOff {
    /// `None` unless some steps are taken and some run arrives.
    fn of(runs: impl Iterator<Item = Lifetime> + Clone, cut_off: u64) -> Option<Self> {
        let mean_spent = Moments::of(runs.clone().map(|run| spent(run, cut_off)))?.mean;
        let mean_won = Moments::of(runs.map(|run| won(run, cut_off)))?.mean;
        if mean_spent > 0.0 && mean_won > 0.0 { Some(Self { cut_off, mean_spent, mean_won }) } else { None }
    }

    /// The steps spent for each arrival.
    fn cost(&self) -> f64 {
        self.mean_spent / self.mean_won
    }

    /// The cost is a ratio of two means. To first order it is the mean of this over the runs, so two costs on the
    /// same runs can be compared by a paired test.
    fn linearised_cost(&self, run: Lifetime) -> f64 {
        self.cost() * (1.0 + spent(run, self.cut_off) / self.mean_spent - won(run, self.cut_off) / self.mean_won)
    }
}

impl Restart {
    /// From runs that each arrived, stuck or met one same cap; the `steps` of a stuck run are those that it took.
    /// `None` if too few arrived.
    pub fn best(runs: impl Iterator<Item = Lifetime> + Clone) -> Option<Self> {
        let after = Self::cheapest_cut_off(runs.clone().step_by(2).collect())?;
        let others = runs.skip(1).step_by(2);
        let with = UnderCutOff::of(others.clone(), after)?;
        let without = UnderCutOff::of(others.clone(), u64::MAX)?;
        let gain = without.cost() / with.cost();
        let contrast = Contrast::paired(others.map(|run| (without.linearised_cost(run), with.linearised_cost(run))));
        let gain_interval = contrast.and_then(|contrast| contrast.ratio_interval).unwrap_or([gain; 2]);
        Some(Self { after, mean_steps: with.cost(), gain, gain_interval })
    }

    /// The cut-off with the least steps spent for each arrival.
    fn cheapest_cut_off(mut runs: Vec<Lifetime>) -> Option<u64> {
        runs.sort_unstable_by_key(|run| run.steps);
        // At each cut-off in turn: the steps of the runs that have ended, how many of them arrived, and how many go on.
        let mut ended_steps = 0.0;
        let mut arrived = 0;
        let mut going = runs.len();
        let mut best = None;
        for group in runs.chunk_by(|a, b| a.steps == b.steps) {
            let cut = group[0].steps;
            let arrivals = group.iter().filter(|run| run.arrived).count();
            ended_steps += cut as f64 * group.len() as f64;
            arrived += arrivals;
            going -= group.len();
            let cost = (ended_steps + cut as f64 * going as f64) / arrived as f64;
            if cut > 0 && arrivals > 0 && arrived >= FEWEST_ARRIVALS && best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, cut));
            }
        }
        best.map(|(_, cut)| cut)
    }

    /// Whether the whole interval of the gain is above 1.
    pub fn helps(&self) -> bool {
        self.gain_interval[0] > 1.0
    }
}
