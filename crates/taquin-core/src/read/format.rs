//! The way in for boards and goals: finds out whether a text is JSON, a table or plain, and has it read as that.

use std::str::FromStr;

use super::boards::Boards;
use super::error::{Cause, ReadError};
use super::options::{Context, ReadOptions};
use super::structured::{fence, json, table};
use super::text::encoding::plain_text;
use super::text::marked::MarkedLine;
use super::text::positions;
use super::{layout, scan};
use crate::{Board, Goal, Size};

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
    let context = Context { size: options.size, extra: options.extra, read_goal };
    read_any_format(text, &context)?.or_shared_error()
}

fn read_any_format(text: &str, context: &Context) -> Result<Boards, ReadError> {
    if let Some(boards) = json::read(text, context) {
        return boards;
    }
    if let Some(unwrapped) = fence::unwrap_json(text, context)
        && let Some(boards) = json::read(&unwrapped, context)
    {
        return boards;
    }
    if let Some(boards) = table::read(text, context) {
        return boards;
    }
    json::refuse_stray_goal(text)?;
    positions::refuse(text, 1)?;
    layout::read(scan::scan(text, 1, context), context)
}

/// Reads a goal's name, or one board. `size` only shapes a flat list: a board with a shape of its own keeps it.
pub fn read_goal(text: &str, size: Option<Size>) -> Result<Goal, ReadError> {
    if let Some(goal) = Goal::named(text) {
        return Ok(goal);
    }
    let has_letters =
        || MarkedLine::is_lettered(text) || MarkedLine::parse(text).is_some_and(|line| line.is_rows_of_capitals);
    if !text.contains(|c: char| c.is_ascii_digit() || c == '?') && !has_letters() {
        return Err(Cause::UnknownGoal(text.trim().into()).into());
    }
    match read_goal_board(text, size) {
        Ok(goal) => Ok(goal),
        // The size may be all that was wrong. If the text fails without it too, a complaint that the rows do not
        // fit the size would only hide the real error.
        Err(with_size) => read_goal_board(text, None)
            .map_err(|without_size| if with_size.is_about_rows() { without_size } else { with_size }),
    }
}

fn read_goal_board(text: &str, size: Option<Size>) -> Result<Goal, ReadError> {
    let boards = read_boards(text, &ReadOptions { size, extra: None })?;
    let board = match boards.single() {
        Err(error) if boards.len() == 1 => return error.into_board().map(Goal::Board),
        board => board?,
    };
    match boards.task(0)?.goal {
        // The text has both a start and a goal board, and the second is meant.
        Some(goal @ Goal::Board(_)) => Ok(goal),
        _ => Ok(Goal::Board(board)),
    }
}

impl FromStr for Board {
    type Err = ReadError;

    /// Reads exactly one board, in any form.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_boards(text, &ReadOptions::default())?.single()
    }
}

impl FromStr for Goal {
    type Err = ReadError;

    /// Reads a goal's name, or a board that may have `?` and repeated tiles.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_goal(text, None)
    }
}
