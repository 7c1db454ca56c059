//! Many chains run for a fixed number of steps, through the goal and on, with draws kept along the way.

use std::cell::Cell;
use std::collections::VecDeque;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use taquin_core::{Board, Budget, Progress, Puzzle, on_threads};

use crate::job::JobSpec;
use crate::recorder::{Page, Recorder};
use crate::rules::{ChainKind, Rules};
use crate::worker::{Queue, Worker};
use crate::{Chain, ChainError, End, Outcome, Tries, engines};

/// A thread takes at most so many chains at a time, which is as many as a kernel holds.
const CHAINS_AT_ONCE: usize = 256;

/// Chains to be sampled. Up to the goal, chain `n` takes the steps of the first try of [trial](crate::Trials) `n`.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    /// The chain.
    pub chain: &'a Chain,
    /// The goal that its energy is measured from. A walk is given the plain energy.
    pub goal: &'a Board,
    /// Each chain's start, a puzzle made with `goal`.
    pub start_of: &'a (dyn Fn(u64) -> Puzzle + Sync),
    /// The seed of all steps.
    pub seed: u64,
    /// How many chains, at least one.
    pub chains: usize,
    /// The steps before any that is drawn.
    pub burn_in: u64,
    /// The steps from one draw to the next.
    pub thin: NonZeroU64,
    /// The draws of each chain, at least one.
    pub draws: usize,
    /// Whether each draw's board is kept.
    pub keeps_boards: bool,
}

/// The draws of a [`Sample`], one chain after another. Those of tempering are of its coldest rung.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Draws {
    /// The energy at each draw.
    pub energies: Vec<f64>,
    /// Whether the step before each draw made a move.
    pub accepted: Vec<bool>,
    /// The tiles of each draw's board, if they were kept.
    pub tiles: Vec<u32>,
    /// For tempering: the share of swaps that were accepted between each rung and the next hotter one.
    pub swap_rates: Vec<f64>,
}

/// The chains that one thread has in hand. A job's number is its place among them.
struct ChainQueue<'a> {
    sample: &'a Sample<'a>,
    first: usize,
    count: usize,
    taken: Cell<usize>,
    all_steps: &'a AtomicU64,
    /// Why a chain has ended before its last draw.
    failure: &'a OnceLock<ChainError>,
    budget: &'a Budget,
}

impl Queue for ChainQueue<'_> {
    fn take(&self, most: usize, specs: &mut VecDeque<JobSpec>) {
        let numbers = self.taken.get()..self.count.min(self.taken.get() + most);
        self.taken.set(numbers.end);
        specs.extend(numbers.map(|number| {
            let trial = (self.first + number) as u64;
            let start = Arc::new((self.sample.start_of)(trial));
            let tries = Tries { max_steps: Some(self.sample.steps()), ..Tries::default() };
            JobSpec { number: number as u64, seed: self.sample.seed, trial, start, tries, try_count: 1 }
        }));
    }

    fn report(&self, ended: &[(u64, Outcome)], steps: u64) -> bool {
        for (_, outcome) in ended.iter().filter(|(_, outcome)| outcome.steps < self.sample.steps()) {
            match outcome.end {
                End::Halted(_) => continue,
                End::OutOfMemory => self.failure.get_or_init(|| ChainError::HistoryTooLong),
                _ => self.failure.get_or_init(|| ChainError::Stuck),
            };
        }
        self.budget.report(Progress::Steps { steps: self.all_steps.fetch_add(steps, Ordering::Relaxed) + steps });
        self.failure.get().is_none()
    }
}

impl Sample<'_> {
    /// The steps of one chain, up to its last draw.
    fn steps(&self) -> u64 {
        self.burn_in + self.draws as u64 * self.thin.get()
    }

    /// Runs the chains on the CPU. The result is `None` if the budget halts them first.
    pub fn run(&self, budget: &Budget) -> Result<Option<Draws>, ChainError> {
        if self.goal.size().cells() == 1 {
            return Err(ChainError::NoMoves);
        }
        let mut rules = Rules::new(self.chain, self.goal)?;
        rules.passes_goal = true;
        let (landscape, swapping_rungs) = match &rules.kind {
            ChainKind::Replicas(ladder) => (None, ladder.rungs.len() - 1),
            _ => (Some(self.chain.energy().on(self.goal)?.rounded()), 0),
        };
        let cells = if self.keeps_boards { self.goal.size().cells() } else { 0 };
        let mut energies = vec![0.0; self.chains * self.draws];
        let mut accepted = vec![false; energies.len()];
        let mut tiles = vec![0; energies.len() * cells];
        let mut swaps = vec![[0; 2]; self.chains * swapping_rungs];

        // Each thread tears the pages of its next chains off the front of these.
        let blank_pages =
            Page { energies: &mut energies, accepted: &mut accepted, tiles: &mut tiles, swaps: &mut swaps };
        let untaken = Mutex::new((0, blank_pages));
        let threads = rules.threads(budget).min(self.chains);
        let at_once = if rules.is_batched() { self.chains } else { self.chains.div_ceil(threads).min(CHAINS_AT_ONCE) };
        let take = || {
            let (taken, rest) = &mut *untaken.lock().expect("no worker panicked");
            let numbers = *taken..self.chains.min(*taken + at_once);
            *taken = numbers.end;
            let recorder = |_| {
                let page = Page {
                    energies: front(&mut rest.energies, self.draws),
                    accepted: front(&mut rest.accepted, self.draws),
                    tiles: front(&mut rest.tiles, self.draws * cells),
                    swaps: front(&mut rest.swaps, swapping_rungs),
                };
                Recorder::new(self.goal, landscape.as_ref(), page, self.burn_in, self.thin.get())
            };
            (numbers.start, numbers.map(recorder).collect::<Vec<_>>())
        };
        let all_steps = &AtomicU64::new(0);
        let failure = &OnceLock::new();
        on_threads(threads, || {
            while let (first, recorders) = take()
                && let count @ 1.. = recorders.len()
                && budget.halt().is_none()
                && failure.get().is_none()
            {
                let queue = ChainQueue { sample: self, first, count, taken: Cell::new(0), all_steps, failure, budget };
                engines::run(Worker::new(&rules, &queue, budget).recording(recorders), count);
            }
        });

        rules.check_energy()?;
        if let Some(error) = failure.get() {
            return Err(error.clone());
        }
        if all_steps.load(Ordering::Relaxed) < self.steps() * self.chains as u64 {
            return Ok(None);
        }
        let swap_rate = |rung: usize| {
            let total =
                |part: usize| swaps.iter().skip(rung).step_by(swapping_rungs).map(|counts| counts[part]).sum::<u64>();
            total(1) as f64 / total(0) as f64
        };
        let swap_rates = (0..swapping_rungs).map(swap_rate).collect();
        Ok(Some(Draws { energies, accepted, tiles, swap_rates }))
    }
}

fn front<'a, T>(rest: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    rest.split_off_mut(..count).expect("there is a page for every chain")
}
