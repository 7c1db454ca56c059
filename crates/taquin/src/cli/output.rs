//! How results are printed, and the pieces of text that several commands share.

use std::io::{self, Write};

use clap::{Args, ValueEnum};

use crate::lab::Report;
use crate::{Board, Goal, Notation};

/// A board with more cells than this is named by its size in text.
const MAX_SHOWN_CELLS: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

#[derive(Args)]
pub struct FormatOption {
    /// How results are printed: text, json or csv [default: text]
    #[arg(long, global = true, value_enum, default_value = "text")]
    #[arg(hide_default_value = true, hide_possible_values = true)]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum MovesOf {
    /// A letter for the way each tile slides
    Tile,
    /// A letter for the way the blank goes
    Blank,
    /// The number of each tile that slides
    Numbers,
    /// Only the length
    None,
}

#[derive(Args)]
pub struct MovesOption {
    /// How moves are written [default: tile, and in text each tile's number too]
    #[arg(long, value_enum, value_name = "NOTATION")]
    moves: Option<MovesOf>,
}

impl MovesOption {
    /// `None` if moves are not to be written.
    pub fn notation(&self) -> Option<Notation> {
        match self.moves.unwrap_or(MovesOf::Tile) {
            MovesOf::Tile => Some(Notation::Tile),
            MovesOf::Blank => Some(Notation::Blank),
            MovesOf::Numbers => Some(Notation::Numbers),
            MovesOf::None => None,
        }
    }

    pub fn is_default(&self) -> bool {
        self.moves.is_none()
    }
}

/// Shows the board that a result in text is about: drawn if it is alone, and at the start of the line in a batch.
pub fn introduce(out: &mut impl Write, index: usize, board: Option<&Board>, in_batch: bool) -> io::Result<()> {
    let number = index + 1;
    match board {
        None => write!(out, "Board {number}. "),
        Some(board) if board.size().cells() > MAX_SHOWN_CELLS => write!(out, "Board {number} ({}). ", board.size()),
        Some(board) if in_batch => write!(out, "Board {number} ({board}). "),
        Some(board) => out.write_all(board.drawn().as_bytes()),
    }
}

/// Adds the goal to a verdict in text, from where it is read back. The default, and a board too large to show, are left
/// out.
pub fn write_goal(out: &mut impl Write, goal: &Goal) -> io::Result<()> {
    match goal {
        Goal::Last => Ok(()),
        Goal::Board(board) if board.size().cells() > MAX_SHOWN_CELLS => Ok(()),
        _ => write!(out, " Goal: {goal}."),
    }
}

pub fn print_report(report: &Report, format: Format, out: &mut impl Write) -> io::Result<()> {
    match format {
        Format::Text => write!(out, "{report}")?,
        Format::Json => writeln!(out, "{}", serde_json::to_string(report)?)?,
        Format::Csv => report.write_csv(&mut *out)?,
    }
    out.flush()
}
