//! A board as a beam holds it, and the features that it has.

use taquin_core::Move;
use xxhash_rust::xxh3::xxh3_64;

use super::features::{self, BLANK, HEADING_TERMS, NEIGHBOURS, Role, SQUARES, WALL};
use crate::position::{Position, Shape};

/// The most cells: a board's cell holds a home in ten bits, above a class in six.
pub(crate) const MAX_CELLS: usize = 1024;
const CLASS_BITS: u32 = 6;

/// A board as the score reads it: its cells, then one for the walls, then anything. The length spares bounds checks.
pub(super) type Cells = [u16; 2 * MAX_CELLS];

/// What is known of a board besides its cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub hash: u64,
    /// The score, and the part of it that is kept up move by move: all but the blank's place and the anchor's.
    pub score: i32,
    pub running_score: i32,
    pub blank: u16,
    /// A thin board's can pass 2^16.
    pub taxicab: u32,
    /// The anchor's place in [`Geometry::finishing_order`].
    pub anchor: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    /// Row and column in one number, such that a difference of two tells the displacement.
    key: u16,
    /// Its place in the finishing order.
    pub rank: u16,
    /// The legal moves, a bit for each.
    moves: u8,
    pub neighbours: [u16; NEIGHBOURS.len()],
    pub hash_as_cell: u64,
    pub hash_as_home: u64,
}

/// The tables that depend on the shape alone.
pub(super) struct Geometry {
    pub shape: Shape,
    pub cells: Vec<Cell>,
    /// The cells, farthest from the blank's home first, snaking.
    pub finishing_order: Vec<u16>,
    /// By displacement: its class, and its length.
    pub displacements: Vec<(u8, u16)>,
    no_displacement: usize,
}

impl Geometry {
    pub fn new(shape: Shape) -> Self {
        let (size, count) = (shape.size, shape.size.cells());
        let (width, height) = (size.width() as i32, size.height() as i32);
        let mut finishing_order: Vec<u16> = (0..count as u16).collect();
        finishing_order.sort_by_key(|&cell| {
            let distance = size.taxicab(cell.into(), shape.home);
            std::cmp::Reverse((distance, if distance.is_multiple_of(2) { cell } else { !cell }))
        });
        let cell = |cell: usize| {
            let [row, column] = <[usize; 2]>::from(size.row_and_column(cell)).map(|part| part as i32);
            let neighbour = |[down, right]: [i32; 2]| {
                let is_inside = (0..height).contains(&(row + down)) && (0..width).contains(&(column + right));
                if is_inside { ((row + down) * width + column + right) as u16 } else { count as u16 }
            };
            Cell {
                key: (row * (2 * width - 1) + column) as u16,
                rank: 0,
                moves: size.legal_moves(cell),
                neighbours: NEIGHBOURS.map(neighbour),
                hash_as_cell: xxh3_64(&[0, cell as u8, (cell >> 8) as u8]),
                hash_as_home: xxh3_64(&[1, cell as u8, (cell >> 8) as u8]) | 1,
            }
        };
        let mut cells: Vec<Cell> = (0..count).map(cell).collect();
        (0..).zip(&finishing_order).for_each(|(rank, &cell)| cells[usize::from(cell)].rank = rank);
        let entry = |both: [i32; 2]| (features::class(both) as u8, (both[0].abs() + both[1].abs()) as u16);
        let displacements = Self::all_displacements(shape).map(entry).collect();
        Self { shape, no_displacement: cells[count - 1].key.into(), cells, finishing_order, displacements }
    }

    pub fn all_displacements(shape: Shape) -> impl Iterator<Item = [i32; 2]> {
        let (width, height) = (shape.size.width() as i32, shape.size.height() as i32);
        (1 - height..height).flat_map(move |down| (1 - width..width).map(move |right| [down, right]))
    }

    #[inline(always)]
    pub fn displacement(&self, cell: &Cell, home: &Cell) -> usize {
        self.no_displacement + usize::from(home.key) - usize::from(cell.key)
    }

