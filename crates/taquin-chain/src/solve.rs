//! One trial, with its tries run side by side. The result is the one that running them in order would give.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex};

use taquin_core::{Board, Budget, Halt, Move, Moves, Progress, Puzzle, on_threads};

use crate::job::{Job, Order};
use crate::rules::Rules;
use crate::stream::DRAWS_PER_ROUND;
use crate::worker::{Queue, Worker};
use crate::{Chain, ChainError, End, Outcome, Tries, vector};

/// The longest winning try whose path is kept: a gigabyte of moves.
pub const MAX_PATH_STEPS: u64 = 4_000_000_000;

/// Short tries are handed out together, about so many steps to a job.
const STEPS_PER_JOB: u64 = 1 << 16;

/// A low guess at how long a try lasts if it restarts when stuck.
const STEPS_TO_STICK: u64 = 32;

/// The first try keeps its moves as it goes for so many steps, as it often wins and would have to be run again.
const RECORDED_STEPS: u64 = 1 << 22;

/// The rounds whose moves are recorded at a stretch.
const RECORDED_ROUNDS: usize = 1 << 9;

struct TryQueue<'a> {
    first_job: Order,
    budget: &'a Budget,
    ledger: Mutex<Ledger>,
}

#[derive(Default)]
struct Ledger {
    /// Jobs below this number have been handed out.
    taken: u64,
    /// No job from this number on is handed out.
    end: u64,
    /// Jobs below this number have failed, in `settled_steps` steps.
    settled: u64,
    settled_steps: u64,
    /// A place for each job from `settled` to `taken`, filled when it ends.
    waiting: VecDeque<Option<Outcome>>,
    all_steps: u64,
    verdict: Option<Outcome>,
}

/// The job of this number, given the first.
fn later_job(first_job: &Order, number: u64) -> Order {
    let mut order = Order { number, ..first_job.clone() };
    order.tries.first = order.tries.first.wrapping_add(number.wrapping_mul(order.try_count));
    order
}

impl TryQueue<'_> {
    fn ledger(&self) -> std::sync::MutexGuard<'_, Ledger> {
        self.ledger.lock().expect("no worker panicked")
    }
}

impl Queue for TryQueue<'_> {
    fn take(&self, most: usize, orders: &mut VecDeque<Order>) {
        let mut ledger = self.ledger();
        let count = ledger.end.saturating_sub(ledger.taken).min(most as u64);
        let numbers = ledger.taken..ledger.taken + count;
        ledger.taken += count;
        ledger.waiting.extend(numbers.clone().map(|_| None));
        drop(ledger);
        // With one start for all jobs, threads would contend for its count of references.
        let first_job = Order { start: Arc::new(Puzzle::clone(&self.first_job.start)), ..self.first_job };
        orders.extend(numbers.map(|number| later_job(&first_job, number)));
    }

    fn report(&self, ended: &[(u64, Outcome)], steps: u64) -> bool {
        let ledger = &mut *self.ledger();
        let max_steps = self.first_job.tries.max_steps.unwrap_or(u64::MAX);
        for &(number, outcome) in ended {
            ledger.waiting[(number - ledger.settled) as usize] = Some(outcome);
            if outcome.end != End::Capped {
                ledger.end = ledger.end.min(number);
            }
        }
        while ledger.verdict.is_none()
            && let Some(outcome) = ledger.waiting.front_mut().and_then(Option::take)
        {
            let steps = ledger.settled_steps.saturating_add(outcome.steps);
            if outcome.end == End::Capped && steps < max_steps {
                ledger.waiting.pop_front();
                (ledger.settled, ledger.settled_steps) = (ledger.settled + 1, steps);
            } else {
                (ledger.verdict, ledger.end) = (Some(Outcome { steps, ..outcome }), 0);
            }
        }
        ledger.all_steps += steps;
        self.budget.report(Progress::Steps { steps: ledger.all_steps });
        ledger.verdict.is_none()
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
    let rules = Rules::on(chain, goal, budget.device())?;
    let order = Order { number: 0, seed, trial: 0, start: Arc::new(start.clone()), tries, try_count: 1 };
    let is_wanted = |steps| steps < RECORDED_STEPS && budget.halt().is_none();
    if let Some((outcome @ Outcome { end: End::Solved, .. }, moves)) = record(&rules, order.clone(), is_wanted) {
        return Ok((outcome, Some(moves)));
    }
    let outcome = race(&rules, &order, budget);
    if outcome.end != End::Solved {
        return Ok((outcome, None));
    }
    let winner = Order { tries: Tries { first: outcome.last_try, ..tries }, ..order };
    Ok(match replay(&rules, winner, outcome.last_try_steps, budget) {
        Ok(moves) => (outcome, Some(moves)),
        Err(end) => (Outcome { end, ..outcome }, None),
    })
}

