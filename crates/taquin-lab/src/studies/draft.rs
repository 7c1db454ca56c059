//! A built-in study while it runs.

use taquin_chain::Chain;
use taquin_core::{Budget, Goal, Size};
use taquin_solve::{Arm, Error, Limit, Method, Request, Tables};

use crate::analysis::{Analysis, Question};
use crate::document::{Claim, Document, Finding};
use crate::error::LabError;
use crate::experiment::{Experiment, Starts};
use crate::report::Report;

/// What a study may use, and what it has written so far.
pub(super) struct Draft<'a> {
    pub seed: u64,
    pub tables: &'a Tables,
    pub budget: &'a Budget,
    pub claims: Vec<Claim>,
    pub document: Document,
    /// The experiment that was run last, whole or not. It is the report of a study that is stopped.
    pub latest: Option<Report>,
}

pub(super) fn square(side: usize) -> Size {
    Size::new(side, side).expect("the studies' boards are small")
}

/// An arm with no limit on its steps.
pub(super) fn arm(name: impl Into<String>, method: Method) -> Arm {
    let mut request = Request::from(method);
    request.max_steps = Limit::Lifted;
    Arm { name: name.into(), request }
}

impl Draft<'_> {
    /// Gives the title and the opening paragraph, which the claims will follow.
    pub fn open(&mut self, title: &str, introduction: &str) {
        self.document = Document::new(title);
        self.document
            .text(format!("{introduction} Every figure below was computed in this run, with seed {}.", self.seed));
    }

    pub fn claim(&mut self, claim: impl Into<String>, found: String, verdict: Finding) {
        self.claims.push(Claim { claim: claim.into(), found, verdict });
    }

    pub fn experiment(
        &mut self,
        starts: Starts,
        arms: Vec<Arm>,
        trials: usize,
        batches: usize,
    ) -> Result<Report, Error> {
        let seed = self.seed;
        let experiment =
            Experiment { title: None, starts, goal: Goal::Last, arms, trials, batches, seed, time_limit: None };
        let report = experiment.run(self.tables, self.budget)?;
        self.latest = Some(report.clone());
        if report.is_cut_short() { Err(LabError::StudyStopped.into()) } else { Ok(report) }
    }

    pub fn analyze(&self, chain: Chain, size: Size) -> Result<Analysis, Error> {
        let question =
            Question { chain, size, goal: Goal::Last, start: None, estimate: false, seed: self.seed, memory: u64::MAX };
        Ok(question.answer(self.budget)?)
    }
}
