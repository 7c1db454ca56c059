//! Takes one thread's jobs through the engines, from the widest to the narrowest.
//!
//! A GPU needs thousands of jobs to be worth a launch, a vector kernel a handful, and the plain engine one. So each
//! runs until too few are left for it, and hands those on to the next. Replicas have an engine of their own.

use crate::rules::Rules;
use crate::worker::Worker;
use crate::{Tries, lockstep, vector};

/// The most jobs worth having in hand at once.
pub(crate) fn useful_lanes(rules: &Rules, tries: &Tries) -> usize {
    match rules.ladder() {
        Some(ladder) if rules.is_batched() => lockstep::useful_lanes(ladder, rules.size.cells()),
        Some(_) => 1,
        None if rules.aim.is_some() => 1,
        None => vector::useful_lanes(tries),
    }
}

/// Empties the worker's queue, with at most `lanes` jobs in hand at once.
pub(crate) fn run(mut worker: Worker<'_>, lanes: usize) {
    let Worker { rules, budget, .. } = worker;
    #[cfg(feature = "gpu")]
    if budget.device() == taquin_core::Device::Gpu && lanes > 1 && !rules.passes_goal {
        let context = crate::gpu::Context::shared().expect("the rules were checked against the device");
        let jobs = crate::gpu::run(&mut worker, context, budget.threads() * budget.sharers(), lanes);
        worker.give_back(jobs);
    }
    let jobs = match rules.ladder() {
        Some(ladder) => lockstep::run(&mut worker, ladder, if rules.is_batched() { lanes.max(1) } else { 1 }),
        None => vector::run(&mut worker, budget.instructions(), lanes),
    };
    worker.give_back(jobs);
    worker.finish_on_plain_engine();
}
