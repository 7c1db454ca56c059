//! Tables for the multi-tile metric, on boards of up to 16 cells.
//!
//! A move here may slide several tiles, so tables of disjoint tiles do not add up. Instead every tile is kept, but only
//! by one of up to four *labels*.
//!
//! Shortest solutions alternate between rows and columns, and a move along a row keeps the order in which the tiles are
//! read. So an entry stands for all the boards with one order of labels and the blank in one row, and holds the fewest
//! moves left *after* the best move along that row. That makes a table as many times smaller as the board is wide. A
//! board that is to move along a column is looked up transposed: the two ways of seeing it are its *views*.

mod build;
mod ranking;

use taquin_core::Size;

pub(crate) use self::build::build;
pub(crate) use self::ranking::Ranking;
use crate::memory::Pages;
use crate::position::Shape;

/// The most cells that the tables serve.
pub const MAX_MULTI_CELLS: usize = 16;

/// The labellings that each view has.
pub(crate) const LABELLINGS: usize = 2;

/// All that a table depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Labelling {
    /// The view's size, and the blank's home in it.
    pub view: Shape,
    /// The label of each home, at two bits a cell. The blank's is 0.
    pub labels: u32,
}

pub(crate) struct LineTable {
    pub labelling: Labelling,
    pub ranking: Ranking,
    /// By the blank's row, and then by rank.
    pub distances: Pages,
}

/// A shape as it is, and transposed.
pub(crate) fn views(shape: Shape) -> [Shape; 2] {
    [shape, Shape { size: shape.size.transposed(), home: transposed(shape.size, shape.home) }]
}

pub(crate) fn transposed(size: Size, cell: usize) -> usize {
    let (row, column) = size.row_and_column(cell);
    column * size.height() + row
}

/// The labels of a board, without the blank's.
#[inline(always)]
pub(crate) fn order(labels: u32, blank: usize) -> u32 {
    let below = (1 << (2 * blank)) - 1;
    labels & below | labels >> 2 & !below
}

/// The blank's going from one cell to another in its row or column, as it moves bits of a packed board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slide {
    /// The bits that stay, and those that move.
    kept: u64,
    moved: u64,
    turn: u32,
}

impl Slide {
    /// For a word of `bits` a cell. At two bits, it holds two boards.
    pub fn new(size: Size, blank: usize, target: usize, bits: usize) -> Self {
        let stride = if blank / size.width() == target / size.width() { 1 } else { size.width() };
        let cell = |cell: usize| (if bits == 2 { 3 << 32 | 3 } else { 15_u64 }) << (bits * cell);
        let all: u64 = (blank.min(target)..=blank.max(target)).step_by(stride).map(cell).sum();
        let turn = if target < blank { bits * stride } else { 64 - bits * stride };
        Self { kept: !all, moved: all ^ cell(blank), turn: turn as u32 }
    }

    /// The blank's bits come out as zeros.
    #[inline(always)]
    pub fn apply(&self, word: u64) -> u64 {
        word & self.kept | (word & self.moved).rotate_left(self.turn)
    }
}

impl Labelling {
    /// The labelling with a label for each of these sets of homes.
    pub fn new(view: Shape, parts: &[u64]) -> Self {
        let of_part = |(label, &homes): (u32, &u64)| {
            crate::tables::pattern::members(homes).map(|home| label << (2 * home)).sum::<u32>()
        };
        Self { view, labels: (0..).zip(parts).map(of_part).sum() }
    }

    /// How many tiles have each label.
    pub fn counts(self) -> [usize; 4] {
        ranking::counts(order(self.labels, self.view.home), self.view.size.cells() - 1)
    }

    pub fn entries(self) -> usize {
        ranking::arrangements(self.counts()) * self.view.size.height()
    }
}

impl LineTable {
    /// The entry of a board, given its labels and its blank's cell and row.
    #[inline(always)]
    pub fn entry(&self, labels: u32, blank: usize, row: usize) -> usize {
        row * self.ranking.count() + self.ranking.rank(order(labels, blank))
    }
}
