//! One iteration of IDA* on pattern tables, a vector of nodes at a time.
//!
//! A node is a column of bytes in a [`Stack`]. Each round takes a batch from the top, and each of those nodes makes the
//! first move that it has left. The children's entries are located and prefetched together, so that their cache misses
//! overlap. Then each parent with moves left goes back, with its child just above it if that is within the bound. The
//! stack thus stays in the order of the nodes' paths, and the search finds what a plain depth-first search would.

mod locate;
mod rows;
mod stack;

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*};
use taquin_core::shuffle::Short;
use taquin_core::{Budget, Move};

use self::locate::{Locator, Probe};
use self::rows::{ALLOWANCE, CELLS, MAX_LANES, MOVES, STATE, join, split};
use self::stack::{Chosen, Stack};
use super::engine::{Engine, Sink, Task};
use crate::bits::members;
use crate::memory::prefetch;
use crate::position::Position;
use crate::tables::PatternDatabase;

/// The greatest bound that a byte leaves room for.
pub(super) const MAX_BOUND: u32 = 220;

/// The largest batch. A small search takes less, as it would spend the rest on branches past its solution.
const MAX_BATCH: usize = 256;

/// The batch is one node for each so many already generated.
const NODES_PER_BATCH_NODE: u64 = 1024;

const NODES_PER_POLL: u64 = 1 << 16;

pub(super) struct VectorEngine<'a> {
    database: Arc<PatternDatabase>,
    level: Level,
    start: &'a Position,
    /// The parts' distances at the start.
    distances: Vec<u32>,
}

impl<'a> VectorEngine<'a> {
    pub fn new(start: &'a Position, database: Arc<PatternDatabase>, budget: &Budget) -> Self {
        let level = budget.instructions().level().unwrap_or(Level::baseline());
        let distances = database.heuristic.distances(start);
        Self { database, level, start, distances }
    }
}

impl Engine for VectorEngine<'_> {
    fn lower_bound(&self) -> u32 {
        self.database.heuristic.bound(&self.distances)
    }

    fn explore(&self, task: &Task<'_>, sink: &mut dyn Sink) {
        let position = self.start.after(task.prefix);
        let distances =
            if task.prefix.is_empty() { &self.distances } else { &self.database.heuristic.distances(&position) };
        // The root's column, row by row.
        let mut root = self.database.automaton.after(self.start.blank, task.prefix).to_le_bytes().to_vec();
        root.push((task.bound - task.prefix.len() as u32) as u8);
        root.extend(&position.cells()[..position.homes.len()]);
        root.extend(distances.iter().map(|&distance| distance as u8));
        let path_row = root.len();
        root.resize(path_row + task.recorded_moves().div_ceil(4), 0);
        dispatch!(self.level, simd => Search::new(simd, self, task, &root, path_row).run(sink));
    }
}

/// One vector of a batch.
struct Lanes<'a, S: Simd> {
    parents: Vec<S::u8s>,
    children: Vec<S::u8s>,
    /// The move from each parent to its child.
    step: S::u8s,
    /// The home of the tile that moved.
    tile: S::u8s,
    /// A bit for each lane that holds a parent.
    filled: u64,
    /// A bit for each lane whose child is still within the bound.
    alive: u64,
    /// For each partition.
    probes: Vec<Probe<'a, S>>,
    /// Where each child's word is in the automaton, and later the word.
    words: [u32; MAX_LANES],
}

impl<S: Simd> Lanes<'_, S> {
    /// Finds and prefetches each live child's word of the automaton.
    #[inline(always)]
    fn locate_states(&mut self, automaton: &[u32]) {
        // The word is at `4 * state + step`: the step goes in the top two bits of a byte below the state.
        let state = &self.parents[STATE..STATE + 3];
        let places = join::<S>([self.step << 6, state[0], state[1], state[2]]);
        for (quarter, place) in self.words.chunks_mut(S::u32s::LEN).zip(places) {
            (place >> 6).store_slice(quarter);
        }
        for lane in members(self.alive) {
            prefetch(automaton, self.words[lane % MAX_LANES] as usize);
        }
    }
}

