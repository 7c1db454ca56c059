//! A text reduced to what matters for boards: lines of cells, at four bytes a cell.

use std::ops::Range;

use super::{goals::StatedGoal, role::Role, skipped::SkippedRow};
use crate::{Size, SizeError};

/// A number, with 0 for the blank, or one of the marks above [`Cell::MAX_NUMBER`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(pub u32);

impl Cell {
    pub const MAX_NUMBER: u32 = 999_999_999;
    pub const BLANK: Self = Self(0);
    /// The blank, written so that the tiles may count from 0.
    pub const MINUS_ONE: Self = Self(Self::MAX_NUMBER + 1);
    /// Nothing between two separators: the blank, or only padding.
    pub const EMPTY: Self = Self(u32::MAX);
    /// Stands between two rows.
    pub const ROW_BREAK: Self = Self(u32::MAX - 1);
    /// The cells from here up to the marks stand for the sheet's texts.
    const FIRST_TEXT: u32 = Self::MAX_NUMBER + 2;

    pub fn number(self) -> Option<u32> {
        if self == Self::MINUS_ONE { Some(0) } else { (self.0 <= Self::MAX_NUMBER).then_some(self.0) }
    }

    pub fn is_blank(self) -> bool {
        self == Self::BLANK || self == Self::MINUS_ONE
    }

    /// Whether something is written in the cell.
    pub fn is_filled(self) -> bool {
        self.0 < Self::ROW_BREAK.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// One row of a grid, or a flat board.
    Row,
    /// The same, between bars or inner brackets, which show that even one row or column is meant as drawn.
    Framed,
    /// Several rows, and so a whole board.
    Rows,
    /// A size such as `3x2`. Its cells are the width and the height.
    Size,
    /// Prose right below cells: a title, or a bad board in a batch. Its one cell is its text.
    Stray,
    /// Text that could be a board, but cannot be read as one. Its one cell is the text, or the mark at fault.
    Unread,
    /// The last part of a list that is never closed.
    Unclosed,
    /// An entry of our own output that does not show its board. It has no cells.
    Absent,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub cells: Range<usize>,
    /// Where it is in the input, counted from 1.
    pub number: usize,
    pub kind: Kind,
    /// Whether an empty line, a title or the end of a list comes before it.
    pub after_gap: bool,
    /// The size in its label, as in `3x2:1,2,3,4,5,0`.
    pub size: Option<Size>,
    /// What its label, or the title above it, calls the board that it begins.
    pub role: Option<Role>,
    /// Where its text begins.
    offset: usize,
}

#[derive(Default)]
pub(super) struct Sheet<'a> {
    pub cells: Vec<Cell>,
    pub lines: Vec<Line>,
    /// The first line of prose, to quote when there is nothing else.
    pub first_prose: Option<(usize, &'a str)>,
    /// The comments and prose that could be rows, in order.
    pub skipped: Vec<SkippedRow<'a>>,
    /// Whether the next line comes after a gap.
    pub in_gap: bool,
    /// The role of the next line, and where its text begins.
    pub role: Option<Role>,
    pub offset: usize,
    pub stated_goals: Vec<StatedGoal<'a>>,
    text: &'a str,
    texts: Vec<&'a str>,
}

impl<'a> Sheet<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// Makes a line of the cells added since the last one.
    pub fn end_line(&mut self, number: usize, kind: Kind, size: Option<Size>) {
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
        let mut removed = false;
        lines.retain_mut(|line| {
            line.after_gap |= std::mem::replace(&mut removed, is_unwanted(self, line));
            !removed
        });
        self.lines = lines;
    }

    pub fn text(&self, cell: Cell) -> Option<&'a str> {
        self.texts.get(cell.0.checked_sub(Cell::FIRST_TEXT)? as usize).copied()
    }

    /// A line as it was written.
    pub fn source(&self, line: &Line) -> &'a str {
        self.text[line.offset..].lines().next().unwrap_or_default()
    }

    pub fn cells_of(&self, line: &Line) -> &[Cell] {
        &self.cells[line.cells.clone()]
    }

    pub fn filled(&self, line: &Line) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.cells_of(line).iter().copied().filter(|cell| cell.is_filled())
    }

    /// The number on a line that holds nothing else.
    pub fn lone_number(&self, line: &Line) -> Option<u32> {
        match self.cells_of(line) {
            [only] if line.kind == Kind::Row => only.number(),
            _ => None,
        }
    }

    /// The size on a line of [`Kind::Size`].
    pub fn written_size(&self, line: &Line) -> Result<Size, SizeError> {
        let sides = self.cells_of(line);
        Size::new(sides[0].0 as usize, sides[1].0 as usize)
    }
}
