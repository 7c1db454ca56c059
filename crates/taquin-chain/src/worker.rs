//! One thread's work: take jobs from a queue, run them on the fastest engine that fits, and report back.

use taquin_core::{Budget, Halt};

use crate::job::{Job, Order};
use crate::rules::Rules;
use crate::stream::DRAWS_PER_ROUND;
use crate::{End, Outcome, vector};

/// Steps between reports: a few milliseconds on the plain engine, much less on a vector kernel.
const STEPS_PER_REPORT: u64 = 1 << 19;

/// Rounds that the plain engine runs at a stretch.
const PLAIN_ROUNDS: u32 = 1 << 13;

/// A source of jobs.
pub(crate) trait Queue {
    fn take(&self) -> Option<Order>;

    /// Receives ended jobs by number, and the steps taken since this thread's last report. Returns whether any job
    /// that is still running is wanted.
    fn report(&self, ended: &[(u64, Outcome)], steps: u64) -> bool;
}

pub(crate) struct Worker<'a> {
    pub rules: &'a Rules,
    queue: &'a dyn Queue,
    budget: &'a Budget,
    ended: Vec<(u64, Outcome)>,
    unreported_steps: u64,
    /// Counts setting a job up too, so that short jobs on huge boards report in good time.
    unreported_work: u64,
    halt: Option<Halt>,
    wanted: bool,
}

impl<'a> Worker<'a> {
    /// Empties the queue, with at most `lanes` jobs in hand at once.
    pub fn run(rules: &'a Rules, queue: &'a dyn Queue, budget: &'a Budget, lanes: usize) {
        let (ended, halt) = (Vec::new(), budget.halt());
        let mut worker =
            Self { rules, queue, budget, ended, unreported_steps: 0, unreported_work: 0, halt, wanted: true };
        let mut stragglers = vector::run(&mut worker, budget.instructions(), lanes);
        while let Some(mut job) = stragglers.pop().or_else(|| worker.take()) {
            while worker.advance(&mut job, PLAIN_ROUNDS) {}
        }
        worker.report();
    }

    pub fn is_stopping(&self) -> bool {
        self.halt.is_some() || !self.wanted
    }

    pub fn take(&mut self) -> Option<Job> {
        if self.is_stopping() {
            return None;
        }
        self.unreported_work += 64 + self.rules.size.cells() as u64;
        Some(Job::new(self.rules, self.queue.take()?))
    }

    /// Runs a job for some rounds on the plain engine. Returns whether it is still going.
    pub fn advance(&mut self, job: &mut Job, rounds: u32) -> bool {
        if self.is_stopping() {
            self.ended.extend(self.halt.map(|halt| (job.order.number, job.outcome(End::Halted(halt)))));
            return false;
        }
        let before = job.steps();
        let outcome = job.advance(self.rules, rounds);
        self.ended.extend(outcome.map(|outcome| (job.order.number, outcome)));
        self.count(job.steps() - before);
        outcome.is_none()
    }

    /// Takes a job past the cooling at the start of its try, which no kernel serves. Returns whether it is still going.
    pub fn cool(&mut self, job: &mut Job) -> bool {
        while job.run.at.steps < self.rules.cooling_steps() {
            let rounds = (self.rules.cooling_steps() - job.run.at.steps).div_ceil(DRAWS_PER_ROUND as u64);
            if !self.advance(job, rounds.min(PLAIN_ROUNDS.into()) as u32) {
                return false;
            }
        }
        true
    }

    pub fn count(&mut self, steps: u64) {
        self.unreported_steps += steps;
        self.unreported_work += steps;
        if self.unreported_work >= STEPS_PER_REPORT {
            self.report();
        }
    }

    fn report(&mut self) {
        self.wanted = self.queue.report(&self.ended, self.unreported_steps);
        self.ended.clear();
        (self.unreported_steps, self.unreported_work) = (0, 0);
        self.halt = self.halt.or(self.budget.halt());
    }
}
