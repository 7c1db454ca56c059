//! One trial, with its tries run side by side. The result is the one that running them in order would give.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex};

use taquin_core::{Board, Budget, Device, Halt, Move, Moves, Progress, Puzzle, Variant, on_threads};

use crate::job::{Job, JobSpec};
use crate::rules::Rules;
use crate::stream::DRAWS_PER_ROUND;
use crate::worker::{Queue, Worker};
use crate::{Chain, ChainError, End, GpuError, Outcome, Tries, engines};

/// The longest winning try whose path is kept: a gigabyte of moves.
pub const MAX_PATH_STEPS: u64 = 4_000_000_000;

/// Short tries are handed out together, about so many steps to a job.
const STEPS_PER_JOB: u64 = 1 << 16;

/// A low guess at how long a try lasts if it restarts when stuck.
const STEPS_TO_STICK: u64 = 32;

/// The first try keeps its moves as it goes for so many steps, as it often wins and would have to be run again.
const RECORDED_STEPS: u64 = 1 << 22;

/// With an energy that takes a batch, each job beyond the winner wastes its share of every call.
const MOST_BATCHED_JOBS: usize = 64;

/// The rounds whose moves are recorded at a stretch.
const RECORDED_ROUNDS: usize = 1 << 9;

/// Hands out the tries of one trial as numbered jobs, and settles them in that order whenever they end.
struct TryQueue<'a> {
    first_job: JobSpec,
    budget: &'a Budget,
    state: Mutex<RaceState>,
}

#[derive(Default)]
struct RaceState {
    /// Jobs below this number have been handed out.
    taken: u64,
    /// No job from this number on is handed out.
    end: u64,
    /// Jobs below this number have failed, in `settled_steps` steps.
    settled: u64,
    settled_steps: u64,
    /// A place for each job from `settled` to `taken`, filled when it ends.
    waiting: VecDeque<Option<Outcome>>,
    /// The steps of all jobs, wasted ones included. It is only for reports of progress.
    all_steps: u64,
    /// The outcome of the first job that won, ended the trial in another way, or passed its limit.
    decisive: Option<Outcome>,
}

/// The job of this number, given the first.
fn later_job(first_job: &JobSpec, number: u64) -> JobSpec {
    let mut spec = JobSpec { number, ..first_job.clone() };
    spec.tries.first = spec.tries.first.wrapping_add(number.wrapping_mul(spec.try_count));
    spec
}

impl TryQueue<'_> {
    fn state(&self) -> std::sync::MutexGuard<'_, RaceState> {
        self.state.lock().expect("no worker panicked")
    }
}

impl Queue for TryQueue<'_> {
    fn take(&self, most: usize, specs: &mut VecDeque<JobSpec>) {
        let mut state = self.state();
        let count = state.end.saturating_sub(state.taken).min(most as u64);
        let numbers = state.taken..state.taken + count;
        state.taken += count;
        state.waiting.extend(numbers.clone().map(|_| None));
        drop(state);
        // With one start for all jobs, threads would contend for its count of references.
        let first_job = JobSpec { start: Arc::new(Puzzle::clone(&self.first_job.start)), ..self.first_job };
        specs.extend(numbers.map(|number| later_job(&first_job, number)));
    }

    fn report(&self, ended: &[(u64, Outcome)], steps: u64) -> bool {
        let state = &mut *self.state();
        let max_steps = self.first_job.tries.max_steps.unwrap_or(u64::MAX);
        // 1. File the outcomes. Once a job ends the trial, no later one is needed.
        for &(number, outcome) in ended {
            state.waiting[(number - state.settled) as usize] = Some(outcome);
            if outcome.end != End::Capped {
                state.end = state.end.min(number);
            }
        }
        // 2. Settle jobs in order, as far as they have ended.
        while state.decisive.is_none()
            && let Some(outcome) = state.waiting.front_mut().and_then(Option::take)
        {
            let steps = state.settled_steps.saturating_add(outcome.steps);
            if outcome.end == End::Capped && steps < max_steps {
                state.waiting.pop_front();
                state.settled += 1;
                state.settled_steps = steps;
            } else {
                state.decisive = Some(Outcome { steps, ..outcome });
                state.end = 0;
            }
        }
        state.all_steps += steps;
        self.budget.report(Progress::Steps { steps: state.all_steps });
        state.decisive.is_none()
    }
}

