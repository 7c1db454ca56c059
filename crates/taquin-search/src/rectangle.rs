//! A rectangle of a board's cells.

use taquin_core::Size;

/// A board is *long* if one side is at least so many times the other, and at least so long.
const LONG_ASPECT: usize = 10;
const LONG_SIDE: usize = 29;

/// Whether a board is so long and thin that sorting along it hauls tiles in fewer moves than a beam does.
pub(crate) fn is_long(size: Size) -> bool {
    let shorter = size.width().min(size.height());
    let longer = size.width().max(size.height());
    shorter > 1 && longer >= LONG_SIDE.max(LONG_ASPECT * shorter)
}

/// Each bound is its first or last row or column. A method that takes a size is given the board's.
#[derive(Clone, Copy)]
pub(crate) struct Rectangle {
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
}

impl Rectangle {
    pub fn of_cell(board: Size, cell: usize) -> Self {
        let (row, column) = board.row_and_column(cell);
        Self { top: row, bottom: row, left: column, right: column }
    }

    /// The smallest that holds one cell and some others.
    pub fn holding(board: Size, cell: usize, others: impl Iterator<Item = usize>) -> Self {
        others.map(|other| Self::of_cell(board, other)).fold(Self::of_cell(board, cell), Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
            left: self.left.min(other.left),
            right: self.right.max(other.right),
        }
    }

    /// Grown on each side, as far as the board allows.
    pub fn with_margin(self, margin: usize, board: Size) -> Self {
        Self {
            top: self.top.saturating_sub(margin),
            bottom: (self.bottom + margin).min(board.height() - 1),
            left: self.left.saturating_sub(margin),
            right: (self.right + margin).min(board.width() - 1),
        }
    }

    /// With a margin of one cell, which gives a search room to turn. A long one gets none, as sorting would disturb it
    /// all.
    pub fn with_room(self, board: Size) -> Self {
        if is_long(self.size()) { self } else { self.with_margin(1, board) }
    }

    /// The taxicab distance between the nearest cells of the two.
    pub fn gap(self, other: Self) -> usize {
        let rows = self.top.max(other.top).saturating_sub(self.bottom.min(other.bottom));
        let columns = self.left.max(other.left).saturating_sub(self.right.min(other.right));
        rows + columns
    }

    /// Its cell that is nearest to another.
    pub fn nearest_cell(self, board: Size, cell: usize) -> usize {
        let (row, column) = board.row_and_column(cell);
        row.clamp(self.top, self.bottom) * board.width() + column.clamp(self.left, self.right)
    }

    pub fn area(self) -> usize {
        (self.right - self.left + 1) * (self.bottom - self.top + 1)
    }

    pub fn size(self) -> Size {
        Size::new(self.right - self.left + 1, self.bottom - self.top + 1).expect("it is part of a board")
    }

    /// The board's cells that it holds, row by row.
    pub fn cells(self, board: Size) -> impl Iterator<Item = usize> {
        (self.top..=self.bottom).flat_map(move |row| row * board.width() + self.left..=row * board.width() + self.right)
    }

    /// The number that one of those has when the rectangle is a board of its own.
    pub fn own_cell(self, board: Size, cell: usize) -> usize {
        let (row, column) = board.row_and_column(cell);
        (row - self.top) * (self.right - self.left + 1) + column - self.left
    }
}
