//! Runs ever wider beams on a variant.

use taquin_core::Variant;
use taquin_core::clock::Instant;

use super::beam::{self, Task, Trail};
use super::ends::{Ends, seconds_per_board};
use super::improver::Improver;
use crate::Plan;
use crate::approximate::share_of_time;

const FIRST_WIDTH: usize = 32;

/// Each beam is so many times wider than the last, until there is work left for only one more.
const WIDENING: f64 = 6.0;
const LARGEST_STEP: f64 = 20.0;

/// The last beam is planned to take this share of the work left. One that is cut short is nearly always wasted.
const PLANNED_SHARE: f64 = 0.9;

/// Beams have settled once so many in a row have gained nothing, the last of them with this much work.
const ROUNDS_TO_SETTLE: usize = 2;
const WORK_TO_SETTLE: f64 = 0.02;

/// The beams of one variant, which can be left off and taken up again.
pub(super) struct Widening {
    ends: Ends,
    /// The width of the last beams, the work that they took, and their layers.
    width: usize,
    work: f64,
    depth: usize,
    rounds_without_gain: usize,
    has_arrived: bool,
    is_exhausted: bool,
    /// The least price that the beams have reached.
    pub price: u64,
}

impl Widening {
    pub fn new(variant: &Variant) -> Self {
        Self {
            ends: Ends::new(variant.clone()),
            width: 0,
            work: 0.0,
            depth: 2 * variant.size().cells(),
            rounds_without_gain: 0,
            has_arrived: false,
            is_exhausted: false,
            price: u64::MAX,
        }
    }

    /// Runs beams for at most so much work. If they `may_settle`, they end once they have stopped gaining.
    pub fn run(&mut self, improver: &mut Improver<'_>, most_work: f64, may_settle: bool) {
        let mut work_left = most_work.min(improver.meter.work_left());
        while work_left > 0.0 && !improver.is_proven() && !self.is_exhausted {
            let has_settled = self.rounds_without_gain >= ROUNDS_TO_SETTLE && self.work >= WORK_TO_SETTLE;
            let memory = improver.meter.beam_memory() / 2;
            let bytes = beam::bytes_per_width(improver.variant, improver.meter.metric, self.depth);
            let width = self.next_width(work_left).min(memory / bytes).min(beam::MAX_WIDTH);
            if (may_settle && has_settled) || width <= self.width {
                return;
            }
            let task = Task { metric: improver.meter.metric, width, depth: self.depth, price: improver.price, memory };
            self.round(improver, task);
            work_left = (work_left - self.work).min(improver.meter.work_left());
        }
    }

    fn next_width(&self, work_left: f64) -> usize {
        if self.width == 0 {
            return FIRST_WIDTH;
        }
        let affordable = PLANNED_SHARE * work_left / self.work;
        // Narrow beams are too quick to be timed well, so a large step is taken in two.
        let factor = if affordable > LARGEST_STEP { WIDENING.min(affordable / WIDENING) } else { affordable };
        (self.width as f64 * factor) as usize
    }

    fn round(&mut self, improver: &mut Improver<'_>, task: Task) {
        let began = Instant::now();
        let budget = improver.meter.budget;
        let (trails, found) = self.ends.search(task, &share_of_time(budget, 0.97));
        let forward = &trails[0];

        let price_before = improver.price;
        let mut price = found.into_iter().filter_map(|moves| improver.offer(moves, "beam")).min();
        self.has_arrived |= price.is_some();
        if !self.has_arrived {
            // Construction takes no time worth speaking of, and a beam that the clock has cut short needs it most.
            let unhurried = budget.clone().without_time_limit();
            price = improver.finish(forward.nearest(), Plan::Construct, &unhurried).ok();
        }
        self.price = self.price.min(price.unwrap_or(u64::MAX));
        self.rounds_without_gain =
            if improver.price < price_before || !self.has_arrived { 0 } else { self.rounds_without_gain + 1 };
        self.is_exhausted = forward.is_exhaustive;

        let boards: usize = trails.iter().map(Trail::boards).sum();
        let counted = boards as f64 * seconds_per_board(improver.variant, task.metric);
        improver.best.nodes += boards as u64;
        improver.meter.spend(counted);
        self.work =
            if improver.meter.is_timed() { began.elapsed().as_secs_f64() * budget.threads() as f64 } else { counted };
        self.width = task.width;
        self.depth = boards / (trails.len() * task.width) + 1;
    }
}
