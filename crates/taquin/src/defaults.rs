//! Every default, in one place for all front ends.

use std::time::Duration;

use taquin_core::{Budget, UnknownInstructionSet};

use crate::Limit;

/// A chain's steps for one board, when no limit of either kind is given.
pub const SOLVE_STEPS: u64 = 1_000_000_000;

/// A chain's time for one board, when no limit of either kind is given. Only unusual settings meet it first.
pub const SOLVE_TIME: Duration = Duration::from_secs(60);

/// Trials in each arm of an experiment.
pub const TRIALS: usize = 1000;

/// Steps in one trial of an experiment.
pub const TRIAL_STEPS: u64 = 100_000_000;

/// Time for one arm of an experiment, when no limit of either kind is given.
pub const ARM_TIME: Duration = Duration::from_secs(600);

/// All cores, under the ceiling on vector instructions that `TAQUIN_SIMD` names, if it is set.
pub fn budget() -> Result<Budget, UnknownInstructionSet> {
    match std::env::var_os("TAQUIN_SIMD").filter(|name| !name.is_empty()) {
        Some(name) => Ok(Budget::default().with_instructions(name.to_string_lossy().parse()?)),
        None => Ok(Budget::default()),
    }
}

/// A seed from the operating system, short enough to type and to survive JSON.
pub fn fresh_seed() -> u64 {
    getrandom::u32().expect("the operating system has a source of randomness").into()
}

/// A chain's limits for one board. Giving either lifts the other's default, so that it is the one that counts.
pub(crate) fn solve_limits(steps: Limit<u64>, time: Limit<Duration>) -> (Option<u64>, Option<Duration>) {
    match (steps, time) {
        (Limit::Default, Limit::Default) => (Some(SOLVE_STEPS), Some(SOLVE_TIME)),
        _ => (steps.or(None), time.or(None)),
    }
}

/// An experiment's limits: on the steps of a trial, and on the time of an arm.
pub fn experiment_limits(steps: Limit<u64>, time: Limit<Duration>) -> (Option<u64>, Option<Duration>) {
    (steps.or(Some(TRIAL_STEPS)), time.or((steps == Limit::Default).then_some(ARM_TIME)))
}