/// The search of one subtree.
struct Search<'a, S: Simd> {
    simd: S,
    task: &'a Task<'a>,
    stack: Stack,
    batch: Vec<Lanes<'a, S>>,
    /// For each partition.
    locators: Vec<Locator<'a, S>>,
    automaton: &'a [u32],
    /// The row of the blank's cell, the first row of distances, and the first row of the path.
    blank_row: usize,
    distance_row: usize,
    path_row: usize,
    /// The allowance at the root, and at the depth sought.
    root_allowance: u8,
    last_allowance: u8,
    /// By a set of moves: the first of them.
    first_move: Short<S>,
    /// By move: what it adds to the blank's cell.
    blank_offset: Short<S>,
    /// By `place << 2 | move`: the move, shifted to its place in a byte of a path.
    move_in_byte: Short<S>,
}

impl<'a, S: Simd> Search<'a, S> {
    #[inline(always)]
    fn new(simd: S, engine: &'a VectorEngine<'a>, task: &'a Task<'a>, root: &[u8], path_row: usize) -> Self {
        let shape = engine.start.shape;
        let distance_row = CELLS + shape.size.cells();
        let mut locators = Vec::new();
        let mut row = distance_row;
        for (parts, shuffles) in engine.database.heuristic.partitions.iter().zip(&engine.database.shuffles) {
            locators.push(Locator::new(simd, shape, parts, shuffles, row));
            row += parts.len();
        }
        Self {
            simd,
            task,
            stack: Stack::new(root),
            batch: Vec::new(),
            locators,
            automaton: engine.database.automaton.words(),
            blank_row: CELLS + shape.home,
            distance_row,
            path_row,
            root_allowance: root[ALLOWANCE],
            last_allowance: (task.bound - task.depth) as u8,
            first_move: Short::new(simd, |moves| moves.trailing_zeros() as u8 & 3),
            blank_offset: Short::by_direction(simd, Move::ALL.map(|step| shape.size.blank_offset(step) as u8), 0),
            move_in_byte: Short::new(simd, |index| (index & 3) << (index >> 2 << 1)),
        }
    }

    #[inline(always)]
    fn run(mut self, sink: &mut dyn Sink) {
        if self.stack.byte(MOVES, 0) == 0 {
            return;
        }
        let mut nodes = 0;
        let mut reported_nodes = 0;
        while self.stack.len > 0 {
            // 1. Take a batch from the stack, and make one child of each node.
            let wanted = ((self.task.expected_nodes + nodes) / NODES_PER_BATCH_NODE) as usize;
            let count = self.stack.len.min(wanted.clamp(1, MAX_BATCH).next_multiple_of(MAX_LANES));
            let vectors = self.take_batch(count);

            // 2. Look the children up, and cut off those past the bound. A large batch asks one partition at a time,
            //    which spares the look-ups of children already cut off. A small one would only wait longer for memory.
            let at_once = if count > MAX_LANES { 1 } else { self.locators.len() };
            for first in (0..self.locators.len()).step_by(at_once) {
                let locators = &self.locators[first..first + at_once];
                for lanes in &mut self.batch[..vectors] {
                    for (locator, probe) in locators.iter().zip(&mut lanes.probes[first..]) {
                        locator.locate(&lanes.children, lanes.tile, lanes.alive, probe);
                    }
                }
                for lanes in &mut self.batch[..vectors] {
                    for (locator, probe) in locators.iter().zip(&lanes.probes[first..]) {
                        let estimate = locator.update(&lanes.parents, &mut lanes.children, lanes.alive, probe);
                        lanes.alive &= estimate.simd_le(lanes.children[ALLOWANCE]).to_bitmask();
                    }
                }
            }

            // 3. Prefetch the automaton's words for the survivors.
            for lanes in &mut self.batch[..vectors] {
                lanes.locate_states(self.automaton);
            }

            // 4. Report the nodes sought, and push those with moves left.
            for vector in 0..vectors {
                self.put_back(vector, sink);
            }

            nodes += count as u64;
            if nodes - reported_nodes >= NODES_PER_POLL {
                if !sink.poll(nodes - reported_nodes) {
                    return;
                }
                reported_nodes = nodes;
            }
        }
        sink.poll(nodes - reported_nodes);
    }

