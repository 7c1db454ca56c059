//! Many independent trials of one chain.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[cfg(unix)]
use cpu_time::ThreadTime;
use taquin_core::clock::Instant;
// WebAssembly does not count a thread's time, and Windows does so in ticks of 15.6 ms, which is longer than many a
// batch. A worker never waits, so its time on the clock will do.
#[cfg(not(unix))]
use taquin_core::clock::Instant as ThreadTime;
use taquin_core::{Board, Budget, Device, Puzzle, on_threads};

use crate::job::JobSpec;
use crate::rules::Rules;
use crate::worker::{Queue, Worker};
use crate::{Chain, ChainError, Outcome, Tries, engines};

/// How long a thread gathers results before it hands them on.
const DELIVERY_TIME: Duration = Duration::from_millis(20);

/// An endless numbered list of trials. Each depends on its number, and on nothing about how or when it is run.
#[derive(Clone, Copy)]
pub struct Trials<'a> {
    /// The chain.
    pub chain: &'a Chain,
    /// Its restarts, and its limit for each trial.
    pub tries: Tries,
    /// Where trials end.
    pub goal: &'a Board,
    /// Each trial's start, a puzzle made with `goal`.
    pub start_of: &'a (dyn Fn(u64) -> Puzzle + Sync),
    /// The seed of all steps.
    pub seed: u64,
}

/// What one thread has done since its last delivery.
#[derive(Debug, Default)]
pub struct Delivery {
    /// The trials that ended, by number.
    pub ended: Vec<(u64, Outcome)>,
    /// The steps taken, in these and in trials that go on.
    pub steps: u64,
    /// The processor time used or, on a GPU, the time on the clock since any thread's last delivery.
    pub cpu_time: Duration,
}

/// One thread's view of the trials to be run.
struct TrialQueue<'a> {
    trials: &'a Trials<'a>,
    numbers: &'a [u64],
    next: &'a AtomicUsize,
    sink: &'a dyn Fn(Delivery),
    /// On a GPU, when any thread last delivered. Threads mostly wait for it, so their own time says nothing.
    last_delivery: Option<&'a Mutex<Instant>>,
    gathered: RefCell<Gathered>,
}

/// A delivery in the making, and when it was begun by the wall clock and by the thread's own.
struct Gathered {
    delivery: Delivery,
    since: Instant,
    thread_clock: ThreadTime,
}

impl Gathered {
    fn new() -> Self {
        Self { delivery: Delivery::default(), since: Instant::now(), thread_clock: ThreadTime::now() }
    }
}

impl TrialQueue<'_> {
    fn deliver(&self) {
        let Gathered { delivery, thread_clock, .. } = self.gathered.replace(Gathered::new());
        let cpu_time = match self.last_delivery {
            Some(last) => {
                let mut last = last.lock().expect("no worker panicked");
                let previous = std::mem::replace(&mut *last, Instant::now());
                previous.elapsed()
            }
            None => thread_clock.elapsed(),
        };
        (self.sink)(Delivery { cpu_time, ..delivery });
        // The sink's time is not the chain's.
        self.gathered.borrow_mut().thread_clock = ThreadTime::now();
    }
}

impl Queue for TrialQueue<'_> {
    fn take(&self, most: usize, specs: &mut VecDeque<JobSpec>) {
        let Trials { tries, start_of, seed, .. } = *self.trials;
        let first = self.next.fetch_add(most, Ordering::Relaxed);
        let untaken = self.numbers.get(first..).unwrap_or_default();
        let spec = |&trial: &u64| JobSpec {
            number: trial,
            seed,
            trial,
            start: Arc::new(start_of(trial)),
            tries,
            try_count: u64::MAX,
        };
        specs.extend(untaken.iter().take(most).map(spec));
    }

    fn report(&self, ended: &[(u64, Outcome)], steps: u64) -> bool {
        let mut gathered = self.gathered.borrow_mut();
        gathered.delivery.ended.extend(ended);
        gathered.delivery.steps += steps;
        if gathered.since.elapsed() > DELIVERY_TIME {
            drop(gathered);
            self.deliver();
        }
        true
    }
}

impl Trials<'_> {
    /// Runs the trials of these numbers, and hands results to `sink` as they come, from any thread. After a halt,
    /// trials in progress end as [`crate::End::Halted`], and those not begun are never delivered.
    pub fn deliver(&self, numbers: &[u64], budget: &Budget, sink: impl Fn(Delivery) + Sync) -> Result<(), ChainError> {
        let rules = Rules::on(self.chain, self.goal, budget.device())?;
        let next = AtomicUsize::new(0);
        let threads = rules.threads(budget).min(numbers.len()).max(1);
        let lanes = engines::useful_lanes(&rules, &self.tries).min(numbers.len().div_ceil(threads));
        let last_delivery = if budget.device() == Device::Gpu { Some(Mutex::new(Instant::now())) } else { None };
        on_threads(threads, || {
            let last_delivery = last_delivery.as_ref();
            let gathered = RefCell::new(Gathered::new());
            let queue = TrialQueue { trials: self, numbers, next: &next, sink: &sink, last_delivery, gathered };
            engines::run(Worker::new(&rules, &queue, budget), lanes);
            queue.deliver();
        });
        rules.check_energy()
    }

    /// Runs trials `0..count`, and returns in order those that were begun.
    pub fn run(&self, count: usize, budget: &Budget) -> Result<Vec<Outcome>, ChainError> {
        let ended = Mutex::new(Vec::with_capacity(count));
        let numbers: Vec<u64> = (0..count as u64).collect();
        self.deliver(&numbers, budget, |delivery| ended.lock().expect("no worker panicked").extend(delivery.ended))?;
        let mut ended = ended.into_inner().expect("no worker panicked");
        ended.sort_unstable_by_key(|&(number, _)| number);
        Ok(ended.into_iter().map(|(_, outcome)| outcome).collect())
    }
}
