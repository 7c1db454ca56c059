//! A puzzle as the solvers see it: reflected or transposed to one of the few *shapes* that tables are built for.

use taquin_core::{Move, Puzzle, Size, Symmetry};

use crate::limits::MAX_PATTERN_CELLS;

/// A size, no taller than wide, and the blank's home, as near the top left corner as a symmetry can bring it. All
/// puzzles of one shape share their tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub size: Size,
    pub home: usize,
}

impl Shape {
    /// The shape of puzzles with this size and home of the blank, and the symmetry that brings them to it.
    pub fn of(size: Size, home: usize) -> (Self, Symmetry) {
        let wide = Symmetry::all(size).filter(|symmetry| symmetry.size().width() >= symmetry.size().height());
        let symmetry = wide.min_by_key(|symmetry| symmetry.cell(home)).expect("one way round is wide");
        (Self { size: symmetry.size(), home: symmetry.cell(home) }, symmetry)
    }
}

/// A puzzle brought to its shape.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub shape: Shape,
    /// For each cell, the home of what is in it.
    pub homes: Vec<u32>,
    pub blank: usize,
}

/// The moves that undo these.
pub(crate) fn reversed(moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().map(|step| step.opposite()).collect()
}

/// The moves that take the blank from one cell to another, along a column and then a row.
pub(crate) fn straight_path(size: Size, from: usize, to: usize) -> Vec<Move> {
    let (from_row, from_column) = size.row_and_column(from);
    let (to_row, to_column) = size.row_and_column(to);
    // A move is named for the way that the tile slides, which is opposite to the blank's.
    let vertical = if to_row > from_row { Move::Up } else { Move::Down };
    let horizontal = if to_column > from_column { Move::Left } else { Move::Right };
    let along_column = std::iter::repeat_n(vertical, from_row.abs_diff(to_row));
    let along_row = std::iter::repeat_n(horizontal, from_column.abs_diff(to_column));
    along_column.chain(along_row).collect()
}

impl Position {
    /// The puzzle's position, and the symmetry whose [`Symmetry::undo_on`] maps moves back.
    pub fn of(puzzle: &Puzzle) -> (Self, Symmetry) {
        let (shape, symmetry) = Shape::of(puzzle.size(), puzzle.blank_home());
        let mut homes = vec![0; puzzle.homes().len()];
        for (cell, &home) in puzzle.homes().iter().enumerate() {
            homes[symmetry.cell(cell)] = symmetry.cell(home as usize) as u32;
        }
        (Self { shape, homes, blank: symmetry.cell(puzzle.blank()) }, symmetry)
    }

    /// The position that these moves solve, with the blank in this cell.
    pub fn solved_by(size: Size, blank: usize, moves: &[Move]) -> Self {
        let solved = Self { shape: Shape { size, home: blank }, homes: (0..size.cells() as u32).collect(), blank };
        solved.after(moves).inverse()
    }

    /// Makes a legal move.
    #[inline]
    pub fn slide(&mut self, step: Move) {
        let target = self.blank.wrapping_add_signed(self.shape.size.blank_offset(step));
        self.homes.swap(self.blank, target);
        self.blank = target;
    }

    pub fn after(&self, moves: &[Move]) -> Self {
        let mut position = self.clone();
        for &step in moves {
            position.slide(step);
        }
        position
    }

    /// The sum of the tiles' distances from home.
    pub fn taxicab(&self) -> usize {
        self.shape.size.total_taxicab(&self.homes, self.blank) as usize
    }

    /// The task of going from the goal to this position. Its solutions, [`reversed`], solve this one.
    pub fn inverse(&self) -> Self {
        let mut homes = vec![0; self.homes.len()];
        for (cell, &home) in self.homes.iter().enumerate() {
            homes[home as usize] = cell as u32;
        }
        Self { shape: Shape { home: self.blank, ..self.shape }, homes, blank: self.shape.home }
    }

    /// The rectangle that holds the blank and every tile that is not home, with a margin of one cell. Its solutions
    /// solve this position.
    pub fn cropped(&self) -> Self {
        let size = self.shape.size;
        let (mut top, mut left) = size.row_and_column(self.blank);
        let mut bottom = top;
        let mut right = left;
        for (cell, &home) in self.homes.iter().enumerate() {
            if home as usize != cell {
                let (row, column) = size.row_and_column(cell);
                top = top.min(row);
                bottom = bottom.max(row);
                left = left.min(column);
                right = right.max(column);
            }
        }
        let rows = top.saturating_sub(1)..size.height().min(bottom + 2);
        let columns = left.saturating_sub(1)..size.width().min(right + 2);
        let part = Size::new(columns.len(), rows.len()).expect("it is part of the board");
        let in_part = |cell: usize| {
            let (row, column) = size.row_and_column(cell);
            (row - rows.start) * part.width() + column - columns.start
        };
        let kept = rows.clone().flat_map(|row| &self.homes[row * size.width()..][columns.clone()]);
        let homes = kept.map(|&home| in_part(home as usize) as u32).collect();
        Self { shape: Shape { size: part, home: in_part(self.shape.home) }, homes, blank: in_part(self.blank) }
    }

    /// The cell of each tile, indexed by its home, on a board that pattern tables serve.
    pub fn cells(&self) -> [u8; MAX_PATTERN_CELLS] {
        let mut cells = [0; MAX_PATTERN_CELLS];
        for (cell, &home) in self.homes.iter().enumerate() {
            cells[home as usize] = cell as u8;
        }
        cells
    }
}
