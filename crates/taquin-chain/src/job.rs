//! A job: consecutive tries of one trial, run until one of them decides it.

use std::num::NonZeroU64;
use std::sync::Arc;

use taquin_core::random::{Purpose, stream_state};
use taquin_core::{Move, Puzzle};

use crate::plain::Run;
use crate::position::Position;
use crate::rules::Rules;
use crate::{End, Outcome, Tries};

/// Which tries a job is to run.
#[derive(Clone)]
pub(crate) struct JobSpec {
    /// The job's number in its queue.
    pub number: u64,
    pub seed: u64,
    pub trial: u64,
    pub start: Arc<Puzzle>,
    pub tries: Tries,
    /// The job is capped when this many tries have failed.
    pub try_count: u64,
}

/// A job in progress.
pub(crate) struct Job {
    pub spec: JobSpec,
    /// The current try.
    pub run: Run,
    /// Where every try begins.
    first: Position,
    failed_tries: u64,
    steps_in_failed_tries: u64,
}

impl JobSpec {
    /// The generator's first state for the try that follows so many failed ones.
    fn stream(&self, rules: &Rules, failed_tries: u64) -> [u32; 4] {
        let try_number = self.tries.first.wrapping_add(failed_tries);
        stream_state(self.seed, Purpose::Try, [rules.stream_number, self.trial, try_number])
    }
}

impl Job {
    pub fn new(rules: &Rules, spec: JobSpec) -> Self {
        let run = Run::new(rules, &spec.start, spec.stream(rules, 0));
        Self { spec, first: run.at, run, failed_tries: 0, steps_in_failed_tries: 0 }
    }

    /// Steps in all tries so far.
    pub fn steps(&self) -> u64 {
        self.steps_in_failed_tries + self.run.at.steps
    }

    /// The step at which the current try is capped.
    pub fn cap(&self) -> u64 {
        let tries = &self.spec.tries;
        let left = tries.max_steps.unwrap_or(u64::MAX) - self.steps_in_failed_tries;
        left.min(tries.restart_after.map_or(u64::MAX, NonZeroU64::get))
    }

    /// The steps that a kernel may take from here before the plain engine must look at the job. It fits an `i32` too.
    pub fn allowance(&self) -> u32 {
        (self.cap() - self.run.at.steps).min(1 << 30) as u32
    }

    pub fn outcome(&self, end: End) -> Outcome {
        let last_try = self.spec.tries.first.wrapping_add(self.failed_tries);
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
            let is_out_of_steps = Some(self.steps()) == self.spec.tries.max_steps;
            if is_out_of_steps || self.failed_tries + 1 == self.spec.try_count {
                return Some(self.outcome(End::Capped));
            }
            self.steps_in_failed_tries = self.steps();
            self.failed_tries += 1;
            self.run.restart(&self.spec.start, self.first, self.spec.stream(rules, self.failed_tries));
        }
    }
}
