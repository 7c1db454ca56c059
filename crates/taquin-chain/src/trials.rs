//! Many independent trials of one chain.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cpu_time::ThreadTime;
use taquin_core::{Board, Budget, Halt, Progress, Puzzle, on_threads};

use crate::job::Order;
use crate::rules::Rules;
use crate::worker::{Queue, Worker};
use crate::{Chain, ChainError, End, Outcome, Tries, vector};

/// The results of [`run_trials`].
#[derive(Clone, Debug)]
pub struct Trials {
    /// Each trial's result, in order. After a halt, those that never began are [`End::Halted`] with no steps.
    pub outcomes: Vec<Outcome>,
    /// Processor time, summed over the threads.
    pub cpu_time: Duration,
}

struct TrialQueue<'a, Start> {
    start_of: Start,
    tries: Tries,
    seed: u64,
    count: u64,
    next: AtomicU64,
    budget: &'a Budget,
    tally: Mutex<Tally>,
}

struct Tally {
    trials: Trials,
    done: u64,
    steps: u64,
}

impl<Start: Fn(u64) -> Puzzle + Sync> Queue for TrialQueue<'_, Start> {
    fn take(&self) -> Option<Order> {
        let trial = self.next.fetch_add(1, Ordering::Relaxed);
        let start = Arc::new((trial < self.count).then(|| (self.start_of)(trial))?);
        Some(Order { number: trial, seed: self.seed, trial, start, tries: self.tries, try_count: u64::MAX })
    }

    fn report(&self, ended: &[(u64, Outcome)], steps: u64) -> bool {
        let mut tally = self.tally.lock().expect("no worker panicked");
        for &(trial, outcome) in ended {
            tally.trials.outcomes[trial as usize] = outcome;
        }
        tally.done += ended.len() as u64;
        tally.steps += steps;
        self.budget.report(Progress::Trials { done: tally.done, total: self.count, steps: tally.steps });
        true
    }
}

/// Runs trials `0..count`. `start_of` gives each trial's start, a puzzle made with `goal`.
pub fn run_trials(
    chain: &Chain,
    tries: Tries,
    goal: &Board,
    start_of: impl Fn(u64) -> Puzzle + Sync,
    count: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Trials, ChainError> {
    let rules = Rules::new(chain, goal)?;
    let not_begun = Outcome { end: End::Halted(Halt::TimeLimit), steps: 0, last_try: tries.first, last_try_steps: 0 };
    let trials = Trials { outcomes: vec![not_begun; count], cpu_time: Duration::ZERO };
    let tally = Mutex::new(Tally { trials, done: 0, steps: 0 });
    let queue = TrialQueue { start_of, tries, seed, count: count as u64, next: AtomicU64::new(0), budget, tally };
    let threads = budget.threads().min(count).max(1);
    on_threads(threads, || {
        let clock = ThreadTime::now();
        Worker::run(&rules, &queue, budget, vector::useful_lanes(&tries).min(count.div_ceil(threads)));
        queue.tally.lock().expect("no worker panicked").trials.cpu_time += clock.elapsed();
    });
    let mut trials = queue.tally.into_inner().expect("no worker panicked").trials;
    if budget.halt() == Some(Halt::Interrupted) {
        let never_begun = trials.outcomes.iter_mut().filter(|outcome| **outcome == not_begun);
        never_begun.for_each(|outcome| outcome.end = End::Halted(Halt::Interrupted));
    }
    Ok(trials)
}
