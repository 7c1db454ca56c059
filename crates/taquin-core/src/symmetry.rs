//! The reflections and turns of a rectangle.

use crate::{Move, Moves, Size};

/// A transposition, if any, followed by flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    from: Size,
    transpose: bool,
    flip_rows: bool,
    flip_columns: bool,
}

impl Symmetry {
    /// All eight of a board of this size, the identity first.
    pub fn all(from: Size) -> impl Iterator<Item = Self> {
        (0..8).map(move |bits| Self {
            from,
            flip_rows: bits & 1 > 0,
            flip_columns: bits & 2 > 0,
            transpose: bits & 4 > 0,
        })
    }

    /// Those that keep the size.
    pub fn keeping(size: Size) -> impl Iterator<Item = Self> {
        Self::all(size).filter(move |symmetry| symmetry.size() == size)
    }

    /// The size of the image.
    #[inline]
    pub fn size(self) -> Size {
        if self.transpose { self.from.transposed() } else { self.from }
    }

    /// The image of a cell.
    #[inline]
    pub fn cell(self, cell: usize) -> usize {
        let size = self.size();
        let (row, column) = self.from.row_and_column(cell);
        let (row, column) = if self.transpose { (column, row) } else { (row, column) };
        let row = if self.flip_rows { size.height() - 1 - row } else { row };
        let column = if self.flip_columns { size.width() - 1 - column } else { column };
        row * size.width() + column
    }

    /// The move whose image is `step`.
    fn undo(self, step: Move) -> Move {
        let flipped = if step.is_vertical() { self.flip_rows } else { self.flip_columns };
        // The low bit of a move's number is its sense, and the high bit its axis.
        Move::from_bits(step as u8 ^ u8::from(flipped) ^ u8::from(self.transpose) << 1)
    }

    /// The moves whose images these are.
    pub fn undo_on(self, moves: Moves) -> Moves {
        moves.mapped(|step| self.undo(step))
    }

    /// The images of these moves.
    pub fn apply_to(self, moves: Moves) -> Moves {
        moves.mapped(|step| {
            Move::ALL.into_iter().find(|&image| self.undo(image) == step).expect("every move has an image")
        })
    }
}
