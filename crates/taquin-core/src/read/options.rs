//! What the reader is told about its input, and the form in which that reaches each stage.

use super::error::ReadError;
use crate::{Goal, Size};

/// What the user has said about the input, where the input itself cannot.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The size of every board.
    pub size: Option<Size>,
    /// The meaning of a spare number beside each board.
    pub extra: Option<Extra>,
}

/// A spare number on the line of each board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    /// It comes before the board.
    Index,
    /// It comes after the board.
    Length,
}

/// Reads a goal's name or board, given any size that should shape a flat list.
pub(super) type GoalReader = fn(&str, Option<Size>) -> Result<Goal, ReadError>;

/// What every stage is told: the options, and how to read a goal.
///
/// The grammar is recursive. A goal in a comment, a label or a field may be a board in any format, so reading it takes
/// the whole reader. The caller passes that in, and so no stage depends on the ones above it.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub size: Option<Size>,
    pub extra: Option<Extra>,
    pub read_goal: GoalReader,
}

impl Context {
    /// The context for one field of a record. A field holds its board alone, with no index or length beside it.
    pub fn for_field(&self, size: Option<Size>) -> Self {
        Self { size, extra: None, read_goal: self.read_goal }
    }
}
