//! A board as a beam holds it, and the features that it has.
//!
//! A cell's *content* is its tile's home in ten bits, above the class of the tile's displacement in six. A board is its
//! cells' contents and one for the walls. For a two-sided score, its inverse follows in the same form.

use std::cmp::Reverse;

use taquin_core::Move;
use taquin_core::sort::sort_by_key;
use xxhash_rust::xxh3::xxh3_64;

use super::features::{self, BLANK, HEADING_TERMS, NEIGHBOURS, Role, SQUARES, WALL};
use crate::position::{Position, Shape};

const CLASS_BITS: u32 = 6;

/// The most cells: with one for the walls, as many as a content can tell apart.
pub(crate) const MAX_CELLS: usize = (1 << (u16::BITS - CLASS_BITS)) - 1;

/// The home in the content of the walls, and on the inverse in that of the blank.
pub(super) const NO_TILE: u16 = (MAX_CELLS as u16) << CLASS_BITS;

/// A board as the score reads it, followed by anything. The length spares bounds checks.
pub(super) type Cells = [u16; 2 * (MAX_CELLS + 1)];

#[inline(always)]
pub(super) fn home(content: u16) -> usize {
    usize::from(content >> CLASS_BITS)
}

#[inline(always)]
pub(super) fn class(content: u16) -> usize {
    usize::from(content) % (1 << CLASS_BITS)
}

/// What the inverse holds at a tile's home, given the tile's cell and that cell's content.
#[inline(always)]
fn inverse_content(cell: usize, content: u16) -> u16 {
    (cell as u16) << CLASS_BITS | features::opposite_class(class(content)) as u16
}

/// What is known of a board besides its cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// The sum, over the tiles, of [`Cell::hash_as_cell`] times [`Cell::hash_as_home`].
    pub hash: u64,
    pub score: i32,
    /// The part of the score that is kept up move by move: all but the blank's place and the anchor's.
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
    pub key: u16,
    /// Its place in the finishing order.
    pub rank: u16,
    /// The legal moves, a bit for each.
    moves: u8,
    /// A neighbour that is off the board is the cell for the walls.
    pub neighbours: [u16; NEIGHBOURS.len()],
    pub hash_as_cell: u64,
    pub hash_as_home: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Displacement {
    pub class: u8,
    /// In taxicab distance.
    pub length: u16,
}

/// The tables that depend on the shape alone.
pub(super) struct Geometry {
    pub shape: Shape,
    pub cells: Vec<Cell>,
    /// Where the inverse begins in a board, if the score is two-sided.
    pub inverse: Option<usize>,
    /// The order in which cells are best finished: farthest from the blank's home first, snaking. The *anchor* is the
    /// first of them that holds the wrong tile.
    pub finishing_order: Vec<u16>,
    /// In the order of [`Self::all_displacements`].
    pub displacements: Vec<Displacement>,
    /// The index there of no displacement.
    pub zero_index: usize,
}

