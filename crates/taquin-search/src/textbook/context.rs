//! What both search loops are given, and the bookkeeping that they share.

use taquin_core::{Budget, Progress, Size};

use super::evaluator::Evaluator;
use super::terms::{Cost, Expansion, Failure, Textbook};
use super::tiles::Tiles;

/// The budget is looked at after about so many cells have been worked on.
const CELLS_PER_POLL: usize = 1 << 16;

pub(super) struct Context<'a> {
    pub settings: Textbook,
    pub size: Size,
    /// For each cell, the home of what it holds at the start, and for each home its label.
    pub start: &'a [u32],
    pub blank: usize,
    pub labels: &'a [u32],
    /// The bytes that nodes may take.
    pub memory: usize,
    pub budget: &'a Budget,
    pub cost: &'a mut Cost,
}

impl Context<'_> {
    /// The value of a node's memo, if it is one that a search can use.
    #[inline(always)]
    pub fn estimate<T: Tiles, E: Evaluator>(&self, evaluator: &E, memo: E::Memo, tiles: &T) -> Result<f64, Failure> {
        let value = evaluator.value(memo);
        if evaluator.is_built_in() {
            Ok(value)
        } else {
            Failure::check_estimate(value, || tiles.board(self.size, self.labels))
        }
    }

    /// Looks at the budget before a node is expanded, and records the node if the trace has room. Returns the number of
    /// expansions, this one among them, until it must be called again.
    #[cold]
    pub fn poll<T: Tiles, E: Evaluator>(
        &mut self,
        evaluator: &E,
        tiles: &T,
        g: u32,
        h: f64,
        f: f64,
    ) -> Result<u64, Failure> {
        if let Some(halt) = self.budget.halt() {
            return Err(Failure::Halted(halt));
        }
        self.budget.report(Progress::Expanding { f: f as u64, nodes: self.cost.generated });
        if self.cost.trace.len() < self.settings.trace {
            self.cost.trace.push(Expansion { board: tiles.board(self.size, self.labels), g, h, f });
            return Ok(1);
        }
        if !evaluator.is_built_in() {
            return Ok(1);
        }
        Ok((CELLS_PER_POLL / self.size.cells()).max(1) as u64)
    }
}
