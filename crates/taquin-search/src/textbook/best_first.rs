//! Breadth-first, depth-first, uniform-cost and greedy search and A*, which keep every board that they have seen.
//!
//! Ties in `f` go to the lower `h`, and then to the board that was first generated earliest. A* and uniform-cost
//! search take up a board again if they find a cheaper way to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};
use taquin_core::{Costs, Move, Moves};

use super::context::Context;
use super::evaluator::Evaluator;
use super::grid::{Grid, NO_MOVE};
use super::terms::{Algorithm, Failure};
use super::tiles::Tiles;

/// The bytes that the index takes for each board, just after it has grown.
const GROWN_INDEX_BYTES: usize = 12;

/// How a board was reached. From the lowest bit: its last move in three, whether it has been expanded since in one,
/// and its `g`.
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

    fn close(&mut self) {
        self.0 |= Self::CLOSED;
    }

    fn is_closed(self) -> bool {
        self.0 & Self::CLOSED != 0
    }
}

/// The bits of `f`, the bits of `h` and the node's number. Floats that are not negative sort as their bits do.
/// Depth-first search has the complement of the depth for `f`, which makes the queue a stack.
type OpenEntry = Reverse<(u64, u32, u32)>;

/// Nodes are numbered as they are first generated. None names its parent, which undoing its last move finds.
struct Nodes<T> {
    boards: Vec<T>,
    arrivals: Vec<Arrival>,
    /// The number of each board.
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// A node that is reached again by a shorter way is added again, and its old entry is skipped when it comes up.
    open: BinaryHeap<OpenEntry>,
}

impl<T: Tiles> Nodes<T> {
    /// Only the start, which is open.
    fn new(start: &T) -> Self {
        let mut nodes = Self {
            boards: Vec::new(),
            arrivals: Vec::new(),
            index: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            open: BinaryHeap::from([Reverse((0, 0, 0))]),
        };
        nodes.find_or_insert(start, Arrival::new(0, NO_MOVE));
        nodes
    }

