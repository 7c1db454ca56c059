//! One thread's work: take jobs from a queue, run them on the fastest engine that fits, and report back.

use std::collections::VecDeque;

use taquin_core::{Budget, Halt};

use crate::job::{Job, Order};
use crate::rules::Rules;
use crate::stream::DRAWS_PER_ROUND;
use crate::{End, Outcome, vector};

/// Steps between reports: a few milliseconds on the plain engine, much less on a vector kernel.
const STEPS_PER_REPORT: u64 = 1 << 19;

/// Rounds that the plain engine runs at a stretch.
const PLAIN_ROUNDS: u32 = 1 << 13;

const MOST_ORDERS_AT_ONCE: usize = 256;

/// A source of jobs.
pub(crate) trait Queue {
    /// Adds the next orders, up to `most`, to `orders`.
    fn take(&self, most: usize, orders: &mut VecDeque<Order>);

    /// Receives ended jobs by number, and the steps taken since this thread's last report. Returns whether any job
    /// that is still running is wanted.
    fn report(&self, ended: &[(u64, Outcome)], steps: u64) -> bool;
}

pub(crate) struct Worker<'a> {
    pub rules: &'a Rules,
    queue: &'a dyn Queue,
    budget: &'a Budget,
    /// Taken from the queue, and not yet begun.
    orders: VecDeque<Order>,
    /// Begun by an engine that has given them up, the lowest number last.
    unfinished: Vec<Job>,
    ended: Vec<(u64, Outcome)>,
    unreported_steps: u64,
    /// Counts setting a job up too, so that short jobs on huge boards report in good time.
    unreported_work: u64,
    halt: Option<Halt>,
    wanted: bool,
}

impl<'a> Worker<'a> {
    /// Empties the queue, with at most `lanes` jobs in hand at once. Each engine leaves what it does not finish to the
    /// next, which is better with fewer jobs.
    pub fn run(rules: &'a Rules, queue: &'a dyn Queue, budget: &'a Budget, lanes: usize) {
        let mut worker = Self {
            rules,
            queue,
            budget,
            orders: VecDeque::new(),
            unfinished: Vec::new(),
            ended: Vec::new(),
            unreported_steps: 0,
            unreported_work: 0,
            halt: budget.halt(),
            wanted: true,
        };
        #[cfg(feature = "gpu")]
        if budget.device() == taquin_core::Device::Gpu && lanes > 1 {
            let context = crate::gpu::Context::shared().expect("the rules were checked against the device");
            let jobs = crate::gpu::run(&mut worker, context, budget.threads() * budget.sharers(), lanes);
            worker.give_back(jobs);
        }
        let jobs = vector::run(&mut worker, budget.instructions(), lanes);
        worker.give_back(jobs);
        while let Some(mut job) = worker.take(1) {
            while worker.advance(&mut job, PLAIN_ROUNDS) {}
        }
        worker.report();
    }

    pub fn is_stopping(&self) -> bool {
        self.halt.is_some() || !self.wanted
    }

    fn give_back(&mut self, jobs: Vec<Job>) {
        for mut job in jobs {
            if self.advance(&mut job, 0) {
                self.unfinished.push(job);
            }
        }
        self.unfinished.sort_by_cached_key(|job| std::cmp::Reverse(job.order.number));
    }

    /// The next job, for an engine with room for so many. Orders are taken together, to keep threads off the queue.
    fn take(&mut self, room: usize) -> Option<Job> {
        if let Some(job) = self.unfinished.pop() {
            return Some(job);
        }
        if self.is_stopping() {
            return None;
        }
        if self.orders.is_empty() {
            self.queue.take(room.min(MOST_ORDERS_AT_ONCE), &mut self.orders);
        }
        self.unreported_work += 64 + self.rules.size.cells() as u64;
        Some(Job::new(self.rules, self.orders.pop_front()?))
    }

    /// The next job that needs a step of a kernel, which looks for the goal only after one.
    pub fn take_for_lane(&mut self, room: usize) -> Option<Job> {
        loop {
            let mut job = self.take(room)?;
            if self.advance_for_lane(&mut job, 0) {
                return Some(job);
            }
        }
    }

    /// Runs a job for some rounds on the plain engine, and on until a kernel can have it. Returns whether it is still
    /// going.
    pub fn advance_for_lane(&mut self, job: &mut Job, rounds: u32) -> bool {
        self.advance(job, rounds) && self.cool(job)
    }

    /// Runs a job for some rounds on the plain engine. Returns whether it is still going.
    fn advance(&mut self, job: &mut Job, rounds: u32) -> bool {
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
    fn cool(&mut self, job: &mut Job) -> bool {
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

    pub fn report(&mut self) {
        self.wanted = self.queue.report(&self.ended, self.unreported_steps);
        self.ended.clear();
        (self.unreported_steps, self.unreported_work) = (0, 0);
        self.halt = self.halt.or(self.budget.halt());
    }
}
