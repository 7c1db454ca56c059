//! How hard the approximate solvers try.

use std::time::Duration;

use taquin_core::{Budget, Metric};

/// The share of the time left that is planned for. The rest covers a wrong guess, and replaying the answer.
const PLANNED_SHARE: f64 = 0.92;

/// With no time limit, the work left is counted as so many seconds for each thread, which keeps it finite.
const MAX_SECONDS: f64 = 1e9;

/// A beam that seems slower than this has met a passing delay, or was too short to be timed.
const MAX_SLOWNESS: f64 = 8.0;

/// Beams that run side by side divide the memory as for so many threads, so that their widths do not depend on how many
/// there are.
pub(crate) const MOST_THREADS: usize = 16;

/// Where work is counted, beams are planned for no more than so many bytes, so that their widths are the same on any
/// machine that has those.
const COUNTED_BEAM_MEMORY: usize = 128_000_000;

/// How much to spend on shortening a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// About what one core does in this time, counted in boards expanded. The moves do not depend on the machine.
    Work(Duration),
    /// All the time until the budget's limit, or until nothing more can be gained. The moves depend on the clock.
    Time,
}

/// The budget, ending after a share of any time that it has left.
pub(crate) fn share_of_time(budget: &Budget, share: f64) -> Budget {
    budget.clone().with_time_limit(budget.time_left().map(|left| left.mul_f64(share)))
}

/// An effort being spent. Work is in rough seconds of one core.
pub(crate) struct EffortMeter<'a> {
    effort: Effort,
    spent: f64,
    /// How many times longer the last beam took than its work was counted as, if the clock decides.
    slowness: f64,
    /// What the effort is to make fewer of.
    pub metric: Metric,
    pub budget: &'a Budget,
    /// The bytes that may be used.
    pub memory: usize,
}

impl<'a> EffortMeter<'a> {
    pub fn new(effort: Effort, metric: Metric, memory: usize, budget: &'a Budget) -> Self {
        Self { effort, spent: 0.0, slowness: 1.0, metric, budget, memory }
    }

    /// Whether the clock decides, and not the work counted.
    pub fn is_timed(&self) -> bool {
        self.effort == Effort::Time
    }

    /// The bytes that beams may be planned for.
    pub fn beam_memory(&self) -> usize {
        if self.is_timed() { self.memory } else { self.memory.min(COUNTED_BEAM_MEMORY) }
    }

    /// The seconds that may yet pass, if the clock decides.
    pub fn time_left(&self) -> f64 {
        self.budget.time_left().map_or(f64::MAX, |left| left.as_secs_f64() * PLANNED_SHARE)
    }

    /// A share of those seconds, or `None` if work is counted instead.
    pub fn time_for(&self, share: f64) -> Option<f64> {
        self.is_timed().then(|| self.time_left() * share)
    }

    /// The work that may yet be done.
    pub fn work_left(&self) -> f64 {
        if self.budget.halt().is_some() {
            return 0.0;
        }
        match self.effort {
            Effort::Work(work) => (work.as_secs_f64() - self.spent).max(0.0),
            Effort::Time => self.time_left().min(MAX_SECONDS) * self.budget.threads() as f64 / self.slowness,
        }
    }

    pub fn spend(&mut self, work: f64) {
        self.spent += work;
    }

    /// Learns the machine's speed from some work that took so long on so many threads. A busy one may be many times
    /// slower than the costs suppose, and a beam that the clock cuts short is wasted.
    pub fn calibrate(&mut self, work: f64, elapsed: Duration, threads: usize) {
        self.slowness = (elapsed.as_secs_f64() * threads as f64 / work).clamp(1.0, MAX_SLOWNESS);
    }
}