impl Geometry {
    pub fn new(shape: Shape, is_two_sided: bool) -> Self {
        let size = shape.size;
        let count = size.cells();
        let width = size.width() as i32;
        let height = size.height() as i32;

        let mut finishing_order: Vec<u16> = (0..count as u16).collect();
        sort_by_key(&mut finishing_order, |&cell| {
            let distance = size.taxicab(cell.into(), shape.home);
            let along_diagonal = if distance.is_multiple_of(2) { cell } else { !cell };
            Reverse((distance, along_diagonal))
        });

        let describe = |cell: usize| {
            let [row, column] = <[usize; 2]>::from(size.row_and_column(cell)).map(|coordinate| coordinate as i32);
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
        let mut cells: Vec<Cell> = (0..count).map(describe).collect();
        for (rank, &cell) in (0..).zip(&finishing_order) {
            cells[usize::from(cell)].rank = rank;
        }

        let displacements = Self::all_displacements(shape).map(|[down, right]| Displacement {
            class: features::class([down, right]) as u8,
            length: (down.abs() + right.abs()) as u16,
        });
        let zero_index = cells[count - 1].key.into();
        let inverse = is_two_sided.then_some(count + 1);
        Self { shape, cells, inverse, finishing_order, displacements: displacements.collect(), zero_index }
    }

    /// As rows down and columns right.
    pub fn all_displacements(shape: Shape) -> impl Iterator<Item = [i32; 2]> {
        let width = shape.size.width() as i32;
        let height = shape.size.height() as i32;
        (1 - height..height).flat_map(move |down| (1 - width..width).map(move |right| [down, right]))
    }

    /// The index in [`Self::displacements`] of the way from a cell to a home.
    #[inline(always)]
    pub fn displacement_index(&self, cell: &Cell, home: &Cell) -> usize {
        self.zero_index + usize::from(home.key) - usize::from(cell.key)
    }

    /// What a cell holds when the tile with this home is in it.
    #[inline(always)]
    fn content(&self, cell: usize, home: usize) -> u16 {
        let tile_class = self.displacements[self.displacement_index(&self.cells[cell], &self.cells[home])].class;
        let class = if home == self.shape.home { BLANK as u16 } else { tile_class.into() };
        (home as u16) << CLASS_BITS | class
    }

    /// The length of a board.
    pub fn stride(&self) -> usize {
        self.cells.len() + 1 + self.inverse.unwrap_or(0)
    }

    /// A position as a board. For a two-sided score, no two of its tiles may share a home.
    pub fn pack(&self, position: &Position) -> Vec<u16> {
        let mut board = vec![NO_TILE | WALL as u16; self.stride()];
        for (cell, &home) in position.homes.iter().enumerate() {
            board[cell] = self.content(cell, home as usize);
            if let Some(inverse) = self.inverse {
                let is_blank = cell == position.blank;
                board[inverse + home as usize] =
                    if is_blank { NO_TILE | BLANK as u16 } else { inverse_content(cell, board[cell]) };
            }
        }
        board
    }

    pub fn anchor_cell(&self, node: &Node) -> usize {
        self.finishing_order[usize::from(node.anchor)].into()
    }

    #[inline(always)]
    pub fn legal_moves(&self, blank: u16) -> u8 {
        self.cells[usize::from(blank)].moves
    }

    /// Makes in `cells` the move that brings the blank to `new_blank`.
    #[inline(always)]
    pub fn slide(&self, cells: &mut [u16], new_blank: u16, step: Move) {
        let new_blank = usize::from(new_blank);
        let old_blank = usize::from(self.cells[new_blank].neighbours[step.opposite() as usize]);
        let tile = self.content(old_blank, home(cells[new_blank]));
        cells[new_blank] = cells[old_blank];
        cells[old_blank] = tile;
        if let Some(inverse) = self.inverse {
            cells[inverse + home(tile)] = inverse_content(old_blank, tile);
        }
    }

    /// The same for a run of so many tiles.
    #[inline(always)]
    pub fn slide_run(&self, cells: &mut [u16], new_blank: u16, step: Move, tiles: usize) {
        let offset = self.shape.size.blank_offset(step);
        for tiles_left in (0..tiles as isize).rev() {
            self.slide(cells, (new_blank as isize - tiles_left * offset) as u16, step);
        }
    }

    /// The anchor's place in the finishing order, given that it is not before `from`. The last place if there is none.
    #[inline(always)]
    pub fn find_anchor(&self, from: usize, home_in: impl Fn(usize) -> usize) -> usize {
        let rest = &self.finishing_order[from..self.finishing_order.len() - 1];
        from + rest.iter().take_while(|&&cell| home_in(cell.into()) == usize::from(cell)).count()
    }

    /// Rows down and columns right.
    fn way(&self, from: usize, to: usize) -> [i32; 2] {
        let (from_row, from_column) = self.shape.size.row_and_column(from);
        let (to_row, to_column) = self.shape.size.row_and_column(to);
        [to_row as i32 - from_row as i32, to_column as i32 - from_column as i32]
    }

    /// Visits every joint feature of a board, and of its inverse if the score is two-sided.
    fn for_each_joint_feature(&self, cells: &[u16], mut visit: impl FnMut(usize)) {
        for cell in 0..self.cells.len() {
            self.for_each_beginning_at(cells, cell, &mut visit);
            if let Some(inverse) = self.inverse {
                self.for_each_beginning_at(&cells[inverse..], cell, |feature| visit(features::of_inverse(feature)));
            }
        }
    }

    /// Visits the features of the pairs, bonds and squares whose first cell this is. The walls come after every cell.
    #[inline(always)]
    fn for_each_beginning_at(&self, cells: &[u16], cell: usize, mut visit: impl FnMut(usize)) {
        let neighbours = self.cells[cell].neighbours.map(usize::from);
        let own = class(cells[cell]);
        for (neighbour, other) in neighbours.into_iter().enumerate() {
            if other > cell {
                visit(features::pair(neighbour, own, class(cells[other])));
                if neighbour < Move::ALL.len() && own < BLANK && class(cells[other]) < BLANK {
                    visit(features::bond(neighbour, self.way(home(cells[cell]), home(cells[other]))));
                }
            }
        }
        for (corner, square) in SQUARES.into_iter().enumerate() {
            let others = square.map(|neighbour| neighbours[neighbour]);
            if others.iter().all(|&other| other > cell) {
                let headings = others.map(|other| HEADING_TERMS[0][class(cells[other])].into());
                visit(features::square_round(corner, features::heading(own), headings));
            }
        }
    }

    /// Visits every feature of a board. This is the definition of the score.
    pub fn for_each_feature(&self, cells: &[u16], mut visit: impl FnMut(usize)) {
        let shape = self.shape;
        let size = shape.size;
        let anchor = self.finishing_order[self.find_anchor(0, |cell| home(cells[cell]))].into();
        self.for_each_joint_feature(cells, &mut visit);
        for (cell, &content) in cells[..size.cells()].iter().enumerate() {
            if class(content) == BLANK {
                features::place(shape, cell, Role::Blank, 1).for_each(&mut visit);
                features::to_anchor(size.taxicab(cell, anchor)).for_each(&mut visit);
                features::from_anchor(size.taxicab(anchor, shape.home)).for_each(&mut visit);
            } else {
                let distance = size.taxicab(cell, home(content));
                features::displacement(self.way(cell, home(content))).for_each(&mut visit);
                features::place(shape, home(content), Role::Home, distance).for_each(&mut visit);
                features::place(shape, cell, Role::Cell, distance).for_each(&mut visit);
            }
        }
    }
}
