//! Brings every size and goal to one of the few that tables are built for.

use taquin_core::{Move, Puzzle, Size, Symmetry};

/// A size, no taller than wide, and the blank's home, as near the top left corner as a symmetry can bring it. All
/// puzzles of one shape share their tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub size: Size,
    pub home: usize,
}

/// The image of a set of cells.
pub(crate) fn image(symmetry: Symmetry, cells: u64) -> u64 {
    crate::tables::pattern::members(cells).map(|cell| 1 << symmetry.cell(cell)).sum()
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
        Self { shape: Shape { size, home: blank }, homes: (0..size.cells() as u32).collect(), blank }
            .after(moves)
            .inverse()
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
        moves.iter().for_each(|&step| position.slide(step));
        position
    }

    /// The sum of the tiles' distances from home.
    pub fn taxicab(&self) -> usize {
        self.shape.size.total_taxicab(&self.homes, self.blank) as usize
    }

    /// The task of going from the goal to this position. Its solutions, [`reversed`], solve this one.
    pub fn inverse(&self) -> Self {
        let mut homes = vec![0; self.homes.len()];
        (0..).zip(&self.homes).for_each(|(cell, &home)| homes[home as usize] = cell);
        Self { shape: Shape { home: self.blank, ..self.shape }, homes, blank: self.shape.home }
    }

    /// The rectangle that holds the blank and every tile that is not home, with a margin. Its solutions solve this.
    pub fn cropped(&self) -> Self {
        let size = self.shape.size;
        let wrong = (0..size.cells()).filter(|&cell| self.homes[cell] as usize != cell || cell == self.blank);
        let (mut first, mut last) = (size.row_and_column(self.blank), size.row_and_column(self.blank));
        for (row, column) in wrong.map(|cell| size.row_and_column(cell)) {
            (first, last) = ((first.0.min(row), first.1.min(column)), (last.0.max(row), last.1.max(column)));
        }
        let rows = first.0.saturating_sub(1)..size.height().min(last.0 + 2);
        let columns = first.1.saturating_sub(1)..size.width().min(last.1 + 2);
        let part = Size::new(columns.len(), rows.len()).expect("it is part of the board");
        let inside =
            |cell: usize| (cell / size.width() - rows.start) * part.width() + cell % size.width() - columns.start;
        let cells = rows.clone().flat_map(|row| &self.homes[row * size.width()..][columns.clone()]);
        let homes = cells.map(|&home| inside(home as usize) as u32).collect();
        Self { shape: Shape { size: part, home: inside(self.shape.home) }, homes, blank: inside(self.blank) }
    }

    /// The cell of each tile, indexed by its home, on a board of at most 64 cells.
    pub fn cells(&self) -> [u8; 64] {
        let mut cells = [0; 64];
        (0..).zip(&self.homes).for_each(|(cell, &home)| cells[home as usize] = cell);
        cells
    }
}
