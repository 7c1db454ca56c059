//! A built-in study while it runs.

use taquin_chain::Chain;
use taquin_core::{Budget, Goal, Size};
use taquin_solve::{Arm, Error, Limit, Method, Request, Tables};

use crate::analysis::{Analysis, Question};
use crate::document::{Claim, Document, Finding, Term};
use crate::error::LabError;
use crate::experiment::{Experiment, Starts};
use crate::report::Report;
use crate::threads::map_on_threads;

/// What a study may use, and what it has written so far.
pub(super) struct Draft<'a> {
    pub seed: u64,
    pub tables: &'a Tables,
    pub budget: &'a Budget,
    pub claims: Vec<Claim>,
    pub document: Document,
    /// What the study has found, in a sentence or two.
    pub answer: String,
    /// The words that its experiments use, and the sources that it cites.
    pub words: Vec<Term>,
    pub sources: Vec<&'static str>,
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

impl<'a> Draft<'a> {
    pub fn new(seed: u64, tables: &'a Tables, budget: &'a Budget) -> Self {
        Self {
            seed,
            tables,
            budget,
            claims: Vec::new(),
            document: Document::default(),
            answer: String::new(),
            words: Vec::new(),
            sources: Vec::new(),
            latest: None,
        }
    }

    /// Gives the title and the opening paragraph, which the claims will follow.
    pub fn open(&mut self, title: &str, introduction: &str, sources: &[&'static str]) {
        self.sources = sources.to_vec();
        self.document = Document::new(title);
        self.document
            .text(format!("{introduction} Each claim below is that source's, in our words. All that follows \"We found\" was computed in this run, with seed {}.", self.seed));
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
        self.words.extend(report.terms());
        self.latest = Some(report.clone());
        if report.is_cut_short() { Err(LabError::StudyStopped.into()) } else { Ok(report) }
    }

    /// Without `curves`, only the means and the long run.
    pub fn analyze(&self, chain: Chain, size: Size, curves: bool) -> Result<Analysis, Error> {
        let horizon = if curves { None } else { Some(0) };
        Ok(Question { horizon, ..self.question(chain, size) }.answer(self.budget)?)
    }

    /// The exact mean steps of each of these chains, which must not stick, from a random board.
    pub fn exact_means(&self, chains: &[Chain], size: Size) -> Result<Vec<f64>, Error> {
        // The last chains have the most states, so they are begun first.
        let questions: Vec<Question> = chains.iter().rev().map(|chain| self.question(chain.clone(), size)).collect();
        let means = map_on_threads(self.budget.threads(), &questions, |question| question.mean_steps(self.budget));
        Ok(means.into_iter().rev().collect::<Result<_, _>>()?)
    }

    fn question(&self, chain: Chain, size: Size) -> Question {
        let seed = self.seed;
        Question { chain, size, goal: Goal::Last, start: None, estimate: false, horizon: None, seed, memory: u64::MAX }
    }
}
