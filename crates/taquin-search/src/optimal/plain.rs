//! One iteration of IDA* on taxicab distance. It needs no tables, so it starts every search, and serves the boards
//! that are too large for them.

use taquin_core::{Move, Size};

use super::engine::{Engine, Sink, Task};
use crate::position::Position;

const NODES_PER_POLL: u64 = 1 << 14;

pub(super) struct PlainEngine<'a> {
    start: &'a Position,
    /// For each cell, its row and column.
    coordinates: Vec<[u16; 2]>,
}

impl<'a> PlainEngine<'a> {
    pub fn new(start: &'a Position) -> Self {
        Self { start, coordinates: start.shape.size.coordinates() }
    }

    #[inline]
    fn distance(&self, cell: usize, home: u32) -> u32 {
        Size::taxicab_between(self.coordinates[cell], self.coordinates[home as usize])
    }

    /// The legal moves that do not undo the last, a bit for each.
    #[inline]
    fn onward_moves(&self, blank: usize, last: Option<&Move>) -> u8 {
        let [row, column] = self.coordinates[blank];
        let [last_row, last_column] = self.coordinates[self.coordinates.len() - 1];
        let legal = u8::from(row < last_row)
            | u8::from(row > 0) << 1
            | u8::from(column < last_column) << 2
            | u8::from(column > 0) << 3;
        let undoing = last.map_or(0, |last| 1 << last.opposite() as u8);
        legal & !undoing
    }
}

impl Engine for PlainEngine<'_> {
    fn lower_bound(&self) -> u32 {
        self.start.taxicab() as u32
    }

    fn explore(&self, task: &Task<'_>, sink: &mut dyn Sink) {
        let mut position = self.start.after(task.prefix);
        let mut path = task.prefix.to_vec();
        // The current node's moves not yet tried, and its heuristic. `ancestors` has the same for the nodes above it.
        let mut untried = self.onward_moves(position.blank, path.last());
        let mut taxicab = position.taxicab() as u32;
        let mut ancestors = Vec::new();
        let mut nodes = 0;
        loop {
            // 1. Go back up from a node that has no moves left.
            if untried == 0 {
                let Some(parent) = ancestors.pop() else { break };
                (untried, taxicab) = parent;
                let last = path.pop().expect("an ancestor has a move");
                position.slide(last.opposite());
                continue;
            }

            // 2. Generate the next child, without making its move.
            let step = Move::from_bits(untried.trailing_zeros() as u8);
            untried &= untried - 1;
            nodes += 1;
            if nodes == NODES_PER_POLL {
                if !sink.poll(nodes) {
                    return;
                }
                nodes = 0;
            }
            let target = position.blank.wrapping_add_signed(position.shape.size.blank_offset(step));
            let home = position.homes[target];
            let child_taxicab = taxicab + self.distance(position.blank, home) - self.distance(target, home);
            let child_depth = path.len() as u32 + 1;

            // 3. Cut it off, report it, or go down to it.
            if child_depth + child_taxicab > task.bound {
                continue;
            }
            if child_depth == task.depth {
                sink.found([&path[..], &[step]].concat());
                if task.first_only {
                    break;
                }
                continue;
            }
            ancestors.push((untried, taxicab));
            position.slide(step);
            path.push(step);
            untried = self.onward_moves(target, Some(&step));
            taxicab = child_taxicab;
        }
        sink.poll(nodes);
    }
}