/// Runs trial 0 from `start`, a puzzle made with `goal`. If it is solved, the moves are those of its winning try.
pub fn solve(
    chain: &Chain,
    tries: Tries,
    goal: &Board,
    start: &Puzzle,
    seed: u64,
    budget: &Budget,
) -> Result<(Outcome, Option<Moves>), ChainError> {
    solve_by(Rules::on(chain, goal, budget.device())?, tries, start, seed, budget)
}

/// The same for a solvable variant, on the plain engine. A chain takes no notice of costs.
pub fn solve_variant(
    chain: &Chain,
    tries: Tries,
    variant: &Variant,
    seed: u64,
    budget: &Budget,
) -> Result<(Outcome, Option<Moves>), ChainError> {
    if budget.device() == Device::Gpu {
        return Err(GpuError::Variant.into());
    }
    let rules = Rules::of_variant(chain, variant)?;
    let start = rules.aim.as_ref().expect("a variant has an aim").start();
    solve_by(rules, tries, &start, seed, budget)
}

fn solve_by(
    rules: Rules,
    tries: Tries,
    start: &Puzzle,
    seed: u64,
    budget: &Budget,
) -> Result<(Outcome, Option<Moves>), ChainError> {
    let spec = JobSpec { number: 0, seed, trial: 0, start: Arc::new(start.clone()), tries, try_count: 1 };
    // 1. Run the start of the first try with its moves recorded, in case it wins.
    let is_wanted = |steps| steps < RECORDED_STEPS && budget.halt().is_none();
    if let Some((outcome @ Outcome { end: End::Solved, .. }, moves)) = record(&rules, &spec, is_wanted)? {
        return Ok((outcome, Some(moves)));
    }
    // 2. Find the winning try, without recording.
    let outcome = race(&rules, &spec, budget);
    rules.check_energy()?;
    if outcome.end != End::Solved {
        return Ok((outcome, None));
    }
    // 3. Run that try again for its moves.
    if outcome.last_try_steps > MAX_PATH_STEPS {
        return Ok((Outcome { end: End::OutOfMemory, ..outcome }, None));
    }
    let tries = Tries { first: outcome.last_try, max_steps: Some(outcome.last_try_steps), ..tries };
    // The answer is in hand, so only cancelling stops it.
    match record(&rules, &JobSpec { tries, ..spec }, |_| !budget.cancel().is_cancelled())? {
        Some((Outcome { end: End::Solved, .. }, moves)) => Ok((outcome, Some(moves))),
        Some(_) => Err(ChainError::EnergyNotRepeatable),
        None => Ok((Outcome { end: End::Halted(Halt::Interrupted), ..outcome }, None)),
    }
}

/// Runs the trial's tries side by side, grouped into jobs, until the trial is decided.
fn race(rules: &Rules, spec: &JobSpec, budget: &Budget) -> Outcome {
    let tries = spec.tries;
    let try_length = tries.restart_after.map_or(u64::MAX, u64::from);
    let try_length = if rules.restarts_when_stuck() { try_length.min(STEPS_TO_STICK) } else { try_length };
    let job_length = STEPS_PER_JOB.max(rules.size.cells() as u64);
    let first_job = JobSpec { try_count: (job_length / try_length).max(1), ..spec.clone() };
    let jobs = match tries.max_steps {
        Some(steps) if !rules.restarts_when_stuck() => steps.div_ceil(try_length * first_job.try_count),
        _ => u64::MAX,
    };
    let queue = TryQueue { first_job, budget, state: Mutex::new(RaceState { end: 1, ..RaceState::default() }) };

    // The first job often wins, and one try runs fastest alone.
    engines::run(Worker::new(rules, &queue, budget), 1);
    if queue.state().decisive.is_none() {
        queue.state().end = jobs;
        let threads = rules.threads(budget);
        let lanes = (jobs / threads as u64).min(engines::useful_lanes(rules, &tries) as u64) as usize;
        let lanes = if rules.is_batched() { lanes.min(MOST_BATCHED_JOBS) } else { lanes };
        on_threads(threads, || {
            let work = || engines::run(Worker::new(rules, &queue, budget), lanes);
            if let Err(panic) = catch_unwind(AssertUnwindSafe(work)) {
                // The other threads would wait for this one's jobs for ever. Poisoning the lock ends them too.
                let _state = queue.state.lock();
                resume_unwind(panic);
            }
        });
    }
    trial_outcome(rules, &queue)
}

