//! Reads boards and moves as people write them. `docs/boards.md` lists the forms.
//!
//! Text becomes boards in three steps. `lines` sorts its lines into cells, sizes and prose, `layout` decides which
//! lines belong to one board, and `assemble` shapes and checks each board. `json` and `table` find the fields that hold
//! boards and send each through the same steps.
//!
//! Two rules hold throughout. Text that could be a board is never skipped (`lookalike`, `skipped`), and a board that
//! is named as a goal (`role`) is no entry of its own, but the goal of others (`goals`).

mod aligned;
mod assemble;
mod boards;
mod compact;
mod contest;
mod error;
mod fence;
mod goals;
mod grid;
mod json;
mod layout;
mod lines;
mod lists;
mod lookalike;
mod moves;
mod positions;
mod record;
mod report;
mod role;
mod separators;
mod sheet;
mod skipped;
mod solutions;
mod spare;
mod table;
mod tokens;

use std::{borrow::Cow, str::FromStr};

pub use boards::Boards;
use error::Cause;
pub use error::{Ambiguity, ReadError};
pub use moves::WrittenMoves;
pub use solutions::{Claim, Solutions, read_claim, read_moves};

use crate::{Board, Goal, Moves, Size};

/// The most bytes that one input may have. Whoever reads the file enforces it.
pub const MAX_INPUT_BYTES: usize = 1 << 30;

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

/// Bytes as text: UTF-8, or UTF-16 after a byte-order mark. A malformed sequence becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Reads every board in a text. A bad board stays in its place as an error.
///
/// # Errors
///
/// When the text as a whole cannot be read: it is empty or binary, holds no board, or is ambiguous or oversized.
pub fn read_boards(text: &str, options: &ReadOptions) -> Result<Boards, ReadError> {
    let text = &*plain_text(text)?;
    if text.trim().is_empty() {
        return Err(Cause::Empty.into());
    }
    let json = json::read(text, options).or_else(|| json::read(&fence::unwrap_json(text)?, options));
    let boards = match json.or_else(|| table::read(text, options)) {
        Some(boards) => boards?,
        None => positions::refuse(text, 1).and_then(|()| layout::read(lines::scan(text, 1), options))?,
    };
    boards.unless_refused()
}

/// Reads a goal's name, or one board. `size` only shapes a flat list: a board with a shape of its own keeps it.
pub fn read_goal(text: &str, size: Option<Size>) -> Result<Goal, ReadError> {
    if let Some(goal) = Goal::named(text) {
        return Ok(goal);
    }
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return Err(Cause::UnknownGoal(text.trim().into()).into());
    }
    let read = |size| -> Result<Goal, ReadError> {
        let boards = read_boards(text, &ReadOptions { size, extra: None })?;
        let board = boards.only()?;
        // A text with both a start and a goal means the second.
        Ok(boards.task(0)?.goal.filter(|goal| goal.size().is_some()).unwrap_or(Goal::Board(board)))
    };
    read(size).or_else(|sized| read(None).map_err(|own| if sized.is_about_rows() { own } else { sized }))
}

impl FromStr for Board {
    type Err = ReadError;

    /// Reads exactly one board, in any form.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_boards(text, &ReadOptions::default())?.only()
    }
}

impl FromStr for Moves {
    type Err = ReadError;

    /// Reads letters, runs, words or arrows, each as the way that the tile slides unless the text says that it moves
    /// the blank. Tile numbers are an error, because only a board can turn them into directions: see [`read_moves`].
    fn from_str(text: &str) -> Result<Self, ReadError> {
        match moves::parse(&plain_text(text)?, 1)? {
            WrittenMoves::Directions(moves) | WrittenMoves::Declared(moves) => Ok(moves),
            WrittenMoves::Tiles(_) | WrittenMoves::Slides { .. } => Err(Cause::TilesWithoutBoard.into()),
        }
    }
}

/// Refuses binary files, makes sure that `\n` ends every line, and narrows the full-width forms of East Asian keyboards.
fn plain_text(text: &str) -> Result<Cow<'_, str>, ReadError> {
    if text.starts_with("PK\u{3}\u{4}") {
        return Err(Cause::Workbook.into());
    }
    if text.contains('\0') {
        return Err(Cause::Binary.into());
    }
    let text = text.trim_start_matches('\u{feff}');
    let has_bare_return = text.match_indices('\r').any(|(at, _)| !text[at + 1..].starts_with(['\r', '\n']));
    let text: Cow<'_, str> =
        if has_bare_return { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() };
    let has_wide_forms = !text.is_ascii() && text.chars().any(|c| narrowed(c) != c);
    Ok(if has_wide_forms { text.chars().map(narrowed).collect() } else { text })
}

fn narrowed(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        '\u{3000}' => ' ',
        '、' => ',',
        _ => c,
    }
}
