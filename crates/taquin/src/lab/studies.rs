//! The studies that are built in. Each sets some claims beside what it computes.

mod heuristics;
mod history;
mod metropolis;

use taquin_chain::Chain;
use taquin_core::{Budget, Device, Goal, Size};
use taquin_lab::document::{Block, Claim, Document, Finding};

use super::{Analysis, Arm, Experiment, Question, Report, Starts};
use crate::{Error, Limit, Method, Request, Tables, defaults, values};

/// A built-in study.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuiltIn {
    /// The random walk, and whether a history helps it.
    History,
    /// The Metropolis-Hastings solver, and the law of its times.
    Metropolis,
    /// The textbook searches, and what each heuristic saves.
    Heuristics,
}

/// A study in the making.
struct Bench<'a> {
    seed: u64,
    tables: &'a Tables,
    budget: &'a Budget,
    claims: Vec<Claim>,
    document: Document,
    /// The experiment that was run last, whole or not.
    latest: Option<Report>,
}

impl BuiltIn {
    /// Every study, by name.
    pub const ALL: [(&str, Self); 3] =
        [("history", Self::History), ("metropolis", Self::Metropolis), ("heuristics", Self::Heuristics)];

    /// With fewer trials, a study's tests would mean nothing.
    const FEWEST_TRIALS: usize = 100;

    /// The study of this name.
    pub fn named(name: &str) -> Option<Self> {
        values::choice(name, &Self::ALL).ok()
    }

    /// Runs the study. `trials` replaces the number in each arm of its main experiment. If the budget halts it, the
    /// report has the claims that were judged by then, and [`Report::is_cut_short`].
    pub fn run(
        self,
        seed: Option<u64>,
        trials: Option<u64>,
        tables: &Tables,
        budget: &Budget,
    ) -> Result<Report, Error> {
        let trials = trials.map(|trials| trials.try_into().unwrap_or(usize::MAX));
        crate::error::require!(
            trials.is_none_or(|trials| trials >= Self::FEWEST_TRIALS),
            "a built-in study needs at least {} trials",
            Self::FEWEST_TRIALS
        );
        crate::error::require!(
            budget.device() == Device::Cpu,
            "a built-in study measures processor time, and so runs on the CPU alone"
        );
        let seed = seed.unwrap_or_else(defaults::fresh_seed);
        let mut bench = Bench { seed, tables, budget, claims: Vec::new(), document: Document::default(), latest: None };
        let outcome = match self {
            Self::History => history::run(&mut bench, trials),
            Self::Metropolis => metropolis::run(&mut bench, trials),
            Self::Heuristics => heuristics::run(&mut bench, trials),
        };
        let Bench { claims, mut document, latest, .. } = bench;
        let mut report = match (outcome, latest) {
            (Err(Error::Limit(_)), Some(latest)) => {
                document.heading("Stopped");
                document.text("The study was stopped before it was done. This was its last experiment.");
                latest.write_summary(&mut document);
                Report { is_unfinished: true, ..latest }
            }
            (outcome, _) => outcome?,
        };
        if !claims.is_empty() {
            document.blocks.splice(1..1, [Block::Heading("The claims".into()), Block::Claims(claims.clone())]);
        }
        (report.claims, report.written) = (claims, Some(document));
        Ok(report)
    }
}

fn square(side: usize) -> Size {
    Size::new(side, side).expect("the studies' boards are small")
}

fn arm(name: impl Into<String>, method: Method) -> Arm {
    Arm { name: name.into(), request: Request { method, max_steps: Limit::Lifted, ..Request::default() } }
}

impl Bench<'_> {
    /// Gives the title and the opening paragraph, which the claims will follow.
    fn open(&mut self, title: &str, introduction: &str) {
        self.document = Document::new(title);
        self.document
            .text(format!("{introduction} Every figure below was computed in this run, with seed {}.", self.seed));
    }

    fn claim(&mut self, claim: impl Into<String>, found: String, verdict: Finding) {
        self.claims.push(Claim { claim: claim.into(), found, verdict });
    }

    fn experiment(&mut self, starts: Starts, arms: Vec<Arm>, trials: usize, batches: usize) -> Result<Report, Error> {
        let experiment = Experiment {
            title: None,
            starts,
            goal: Goal::Last,
            arms,
            trials,
            batches,
            seed: self.seed,
            time_limit: None,
        };
        let report = experiment.run(self.tables, self.budget)?;
        self.latest = Some(report.clone());
        if report.is_cut_short() {
            Err(Error::Limit("the study was stopped before it was done".into()))
        } else {
            Ok(report)
        }
    }

    fn analyze(&self, chain: Chain, size: Size) -> Result<Analysis, Error> {
        let question =
            Question { chain, size, goal: Goal::Last, start: None, estimate: false, seed: self.seed, memory: u64::MAX };
        Ok(question.answer(self.budget)?)
    }
}
