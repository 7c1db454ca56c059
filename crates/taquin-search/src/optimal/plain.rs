//! One iteration of IDA* on taxicab distance. It needs no tables, so it starts every search, and serves the boards
//! that are too large for them.

use taquin_core::{Move, Size};

use super::engine::{Engine, Sink, Task};
use crate::position::Position;

const NODES_PER_POLL: u64 = 1 << 14;

pub(crate) struct PlainEngine<'a> {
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
    fn onward(&self, blank: usize, last: Option<&Move>) -> u8 {
        let ([row, column], corner) = (self.coordinates[blank], self.coordinates[self.coordinates.len() - 1]);
        let legal = u8::from(row < corner[0])
            | u8::from(row > 0) << 1
            | u8::from(column < corner[1]) << 2
            | u8::from(column > 0) << 3;
        legal & !last.map_or(0, |last| 1 << last.opposite() as u8)
    }
}

impl Engine for PlainEngine<'_> {
    fn lower_bound(&self) -> u32 {
        self.start.taxicab() as u32
    }

    fn explore(&self, task: &Task<'_>, sink: &mut dyn Sink) {
        let (mut position, mut path) = (self.start.after(task.prefix), task.prefix.to_vec());
        let (mut moves, mut taxicab) = (self.onward(position.blank, path.last()), position.taxicab() as u32);
        let (mut ancestors, mut nodes) = (Vec::new(), 0);
        loop {
            if moves == 0 {
                let Some(parent) = ancestors.pop() else { break };
                (moves, taxicab) = parent;
                position.slide(path.pop().expect("an ancestor has a move").opposite());
                continue;
            }
            let step = Move::from_bits(moves.trailing_zeros() as u8);
            moves &= moves - 1;
            nodes += 1;
            if nodes == NODES_PER_POLL && !sink.poll(std::mem::take(&mut nodes)) {
                return;
            }
            let target = position.blank.wrapping_add_signed(position.shape.size.blank_offset(step));
            let home = position.homes[target];
            let after = taxicab + self.distance(position.blank, home) - self.distance(target, home);
            if path.len() as u32 + 1 + after > task.bound {
                continue;
            }
            if path.len() as u32 + 1 == task.depth {
                sink.found([&path[..], &[step]].concat());
                if task.first_only {
                    break;
                }
                continue;
            }
            ancestors.push((moves, taxicab));
            position.slide(step);
            path.push(step);
            (moves, taxicab) = (self.onward(target, Some(&step)), after);
        }
        sink.poll(nodes);
    }
}
