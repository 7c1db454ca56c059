//! A puzzle as the solvers see it: reflected or transposed to one of the few *shapes* that tables are built for.

use taquin_core::{Metric, Move, Moves, Puzzle, Size, Solvability, Symmetry};

use crate::limits::MAX_PATTERN_CELLS;
use crate::rectangle::Rectangle;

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

/// The moves without any that undoes the one before.
pub(crate) fn without_reversals(moves: Vec<Move>) -> Vec<Move> {
    let mut kept = Moves::new();
    for step in moves {
        kept.push_or_cancel(step);
    }
    kept.into_iter().collect()
}

/// Single-tile moves, grouped into the moves of a metric.
pub(crate) fn runs(moves: &[Move], metric: Metric) -> impl Iterator<Item = &[Move]> {
    moves.chunk_by(move |step, next| metric == Metric::Multi && step == next)
}

pub(crate) fn length(moves: &[Move], metric: Metric) -> usize {
    if metric == Metric::Single { moves.len() } else { runs(moves, metric).count() }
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

    /// The task of taking some tiles of a board each from one cell to another, and leaving all else where it is. It is
    /// cut down to the rectangle that holds them and the blank, with room to move.
    pub fn of_journeys(size: Size, blank: usize, journeys: &[[usize; 2]]) -> Self {
        let part = Rectangle::holding(size, blank, journeys.iter().map(|&[from, _]| from)).with_room(size);
        let mut homes: Vec<u32> = (0..part.size().cells() as u32).collect();
        for &[from, to] in journeys {
            homes[part.own_cell(size, from)] = part.own_cell(size, to) as u32;
        }
        let blank = part.own_cell(size, blank);
        Self { shape: Shape { size: part.size(), home: blank }, homes, blank }
    }

    /// Makes a legal move.
    #[inline]
    pub fn slide(&mut self, step: Move) {
        let target = self.blank.wrapping_add_signed(self.shape.size.blank_offset(step));
        self.homes.swap(self.blank, target);
        self.blank = target;
    }

    /// The same, and gives the new taxicab distance from the old.
    pub fn slide_with_taxicab(&mut self, step: Move, taxicab: usize) -> usize {
        let old_blank = self.blank;
        self.slide(step);
        let home = self.homes[old_blank] as usize;
        taxicab + self.shape.size.taxicab(old_blank, home) - self.shape.size.taxicab(self.blank, home)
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

    /// A length that no solution can beat.
    pub fn lower_bound(&self, metric: Metric) -> usize {
        metric.lower_bound(self.shape.size, &self.homes, self.blank) as usize
    }

    /// The cells that do not hold what belongs there.
    pub fn wrong_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.homes.len()).filter(|&cell| self.homes[cell] as usize != cell)
    }

    /// The task of going from the goal to this position. Its solutions, [`reversed`], solve this one.
    pub fn inverse(&self) -> Self {
        let mut homes = vec![0; self.homes.len()];
        for (cell, &home) in self.homes.iter().enumerate() {
            homes[home as usize] = cell as u32;
        }
        Self { shape: Shape { home: self.blank, ..self.shape }, homes, blank: self.shape.home }
    }

    /// The task of reaching the goal as it would be if its blank had walked to the first cell, and the moves back from
    /// there.
    pub fn with_home_in_corner(&self) -> (Self, Vec<Move>) {
        let Shape { size, home } = self.shape;
        let to_corner = straight_path(size, home, 0);
        let new_homes = Self::solved_by(size, home, &to_corner).homes;
        let homes = self.homes.iter().map(|&home| new_homes[home as usize]).collect();
        (Self { shape: Shape { size, home: 0 }, homes, blank: self.blank }, reversed(&to_corner))
    }

    pub fn is_solvable(&self) -> bool {
        Solvability::of_homes(self.shape.size, &self.homes, self.blank).is_solvable()
    }

    /// The rectangle that holds the blank and every tile that is not home, with room to move. Its solutions
    /// solve this position.
    pub fn cropped(&self) -> Self {
        let size = self.shape.size;
        let part = Rectangle::holding(size, self.blank, self.wrong_cells()).with_room(size);
        let homes = part.cells(size).map(|cell| part.own_cell(size, self.homes[cell] as usize) as u32).collect();
        let shape = Shape { size: part.size(), home: part.own_cell(size, self.shape.home) };
        Self { shape, homes, blank: part.own_cell(size, self.blank) }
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
