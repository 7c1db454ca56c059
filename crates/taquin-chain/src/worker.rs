//! One thread's link to a queue: supplies an engine with jobs, settles those that it hands back, and reports.

use std::collections::VecDeque;

use taquin_core::{Budget, Halt};

use crate::job::{Job, JobSpec};
use crate::recorder::Recorder;
use crate::rules::Rules;
use crate::{End, Outcome};

/// Steps between reports: a few milliseconds on the plain engine, much less on a vector kernel.
const STEPS_PER_REPORT: u64 = 1 << 19;

/// Rounds that the plain engine runs at a stretch.
pub(crate) const PLAIN_ROUNDS: u32 = 1 << 13;

/// The most jobs that are taken from the queue at once.
const MOST_JOBS_AT_ONCE: usize = 256;

/// A source of jobs.
pub(crate) trait Queue {
    /// Adds the next jobs, up to `most`, to `specs`.
    fn take(&self, most: usize, specs: &mut VecDeque<JobSpec>);

    /// Receives ended jobs by number, and the steps taken since this thread's last report. Returns whether any job
    /// that is still running is wanted.
    fn report(&self, ended: &[(u64, Outcome)], steps: u64) -> bool;
}

pub(crate) struct Worker<'a> {
    pub rules: &'a Rules,
    queue: &'a dyn Queue,
    pub budget: &'a Budget,
    /// For a sample, one for each job, by its number. Otherwise there are none.
    pub recorders: Vec<Recorder<'a>>,
    /// Taken from the queue, and not yet begun.
    specs: VecDeque<JobSpec>,
    /// Begun by an engine that has given them up, the lowest number last.
    unfinished: Vec<Job>,
    ended: Vec<(u64, Outcome)>,
    unreported_steps: u64,
    /// Counts setting a job up too, so that short jobs on huge boards report in good time.
    unreported_work: u64,
    halt: Option<Halt>,
    /// Whether the queue still wants the jobs in hand.
    wanted: bool,
}

impl<'a> Worker<'a> {
    pub fn new(rules: &'a Rules, queue: &'a dyn Queue, budget: &'a Budget) -> Self {
        Self {
            rules,
            queue,
            budget,
            recorders: Vec::new(),
            specs: VecDeque::new(),
            unfinished: Vec::new(),
            ended: Vec::new(),
            unreported_steps: 0,
            unreported_work: 0,
            halt: budget.halt(),
            wanted: true,
        }
    }

    /// The same worker, showing each job's steps to the recorder of its number.
    pub fn recording(self, recorders: Vec<Recorder<'a>>) -> Self {
        Self { recorders, ..self }
    }

    /// Runs every job that is left, one at a time, and makes the last report.
    pub fn finish_on_plain_engine(&mut self) {
        while let Some(mut job) = self.take(1) {
            while self.advance(&mut job, PLAIN_ROUNDS) {}
        }
        self.report();
    }

    pub fn is_stopping(&self) -> bool {
        self.halt.is_some() || !self.wanted
    }

    /// Keeps an engine's unfinished jobs for the next engine.
    pub fn give_back(&mut self, jobs: Vec<Job>) {
        for mut job in jobs {
            if self.advance(&mut job, 0) {
                self.unfinished.push(job);
            }
        }
        self.unfinished.sort_by_cached_key(|job| std::cmp::Reverse(job.spec.number));
    }

    /// The next job, for an engine with room for so many. Several are taken at once, so that threads seldom contend
    /// for the queue.
    fn take(&mut self, room: usize) -> Option<Job> {
        if let Some(job) = self.unfinished.pop() {
            return Some(job);
        }
        if self.is_stopping() {
            return None;
        }
        if self.specs.is_empty() {
            self.queue.take(room.min(MOST_JOBS_AT_ONCE), &mut self.specs);
        }
        self.unreported_work += 64 + self.rules.size.cells() as u64;
        Some(Job::new(self.rules, self.specs.pop_front()?))
    }

    /// The next job for a kernel. One that has ended at its start is settled here, since a kernel looks for the goal
    /// only after a step.
    pub fn take_for_lane(&mut self, room: usize) -> Option<Job> {
        loop {
            let mut job = self.take(room)?;
            if self.advance(&mut job, 0) {
                return Some(job);
            }
        }
    }

    /// Runs a job for some rounds on the plain engine. Returns whether it is still going.
    pub fn advance(&mut self, job: &mut Job, rounds: u32) -> bool {
        if self.is_stopping() {
            if let Some(halt) = self.halt {
                self.ended.push((job.spec.number, job.outcome(End::Halted(halt))));
            }
            return false;
        }
        let before = job.steps();
        let rules = self.rules;
        let outcome = match self.recorders.get_mut(job.spec.number as usize) {
            Some(recorder) if rounds > 0 => {
                recorder.catch_up(&job.run);
                job.advance_with(rules, rounds, |step| {
                    recorder.step(step.map_or(recorder.blank(), |step| rules.neighbour(recorder.blank(), step as u8)));
                })
            }
            _ => job.advance(rules, rounds),
        };
        if let Some(outcome) = outcome {
            self.ended.push((job.spec.number, outcome));
        }
        self.count(job.steps() - before);
        outcome.is_none()
    }

    /// Shows a job's recorder, if it has one, the sweep that its replicas have just made.
    pub fn record_sweep(&mut self, job: &Job) {
        if let Some((recorder, replicas)) =
            self.recorders.get_mut(job.spec.number as usize).zip(job.run.replicas.as_ref())
        {
            recorder.sweep(replicas, job.steps());
        }
    }

    /// Counts steps that have been taken, and reports if it is time to.
    pub fn count(&mut self, steps: u64) {
        self.unreported_steps += steps;
        self.unreported_work += steps;
        if self.unreported_work >= STEPS_PER_REPORT {
            self.report();
        }
    }

    /// Hands the ended jobs to the queue, and learns whether to stop.
    pub fn report(&mut self) {
        self.wanted = self.queue.report(&self.ended, self.unreported_steps);
        self.ended.clear();
        self.unreported_steps = 0;
        self.unreported_work = 0;
        self.halt = self.halt.or(self.budget.halt());
        if self.rules.check_energy().is_err() {
            self.halt = Some(Halt::Interrupted);
        }
    }
}
