//! Breadth-first search, greedy search and A*, which keep every board that they have seen.
//!
//! Ties in `f` go to the lower `h`, and then to the board that was first generated earliest. A* takes up a board again
//! if it finds a shorter way to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};
use taquin_core::{Move, Moves};

use super::evaluator::Evaluator;
use super::tiles::Tiles;
use super::{Algorithm, Failure, Grid, NO_MOVE, Search};

/// How a board was reached: its `g` and its last move, and whether it has been expanded since.
#[derive(Clone, Copy)]
struct Arrival(u32);

impl Arrival {
    const CLOSED: u32 = 8;
    const MAX_G: u32 = u32::MAX >> 4;

    fn new(g: u32, last: u8) -> Self {
        Self(g << 4 | u32::from(last))
    }

    fn g(self) -> u32 {
        self.0 >> 4
    }

    fn last(self) -> u8 {
        self.0 as u8 & 7
    }

    fn is_closed(self) -> bool {
        self.0 & Self::CLOSED != 0
    }
}

/// `f`, `h` and the node's number. Floats that are not negative sort as their bits do.
type Waiting = Reverse<(u64, u32, u32)>;

/// Nodes are numbered as they are first generated. None names its parent, which undoing its last move finds.
struct Nodes<T> {
    boards: Vec<T>,
    arrivals: Vec<Arrival>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
    open: BinaryHeap<Waiting>,
}

impl<T: Tiles> Nodes<T> {
    /// A board's number, and whether it is new.
    #[inline(always)]
    fn number(&mut self, tiles: &T, arrival: Arrival) -> (usize, bool) {
        let Self { boards, numbers, hasher, .. } = self;
        let is_it = |&number: &u32| boards[number as usize] == *tiles;
        match numbers.entry(hasher.hash_one(tiles), is_it, |&number| hasher.hash_one(&boards[number as usize])) {
            Entry::Occupied(entry) => (*entry.get() as usize, false),
            Entry::Vacant(entry) => {
                entry.insert(boards.len() as u32);
                boards.push(tiles.clone());
                self.arrivals.push(arrival);
                (boards.len() - 1, true)
            }
        }
    }

    /// Makes room for so many more, unless that would take more than `memory` bytes.
    fn reserve(&mut self, more: usize, cells: usize, memory: usize) -> Option<()> {
        let count = Some(self.boards.len() + more).filter(|&count| count < u32::MAX as usize)?;
        let Self { boards, numbers, hasher, .. } = self;
        let grows = count > numbers.capacity();
        let index = if grows { 12 * count } else { numbers.allocation_size() };
        let node = size_of::<T>() + size_of::<Arrival>() + T::outside_bytes(cells);
        (count * node + index + (self.open.len() + more) * size_of::<Waiting>() <= memory).then_some(())?;
        if grows {
            // The old index goes before the new one comes, and the boards are read in order.
            *numbers = HashTable::new();
            numbers.try_reserve(count, |_| 0).ok()?;
            for (number, tiles) in (0..).zip(boards.iter()) {
                numbers.insert_unique(hasher.hash_one(tiles), number, |_| unreachable!("there is room"));
            }
        }
        boards.try_reserve(more).and(self.arrivals.try_reserve(more)).and(self.open.try_reserve(more)).ok()
    }

    fn path_to(&mut self, grid: &Grid, mut number: usize) -> Moves {
        let (mut path, mut blank) = (Vec::new(), grid.blank_home);
        while let step @ ..NO_MOVE = self.arrivals[number].last() {
            let before = grid.target(blank, step ^ 1);
            (number, blank) = (self.number(&self.boards[number].swapped(blank, before), Arrival(0)).0, before);
            path.push(Move::from_bits(step));
        }
        path.into_iter().rev().collect()
    }
}

impl Search<'_> {
    pub(super) fn best_first<T: Tiles, G: Evaluator>(
        &mut self,
        grid: &Grid,
        guide: &G,
        start: T,
        end: &T,
    ) -> Result<Moves, Failure> {
        let (algorithm, weight, cells) = (self.settings.algorithm, self.settings.weight, grid.size.cells());
        let f_of = |g: u32, h: f64| if algorithm == Algorithm::Greedy { h + 0.0 } else { f64::from(g) + weight * h };
        let (hasher, open) = (DefaultHashBuilder::default(), BinaryHeap::from([Reverse((0, 0, 0))]));
        let mut nodes = Nodes { boards: Vec::new(), arrivals: Vec::new(), numbers: HashTable::new(), hasher, open };
        nodes.number(&start, Arrival::new(0, NO_MOVE));
        let (mut waiting, mut due) = (1, 0);
        loop {
            self.cost.largest_frontier = self.cost.largest_frontier.max(waiting);
            // Breadth-first search expands nodes in the order of their numbers, and so needs no queue.
            let number = match algorithm {
                Algorithm::Bfs => self.cost.expanded as usize,
                _ => nodes.open.pop().expect("the goal can be reached").0.2 as usize,
            };
            let (tiles, arrival) = (nodes.boards[number].clone(), nodes.arrivals[number]);
            if tiles == *end {
                return Ok(nodes.path_to(grid, number));
            } else if arrival.is_closed() {
                continue;
            }
            let blank = (0..cells).position(|cell| tiles.home(cell) == grid.blank_home).expect("there is a blank");
            let (g, memo) = (arrival.g(), guide.start(grid, &tiles, blank));
            if due == 0 {
                let h = self.estimate(guide, memo, &tiles)?;
                // A small search should not pay for the room that a large one takes between two looks.
                due = self.attend::<T, G>(&tiles, g, h, f_of(g, h))?.min(self.cost.expanded + 1);
                let has_depth = u64::from(g) + due < Arrival::MAX_G.into();
                nodes
                    .reserve(4 * due as usize, cells, self.memory)
                    .filter(|()| has_depth)
                    .ok_or(Failure::OutOfMemory)?;
            }
            nodes.arrivals[number].0 |= Arrival::CLOSED;
            (self.cost.expanded, waiting, due) = (self.cost.expanded + 1, waiting - 1, due - 1);
            for step in (0..4).filter(|step| grid.onward(blank, arrival.last()) >> step & 1 == 1) {
                self.cost.generated += 1;
                let (from, arrival) = (grid.target(blank, step), Arrival::new(g + 1, step));
                let child = tiles.swapped(blank, from);
                let (number, is_new) = nodes.number(&child, arrival);
                if !is_new && (algorithm != Algorithm::AStar || nodes.arrivals[number].g() <= g + 1) {
                    continue;
                }
                waiting += u64::from(std::mem::replace(&mut nodes.arrivals[number], arrival).is_closed() || is_new);
                if algorithm != Algorithm::Bfs {
                    let h = self.estimate(guide, guide.after(grid, memo, &tiles, from, blank), &child)?;
                    nodes.open.push(Reverse((f_of(g + 1, h).to_bits(), (h as f32 + 0.0).to_bits(), number as u32)));
                } else if child == *end {
                    return Ok(nodes.path_to(grid, number));
                }
            }
        }
    }
}