    /// What a cell holds when the tile with this home is in it.
    #[inline(always)]
    fn content(&self, cell: usize, home: usize) -> u16 {
        let class = self.displacements[self.displacement(&self.cells[cell], &self.cells[home])].0;
        (home as u16) << CLASS_BITS | if home == self.shape.home { BLANK as u16 } else { class.into() }
    }

    pub fn pack(&self, position: &Position) -> Vec<u16> {
        let cells = position.homes.iter().enumerate().map(|(cell, &home)| self.content(cell, home as usize));
        cells.chain([WALL as u16]).collect()
    }

    pub fn anchor_of(&self, node: &Node) -> usize {
        self.finishing_order[usize::from(node.anchor)].into()
    }

    #[inline(always)]
    pub fn legal_moves(&self, blank: u16) -> u8 {
        self.cells[usize::from(blank)].moves
    }

    /// Makes in `cells` the move that brought the blank to `blank`.
    #[inline(always)]
    pub fn slide(&self, cells: &mut [u16], blank: u16, step: Move) {
        let (blank, before) =
            (usize::from(blank), self.cells[usize::from(blank)].neighbours[step.opposite() as usize].into());
        (cells[blank], cells[before]) = (cells[before], self.content(before, home(cells[blank])));
    }

    /// The anchor's place in the finishing order, given that it is not before `from`. The last place if there is none.
    #[inline(always)]
    pub fn anchor(&self, from: usize, home_in: impl Fn(usize) -> usize) -> usize {
        let rest = &self.finishing_order[from..self.finishing_order.len() - 1];
        from + rest.iter().take_while(|&&cell| home_in(cell.into()) == usize::from(cell)).count()
    }

    /// Shows the features of the pairs and squares whose first cell this is. The walls come after every cell.
    #[inline(always)]
    pub fn joint_features(&self, cells: &[u16], cell: usize, mut show: impl FnMut(usize)) {
        let (neighbours, own) = (self.cells[cell].neighbours.map(usize::from), class(cells[cell]));
        for (neighbour, other) in neighbours.into_iter().enumerate().filter(|&(_, other)| other > cell) {
            show(features::pair(neighbour, own, class(cells[other])));
        }
        for (corner, others) in SQUARES.map(|others| others.map(|other| neighbours[other])).into_iter().enumerate() {
            if others.iter().all(|&other| other > cell) {
                show(features::square_round(
                    corner,
                    features::heading(own),
                    others.map(|other| HEADING_TERMS[0][class(cells[other])].into()),
                ));
            }
        }
    }

    /// Shows every feature of a board. This is the definition of the score.
    pub fn features(&self, cells: &[u16], mut show: impl FnMut(usize)) {
        let (shape, size) = (self.shape, self.shape.size);
        let anchor = self.finishing_order[self.anchor(0, |cell| home(cells[cell]))].into();
        for (cell, &content) in cells[..size.cells()].iter().enumerate() {
            let is_tile = class(content) != BLANK;
            self.joint_features(cells, cell, &mut show);
            if is_tile {
                let ((row, column), there) = (size.row_and_column(cell), size.row_and_column(home(content)));
                let distance = size.taxicab(cell, home(content));
                features::displacement([there.0 as i32 - row as i32, there.1 as i32 - column as i32])
                    .chain(features::place(shape, home(content), Role::Home, distance))
                    .chain(features::place(shape, cell, Role::Cell, distance))
                    .for_each(&mut show);
            } else {
                features::place(shape, cell, Role::Blank, 1)
                    .chain(features::to_anchor(size.taxicab(cell, anchor)))
                    .chain(features::from_anchor(size.taxicab(anchor, shape.home)))
                    .for_each(&mut show);
            }
        }
    }
}

#[inline(always)]
pub(super) fn home(content: u16) -> usize {
    usize::from(content >> CLASS_BITS)
}

#[inline(always)]
pub(super) fn class(content: u16) -> usize {
    usize::from(content) % (1 << CLASS_BITS)
}