fn race(rules: &Rules, order: &Order, budget: &Budget) -> Outcome {
    let tries = order.tries;
    let try_length = tries.restart_after.map_or(u64::MAX, u64::from);
    let try_length = if rules.restarts_when_stuck() { try_length.min(STEPS_TO_STICK) } else { try_length };
    let job_length = STEPS_PER_JOB.max(rules.size.cells() as u64);
    let first_job = Order { try_count: (job_length / try_length).max(1), ..order.clone() };
    let jobs = match tries.max_steps {
        Some(steps) if !rules.restarts_when_stuck() => steps.div_ceil(try_length * first_job.try_count),
        _ => u64::MAX,
    };
    let queue = TryQueue { first_job, budget, ledger: Mutex::new(Ledger { end: 1, ..Ledger::default() }) };

    // The first job often wins, and one try runs fastest alone.
    Worker::run(rules, &queue, budget, 1);
    if queue.ledger().verdict.is_none() {
        queue.ledger().end = jobs;
        let lanes = (jobs / budget.threads() as u64).min(vector::useful_lanes(&tries) as u64) as usize;
        on_threads(budget.threads(), || {
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| Worker::run(rules, &queue, budget, lanes))) {
                // The other threads would wait for this one's jobs for ever. Poisoning the ledger ends them too.
                let _ledger = queue.ledger.lock();
                resume_unwind(panic);
            }
        });
    }

    let ledger = queue.ledger();
    let mut last_job = later_job(&queue.first_job, ledger.settled);
    match (ledger.verdict, tries.max_steps) {
        // The limit fell inside the last job, which could not know how many steps the jobs before it would take.
        (Some(verdict), Some(limit)) if verdict.steps >= limit && !matches!(verdict.end, End::Halted(_)) => {
            let decided = verdict.steps == limit && matches!(verdict.end, End::Solved | End::Capped);
            if decided {
                return verdict;
            }
            if last_job.try_count == 1 {
                let last_try_steps = limit - ledger.settled_steps;
                return Outcome { end: End::Capped, steps: limit, last_try_steps, ..verdict };
            }
            last_job.tries.max_steps = Some(limit - ledger.settled_steps);
            let mut job = Job::new(rules, last_job);
            let capped = std::iter::repeat_with(|| job.advance(rules, u32::MAX)).flatten().next();
            Outcome { steps: limit, ..capped.expect("the job has a limit") }
        }
        (Some(verdict), _) => verdict,
        (None, _) => {
            let end = End::Halted(budget.halt().unwrap_or(Halt::Interrupted));
            Outcome { end, steps: ledger.settled_steps, last_try: last_job.tries.first, last_try_steps: 0 }
        }
    }
}

/// Runs the winning try again, this time keeping its moves. The answer is in hand, so only cancelling stops it.
fn replay(rules: &Rules, winner: Order, steps: u64, budget: &Budget) -> Result<Moves, End> {
    if steps > MAX_PATH_STEPS {
        return Err(End::OutOfMemory);
    }
    let recorded = record(rules, winner, |_| !budget.cancel().is_cancelled());
    recorded.map(|(_, moves)| moves).ok_or(End::Halted(Halt::Interrupted))
}

/// Runs one try and keeps its moves, unless `is_wanted`, given the steps so far, ends it first.
fn record(rules: &Rules, order: Order, is_wanted: impl Fn(u64) -> bool) -> Option<(Outcome, Moves)> {
    let (mut job, mut moves) = (Job::new(rules, order), Moves::new());
    let mut stretch = [Move::Up; RECORDED_ROUNDS * DRAWS_PER_ROUND];
    while is_wanted(job.steps()) {
        // Whether a proposal is accepted cannot be predicted, so a rejected one is written too, and then overwritten.
        let mut count = 0;
        let outcome = job.advance_with(rules, RECORDED_ROUNDS as u32, |step| {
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
