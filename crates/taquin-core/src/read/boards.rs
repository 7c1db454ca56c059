//! The result of reading: a list of boards in which a bad one keeps its place.

use std::ops::Range;

use super::error::{Cause, ReadError};
use crate::{Board, Goal, Label, Size, Task};

/// The boards of one input, in order. All their tiles share one allocation.
#[derive(Clone, Debug, Default)]
pub struct Boards {
    tiles: Vec<u32>,
    entries: Vec<Entry>,
    /// The goals that entries point to. Neighbours that have the same one share it.
    goals: Vec<Result<Goal, ReadError>>,
}

#[derive(Clone, Debug)]
enum Entry {
    Good {
        start: usize,
        size: Size,
        goal: Option<u32>,
    },
    /// A goal may yet make it good: see [`ReadError::board`].
    Bad {
        error: Box<ReadError>,
        goal: Option<u32>,
    },
}

impl Entry {
    fn goal_mut(&mut self) -> &mut Option<u32> {
        let (Self::Good { goal, .. } | Self::Bad { goal, .. }) = self;
        goal
    }

    fn size(&self) -> Option<Size> {
        match self {
            Self::Good { size, .. } => Some(*size),
            Self::Bad { error, .. } => error.board().map(Board::size),
        }
    }
}

impl Boards {
    /// The number of boards, bad ones included.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no boards, good or bad.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// A board, or what is wrong with it. [`Self::task`] also gives its goal.
    ///
    /// # Panics
    ///
    /// If `index` is not below [`Self::len`].
    pub fn get(&self, index: usize) -> Result<Board, ReadError> {
        match self.entries[index] {
            Entry::Good { start, size, .. } => {
                let tiles = self.tiles[start..][..size.cells()].to_vec();
                // Only a character can make a good board other than ordinary.
                Ok(if tiles.iter().copied().fold(0, u32::max) <= Label::MAX_NUMBER {
                    Board::from_permutation(size, tiles)
                } else {
                    Board::labelled(size, tiles).expect("it has been checked")
                })
            }
            Entry::Bad { ref error, goal } => match (error.board(), goal.map(|goal| &self.goals[goal as usize])) {
                (Some(board), Some(Ok(Goal::Board(goal)))) if calls_for(goal, board) => Ok(board.clone()),
                (Some(_), Some(Err(in_goal))) => Err(in_goal.clone()),
                _ => Err((**error).clone()),
            },
        }
    }

    /// Each board, or what is wrong with it.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Result<Board, ReadError>> + '_ {
        (0..self.len()).map(|index| self.get(index))
    }

    /// A board with any goal that the input gives it, or what is wrong with either.
    ///
    /// # Panics
    ///
    /// If `index` is not below [`Self::len`].
    pub fn task(&self, index: usize) -> Result<Task, ReadError> {
        let (Entry::Good { goal, .. } | Entry::Bad { goal, .. }) = self.entries[index];
        let board = self.get(index)?;
        Ok(Task { board, goal: goal.map(|goal| self.goals[goal as usize].clone()).transpose()? })
    }

    /// Each board with its goal, or what is wrong with either.
    pub fn tasks(&self) -> impl ExactSizeIterator<Item = Result<Task, ReadError>> + '_ {
        (0..self.len()).map(|index| self.task(index))
    }

    /// Gives every board this goal in place of any of its own, and returns how many had another.
    pub fn replace_goals(&mut self, new: Goal) -> usize {
        let old = std::mem::replace(&mut self.goals, vec![Ok(new.clone())]);
        let mut differing = 0;
        for entry in &mut self.entries {
            if let Some(size) = entry.size()
                && let Some(own) = entry.goal_mut().replace(0)
            {
                let is_same = old[own as usize].as_ref().is_ok_and(|own| own.is_same_on(size, &new));
                differing += usize::from(!is_same);
            }
        }
        differing
    }

    /// A board's size, without making the board. A bad board has none, unless its goal could make it good.
    pub fn size_of(&self, index: usize) -> Option<Size> {
        self.entries.get(index)?.size()
    }

    /// Adds an error, or tiles that are known to be a permutation, or a board with characters.
    pub(super) fn push(&mut self, board: Result<(Size, &[u32]), ReadError>) {
        self.entries.push(match board {
            Ok((size, tiles)) => {
                let start = self.tiles.len();
                self.tiles.extend_from_slice(tiles);
                Entry::Good { start, size, goal: None }
            }
            Err(error) => Entry::Bad { error: Box::new(error), goal: None },
        });
    }

    pub(super) fn push_board(&mut self, board: Result<Board, ReadError>) {
        match board {
            Ok(board) => self.push(Ok((board.size(), board.tiles()))),
            Err(error) => self.push(Err(error)),
        }
    }

    /// Gives a goal to each board in the range that has none yet.
    pub(super) fn give_goal(&mut self, boards: Range<usize>, goal: Result<Goal, ReadError>) {
        if self.goals.last() != Some(&goal) {
            self.goals.push(goal);
        }
        for entry in &mut self.entries[boards] {
            entry.goal_mut().get_or_insert(self.goals.len() as u32 - 1);
        }
    }

    /// Takes out the entries at these indices, which are in order.
    pub(super) fn remove(&mut self, indices: impl Iterator<Item = usize>) {
        let mut unwanted = indices.peekable();
        let mut index = 0;
        self.entries.retain(|_| {
            let is_unwanted = unwanted.next_if_eq(&index).is_some();
            index += 1;
            !is_unwanted
        });
    }

    /// The one board, where no more are wanted.
    pub(super) fn single(&self) -> Result<Board, ReadError> {
        match self.len() {
            0 => Err(Cause::MissingBoard.into()),
            1 => self.get(0),
            count => {
                let first_error = self.iter().find_map(Result::err);
                Err(first_error.unwrap_or(Cause::SeveralBoards(count).into()))
            }
        }
    }

    /// An input whose every board needs a size, or is too large, gets one error rather than one for each board.
    pub(super) fn or_shared_error(self) -> Result<Self, ReadError> {
        if self.is_empty() {
            return Err(Cause::NoBoard.into());
        }
        if self.entries.iter().all(|entry| matches!(entry, Entry::Bad { error, .. } if error.is_refusal())) {
            self.get(0)?;
        }
        Ok(self)
    }
}

/// Whether a goal shows that a start's repeated or high numbers are meant: it has a `?`, or such numbers of its own.
fn calls_for(goal: &Board, start: &Board) -> bool {
    !goal.is_ordinary() && start.labels().all(|label| label != Label::ANY)
}
