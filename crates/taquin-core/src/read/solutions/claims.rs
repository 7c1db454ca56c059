//! Matches solutions to boards, and works out each one's moves and goal.

use super::entries::{bare, entries};
use super::moves::{self, WrittenMoves};
use crate::read::error::{Cause, ReadError};
use crate::read::format::read_goal;
use crate::read::options::Context;
use crate::read::structured::record::{self, SolutionRecord};
use crate::read::text::encoding::plain_text;
use crate::{Board, Goal, Move, Task};

/// A solution, and the goal that it is to be held to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// Its moves.
    pub moves: WrittenMoves,
    /// The task's goal or, if that has none, the one that the solution records, or else the default.
    pub goal: Goal,
}

/// Reads a solution without replaying it. From a file of many solutions, it takes the one for `start`.
pub fn read_moves(text: &str, start: &Board) -> Result<WrittenMoves, ReadError> {
    moves_of(&solution_in(text, &start.clone().into())?)
}

/// The same, with its goal.
pub fn read_claim(text: &str, task: &Task) -> Result<Claim, ReadError> {
    claim_of(&solution_in(text, task)?, task)
}

fn solution_in(text: &str, task: &Task) -> Result<SolutionRecord, ReadError> {
    let text = plain_text(text)?;
    match entries(&text)? {
        Some(solutions) => solution_for(task, solutions),
        None => Ok(bare(&text, 1)),
    }
}

/// A solution for each board of a batch, in order.
#[derive(Debug)]
pub struct Solutions(Vec<SolutionRecord>);

impl Solutions {
    /// Reads so many: the entries of a table, of JSON or of Taquin's own output, or else a solution a line.
    pub fn read(text: &str, boards: usize) -> Result<Self, ReadError> {
        let text = &*plain_text(text)?;
        let of_line = |(moves, line): (&str, usize)| bare(moves, line);
        let lines = || text.lines().zip(1..).filter(|(line, _)| !line.starts_with('#')).map(of_line).collect();
        let mut solutions: Vec<SolutionRecord> = entries(text)?.unwrap_or_else(lines);
        // An empty line is a solution of no moves, unless there is no board left for it.
        let is_empty_line = |last: &SolutionRecord| {
            last.board.is_none() && last.moves.as_ref().is_some_and(|moves| moves.trim().is_empty())
        };
        while solutions.len() > boards && solutions.last().is_some_and(is_empty_line) {
            solutions.pop();
        }
        match solutions.len() {
            found if found == boards => Ok(Self(solutions)),
            found => Err(Cause::SolutionCount { found, boards }.into()),
        }
    }

    /// The solution of the board at an index. It is an error if its entry shows another board than `start`.
    ///
    /// # Panics
    ///
    /// As with a slice, if the index is not below the number that were read.
    pub fn get(&self, index: usize, start: &Board) -> Result<WrittenMoves, ReadError> {
        moves_of(self.entry(index, start)?)
    }

    /// The same, with its goal.
    pub fn claim(&self, index: usize, task: &Task) -> Result<Claim, ReadError> {
        claim_of(self.entry(index, &task.board)?, task)
    }

    /// The goal that [`Self::claim`] would give, for an entry that has no moves.
    pub fn goal(&self, index: usize, task: &Task) -> Goal {
        let recorded = || {
            let solution = self.entry(index, &task.board).ok()?;
            goal_of(solution, &task.board).ok().flatten()
        };
        task.goal.clone().or_else(recorded).unwrap_or_default()
    }

    fn entry(&self, index: usize, start: &Board) -> Result<&SolutionRecord, ReadError> {
        let solution = &self.0[index];
        if solution.board.is_some() && !is_for(solution, start) {
            return Err(Cause::SolutionOfAnother.at(solution.line));
        }
        Ok(solution)
    }
}

/// The goal that a solution records, if it records one.
fn goal_of(solution: &SolutionRecord, start: &Board) -> Result<Option<Goal>, ReadError> {
    match solution.goal.as_deref() {
        None | Some("") => Ok(None),
        Some(goal) => read_goal(goal, Some(start.size())).map(Some).map_err(|error| error.moved_to(solution.line)),
    }
}

fn claim_of(solution: &SolutionRecord, task: &Task) -> Result<Claim, ReadError> {
    let goal = match &task.goal {
        Some(goal) => goal.clone(),
        None => goal_of(solution, &task.board)?.unwrap_or_default(),
    };
    // An empty field is an answer that is missing, unless something shows that no moves are meant.
    let is_empty = solution.moves.as_ref().is_some_and(|moves| moves.trim().is_empty());
    let is_solved_already = || goal.for_board(&task.board).is_ok_and(|goal| task.board.matches(&goal));
    if is_empty && solution.length.as_deref() != Some("0") && !is_solved_already() {
        return Err(Cause::MissingMoves.at(solution.line));
    }
    Ok(Claim { moves: moves_of(solution)?, goal })
}

/// A solution's moves, in the convention that it declares.
fn moves_of(solution: &SolutionRecord) -> Result<WrittenMoves, ReadError> {
    let line = solution.line;
    let text = solution.moves.as_ref().ok_or(Cause::MissingMoves.at(line))?;
    let written = moves::parse(text, line)?;
    let notation = solution.moves_of.as_ref().map(|name| name.to_lowercase());
    match (notation.as_deref(), written) {
        (Some("tile"), WrittenMoves::Directions(moves)) => Ok(WrittenMoves::Declared(moves)),
        (Some("blank"), WrittenMoves::Directions(moves)) => Ok(WrittenMoves::Declared(moves.mapped(Move::opposite))),
        (Some("numbers"), WrittenMoves::Directions(moves)) if moves.is_empty() => Ok(WrittenMoves::Tiles(Vec::new())),
        (None | Some("" | "tile" | "blank" | "numbers"), written) => Ok(written),
        (Some(other), _) => Err(Cause::UnknownNotation(other.into()).at(line)),
    }
}

/// Whether a solution shows this board as its start.
fn is_for(solution: &SolutionRecord, start: &Board) -> bool {
    let context = Context { size: Some(start.size()), extra: None, read_goal };
    let read = |board: &str| record::board_in(board, 0, &context).or_else(ReadError::into_board);
    solution.board.as_ref().is_some_and(|board| read(board).as_ref() == Ok(start))
}

/// The only solution, or else the first that shows the task's board, by preference with the task's goal.
fn solution_for(task: &Task, mut solutions: Vec<SolutionRecord>) -> Result<SolutionRecord, ReadError> {
    let count = solutions.len();
    if count <= 1 {
        return solutions.pop().ok_or(Cause::MissingMoves.into());
    }
    solutions.retain(|solution| is_for(solution, &task.board));
    // One board may have been solved to several goals.
    let has_its_goal = |solution: &SolutionRecord| {
        goal_of(solution, &task.board).is_ok_and(|goal| !task.has_other_goal_than(&goal.unwrap_or_default()))
    };
    let best = solutions.iter().position(has_its_goal).unwrap_or(0);
    solutions.into_iter().nth(best).ok_or(Cause::NoSolutionForBoard(count).into())
}
