//! Checking boards as a front end asks: with any solutions and heuristics, one at a time or in a batch.

use std::ops::ControlFlow;

use taquin_core::read::{Boards, Claim, Solutions, WrittenMoves};
use taquin_core::{Board, Budget, Goal, Notation, Task};

use super::record::{CheckRecord, CheckStatus};
use super::replay::check_solution;
use crate::batch;
use crate::error::{Error, Wording};
use crate::request::Request;
use crate::tables::Tables;

/// A board is checked in less time than it takes to hand one out, so threads take so many at once.
const BOARDS_PER_PART: usize = 256;

/// The solutions that are to be checked.
#[derive(Debug, Default)]
pub enum Claims {
    /// None: only the boards are.
    #[default]
    None,
    /// That of a single board.
    One(Claim),
    /// One for each board of a batch. A solvable board whose solution cannot be read is invalid.
    Each(Solutions),
}

/// Which heuristics' values a check gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Estimates {
    /// None.
    None,
    /// Those that take no time worth speaking of.
    Quick,
    /// All that serve the board's size.
    All,
}

/// Checks boards, and gives the records that a front end shows.
pub struct Checker<'a> {
    /// The solutions.
    pub claims: Claims,
    /// Whose way their letters name, unless they say.
    pub notation: Notation,
    /// What counts as one move, what tiles cost, and what part of the goal is to be reached.
    pub request: Request,
    /// The heuristics to give.
    pub estimates: Estimates,
    /// Their tables.
    pub tables: Tables,
    /// The front end's words, for messages.
    pub wording: &'a dyn Wording,
}

impl Checker<'_> {
    /// Checks the board at an index of its batch, which may not have been read.
    pub fn check(&self, index: usize, task: Result<Task, Error>, budget: &Budget) -> CheckRecord {
        let examine = |task| {
            let mut record = self.examine(index, task);
            if self.estimates != Estimates::None
                && let Some(goal) = record.goal.clone()
            {
                record.estimate(&goal, self.estimates == Estimates::All, &self.tables, budget);
            }
            record
        };
        let record = task.and_then(|task| Ok(batch::isolated(|| examine(task))?));
        let mut record = record.unwrap_or_else(|error| CheckRecord::unread(index, error));
        if self.request.costs.is_some() {
            // Every row of a table has the column.
            record.cost.get_or_insert(None);
        }
        record.worded(self.wording)
    }

    /// Checks a batch on all threads, in parts. `write` gets the index of a part's first board and its records, on the
    /// thread that made them. `sink` gets what it wrote, in order, until it breaks or the budget is cancelled.
    pub fn check_all<T: Send>(
        &self,
        boards: &Boards,
        budget: &Budget,
        write: impl Fn(usize, &mut dyn Iterator<Item = CheckRecord>, &mut Vec<u8>) -> T + Sync,
        mut sink: impl FnMut(T, &[u8]) -> ControlFlow<()> + Send,
    ) {
        if self.estimates != Estimates::None {
            self.tables.build_on(budget);
        }
        let work = |part: usize, budget: &Budget| {
            let first = part * BOARDS_PER_PART;
            let indices = (first..boards.len()).take(BOARDS_PER_PART).take_while(|_| !budget.cancel().is_cancelled());
            let mut records = indices.map(|index| self.check(index, boards.task(index).map_err(Error::from), budget));
            let mut written = Vec::new();
            let outcome = write(first, &mut records, &mut written);
            let bytes = written.capacity();
            ((outcome, written), bytes)
        };
        let parts = boards.len().div_ceil(BOARDS_PER_PART);
        batch::in_order(parts, parts, budget, work, |_, (outcome, written)| {
            sink(outcome, &written)?;
            // A cancelled part may be incomplete, and no later one must follow the gap.
            if budget.cancel().is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }

    fn examine(&self, index: usize, task: Task) -> CheckRecord {
        match &self.claims {
            Claims::None => self.examine_with(index, task.board, task.goal.unwrap_or_default(), None),
            Claims::One(claim) => self.examine_with(index, task.board, claim.goal.clone(), Some(&claim.moves)),
            Claims::Each(solutions) => match solutions.claim(index, &task) {
                Ok(claim) => self.examine_with(index, task.board, claim.goal, Some(&claim.moves)),
                Err(error) => {
                    let goal = solutions.goal(index, &task);
                    let record = self.examine_with(index, task.board, goal, None);
                    match record.status {
                        CheckStatus::Solvable => {
                            record.failed(CheckStatus::Invalid, Error::from(error).at_setting("solution"))
                        }
                        _ => record,
                    }
                }
            },
        }
    }

    fn examine_with(&self, index: usize, board: Board, goal: Goal, moves: Option<&WrittenMoves>) -> CheckRecord {
        let Request { metric, costs, .. } = &self.request;
        let goal = match self.request.narrow(goal, &board) {
            Ok(goal) => goal,
            Err(error) => return CheckRecord::unread(index, error.into()),
        };
        // A goal that does not suit the board is reported by the record.
        let replayed =
            moves.and_then(|moves| Some(check_solution(&board, &goal.for_board(&board).ok()?, moves, self.notation)));
        CheckRecord::examine(index, board, goal, replayed.as_ref(), *metric, costs.as_ref())
    }
}
