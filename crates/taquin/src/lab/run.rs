//! Runs the trials of an experiment that have not ended yet.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use taquin_chain::{GpuInfo, Trials};
use taquin_core::{Board, Budget, Progress, Puzzle};

use super::results::{Chunk, Row};
use super::{Experiment, Journal, Report, Results, Shard, Trial};
use crate::{Error, Request, Solver, Status, Tables};

/// Where trials go as they end.
struct Tally<'a> {
    results: &'a mut Results,
    journal: Option<&'a mut Journal>,
    failure: Result<(), Error>,
    done: u64,
    steps: u64,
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
        goal: &Board,
        tables: &Tables,
        budget: &Budget,
        sink: impl Fn(Vec<Row>, u64, f64) + Sync,
    ) -> Result<(), Error> {
        let (arm, start_of) = (&self.arms[arm], self.start_of(goal));
        if let Some((chain, tries)) = arm.chain() {
            let start_of = |trial: u64| Puzzle::new(&start_of(trial), goal).expect("every start has the goal's size");
            let trials = Trials { chain: &chain, tries, goal, start_of: &start_of, seed: self.seed };
            return Ok(trials.deliver(numbers, budget, |delivery| {
                let rows = delivery.ended.into_iter().map(|(number, outcome)| Row::new(number, outcome.into()));
                sink(rows.collect(), delivery.steps, delivery.cpu_time.as_secs_f64());
            })?);
        }
        let request = Request { goal: self.goal.clone(), ..arm.request.clone() };
        let solver = Solver::new(request, tables.clone(), budget.clone());
        if !numbers.is_empty() {
            solver.warm(goal);
        }
        let mut refusal = Ok(());
        let board_at = |index: usize| Ok::<_, Infallible>(start_of(numbers[index]));
        solver.solve_all(numbers.len(), board_at, |index, answer| {
            if budget.halt().is_some() {
                return ControlFlow::Break(());
            }
            if let (Status::Invalid, Some(message)) = (answer.status, &answer.message) {
                refusal = Err(Error::invalid(message).at(&arm.name));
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
        let (experiment, goal, arms) = (self.experiment.clone(), self.goal.clone(), self.trials.len());
        let is_due = |results: &Self, arm: usize, trial: usize| shard.holds(trial) && results.is_open(arm, trial);
        let total =
            (0..arms).map(|arm| (0..experiment.trials).filter(|&trial| is_due(self, arm, trial)).count() as u64).sum();
        let tally = Mutex::new(Tally { results: self, journal, failure: Ok(()), done: 0, steps: 0 });
        let tally = || tally.lock().expect("no worker panicked");
        let mut time_used = vec![Duration::ZERO; arms];
        // The arms take turns, and each batch begins with the next of them, so that a drift in speed favours none.
        for (batch, arm) in
            (0..experiment.batches).flat_map(|batch| (0..arms).map(move |turn| (batch, (batch + turn) % arms)))
        {
            let due = {
                let tally = tally();
                experiment
                    .batch(batch)
                    .filter(|&trial| is_due(tally.results, arm, trial))
                    .map(|trial| trial as u64)
                    .collect::<Vec<_>>()
            };
            let (began, time_left) =
                (Instant::now(), experiment.time_limit.map(|limit| limit.saturating_sub(time_used[arm])));
            experiment.run_arm(
                arm,
                &due,
                &goal,
                tables,
                &budget.clone().with_time_limit(time_left),
                |trials, steps, cpu_seconds| {
                    let (tally, chunk) = (&mut *tally(), Chunk { arm, batch, cpu_seconds, trials });
                    (tally.done, tally.steps) = (tally.done + chunk.trials.len() as u64, tally.steps + steps);
                    budget.report(Progress::Trials { done: tally.done, total, steps: tally.steps });
                    let saved = tally
                        .results
                        .add(&chunk)
                        .and(tally.journal.as_mut().map_or(Ok(()), |journal| journal.append(chunk)));
                    if saved.is_err() {
                        tally.failure = saved;
                        budget.cancel().cancel();
                    }
                },
            )?;
            time_used[arm] += began.elapsed();
            let tally = &mut *tally();
            tally.failure.clone().and_then(|()| tally.journal.as_mut().map_or(Ok(()), |journal| journal.flush()))?;
        }
        if total > 0 {
            tally().results.gpu = GpuInfo::of(budget);
        }
        Ok(())
    }
}
