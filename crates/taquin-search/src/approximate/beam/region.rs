//! Part of a large board, as a board of its own that a beam can hold.
//!
//! Tiles that belong beyond the region are given homes inside it that lie the same way, so several may share one.

use taquin_core::Size;

use crate::position::{Position, Shape};

/// The longest side of a region.
const MAX_SIDE: usize = 28;

/// Displacements up to this are kept as they are. Longer ones may be scaled down, keeping their order.
const EXACT_DISPLACEMENT: usize = 5;

/// The rows, or the columns, that a region covers.
#[derive(Clone, Copy)]
struct Span {
    first: usize,
    len: usize,
}

impl Span {
    /// So many of a board's lines, as nearly centred on `centre` as they can be while they hold the blank's.
    fn around(centre: usize, blank: usize, len: usize, lines: usize) -> Self {
        let centred = centre.saturating_sub(len / 2);
        let holding_blank = centred.clamp((blank + 1).saturating_sub(len), blank);
        Self { first: holding_blank.min(lines - len), len }
    }

    /// The nearest of its lines to one of the board's, counted from its first.
    fn nearest(self, line: usize) -> usize {
        line.saturating_sub(self.first).min(self.len - 1)
    }

    /// Whether one of its lines, counted from its first, is within `margin` of an end that is not the board's.
    fn is_near_cut(self, line: usize, margin: usize, lines: usize) -> bool {
        (self.first > 0 && line <= margin) || (self.first + self.len < lines && line + margin + 1 >= self.len)
    }

    /// The line that stands for the home of a tile in `line`. What is far off is divided by `scale`.
    fn home_line(self, line: usize, home: usize, scale: usize) -> usize {
        let distance = line.abs_diff(home);
        let scaled = distance.min(EXACT_DISPLACEMENT + distance.saturating_sub(EXACT_DISPLACEMENT) / scale);
        self.nearest(if home < line { line.saturating_sub(scaled) } else { line + scaled })
    }
}

/// The size of every region of a board.
pub(crate) fn region_size(board: Size) -> Size {
    Size::new(board.width().min(MAX_SIDE), board.height().min(MAX_SIDE)).expect("it is no larger than the board")
}

#[derive(Clone, Copy)]
pub(super) struct Region {
    rows: Span,
    columns: Span,
}

impl Region {
    /// The region that is as nearly centred on a row and column as it can be while it holds the blank.
    pub fn around(board: Size, (row, column): (usize, usize), blank: usize) -> Self {
        let size = region_size(board);
        let (blank_row, blank_column) = board.row_and_column(blank);
        Self {
            rows: Span::around(row, blank_row, size.height(), board.height()),
            columns: Span::around(column, blank_column, size.width(), board.width()),
        }
    }

    /// Its own cell that is nearest to a row and column of the board.
    pub fn nearest_cell(self, (row, column): (usize, usize)) -> usize {
        self.rows.nearest(row) * self.columns.len + self.columns.nearest(column)
    }

    /// Whether one of its own cells is within `margin` of a side along which it is cut out of the board.
    pub fn is_near_cut(self, cell: usize, margin: usize, board: Size) -> bool {
        self.rows.is_near_cut(cell / self.columns.len, margin, board.height())
            || self.columns.is_near_cut(cell % self.columns.len, margin, board.width())
    }

    /// Its part of a position. Only the blank gets the home `blank_home`. Long displacements are divided by `scale`.
    pub fn cut(self, position: &Position, blank_home: usize, scale: usize) -> Position {
        let Self { rows, columns } = self;
        let size = position.shape.size;
        let beside_blank_home = if blank_home.is_multiple_of(columns.len) { blank_home + 1 } else { blank_home - 1 };
        let mut homes = Vec::with_capacity(rows.len * columns.len);
        for row in rows.first..rows.first + rows.len {
            for column in columns.first..columns.first + columns.len {
                let (home_row, home_column) = size.row_and_column(position.homes[row * size.width() + column] as usize);
                let home =
                    rows.home_line(row, home_row, scale) * columns.len + columns.home_line(column, home_column, scale);
                homes.push(if home == blank_home { beside_blank_home } else { home } as u32);
            }
        }
        let blank = self.nearest_cell(size.row_and_column(position.blank));
        homes[blank] = blank_home as u32;
        Position { shape: Shape { size: region_size(size), home: blank_home }, homes, blank }
    }
}
