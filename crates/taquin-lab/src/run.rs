//! Runs the trials of an experiment that have not ended yet.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use taquin_chain::{GpuInfo, Trials};
use taquin_core::clock::Instant;
use taquin_core::{Budget, Progress};
use taquin_solve::{Error, Solver, Status, Tables};

use crate::experiment::{Chunk, Experiment, Journal, Results, Row, Shard, Trial, chain_of};
use crate::report::Report;

/// Where trials go as they end.
struct Tally<'a> {
    results: &'a mut Results,
    journal: Option<&'a mut Journal>,
    failure: Result<(), Error>,
    done: u64,
    steps: u64,
}

impl Tally<'_> {
    fn add(&mut self, chunk: Chunk, steps: u64) -> Result<(), Error> {
        self.done += chunk.trials.len() as u64;
        self.steps += steps;
        self.results.add(&chunk)?;
        self.journal.as_mut().map_or(Ok(()), |journal| journal.append(chunk))
    }

    /// Ends a batch of one arm.
    fn flush(&mut self) -> Result<(), Error> {
        self.failure.clone()?;
        self.journal.as_mut().map_or(Ok(()), |journal| journal.flush())
    }
}

impl Experiment {
    /// Runs every trial, with nothing saved on the way.
    pub fn run(&self, tables: &Tables, budget: &Budget) -> Result<Report, Error> {
        let mut results = Results::new(self.clone())?;
        results.run(Shard::WHOLE, None, tables, budget)?;
        Ok(Report::new(results, Shard::WHOLE))
    }

    /// Runs some trials of one arm, and hands `sink` those that end, the steps taken and the seconds used.
    fn run_arm(
        &self,
        arm: usize,
        numbers: &[u64],
        tables: &Tables,
        budget: &Budget,
        sink: impl Fn(Vec<Row>, u64, f64) + Sync,
    ) -> Result<(), Error> {
        let goal = &self.goal_of(arm);
        let arm = &self.arms[arm];
        if let Some((chain, tries)) = chain_of(arm) {
            let start_of = self.starts.puzzles(goal, self.seed);
            let trials = Trials { chain: &chain, tries, goal, start_of: &start_of, seed: self.seed };
            return Ok(trials.deliver(numbers, budget, |delivery| {
                let rows = delivery.ended.into_iter().map(|(number, outcome)| Row::new(number, outcome.into()));
                sink(rows.collect(), delivery.steps, delivery.cpu_time.as_secs_f64());
            })?);
        }
        let mut request = arm.request.clone();
        request.goal = self.goal.clone();
        let solver = Solver::new(request, tables.clone(), budget.clone());
        if !numbers.is_empty() {
            solver.warm(goal);
        }
        let start_of = self.starts.by_trial(goal, self.seed);
        let mut refusal = Ok(());
        let board_at = |index: usize| Ok::<_, Infallible>(start_of(numbers[index]));
        solver.solve_all(numbers.len(), board_at, |index, answer| {
            if budget.halt().is_some() {
                return ControlFlow::Break(());
            }
            if let (Status::Invalid, Some(error)) = (answer.status, &answer.error) {
                refusal = Err(error.clone().at(&arm.name));
                return ControlFlow::Break(());
            }
            if answer.status == Status::Failed {
                // It stays open, and so is counted as cut short.
                return ControlFlow::Continue(());
            }
            let trial = Trial::from(&answer);
            sink(vec![Row::new(numbers[index], trial)], trial.steps, answer.elapsed.as_secs_f64());
            ControlFlow::Continue(())
        });
        refusal
    }
}

impl Results {
    /// Runs the shard's trials that have not ended, and writes each to the journal as it does.
    pub fn run(
        &mut self,
        shard: Shard,
        journal: Option<&mut Journal>,
        tables: &Tables,
        budget: &Budget,
    ) -> Result<(), Error> {
        self.experiment.prepare(budget.device())?;
        let experiment = self.experiment.clone();
        let arms = experiment.arms.len();
        let due = |results: &Self, arm: usize, batch: usize| -> Vec<u64> {
            let is_due = |&trial: &usize| shard.holds(trial) && results.is_open(arm, trial);
            experiment.batch(batch).filter(is_due).map(|trial| trial as u64).collect()
        };
        // The arms take turns, and each batch begins with the next of them, so that a drift in speed favours none.
        let turns = (0..experiment.batches).flat_map(|batch| (0..arms).map(move |turn| (batch, (batch + turn) % arms)));
        let total = turns.clone().map(|(batch, arm)| due(self, arm, batch).len() as u64).sum();

        let tally = Mutex::new(Tally { results: self, journal, failure: Ok(()), done: 0, steps: 0 });
        let tally = || tally.lock().expect("no worker panicked");
        let mut time_used = vec![Duration::ZERO; arms];
        for (batch, arm) in turns {
            let numbers = due(tally().results, arm, batch);
            let began = Instant::now();
            let time_left = experiment.time_limit.map(|limit| limit.saturating_sub(time_used[arm]));
            let take = |trials: Vec<Row>, steps: u64, cpu_seconds: f64| {
                let mut tally = tally();
                if let Err(error) = tally.add(Chunk { arm, batch, cpu_seconds, trials }, steps) {
                    // Trials that cannot be saved are not worth running.
                    tally.failure = Err(error);
                    budget.cancel().cancel();
                }
                budget.report(Progress::Trials { done: tally.done, total, steps: tally.steps });
            };
            experiment.run_arm(arm, &numbers, tables, &budget.clone().with_time_limit(time_left), take)?;
            time_used[arm] += began.elapsed();
            tally().flush()?;
        }
        if total > 0 {
            tally().results.gpu = GpuInfo::of(budget);
        }
        Ok(())
    }
}
