//! Why an input, or one board in it, could not be read.

use std::fmt;

use crate::{Board, BoardError, GoalError, Size, SizeError};

/// Why an input, or one board in it, could not be read. The message names the line, the token and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: Option<usize>,
    cause: Cause,
}

/// A question about the input that the text cannot settle, but the reader's options can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ambiguity {
    /// The cells do not show the board's shape. Giving the size settles it.
    Shape,
    /// A line has a number to spare, which could be an index, a length or a tile. Giving its meaning, or the size,
    /// settles it.
    SpareNumber,
}

impl ReadError {
    /// The line at fault, counted from 1, unless the fault lies with the whole input.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What the reader would need to be told, if the error may come from not knowing it.
    pub fn ambiguity(&self) -> Option<Ambiguity> {
        match self.cause {
            Cause::NotSquare { .. } | Cause::AmbiguousShape { .. } => Some(Ambiguity::Shape),
            Cause::AmbiguousSpare => Some(Ambiguity::SpareNumber),
            _ => None,
        }
    }

    /// The board that was read, if it is wrong only as a start with an ordinary goal: it has repeated or high
    /// numbers, or `?`.
    pub(super) fn board(&self) -> Option<&Board> {
        match &self.cause {
            Cause::NotOrdinary(_, board) | Cause::AnyInStart(board) => Some(board),
            _ => None,
        }
    }

    /// The board that was read, if it is only its goal that could make it right, or else the error.
    pub fn into_board(self) -> Result<Board, Self> {
        self.board().cloned().ok_or(self)
    }

    /// The same error, at this line unless it has one already.
    pub(super) fn or_at(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    /// For an error in a piece of text that was read by itself.
    pub(super) fn moved_to(self, line: usize) -> Self {
        self.cause.at(line)
    }

    /// Whether the board has written rows, and they are at fault.
    pub(super) fn is_about_rows(&self) -> bool {
        matches!(self.cause, Cause::WrongSize { .. } | Cause::Ragged { .. })
    }

    /// Whether the reader declines to read the board, rather than finds a mistake in it.
    pub(super) fn is_refusal(&self) -> bool {
        matches!(self.cause, Cause::AmbiguousShape { .. } | Cause::Size(_) | Cause::TooManyCells(_))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl std::error::Error for ReadError {}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("the input is empty")]
    Empty,
    #[error("the input is not text: save it as UTF-8 text or CSV")]
    Binary,
    #[error("the input is a workbook or a zip archive: save the sheet as CSV")]
    Workbook,
    #[error("the input holds no board: write one as 1 2 3/4 5 6/7 0 8")]
    NoBoard,
    #[error("{0} is not a board: write one as 1 2 3/4 5 6/7 0 8")]
    NotABoard(Quoted),
    #[error("this entry has no board")]
    MissingBoard,
    #[error("one board is expected, but there are {0}")]
    SeveralBoards(usize),
    #[error("{0} is not a tile or a blank")]
    NotATile(Quoted),
    #[error(
        "\"#\" starts a comment, but this one would complete the board: write the blank as 0 and a wall as =, or \
         reword the comment"
    )]
    CommentOrRow,
    #[error("ragged row: row {row} has {}, but the board is {width} wide", cells(*found))]
    Ragged { row: usize, found: usize, width: usize },
    #[error("ragged row: it is one cell short; if the blank ends this row, write it as 0")]
    UnwrittenBlank,
    #[error(
        "it is unclear which boards this goal is for: give every board its own, all in the same order, or put a shared \
         one first"
    )]
    UnclearGoal,
    #[error(
        "this says that the numbers are each tile's position, but a board is the tile in each cell: convert them, or \
         if they are tiles, reword this line"
    )]
    Positions,
    #[error(transparent)]
    Board(#[from] BoardError),
    /// Numbers that are a mistake, unless they are a goal or have one that calls for them.
    #[error("{0}")]
    NotOrdinary(BoardError, Box<Board>),
    #[error("{}", GoalError::AnyInStart)]
    AnyInStart(Box<Board>),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("{0} cells are too many for a board: each side must be from 1 to 1000")]
    TooManyCells(usize),
    #[error("the rows make a {found} board, but the size given is {given}")]
    WrongSize { found: Size, given: Size },
    #[error("the lone number {0} is neither a board nor the size of one below it")]
    LoneNumber(u32),
    #[error("a list of {} is not a square board{hint}", cells(*count))]
    NotSquare { count: usize, hint: String },
    #[error("these {} cells could be {one} or {other}", one.cells())]
    AmbiguousShape { one: Size, other: Size },
    #[error("this line can be read in more than one way: its spare number could be an index, a length or a tile")]
    AmbiguousSpare,
    #[error("a bracket is never closed")]
    Unclosed,
    #[error("this is not valid {format}: {reason}")]
    Syntax { format: &'static str, reason: String },
    #[error("this JSON has a goal, but stands among lines that are not JSON; write every board as JSON, or none")]
    GoalInStrayJson,
    #[error("{0} is not a goal: write last, first, snail, or a board")]
    UnknownGoal(Quoted),
    #[error("{0} is not a move: write U, D, L and R, runs such as R2, words such as left, or tile numbers")]
    NotAMove(Quoted),
    #[error("{0} is not a possible run: a run has from 1 to 999 moves")]
    BadRun(Quoted),
    #[error(
        "{0} mixes tile numbers with directions: write one or the other, or a tile before every direction; a run is R2"
    )]
    MixedMoves(Quoted),
    #[error("{0} mixes arrows with moves of another kind: write one or the other")]
    MixedArrows(Quoted),
    #[error("tile numbers can be read as moves only with a board: write directions, such as ULL")]
    TilesWithoutBoard,
    #[error("{0} is not a notation: moves_of must be tile, blank or numbers")]
    UnknownNotation(Quoted),
    #[error("this entry has no moves")]
    MissingMoves,
    #[error("none of the {0} solutions shows this board; to check them all, give the board once for each")]
    NoSolutionForBoard(usize),
    #[error("there are {boards} boards, but {found} solution{}; give one for each board, in order", if *found == 1 { "" } else { "s" })]
    SolutionCount { found: usize, boards: usize },
    #[error("this solution is for another board")]
    SolutionOfAnother,
}

fn cells(count: usize) -> String {
    if count == 1 { "1 cell".to_owned() } else { format!("{count} cells") }
}

impl Cause {
    pub fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(line), cause: self }
    }
}

/// A piece of the user's text, cut short and escaped so that it is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Quoted(Box<str>);

impl From<&str> for Quoted {
    fn from(text: &str) -> Self {
        const LONGEST: usize = 24;
        match text.char_indices().nth(LONGEST) {
            Some((end, _)) => Self(format!("{}...", &text[..end]).into()),
            None => Self(text.into()),
        }
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}
