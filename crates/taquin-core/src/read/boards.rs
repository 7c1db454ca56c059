//! The result of reading: a list of boards in which a bad one keeps its place.

use super::error::{Cause, ReadError};
use crate::{Board, Size};

/// The boards of one input, in order. All their tiles share one allocation.
#[derive(Clone, Debug, Default)]
pub struct Boards {
    tiles: Vec<u32>,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
enum Entry {
    Good { start: usize, size: Size },
    Bad(Box<ReadError>),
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

    /// A board, or what is wrong with it.
    ///
    /// # Panics
    ///
    /// If `index` is not below [`Self::len`].
    pub fn get(&self, index: usize) -> Result<Board, ReadError> {
        match self.entries[index] {
            Entry::Good { start, size } => {
                Ok(Board::from_permutation(size, self.tiles[start..][..size.cells()].to_vec()))
            }
            Entry::Bad(ref error) => Err((**error).clone()),
        }
    }

    /// Each board, or what is wrong with it.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Result<Board, ReadError>> + '_ {
        (0..self.len()).map(|index| self.get(index))
    }

    /// A board's size, without making the board. A bad board has none.
    pub fn size_of(&self, index: usize) -> Option<Size> {
        match self.entries.get(index)? {
            Entry::Good { size, .. } => Some(*size),
            Entry::Bad(_) => None,
        }
    }

    /// Adds an error, or tiles that are known to be a permutation.
    pub(super) fn push(&mut self, board: Result<(Size, &[u32]), ReadError>) {
        self.entries.push(match board {
            Ok((size, tiles)) => {
                let start = self.tiles.len();
                self.tiles.extend_from_slice(tiles);
                Entry::Good { start, size }
            }
            Err(error) => Entry::Bad(Box::new(error)),
        });
    }

    pub(super) fn push_board(&mut self, board: Result<Board, ReadError>) {
        match board {
            Ok(board) => self.push(Ok((board.size(), board.tiles()))),
            Err(error) => self.push(Err(error)),
        }
    }

    /// The one board, where no more are wanted.
    pub(super) fn only(&self) -> Result<Board, ReadError> {
        match self.len() {
            0 => Err(Cause::MissingBoard.into()),
            1 => self.get(0),
            count => Err(self.iter().find_map(Result::err).unwrap_or(Cause::SeveralBoards(count).into())),
        }
    }

    /// An input whose every board needs `--size`, or is too large, gets one error rather than one for each board.
    pub(super) fn unless_refused(self) -> Result<Self, ReadError> {
        if self.is_empty() {
            return Err(Cause::NoBoard.into());
        }
        if self.entries.iter().all(|entry| matches!(entry, Entry::Bad(error) if error.is_refusal())) {
            self.get(0)?;
        }
        Ok(self)
    }
}
