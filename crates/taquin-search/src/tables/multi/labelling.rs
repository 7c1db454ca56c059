//! The two views of a shape, and the labels that a table gives to the tiles in one of them.

use taquin_core::Size;

use super::packed::without_blank;
use crate::bits::members;
use crate::position::Shape;
use crate::tables::binomial::binomial;

/// The labellings that each view has.
pub(crate) const LABELLINGS: usize = 2;

/// View 0 is the shape as it is, and view 1 is its transpose.
pub(crate) fn views(shape: Shape) -> [Shape; 2] {
    [shape, Shape { size: shape.size.transposed(), home: cell_in_view(shape.size, 1, shape.home) }]
}

/// The number that a cell of a board of this size has in a view.
pub(crate) fn cell_in_view(size: Size, view: usize, cell: usize) -> usize {
    if view == 0 {
        return cell;
    }
    let (row, column) = size.row_and_column(cell);
    column * size.height() + row
}

/// How many of the first `len` labels, at two bits each, are of each kind.
pub(super) fn count_labels(labels: u32, len: usize) -> [usize; 4] {
    let mut counts = [0; 4];
    for place in 0..len {
        counts[(labels >> (2 * place) & 3) as usize] += 1;
    }
    counts
}

/// All that a table depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Labelling {
    /// The view's size, and the blank's home in it.
    pub view: Shape,
    /// The label of each home, at two bits a cell. The blank's is 0.
    pub labels: u32,
}

impl Labelling {
    /// The labelling with a label for each of these sets of homes.
    pub fn new(view: Shape, parts: &[u64]) -> Self {
        let mut labels = 0;
        for (label, &homes) in parts.iter().enumerate() {
            for home in members(homes) {
                labels |= (label as u32) << (2 * home);
            }
        }
        Self { view, labels }
    }

    /// How many tiles have each label.
    pub fn counts(self) -> [usize; 4] {
        count_labels(without_blank(self.labels, self.view.home), self.view.size.cells() - 1)
    }

    /// The entries of its table: one for each order of the labels, a multinomial number, and each row of the blank.
    pub fn entries(self) -> usize {
        let mut orders = 1;
        let mut tiles = 0;
        for count in self.counts() {
            tiles += count;
            orders *= binomial(tiles, count);
        }
        orders * self.view.size.height()
    }
}
