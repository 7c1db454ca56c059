//! Answers about a chain without running it to the goal: exact ones by linear algebra over all its states, and for the
//! walk on larger boards, an estimate.

mod amount;
mod answer;
mod curves;
mod error;
mod estimate;
mod exact;
mod graph;
mod hitting;
mod limits;
mod orders;
mod question;
mod relaxation;
mod stationary;
mod system;
mod vectors;

use taquin_chain::Chain;
use taquin_core::{Budget, Goal, Verdict};

pub use self::amount::{Amount, solvable_boards};
pub use self::answer::{Analysis, BoardAnalysis};
pub use self::error::AnalysisError;
pub use self::limits::MAX_EXACT_CELLS;
pub use self::question::Question;

impl Question {
    /// Finds the answers.
    pub fn answer(&self, budget: &Budget) -> Result<Analysis, AnalysisError> {
        let goal = self.goal.board(self.size)?;
        if self.size.cells() == 1 {
            return Err(AnalysisError::OneCell);
        }
        if let Some(start) = &self.start {
            // A named goal would fit a start of any size. As a board, it makes the wrong size an error.
            let goal = if start.size() == self.size { &self.goal } else { &Goal::Board(goal.clone()) };
            let verdict = Verdict::of_ordinary(start, goal)?;
            if !verdict.is_solvable() {
                return Err(AnalysisError::Unsolvable(verdict));
            }
        }
        self.chain.validate(&goal)?;
        if matches!(self.chain, Chain::Tempering(_)) {
            return Err(AnalysisError::Tempering);
        }
        if matches!(&self.chain, Chain::Metropolis(settings) if settings.cooling.is_some()) {
            return Err(AnalysisError::Cooling);
        }

        let mut analysis = Analysis::new(self.size);
        if self.is_simple_walk() {
            analysis.return_time = Some(amount::return_time(&goal));
        }
        let is_small = self.size.cells() <= MAX_EXACT_CELLS;
        if self.size.is_line() || (is_small && !self.estimate) {
            exact::fill(self, &goal, &mut analysis, budget)?;
        } else if self.is_simple_walk() {
            estimate::fill(self, &goal, &mut analysis, budget)?;
        } else {
            return Err(AnalysisError::NoEstimate);
        }
        Ok(analysis)
    }

    /// The exact mean steps from a random board and nothing else, for a small board and a chain that cannot stick.
    pub(crate) fn mean_steps(&self, budget: &Budget) -> Result<f64, AnalysisError> {
        exact::mean_steps(self, &self.goal.board(self.size)?, budget)
    }
}
