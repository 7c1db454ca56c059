//! Takes one thread's jobs through the engines, from the widest to the narrowest.
//!
//! A GPU needs thousands of jobs to be worth a launch, a vector kernel a handful, and the plain engine one. So each
//! runs until too few are left for it, and hands those on to the next.

use taquin_core::Budget;

use crate::rules::Rules;
use crate::vector;
use crate::worker::{Queue, Worker};

/// Empties the queue, with at most `lanes` jobs in hand at once.
pub(crate) fn run(rules: &Rules, queue: &dyn Queue, budget: &Budget, lanes: usize) {
    let mut worker = Worker::new(rules, queue, budget);
    #[cfg(feature = "gpu")]
    if budget.device() == taquin_core::Device::Gpu && lanes > 1 {
        let context = crate::gpu::Context::shared().expect("the rules were checked against the device");
        let jobs = crate::gpu::run(&mut worker, context, budget.threads() * budget.sharers(), lanes);
        worker.give_back(jobs);
    }
    let jobs = vector::run(&mut worker, budget.instructions(), lanes);
    worker.give_back(jobs);
    worker.finish_on_plain_engine();
}