    /// A board's number, and whether it is new.
    #[inline(always)]
    fn find_or_insert(&mut self, tiles: &T, arrival: Arrival) -> (usize, bool) {
        let Self { boards, index, hasher, .. } = self;
        let is_match = |&number: &u32| boards[number as usize] == *tiles;
        let rehash = |&number: &u32| hasher.hash_one(&boards[number as usize]);
        match index.entry(hasher.hash_one(tiles), is_match, rehash) {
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
    fn reserve(&mut self, more: usize, cells: usize, memory: usize) -> Result<(), Failure> {
        let count = self.boards.len() + more;
        let index_grows = count > self.index.capacity();
        let index_bytes = if index_grows { GROWN_INDEX_BYTES * count } else { self.index.allocation_size() };
        let node_bytes = count * (size_of::<T>() + size_of::<Arrival>() + T::heap_bytes(cells));
        let open_bytes = (self.open.len() + more) * size_of::<OpenEntry>();
        if count >= u32::MAX as usize || node_bytes + index_bytes + open_bytes > memory {
            return Err(Failure::OutOfMemory);
        }
        if index_grows {
            // Rebuilding it frees the old index before the new one is made, and reads the boards in order.
            self.index = HashTable::new();
            self.index.try_reserve(count, |_| 0).or(Err(Failure::OutOfMemory))?;
            for (number, tiles) in (0..).zip(&self.boards) {
                self.index.insert_unique(self.hasher.hash_one(tiles), number, |_| unreachable!("there is room"));
            }
        }
        self.boards.try_reserve(more).or(Err(Failure::OutOfMemory))?;
        self.arrivals.try_reserve(more).or(Err(Failure::OutOfMemory))?;
        self.open.try_reserve(more).or(Err(Failure::OutOfMemory))
    }

    /// The moves from the start to the goal, which has this number.
    fn path_to_goal(&self, grid: &Grid, mut number: usize) -> Moves {
        let mut last_to_first = Vec::new();
        let mut blank = grid.blank_of(&self.boards[number]);
        while self.arrivals[number].last() != NO_MOVE {
            let step = self.arrivals[number].last();
            last_to_first.push(Move::from_bits(step));
            let parent_blank = grid.target(blank, step ^ 1);
            let parent = self.boards[number].swapped(blank, parent_blank);
            let found =
                self.index.find(self.hasher.hash_one(&parent), |&number| self.boards[number as usize] == parent);
            number = *found.expect("a node's parent was generated") as usize;
            blank = parent_blank;
        }
        last_to_first.into_iter().rev().collect()
    }
}

pub(super) fn best_first<T: Tiles, E: Evaluator>(
    context: &mut Context<'_>,
    grid: &Grid,
    evaluator: &E,
    start: T,
    goal: &T,
) -> Result<Moves, Failure> {
    let algorithm = context.settings.algorithm;
    let weight = context.settings.weight;
    let cells = grid.size.cells();
    // Here and below, adding 0.0 turns a user's -0.0 into 0.0, whose bits sort first.
    let f_of = |g: u32, h: f64| if algorithm == Algorithm::Greedy { h + 0.0 } else { f64::from(g) + weight * h };
    let rank_of = |g: u32, h: f64| if algorithm == Algorithm::Dfs { !u64::from(g) } else { f_of(g, h).to_bits() };
    let reopens = matches!(algorithm, Algorithm::AStar | Algorithm::Ucs);
    let mut nodes = Nodes::new(&start);
    let mut frontier = 1;
    let mut until_poll = 0;
    loop {
        context.cost.largest_frontier = context.cost.largest_frontier.max(frontier);

        // 1. Take the next node. Breadth-first search goes in the order of their numbers, and so needs no queue.
        let number = if algorithm == Algorithm::Bfs {
            context.cost.expanded as usize
        } else {
            let Reverse((_, _, number)) = nodes.open.pop().expect("the goal can be reached");
            number as usize
        };
        let tiles = nodes.boards[number].clone();
        let arrival = nodes.arrivals[number];
        if evaluator.is_goal(&tiles, goal) {
            return Ok(nodes.path_to_goal(grid, number));
        }
        if arrival.is_closed() {
            continue;
        }

        // 2. Work out what is not stored, to keep nodes small.
        let blank = grid.blank_of(&tiles);
        let memo = evaluator.start(grid, &tiles, blank);
        let g = arrival.g();

        // 3. Now and then, check the limits and make room for all the nodes until the next check.
        if until_poll == 0 {
            let h = context.estimate(evaluator, memo, &tiles)?;
            let interval = context.poll(evaluator, &tiles, g, h, f_of(g, h))?;
            // A small search should not pay for the room that a large one takes between two checks.
            until_poll = interval.min(context.cost.expanded + 1);
            nodes.reserve(4 * until_poll as usize, cells, context.memory)?;
        }
        if g >= Arrival::MAX_G - Costs::MAX {
            return Err(Failure::OutOfMemory);
        }
        until_poll -= 1;

        // 4. Expand it.
        nodes.arrivals[number].close();
        context.cost.expanded += 1;
        frontier -= 1;
        for step in (0..4).filter(|step| grid.onward_moves(blank, arrival.last()) >> step & 1 == 1) {
            context.cost.generated += 1;
            let from = grid.target(blank, step);
            let child = tiles.swapped(blank, from);
            let child_g = g + evaluator.cost(&tiles, from);
            let child_arrival = Arrival::new(child_g, step);
            let (child_number, is_new) = nodes.find_or_insert(&child, child_arrival);
            if !is_new && (!reopens || nodes.arrivals[child_number].g() <= child_g) {
                continue;
            }
            let old_arrival = std::mem::replace(&mut nodes.arrivals[child_number], child_arrival);
            frontier += u64::from(old_arrival.is_closed() || is_new);
            if algorithm != Algorithm::Bfs {
                let child_memo = evaluator.after(grid, memo, &tiles, from, blank);
                let h = context.estimate(evaluator, child_memo, &child)?;
                nodes.open.push(Reverse((rank_of(child_g, h), (h as f32 + 0.0).to_bits(), child_number as u32)));
            } else if evaluator.is_goal(&child, goal) {
                return Ok(nodes.path_to_goal(grid, child_number));
            }
        }
    }
}
