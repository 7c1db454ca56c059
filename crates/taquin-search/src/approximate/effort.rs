//! How hard the approximate solvers try.

use std::time::{Duration, Instant};

use taquin_core::Budget;

/// The share of the time left that is planned for. The rest covers a wrong guess, and replaying the answer.
const PLANNED_SHARE: f64 = 0.92;

/// How much to spend on shortening a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// About what one core does in this time, counted in boards expanded. The moves do not depend on the machine.
    Work(Duration),
    /// All the time until the budget's limit, or until nothing more can be gained. The moves depend on the clock.
    Time,
}

/// An effort being spent. Work is in rough seconds of one core.
pub(crate) struct EffortMeter<'a> {
    effort: Effort,
    spent: f64,
    pub budget: &'a Budget,
    /// The bytes that may be used.
    pub memory: usize,
}

/// Rough seconds to expand one board of a beam.
pub(crate) fn board_cost(cells: usize) -> f64 {
    (125.0 + 0.06 * cells as f64) * 1e-9
}

impl<'a> EffortMeter<'a> {
    pub fn new(effort: Effort, memory: usize, budget: &'a Budget) -> Self {
        Self { effort, spent: 0.0, budget, memory }
    }

    pub fn is_timed(&self) -> bool {
        self.effort == Effort::Time
    }

    /// The seconds that may yet pass, if the clock decides.
    pub fn time_left(&self) -> f64 {
        self.budget.time_left().map_or(f64::MAX, |left| left.as_secs_f64() * PLANNED_SHARE)
    }

    /// The work that may yet be done.
    pub fn left(&self) -> f64 {
        match self.effort {
            _ if self.budget.halt().is_some() => 0.0,
            Effort::Work(work) => (work.as_secs_f64() - self.spent).max(0.0),
            Effort::Time => self.time_left().min(1e9) * self.budget.threads() as f64,
        }
    }

    pub fn spend(&mut self, work: f64) {
        self.spent += work;
    }
}

/// Sets a beam's width as it goes, and counts the boards that it expands.
pub(crate) struct Pace {
    width: usize,
    widest: usize,
    /// The seconds that the beam is to take, if the clock decides.
    time: Option<f64>,
    began: Instant,
    /// The depth expected, and the taxicab distance at the start.
    expected: (usize, usize),
    /// The depth and width at the last call.
    last: (usize, usize),
    pub boards: usize,
}

impl Pace {
    /// The end of a beam is never left narrower than this, however late it is.
    const NARROWEST: usize = 32;

    pub fn new(width: usize, widest: usize, time: Option<f64>, depth: usize, taxicab: usize) -> Self {
        Self { width, widest, time, began: Instant::now(), expected: (depth, taxicab), last: (0, 0), boards: 0 }
    }

    /// The width from this depth on, with so much taxicab distance left.
    pub fn width(&mut self, depth: usize, taxicab: usize) -> usize {
        // The first layers are not full: they about double.
        self.boards += (depth - self.last.0) * self.last.1.min(1 << depth.min(40));
        let elapsed = self.began.elapsed().as_secs_f64();
        let width = self.time.filter(|&time| elapsed > time / 25.0).map_or(self.width, |time| {
            let by_distance = taxicab * self.expected.0 / self.expected.1 + 10;
            let layers = by_distance.max(self.expected.0.saturating_sub(depth)).min(2 * by_distance);
            let width = (time - elapsed) / layers as f64 * self.boards as f64 / elapsed;
            (width as usize).clamp(self.width.min(Self::NARROWEST) / 2, self.width * 2).min(self.widest)
        });
        self.last = (depth, width);
        width
    }
}
