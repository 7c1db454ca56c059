//! One module for each command: its arguments, and how its results are printed.

pub mod analyze;
pub mod check;
pub mod experiment;
pub mod render;
pub mod scramble;
pub mod serve;
pub mod shorten;
pub mod solve;
pub mod tables;
pub mod tune;

use std::io::{self, Write};

use crate::lab::Report;
use crate::{Board, Goal};

use crate::cli::options::Format;

/// A board with more cells than this is named by its size in text.
const MAX_SHOWN_CELLS: usize = 400;

/// Shows the board that a result in text is about: drawn if it is alone, and at the start of the line in a batch.
pub fn introduce(out: &mut impl Write, index: usize, board: Option<&Board>, in_batch: bool) -> io::Result<()> {
    let number = index + 1;
    match (board, in_batch) {
        (None, _) => write!(out, "Board {number}. "),
        (Some(board), _) if board.size().cells() > MAX_SHOWN_CELLS => {
            write!(out, "Board {number} ({}). ", board.size())
        }
        (Some(board), true) => write!(out, "Board {number} ({board}). "),
        (Some(board), false) => out.write_all(board.drawn().as_bytes()),
    }
}

/// Adds the goal to a verdict in text, from where it is read back. The default, and a board too large to show, are left out.
pub fn write_goal(out: &mut impl Write, goal: &Goal) -> io::Result<()> {
    match goal {
        Goal::Last => Ok(()),
        Goal::Board(board) if board.size().cells() > MAX_SHOWN_CELLS => Ok(()),
        _ => write!(out, " Goal: {goal}."),
    }
}

fn print_report(report: &Report, format: Format, out: &mut impl Write) -> io::Result<()> {
    match format {
        Format::Text => write!(out, "{report}"),
        Format::Json => writeln!(out, "{}", serde_json::to_string(report)?),
        Format::Csv => report.write_csv(&mut *out),
    }?;
    out.flush()
}
