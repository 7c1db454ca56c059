//! A job: consecutive tries of one trial, run until one of them decides it.

use std::num::NonZeroU64;
use std::sync::Arc;

use taquin_core::random::{Purpose, stream_state};
use taquin_core::{Halt, Move, Place, Puzzle};

use crate::plain::{Position, Run};
use crate::rules::{Kind, Rules};
use crate::{Tries, WhenStuck};

/// How a trial ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// It reached the goal.
    Solved,
    /// The history forbade every move, with the blank in this place.
    Stuck(Place),
    /// It used up its steps.
    Capped,
    /// Its history of boards, or its path, grew too large to hold.
    OutOfMemory,
    /// It was stopped from outside, so another run may end differently.
    Halted(Halt),
}

/// The result of a trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// How it ended.
    pub end: End,
    /// Steps in all its tries, rejected proposals included.
    pub steps: u64,
    /// The number of its last try: the winner, if it was solved.
    pub last_try: u64,
    /// Steps in that try.
    pub last_try_steps: u64,
}

/// What to run.
#[derive(Clone)]
pub(crate) struct Order {
    /// The job's number in its queue.
    pub number: u64,
    pub seed: u64,
    pub trial: u64,
    pub start: Arc<Puzzle>,
    pub tries: Tries,
    /// The job is capped when this many tries have failed.
    pub try_count: u64,
}

pub(crate) struct Job {
    pub order: Order,
    pub run: Run,
    first: Position,
    failed_tries: u64,
    steps_in_failed_tries: u64,
}

impl Order {
    fn stream(&self, rules: &Rules, failed_tries: u64) -> [u32; 4] {
        let try_number = self.tries.first.wrapping_add(failed_tries);
        stream_state(self.seed, Purpose::Try, [rules.stream_number, self.trial, try_number])
    }
}

impl Rules {
    pub fn restarts_when_stuck(&self) -> bool {
        matches!(&self.kind, Kind::Walk(walk) if walk.when_stuck == WhenStuck::Restart && walk.needs_history(self))
    }
}

impl Job {
    pub fn new(rules: &Rules, order: Order) -> Self {
        let run = Run::new(rules, &order.start, order.stream(rules, 0));
        Self { order, first: run.at, run, failed_tries: 0, steps_in_failed_tries: 0 }
    }

    /// Steps in all tries so far.
    pub fn steps(&self) -> u64 {
        self.steps_in_failed_tries + self.run.at.steps
    }

    /// The step at which the current try is capped.
    pub fn cap(&self) -> u64 {
        let tries = &self.order.tries;
        let left = tries.max_steps.unwrap_or(u64::MAX) - self.steps_in_failed_tries;
        left.min(tries.restart_after.map_or(u64::MAX, NonZeroU64::get))
    }

    /// The steps that a kernel may take from here before the plain engine must look at the job. It fits an `i32` too.
    pub fn allowance(&self) -> u32 {
        (self.cap() - self.run.at.steps).min(1 << 30) as u32
    }

    pub fn outcome(&self, end: End) -> Outcome {
        let last_try = self.order.tries.first.wrapping_add(self.failed_tries);
        Outcome { end, steps: self.steps(), last_try, last_try_steps: self.run.at.steps }
    }

    /// Runs on the plain engine until the job is decided or so many rounds are used up.
    pub fn advance(&mut self, rules: &Rules, rounds: u32) -> Option<Outcome> {
        self.advance_with(rules, rounds, |_| {})
    }

    /// As [`Self::advance`], showing each step.
    #[inline(always)]
    pub fn advance_with(
        &mut self,
        rules: &Rules,
        mut rounds: u32,
        mut on_step: impl FnMut(Option<Move>),
    ) -> Option<Outcome> {
        loop {
            let cap = self.cap();
            let end = match self.run.at.end(cap) {
                Some(end) => end,
                None => self.run.advance(rules, &mut rounds, cap, &mut on_step)?,
            };
            let try_failed = end == End::Capped || (matches!(end, End::Stuck(_)) && rules.restarts_when_stuck());
            if !try_failed {
                return Some(self.outcome(end));
            }
            if Some(self.steps()) == self.order.tries.max_steps || self.failed_tries + 1 == self.order.try_count {
                return Some(self.outcome(End::Capped));
            }
            self.steps_in_failed_tries = self.steps();
            self.failed_tries += 1;
            self.run.restart(&self.order.start, self.first, self.order.stream(rules, self.failed_tries));
        }
    }
}
