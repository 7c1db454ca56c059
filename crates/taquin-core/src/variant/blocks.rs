//! The cells that the blank can reach, cut into blocks.
//!
//! A *block* is a largest set of cells that stays connected if any one is taken out. Blocks meet at single cells, the
//! bottlenecks, and form a tree. Seen from the blank, a block's nearest cell is its *entrance*, and the rest are its
//! *own* cells. Every cell but the blank's is then the own cell of one block.

use super::Variant;
use crate::{Move, Size};

/// The blocks round a board's blank.
#[derive(Clone, Debug)]
pub struct Blocks {
    /// The own cells of each block in turn.
    cells: Vec<u32>,
    /// Each block's entrance, where its own cells end, and whether it is a ring.
    blocks: Vec<(u32, u32, bool)>,
}

/// One block.
#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    /// The cell by which the blank comes in.
    pub entrance: usize,
    /// Its other cells. In a ring they go round from the entrance.
    pub own: &'a [u32],
    /// Whether it is one cycle, or just two cells. Its tiles then keep their order round it.
    pub is_ring: bool,
}

impl Block<'_> {
    /// All its cells, the entrance first.
    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        std::iter::once(self.entrance).chain(self.own.iter().map(|&cell| cell as usize))
    }
}

impl Blocks {
    /// Finds them by a depth-first search (Hopcroft and Tarjan, 1973), with a stack of its own, as it may go a million
    /// cells deep.
    pub fn of(variant: &Variant) -> Self {
        const UNSEEN: u32 = u32::MAX;
        let size = variant.size();
        let mut depth = vec![UNSEEN; size.cells()];
        // For each cell, the least depth that an edge reaches from it or from below it.
        let mut low = depth.clone();
        // The cells that are in no block yet, in the order found.
        let mut waiting: Vec<u32> = Vec::new();
        // The path from the blank: each cell, its place in `waiting`, and the moves from it that are yet to be tried.
        let mut path = vec![(variant.blank(), 0, variant.legal_moves(variant.blank()))];
        let mut found = Self { cells: Vec::new(), blocks: Vec::new() };
        depth[variant.blank()] = 0;

        while let Some((cell, place, untried)) = path.pop() {
            if untried != 0 {
                path.push((cell, place, untried & (untried - 1)));
                let next = cell.wrapping_add_signed(size.blank_offset(Move::from_bits(untried.trailing_zeros() as u8)));
                if depth[next] == UNSEEN {
                    depth[next] = path.len() as u32;
                    path.push((next, waiting.len(), variant.legal_moves(next)));
                    waiting.push(next as u32);
                } else {
                    low[cell] = low[cell].min(depth[next]);
                }
            } else if let Some(&(parent, ..)) = path.last() {
                if low[cell] < depth[parent] {
                    low[parent] = low[parent].min(low[cell]);
                    continue;
                }
                // Nothing below leads round the parent, so it is the entrance of a block. Each of the block's edges
                // leads up from one of its own cells, and a cycle has as many edges as cells.
                let edges_up = |&own: &u32| {
                    variant.moves_from(own as usize).filter(|&(_, next)| depth[next] < depth[own as usize]).count()
                };
                let is_ring = waiting[place..].iter().map(edges_up).sum::<usize>() <= waiting.len() - place + 1;
                found.cells.extend(waiting.drain(place..));
                found.blocks.push((parent as u32, found.cells.len() as u32, is_ring));
            }
        }
        found
    }

    /// Each block, before those that lie beyond it.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Block<'_>> {
        (0..self.blocks.len()).rev().map(|number| {
            let (entrance, end, is_ring) = self.blocks[number];
            let start = number.checked_sub(1).map_or(0, |before| self.blocks[before].1);
            Block { entrance: entrance as usize, own: &self.cells[start as usize..end as usize], is_ring }
        })
    }

    /// Every cell that the blank can reach, but its own.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }
}

impl Variant {
    /// A solvable task with all that the blank cannot reach made into walls, cut down to the rectangle round the rest,
    /// and with as few kinds as can be. It has the same solutions.
    #[must_use]
    pub fn reduced(&self) -> Self {
        let distances = self.distances_from(&[self.blank as u32]);
        let reached = || (0..self.size.cells()).filter(|&cell| distances[cell] != u32::MAX);
        let span = |coordinate: fn((usize, usize)) -> usize| {
            let values = || reached().map(|cell| coordinate(self.size.row_and_column(cell)));
            values().fold(usize::MAX, usize::min)..values().fold(0, usize::max) + 1
        };
        let rows = span(|(row, _)| row);
        let columns = span(|(_, column)| column);
        let cut = |kinds: &[u32]| {
            let cells =
                rows.clone().flat_map(|row| columns.clone().map(move |column| row * self.size.width() + column));
            cells.map(|cell| if distances[cell] == u32::MAX { Self::WALL } else { kinds[cell] }).collect()
        };
        let size = Size::new(columns.len(), rows.len()).expect("it is a part of the board");
        Self { size, ..self.rearranged(cut(&self.kinds), cut(&self.wanted)) }.simplified()
    }

    /// For each cell, the moves of the blank to the nearest of `sources`, or `u32::MAX` if there is no way.
    pub fn distances_from(&self, sources: &[u32]) -> Vec<u32> {
        let mut distances = vec![u32::MAX; self.size().cells()];
        let mut queue = sources.to_vec();
        sources.iter().for_each(|&cell| distances[cell as usize] = 0);
        let mut taken = 0;
        while let Some(&cell) = queue.get(taken) {
            taken += 1;
            for (_, next) in self.moves_from(cell as usize) {
                if distances[next] == u32::MAX {
                    distances[next] = distances[cell as usize] + 1;
                    queue.push(next as u32);
                }
            }
        }
        distances
    }

    /// The fewest moves that take the blank to a cell that it can reach.
    pub fn way_to(&self, cell: usize) -> Vec<Move> {
        let distances = self.distances_from(&[cell as u32]);
        let mut blank = self.blank();
        let nearer = || {
            let (step, next) = self.moves_from(blank).find(|&(_, next)| distances[next] < distances[blank])?;
            blank = next;
            Some(step)
        };
        std::iter::from_fn(nearer).collect()
    }
}