/// The outcome of a race that has stopped, cut back to the trial's limit if it went past that.
fn trial_outcome(rules: &Rules, queue: &TryQueue<'_>) -> Outcome {
    let state = queue.state();
    let mut last_job = later_job(&queue.first_job, state.settled);
    match (state.decisive, queue.first_job.tries.max_steps) {
        // The limit fell inside the last job, which could not know how many steps the jobs before it would take.
        (Some(decisive), Some(limit)) if decisive.steps >= limit && !matches!(decisive.end, End::Halted(_)) => {
            let decided = decisive.steps == limit && matches!(decisive.end, End::Solved | End::Capped);
            if decided {
                return decisive;
            }
            if last_job.try_count == 1 {
                let last_try_steps = limit - state.settled_steps;
                return Outcome { end: End::Capped, steps: limit, last_try_steps, ..decisive };
            }
            // Only running the job again shows which of its tries the limit falls in.
            last_job.tries.max_steps = Some(limit - state.settled_steps);
            let mut job = Job::new(rules, last_job);
            loop {
                if let Some(capped) = job.advance(rules, u32::MAX) {
                    return Outcome { steps: limit, ..capped };
                }
            }
        }
        (Some(decisive), _) => decisive,
        (None, _) => {
            let end = End::Halted(queue.budget.halt().unwrap_or(Halt::Interrupted));
            Outcome { end, steps: state.settled_steps, last_try: last_job.tries.first, last_try_steps: 0 }
        }
    }
}

/// Runs one try and keeps its moves, unless `is_wanted`, given the steps so far, ends it first. Of several replicas,
/// the moves are those of the one that arrives.
fn record(
    rules: &Rules,
    spec: &JobSpec,
    is_wanted: impl Fn(u64) -> bool,
) -> Result<Option<(Outcome, Moves)>, ChainError> {
    let mut job = Job::new(rules, spec.clone());
    let mut recorded = record_job(rules, &mut job, &is_wanted);
    // Which replica that is shows only at the end. Unless it was the first, the try is run again to follow it.
    if let Some((first_outcome @ Outcome { end: End::Solved, .. }, _)) = recorded
        && let Some(winner @ 1..) = job.run.replicas.as_ref().map(|replicas| replicas.winner)
    {
        job = Job::new(rules, spec.clone());
        job.run.replicas.iter_mut().for_each(|replicas| replicas.followed = winner);
        recorded = record_job(rules, &mut job, &is_wanted);
        rules.check_energy()?;
        if recorded.as_ref().is_some_and(|(outcome, _)| *outcome != first_outcome) {
            return Err(ChainError::EnergyNotRepeatable);
        }
    }
    rules.check_energy().map(|()| recorded)
}

fn record_job(rules: &Rules, job: &mut Job, is_wanted: impl Fn(u64) -> bool) -> Option<(Outcome, Moves)> {
    let mut moves = Moves::new();
    let mut stretch = [Move::Up; RECORDED_ROUNDS * DRAWS_PER_ROUND];
    // Nothing is known of how long a costly call takes, so a halt is looked for after each.
    let rounds = if rules.is_batched() { 1 } else { RECORDED_ROUNDS as u32 };
    while is_wanted(job.steps()) {
        // Whether a proposal is accepted cannot be predicted, so a rejected one is written too, and then overwritten.
        let mut count = 0;
        let outcome = job.advance_with(rules, rounds, |step| {
            stretch[count] = step.unwrap_or(Move::Up);
            count += usize::from(step.is_some());
        });
        moves.extend(stretch[..count].iter().copied());
        if let Some(outcome) = outcome {
            return Some((outcome, moves));
        }
    }
    None
}
