//! The grid. Cells are numbered from 0, row by row.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::Move;

/// The width and height of a board, each from 1 to [`Size::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    width: u16,
    height: u16,
}

/// Why a size was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// A side is 0 or above [`Size::MAX_SIDE`].
    #[error("a board cannot be {width}x{height}: each side must be from 1 to 1000")]
    OutOfRange {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// The text is not a size.
    #[error("{0:?} is not a size: write WIDTHxHEIGHT, such as 4x4, with sides from 1 to 1000")]
    Malformed(String),
}

/// A cell as people name it, counting from 1. It prints as `row 2, column 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowAndColumn(pub usize, pub usize);

impl RowAndColumn {
    pub(crate) fn of(size: Size, cell: usize) -> Self {
        let (row, column) = size.row_and_column(cell);
        Self(row + 1, column + 1)
    }
}

impl fmt::Display for RowAndColumn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.0, self.1)
    }
}

/// Where a cell lies in relation to the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    /// At an end of both its row and its column.
    Corner,
    /// At an end of one of them.
    Side,
    /// Away from every edge.
    Middle,
}

impl Size {
    /// The longest side allowed.
    pub const MAX_SIDE: usize = 1000;

    /// A size of `width` columns and `height` rows.
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self { width: width as u16, height: height as u16 })
        } else {
            Err(SizeError::OutOfRange { width, height })
        }
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of cells, the blank's included.
    #[inline]
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// The size with width and height exchanged.
    pub fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    /// Whether the board is a single row or column, where tiles cannot pass each other.
    pub fn is_line(self) -> bool {
        self.width == 1 || self.height == 1
    }

    /// The row and column of a cell.
    #[inline]
    pub fn row_and_column(self, cell: usize) -> (usize, usize) {
        // Dividing in 32 bits is quicker than in 64.
        let cell = cell as u32;
        let width = u32::from(self.width);
        ((cell / width) as usize, (cell % width) as usize)
    }

    /// The taxicab distance between two cells.
    #[inline]
    pub fn taxicab(self, from: usize, to: usize) -> usize {
        let (from_row, from_column) = self.row_and_column(from);
        let (to_row, to_column) = self.row_and_column(to);
        from_row.abs_diff(to_row) + from_column.abs_diff(to_column)
    }

    /// The sum of the tiles' distances from home, given the home of what is in each cell. The blank does not count.
    pub fn total_taxicab(self, homes: &[u32], blank: usize) -> u64 {
        let of_row = |(row, homes): (usize, &[u32])| {
            let distance = |(column, &home): (usize, &u32)| {
                let (home_row, home_column) = self.row_and_column(home as usize);
                (row.abs_diff(home_row) + column.abs_diff(home_column)) as u64
            };
            homes.iter().enumerate().map(distance).sum::<u64>()
        };
        let all: u64 = homes.chunks(self.width()).enumerate().map(of_row).sum();
        all - self.taxicab(blank, homes[blank] as usize) as u64
    }

    /// For each cell, its row and column.
    pub fn coordinates(self) -> Vec<[u16; 2]> {
        (0..self.height).flat_map(|row| (0..self.width).map(move |column| [row, column])).collect()
    }

    /// The taxicab distance between two of [`Self::coordinates`], which needs no division.
    #[inline(always)]
    pub fn taxicab_between(from: [u16; 2], to: [u16; 2]) -> u32 {
        u32::from(from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]))
    }

    /// What a move adds to the number of the blank's cell.
    #[inline]
    pub fn blank_offset(self, step: Move) -> isize {
        let width = self.width as isize;
        [width, -width, 1, -1][step as usize]
    }

    /// The blank's cell after a move, or `None` if no tile can slide that way.
    #[inline]
    pub fn blank_after(self, blank: usize, step: Move) -> Option<usize> {
        let (row, column) = self.row_and_column(blank);
        let is_legal = [row + 1 < self.height(), row > 0, column + 1 < self.width(), column > 0];
        if is_legal[step as usize] { Some(blank.wrapping_add_signed(self.blank_offset(step))) } else { None }
    }

    /// The legal moves with the blank in a cell, each with the blank's next cell, in the order of [`Move::ALL`].
    pub fn moves_from(self, blank: usize) -> impl Iterator<Item = (Move, usize)> {
        Move::ALL.into_iter().filter_map(move |step| Some((step, self.blank_after(blank, step)?)))
    }

    /// The legal moves with the blank in a cell, a bit for each by its number.
    pub fn legal_moves(self, blank: usize) -> u8 {
        self.moves_from(blank).map(|(step, _)| 1 << step as u8).sum()
    }

    /// Whether a cell is in a corner, on a side or in the middle.
    pub fn place(self, cell: usize) -> Place {
        let (row, column) = self.row_and_column(cell);
        let ends_column = row == 0 || row + 1 == self.height();
        let ends_row = column == 0 || column + 1 == self.width();
        if ends_column && ends_row {
            Place::Corner
        } else if ends_column || ends_row {
            Place::Side
        } else {
            Place::Middle
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Corner => "corner",
            Self::Side => "side",
            Self::Middle => "middle",
        })
    }
}

impl FromStr for Size {
    type Err = SizeError;

    /// Reads `WIDTHxHEIGHT`, or one number for a square.
    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(SizeError::Malformed(text.to_owned())),
        }
    }
}

impl Serialize for Size {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
