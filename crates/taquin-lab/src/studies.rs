//! The studies that are built in. Each sets some claims beside what it computes.

mod draft;
mod heuristics;
mod history;
mod metropolis;

use taquin_core::{Budget, Device};
use taquin_solve::settings::{Operation, Settings};
use taquin_solve::{Error, Options, Tables, defaults};

use self::draft::Draft;
use crate::document::{Block, terms};
use crate::error::LabError;
use crate::report::Report;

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

impl BuiltIn {
    /// Every study, by name.
    pub const ALL: [(&str, Self); 3] =
        [("history", Self::History), ("metropolis", Self::Metropolis), ("heuristics", Self::Heuristics)];

    /// With fewer trials, a study's tests would mean nothing.
    const FEWEST_TRIALS: usize = 100;

    /// The study of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())).map(|(_, study)| study)
    }

    /// The settings of a built-in study, which has its own design and so takes few.
    pub fn settings(options: &Options) -> Result<Settings, Error> {
        for (setting, _) in options.given() {
            if !setting.is_of_machine && !matches!(setting.name, "seed" | "trials") {
                return Err(Error::from(LabError::BuiltInDesign).at_setting(setting.name));
            }
        }
        options.resolve(Operation::Experiment)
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
        if trials.is_some_and(|trials| trials < Self::FEWEST_TRIALS) {
            return Err(LabError::TooFewTrials(Self::FEWEST_TRIALS).into());
        }
        if budget.device() != Device::Cpu {
            return Err(LabError::BuiltInOnGpu.into());
        }
        let seed = seed.unwrap_or_else(defaults::fresh_seed);
        let mut draft = Draft::new(seed, tables, budget);
        let outcome = match self {
            Self::History => history::run(&mut draft, trials),
            Self::Metropolis => metropolis::run(&mut draft, trials),
            Self::Heuristics => heuristics::run(&mut draft, trials),
        };
        let Draft { claims, mut document, latest, answer, mut words, sources, .. } = draft;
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
        document.answer(if report.is_unfinished {
            "The study was stopped before it had its answer.".to_owned()
        } else {
            answer
        });
        words.extend(terms::VERDICTS);
        document.explain(words, &sources);
        report.claims = claims;
        report.written = Some(document);
        Ok(report)
    }
}
