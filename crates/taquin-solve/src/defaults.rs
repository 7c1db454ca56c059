//! Every default, in one place for all front ends.

#[cfg(target_family = "wasm")]
mod hosted;
#[cfg(not(target_family = "wasm"))]
mod system;

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::Duration;

use taquin_chain::Metropolis;
use taquin_core::{Budget, Size};

#[cfg(target_family = "wasm")]
pub use self::hosted::{cache, fresh_seed, memory};
#[cfg(not(target_family = "wasm"))]
pub use self::system::{cache, fresh_seed, memory};
use crate::error::{Error, RequestError};
use crate::request::Limit;

/// A chain's steps for one board, when no limit of either kind is given.
pub const SOLVE_STEPS: u64 = 1_000_000_000;

/// A chain's time for one board, when no limit of either kind is given. Only unusual settings meet it first.
pub const SOLVE_TIME: Duration = Duration::from_secs(60);

/// The time to prove one board's shortest solution, or to find one board at a distance.
pub const SEARCH_TIME: Duration = Duration::from_secs(60);

/// The work of `auto`, `beam` and `shorten` on one board when no time limit is given, as rough time on one core.
pub const EFFORT: Duration = Duration::from_secs(2);

/// The same for a hint.
pub const HINT_EFFORT: Duration = Duration::from_millis(200);

/// The work on a small board whose proof was cut short, or on the way back to a plan.
pub(crate) const MOMENT: Duration = Duration::from_millis(2);

/// The most cells on which `auto` always looks for a shortest solution.
pub const AUTO_OPTIMAL_CELLS: usize = 16;

/// The same for a board two cells thin, where a longer one can take minutes.
pub const AUTO_OPTIMAL_THIN_CELLS: usize = 12;

/// The boards that an audit solves, where it cannot look at all.
pub const AUDIT_SAMPLES: u64 = 200;

/// Trials in each arm of an experiment.
pub const TRIALS: usize = 1000;

/// Steps in one trial of an experiment.
pub const TRIAL_STEPS: u64 = 100_000_000;

/// Time for one arm of an experiment, when no limit of either kind is given.
pub const ARM_TIME: Duration = Duration::from_secs(600);

/// The chains of a sample.
pub const SAMPLE_CHAINS: u64 = 16;

/// The steps of each, after its burn-in.
pub const SAMPLE_STEPS: u64 = 300_000;

/// Chains that start from random boards first take their steps over this, as a burn-in.
pub const BURN_IN_DIVISOR: u64 = 10;

/// The time for an analysis.
pub const ANALYSIS_TIME: Duration = Duration::from_secs(600);

/// The most time for fitting an energy, when none is given.
pub const TUNING_TIME: Duration = Duration::from_secs(240);

/// The chain that `tune` fits. It arrives sooner with no Hastings correction and no undoing.
pub fn tuned_chain() -> Metropolis {
    Metropolis { hastings: false, undo: false, ..Metropolis::default() }
}

/// The share of its final beta at which cooling begins.
pub const START_BETA_SHARE: f64 = 0.5;

/// The steps that cooling takes.
pub const COOLING_STEPS: u64 = 10_000;

/// The moves a second of an animation.
pub const ANIMATION_SPEED: f64 = 4.0;

/// The port of the local page.
pub const PORT: u16 = 8015;

/// The most bytes that the server's tables and searches use together.
pub const SERVER_MEMORY: u64 = 1_000_000_000;

/// The same in WebAssembly, which cannot learn how much is free, and may be running on a phone.
pub const WASM_MEMORY: u64 = 256_000_000;

/// More threads than this on each core could only slow the work and exhaust memory.
const MAX_THREADS_PER_CORE: usize = 8;

/// The size of a scramble.
pub fn scramble_size() -> Size {
    Size::new(4, 4).expect("4x4 is a size")
}

/// The cores of this machine. Counting them reads several files, which takes longer than solving a small board, so it
/// is done once.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| Budget::default().threads());
    *CORES
}

/// All cores, under the ceiling on vector instructions that `TAQUIN_SIMD` names, if it is set.
pub fn budget() -> Result<Budget, Error> {
    budget_of(cores(), None)
}

/// The same on a machine of so many cores, with the threads that a user asks for.
pub fn budget_of(cores: usize, threads: Option<usize>) -> Result<Budget, Error> {
    let threads = NonZeroUsize::new(threads.unwrap_or(cores).min(cores * MAX_THREADS_PER_CORE));
    let budget = Budget::new(threads.ok_or(RequestError::NoThreads)?);
    match std::env::var_os("TAQUIN_SIMD").filter(|name| !name.is_empty()) {
        Some(name) => Ok(budget.with_instructions(
            name.to_string_lossy().parse().map_err(|error| Error::invalid(error).at("TAQUIN_SIMD"))?,
        )),
        None => Ok(budget),
    }
}

/// A chain's limits for one board. Giving either lifts the other's default, so that it is the one that counts.
pub(crate) fn solve_limits(steps: Limit<u64>, time: Limit<Duration>) -> (Option<u64>, Option<Duration>) {
    match (steps, time) {
        (Limit::Default, Limit::Default) => (Some(SOLVE_STEPS), Some(SOLVE_TIME)),
        _ => (steps.or(None), time.or(None)),
    }
}

/// The steps that `tune` spends when no time is given: some seconds' worth on 4x4, and a minute's on 5x5.
pub fn tuning_steps(size: Size) -> u64 {
    60_000 * (size.cells() as u64).pow(4)
}