    /// Pops nodes into the batch, and makes each one's child but for its distances and state. Returns the vectors used.
    #[inline(always)]
    #[allow(clippy::explicit_counter_loop, reason = "the counter is a vector, which no range can step")]
    fn take_batch(&mut self, count: usize) -> usize {
        let simd = self.simd;
        let width = S::u8s::LEN;
        let vectors = count.div_ceil(width);
        while self.batch.len() < vectors {
            let zero = S::u8s::splat(simd, 0);
            self.batch.push(Lanes {
                parents: vec![zero; self.stack.rows],
                children: vec![zero; self.stack.rows],
                step: zero,
                tile: zero,
                filled: 0,
                alive: 0,
                probes: self.locators.iter().map(|_| Probe::new(simd)).collect(),
                words: [0; _],
            });
        }
        // Each node may come back with a child, and a push stores whole vectors past the top.
        self.stack.reserve(count + 2 * MAX_LANES);
        self.stack.len -= count;
        for (vector, lanes) in self.batch[..vectors].iter_mut().enumerate() {
            self.stack.load::<S>(simd, self.stack.len + vector * width, &mut lanes.parents);
            let parents = &mut lanes.parents[..];
            let children = &mut lanes.children[..];

            // 1. Each parent spends the first of its moves.
            let moves = parents[MOVES];
            let blank = parents[self.blank_row];
            let step = self.first_move.at(moves);
            let target = blank + self.blank_offset.at(step);
            parents[MOVES] = moves & (moves - 1);
            children[ALLOWANCE] = parents[ALLOWANCE] - 1;

            // 2. Copy the cells. The tile in the target cell goes to the blank's, and its home is noted.
            let mut home = S::u8s::splat(simd, 0);
            let mut tile = blank;
            for (child, &cell) in children[CELLS..self.distance_row].iter_mut().zip(&parents[CELLS..]) {
                let slides = cell.simd_eq(target);
                *child = slides.select(blank, cell);
                tile = slides.select(home, tile);
                home += 1;
            }
            children[self.blank_row] = target;

            // 3. Copy the path, adding the move in row `depth / 4`, if so many are recorded.
            let depth = S::u8s::splat(simd, self.root_allowance) - parents[ALLOWANCE];
            let new_move = self.move_in_byte.at((depth & 3) << 2 | step);
            let mut rows_ahead = depth >> 2;
            for (child, &path) in children[self.path_row..].iter_mut().zip(&parents[self.path_row..]) {
                *child = rows_ahead.simd_eq(0).select(path | new_move, path);
                rows_ahead -= 1;
            }

            let filled_lanes = (count - vector * width).min(width);
            lanes.filled = u64::MAX >> (64 - filled_lanes);
            lanes.alive = lanes.filled;
            lanes.step = step;
            lanes.tile = tile;
        }
        vectors
    }

    /// Reports the children that are at the depth sought, and pushes the nodes that have moves left.
    #[inline(always)]
    fn put_back(&mut self, vector: usize, sink: &mut dyn Sink) {
        let simd = self.simd;
        let lanes = &mut self.batch[vector];

        // 1. Report the children that have arrived.
        let mut arrived = lanes.alive & lanes.children[ALLOWANCE].simd_eq(self.last_allowance).to_bitmask();
        lanes.alive &= !arrived;
        if arrived != 0 {
            if self.task.first_only {
                // Every node below the highest arrival, in this vector or in the stack, comes later in the order.
                arrived = 1 << arrived.ilog2();
                let above = !(arrived | (arrived - 1));
                lanes.filled &= above;
                lanes.alive &= above;
                self.stack.len = 0;
            }
            for lane in members(arrived) {
                let path = &lanes.children[self.path_row..];
                let step_at = |index: usize| Move::from_bits(path[index / 4][lane] >> (index % 4 * 2));
                let recorded = (0..self.task.recorded_moves()).map(step_at);
                sink.found(self.task.prefix.iter().copied().chain(recorded).collect());
            }
        }

        // 2. Give the others their state and moves. The remainder changes nothing, and spares a bounds check.
        for lane in members(lanes.alive).map(|lane| lane % MAX_LANES) {
            lanes.words[lane] = self.automaton[lanes.words[lane] as usize];
        }
        lanes.children[MOVES..STATE + 3].copy_from_slice(&split(simd, &lanes.words));

        // 3. Push each parent, and its child above it, if they have moves left.
        let parents =
            Chosen { rows: &lanes.parents, lanes: lanes.filled & lanes.parents[MOVES].simd_ne(0).to_bitmask() };
        let children =
            Chosen { rows: &lanes.children, lanes: lanes.alive & lanes.children[MOVES].simd_ne(0).to_bitmask() };
        self.stack.push_interleaved::<S>(simd, parents, children);
    }
}
