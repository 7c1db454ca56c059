//! A text reduced to what matters for boards: lines of cells, at four bytes a cell.

use std::ops::Range;

use super::skipped::SkippedRow;
use crate::read::text::cell::Cell;
use crate::read::text::role::Role;
use crate::{Size, SizeError};

/// A goal on one line, such as `Goal: snail`. It is kept as text, and is not among the cells.
pub(crate) struct StatedGoal<'a> {
    pub line: usize,
    pub text: &'a str,
    /// Whether it is in a board's own verdict or comment, and so is for that board alone.
    pub is_for_one_board: bool,
}

/// What a line of cells stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    /// One row of a grid, or a flat board.
    Row,
    /// The same, between bars or inner brackets, which show that even one row or column is meant as drawn.
    Framed,
    /// Several rows, and so a whole board.
    Rows,
    /// A size such as `3x2`. Its cells are the width and the height.
    Size,
    /// Prose right below cells: a title, or a bad board in a batch. Its one cell is its text.
    Prose,
    /// Text that could be a board, but cannot be read as one. Its one cell is the text, or the mark at fault.
    Unreadable,
    /// The last part of a list that is never closed.
    Unclosed,
    /// An entry of Taquin's own output that does not show its board. It has no cells.
    Absent,
}

/// A line of the input, or an innermost bracketed list, that has cells or stands for a board.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// Its part of [`ScannedText::cells`].
    pub cells: Range<usize>,
    /// Where it is in the input, counted from 1.
    pub number: usize,
    pub kind: LineKind,
    /// Whether an empty line, a title or the end of a list comes before it.
    pub after_gap: bool,
    /// The size in its label, as in `3x2:1,2,3,4,5,0`.
    pub size: Option<Size>,
    /// What its label, or the title above it, calls the board that it begins.
    pub role: Option<Role>,
    /// Where its text begins.
    offset: usize,
}

/// What the scanner makes of a text. Empty lines, comments and titles leave only their marks on the lines below.
#[derive(Default)]
pub(crate) struct ScannedText<'a> {
    pub cells: Vec<Cell>,
    pub lines: Vec<Line>,
    /// The first line of prose, to quote when there is nothing else.
    pub first_prose: Option<(usize, &'a str)>,
    /// The comments and prose that could be rows, in order.
    pub skipped: Vec<SkippedRow<'a>>,
    /// Whether the next line comes after a gap.
    pub in_gap: bool,
    /// The role of the next line.
    pub role: Option<Role>,
    /// Where the text of the next line begins.
    pub offset: usize,
    pub stated_goals: Vec<StatedGoal<'a>>,
    /// The whole input.
    text: &'a str,
    /// What is written in the cells that are not tiles.
    texts: Vec<&'a str>,
}

impl<'a> ScannedText<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// Makes a line of the cells added since the last one.
    pub fn end_line(&mut self, number: usize, kind: LineKind, size: Option<Size>) {
        let start = self.lines.last().map_or(0, |line| line.cells.end);
        let role = self.role.take();
        let after_gap = std::mem::take(&mut self.in_gap) || role.is_some();
        self.lines.push(Line {
            cells: start..self.cells.len(),
            number,
            kind,
            after_gap,
            size,
            role,
            offset: self.offset,
        });
    }

    /// Adds a cell that holds something other than a tile.
    pub fn push_text(&mut self, text: &'a str) {
        self.cells.push(Cell(Cell::FIRST_TEXT + self.texts.len() as u32));
        self.texts.push(text);
    }

    /// Removes lines once scanning is over, and leaves a gap for each.
    pub fn replace_by_gaps(&mut self, is_unwanted: impl Fn(&Self, &Line) -> bool) {
        let mut lines = std::mem::take(&mut self.lines);
        let mut follows_removed = false;
        lines.retain_mut(|line| {
            let is_removed = is_unwanted(self, line);
            line.after_gap |= follows_removed;
            follows_removed = is_removed;
            !is_removed
        });
        self.lines = lines;
    }

    /// What is written in a cell, if it is not a tile or a mark.
    pub fn text(&self, cell: Cell) -> Option<&'a str> {
        let index = cell.0.checked_sub(Cell::FIRST_TEXT)?;
        self.texts.get(index as usize).copied()
    }

    /// A line as it was written.
    pub fn source(&self, line: &Line) -> &'a str {
        self.text[line.offset..].lines().next().unwrap_or_default()
    }

    pub fn cells_of(&self, line: &Line) -> &[Cell] {
        &self.cells[line.cells.clone()]
    }

    /// The cells of a line that have something written in them.
    pub fn filled(&self, line: &Line) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.cells_of(line).iter().copied().filter(|cell| cell.is_filled())
    }

    /// The number on a line that holds nothing else.
    pub fn lone_number(&self, line: &Line) -> Option<u32> {
        match self.cells_of(line) {
            [only] if line.kind == LineKind::Row => only.number(),
            _ => None,
        }
    }

    /// The size on a line of [`LineKind::Size`].
    pub fn written_size(&self, line: &Line) -> Result<Size, SizeError> {
        let sides = self.cells_of(line);
        Size::new(sides[0].0 as usize, sides[1].0 as usize)
    }
}
