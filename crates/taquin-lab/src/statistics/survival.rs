//! Runs of which some were stopped before they arrived.

use super::distributions::chi_square_p;

/// How long a run lasted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lifetime {
    /// Its steps. A run that can never arrive lasts `u64::MAX`.
    pub steps: u64,
    /// Whether it arrived then, rather than being stopped.
    pub arrived: bool,
}

/// The Kaplan-Meier estimate of the share of runs still going after each number of steps.
#[derive(Clone, Debug)]
pub struct Survival {
    /// In order of steps.
    lifetimes: Vec<Lifetime>,
}

/// The log-rank test of whether two sets of runs arrive at the same rate.
#[derive(Clone, Copy, Debug)]
pub struct LogRank {
    /// A standard normal value if they do; positive if the second arrives sooner.
    pub z: f64,
    /// The chance of a `z` so far from 0.
    pub p_two_tailed: f64,
}

impl Survival {
    /// The estimate from these runs.
    pub fn new(lifetimes: impl Iterator<Item = Lifetime>) -> Self {
        let mut lifetimes: Vec<Lifetime> = lifetimes.collect();
        lifetimes.sort_unstable_by_key(|lifetime| lifetime.steps);
        Self { lifetimes }
    }

    /// Each number of steps at which runs arrived, with how many did, and how many had lasted that long.
    fn arrivals(&self) -> impl Iterator<Item = (u64, f64, f64)> + Clone {
        let groups = self.lifetimes.chunk_by(|a, b| a.steps == b.steps).scan(self.lifetimes.len(), |left, group| {
            let at_risk = std::mem::replace(left, *left - group.len());
            Some((group[0].steps, group.iter().filter(|run| run.arrived).count() as f64, at_risk as f64))
        });
        groups.filter(|&(_, arrived, _)| arrived > 0.0)
    }

    /// Each number of steps at which the curve falls, and the share that it falls to.
    pub fn curve(&self) -> impl Iterator<Item = (u64, f64)> + Clone {
        self.arrivals().scan(1.0, |share, (steps, arrived, at_risk)| {
            *share *= 1.0 - arrived / at_risk;
            Some((steps, *share))
        })
    }

    /// `None` if nothing tells the two apart.
    pub fn log_rank(&self, other: &Self) -> Option<LogRank> {
        // Go through the step counts in order, while both sets still have runs going. `surplus` is the second set's
        // arrivals beyond those expected if the rates were the same.
        let mut both = [self, other].map(|survival| &survival.lifetimes[..]);
        let mut surplus = 0.0;
        let mut variance = 0.0;
        while let [[first, ..], [second, ..]] = both {
            let steps = first.steps.min(second.steps);
            let at_risk = both.map(|rest| rest.len() as f64);
            let arrived = both.each_mut().map(|rest| {
                let count = rest.iter().take_while(|run| run.steps == steps).count();
                let (ended, later) = rest.split_at(count);
                *rest = later;
                ended.iter().filter(|run| run.arrived).count() as f64
            });
            let all = at_risk[0] + at_risk[1];
            let all_arrived = arrived[0] + arrived[1];
            surplus += arrived[1] - all_arrived * at_risk[1] / all;
            variance += all_arrived * at_risk[0] * at_risk[1] * (all - all_arrived) / (all * all * (all - 1.0));
        }
        let z = surplus / f64::sqrt(variance);
        if z.is_finite() { Some(LogRank { z, p_two_tailed: chi_square_p(z * z) }) } else { None }
    }
}
