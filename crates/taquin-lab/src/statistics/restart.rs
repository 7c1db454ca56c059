//! Whether it pays to abandon a run after some steps and begin another.

use serde::Serialize;

use super::{Contrast, Lifetime, Moments};

/// A cut-off is considered only if so many runs arrived within it.
const FEWEST_ARRIVALS: usize = 20;

/// The best cut-off, and what it is worth.
///
/// The least of many noisy costs flatters. So the cut-off is chosen on every other run, and priced on the rest.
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

impl Restart {
    /// From runs that each arrived, stuck or met one same cap; the `steps` of a stuck run are those that it took.
    /// `None` if too few arrived.
    pub fn best(runs: impl Iterator<Item = Lifetime> + Clone) -> Option<Self> {
        let after = Self::cheapest_cut_off(runs.clone().step_by(2).collect())?;
        let others = runs.skip(1).step_by(2);
        let spent = |run: Lifetime, cut: u64| run.steps.min(cut) as f64;
        let won = |run: Lifetime, cut: u64| f64::from(run.arrived && run.steps <= cut);
        let means = |cut: u64| {
            let mean =
                |of: &dyn Fn(Lifetime, u64) -> f64| Some(Moments::of(others.clone().map(|run| of(run, cut)))?.mean);
            Some((mean(&spent)?, mean(&won)?)).filter(|&(spent, won)| spent > 0.0 && won > 0.0)
        };
        let (with, without) = (means(after)?, means(u64::MAX)?);
        // A cost is a ratio of two means. To first order it is the mean of this, which makes the two costs a pair.
        let cost = |run: Lifetime, cut: u64, (mean_spent, mean_won): (f64, f64)| {
            mean_spent / mean_won * (1.0 + spent(run, cut) / mean_spent - won(run, cut) / mean_won)
        };
        let gain = (without.0 / without.1) / (with.0 / with.1);
        let contrast =
            Contrast::paired(others.clone().map(|run| (cost(run, u64::MAX, without), cost(run, after, with))));
        let gain_interval = contrast.and_then(|contrast| contrast.ratio_interval).unwrap_or([gain; 2]);
        Some(Self { after, mean_steps: with.0 / with.1, gain, gain_interval })
    }

    /// The cut-off with the least steps spent for each arrival.
    fn cheapest_cut_off(mut runs: Vec<Lifetime>) -> Option<u64> {
        runs.sort_unstable_by_key(|run| run.steps);
        let (mut ended_steps, mut arrived, mut going, mut best) = (0.0, 0, runs.len(), None);
        for group in runs.chunk_by(|a, b| a.steps == b.steps) {
            let (cut, arrivals) = (group[0].steps, group.iter().filter(|run| run.arrived).count());
            (ended_steps, arrived, going) =
                (ended_steps + cut as f64 * group.len() as f64, arrived + arrivals, going - group.len());
            let cost = (ended_steps + cut as f64 * going as f64) / arrived as f64;
            if cut > 0 && arrivals > 0 && arrived >= FEWEST_ARRIVALS && best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, cut));
            }
        }
        best.map(|(_, cut)| cut)
    }

    /// Whether the gain is beyond doubt.
    pub fn helps(&self) -> bool {
        self.gain_interval[0] > 1.0
    }
}
