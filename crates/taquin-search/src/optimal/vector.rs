//! One iteration of IDA* on pattern tables, a vector of nodes at a time.
//!
//! A node is a column of bytes in a [`Stack`]. Each round takes a batch from the top, and each of those nodes makes the
//! first move that it has left. The children's entries are located and prefetched together, so that their cache misses
//! overlap. Then each parent with moves left goes back, with its child just above it if that is within the bound. The
//! stack thus stays in the order of the nodes' paths, and the search finds what a plain depth-first search would.

mod locate;
mod stack;

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*};
use taquin_core::Move;
use taquin_core::shuffle::Short;

pub(crate) use self::locate::Shuffles;
use self::locate::{Locator, Probe};
use self::stack::Stack;
use super::engine::{Engine, Sink, Task};
use crate::memory::prefetch;
use crate::position::Position;
use crate::tables::pattern::members;
use crate::tables::store::PatternDatabase;

/// The greatest bound that a byte leaves room for.
pub(crate) const MAX_BOUND: u32 = 220;

const MAX_LANES: usize = 64;

/// The largest batch. A small search takes less, as it would spend the rest on branches past its solution.
const MAX_BATCH: usize = 256;

/// The batch is one node for each so many already generated.
const NODES_PER_BATCH_NODE: u64 = 1024;

const NODES_PER_POLL: u64 = 1 << 16;

// A node's first rows. Then come its tiles' cells by home (the blank's among them), the distance of every part of every
// partition, and its first moves at two bits each.
/// The automaton's word, lowest byte first: the moves not yet made, then the state.
const MOVES: usize = 0;
const STATE: usize = 1;
/// The moves that the bound still allows.
const ALLOWANCE: usize = 4;
const CELLS: usize = 5;

pub(crate) struct VectorEngine<'a> {
    pub kit: Arc<PatternDatabase>,
    pub level: Level,
    pub start: &'a Position,
    /// The parts' distances at the start.
    pub distances: Vec<u32>,
}

impl Engine for VectorEngine<'_> {
    fn lower_bound(&self) -> u32 {
        self.kit.heuristic.bound(&self.distances)
    }

    fn explore(&self, task: &Task<'_>, sink: &mut dyn Sink) {
        let position = self.start.after(task.prefix);
        let distances = if task.prefix.is_empty() { &self.distances } else { &self.kit.heuristic.distances(&position) };
        let mut root = self.kit.automaton.after(self.start.blank, task.prefix).to_le_bytes().to_vec();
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
    step: S::u8s,
    /// The home of the tile that moved.
    tile: S::u8s,
    /// A bit for each lane that holds a parent, and for each whose child is still within the bound.
    filled: u64,
    alive: u64,
    probes: Vec<Probe<'a, S>>,
    /// Where each child's word is in the automaton, and then the word.
    words: [u32; MAX_LANES],
}

impl<S: Simd> Lanes<'_, S> {
    #[inline(always)]
    fn locate_states(&mut self, automaton: &[u32]) {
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

struct Search<'a, S: Simd> {
    simd: S,
    task: &'a Task<'a>,
    stack: Stack,
    batch: Vec<Lanes<'a, S>>,
    locators: Vec<Locator<'a, S>>,
    words: &'a [u32],
    blank_row: usize,
    distance_row: usize,
    path_row: usize,
    /// The allowance at the root, and at the depth sought.
    root_allowance: u8,
    last_allowance: u8,
    first_move: Short<S>,
    offset: Short<S>,
    /// By `place << 2 | move`: the move, shifted to its place in a byte of a path.
    placed: Short<S>,
}

impl<'a, S: Simd> Search<'a, S> {
    #[inline(always)]
    fn new(simd: S, engine: &'a VectorEngine<'a>, task: &'a Task<'a>, root: &[u8], path_row: usize) -> Self {
        let shape = engine.start.shape;
        let distance_row = CELLS + shape.size.cells();
        let (mut locators, mut row) = (Vec::new(), distance_row);
        for (parts, shuffles) in engine.kit.heuristic.partitions.iter().zip(&engine.kit.shuffles) {
            locators.push(Locator::new(simd, shape, parts, shuffles, row));
            row += parts.len();
        }
        Self {
            simd,
            task,
            stack: Stack::new(root),
            batch: Vec::new(),
            locators,
            words: engine.kit.automaton.words(),
            blank_row: CELLS + shape.home,
            distance_row,
            path_row,
            root_allowance: root[ALLOWANCE],
            last_allowance: (task.bound - task.depth) as u8,
            first_move: Short::new(simd, |moves| moves.trailing_zeros() as u8 & 3),
            offset: Short::by_direction(simd, Move::ALL.map(|step| shape.size.blank_offset(step) as u8), 0),
            placed: Short::new(simd, |index| (index & 3) << (index >> 2 << 1)),
        }
    }

    #[inline(always)]
    fn run(mut self, sink: &mut dyn Sink) {
        let (mut nodes, mut polled) = (0, 0);
        if self.stack.byte(MOVES, 0) == 0 {
            return;
        }
        while self.stack.len > 0 {
            let wanted = ((self.task.expected_nodes + nodes) / NODES_PER_BATCH_NODE) as usize;
            let count = self.stack.len.min(wanted.clamp(1, MAX_BATCH).next_multiple_of(MAX_LANES));
            let vectors = self.take_batch(count);

            // A large batch is worth asking one partition at a time, which spares the look-ups of children already
            // cut off. A small one would only wait longer for memory.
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
                        let bound = locator.update(&lanes.parents, &mut lanes.children, lanes.alive, probe);
                        lanes.alive &= bound.simd_le(lanes.children[ALLOWANCE]).to_bitmask();
                    }
                }
            }
            for lanes in &mut self.batch[..vectors] {
                lanes.locate_states(self.words);
            }
            for vector in 0..vectors {
                self.put_back(vector, sink);
            }

            nodes += count as u64;
            if nodes - polled >= NODES_PER_POLL && !sink.poll(nodes - std::mem::replace(&mut polled, nodes)) {
                return;
            }
        }
        sink.poll(nodes - polled);
    }

    /// Pops nodes into the batch, and makes each one's child but for its distances and state. Returns the vectors used.
    #[inline(always)]
    fn take_batch(&mut self, count: usize) -> usize {
        let (simd, width) = (self.simd, S::u8s::LEN);
        let vectors = count.div_ceil(width);
        while self.batch.len() < vectors {
            let zero = S::u8s::splat(simd, 0);
            let (rows, probes) =
                (vec![zero; self.stack.rows], self.locators.iter().map(|_| Probe::new(simd)).collect());
            self.batch.push(Lanes {
                parents: rows.clone(),
                children: rows,
                step: zero,
                tile: zero,
                filled: 0,
                alive: 0,
                probes,
                words: [0; _],
            });
        }
        self.stack.reserve(count + 2 * MAX_LANES);
        self.stack.len -= count;
        for (vector, lanes) in self.batch[..vectors].iter_mut().enumerate() {
            self.stack.load::<S>(simd, self.stack.len + vector * width, &mut lanes.parents);
            let (parents, children) = (&mut lanes.parents[..], &mut lanes.children[..]);
            let (moves, blank) = (parents[MOVES], parents[self.blank_row]);
            let step = self.first_move.at(moves);
            let target = blank + self.offset.at(step);
            parents[MOVES] = moves & (moves - 1);
            children[ALLOWANCE] = parents[ALLOWANCE] - 1;

            let (mut home, mut tile) = (S::u8s::splat(simd, 0), blank);
            for (child, &cell) in children[CELLS..self.distance_row].iter_mut().zip(&parents[CELLS..]) {
                let slides = cell.simd_eq(target);
                (*child, tile, home) = (slides.select(blank, cell), slides.select(home, tile), home + 1);
            }
            children[self.blank_row] = target;

            let depth = S::u8s::splat(simd, self.root_allowance) - parents[ALLOWANCE];
            let (placed, mut rows_ahead) = (self.placed.at((depth & 3) << 2 | step), depth >> 2);
            for (child, &path) in children[self.path_row..].iter_mut().zip(&parents[self.path_row..]) {
                (*child, rows_ahead) = (rows_ahead.simd_eq(0).select(path | placed, path), rows_ahead - 1);
            }
            lanes.filled = u64::MAX >> (64 - (count - vector * width).min(width));
            (lanes.step, lanes.tile, lanes.alive) = (step, tile, lanes.filled);
        }
        vectors
    }

    /// Reports the children that have arrived, and pushes the nodes that have moves left.
    #[inline(always)]
    fn put_back(&mut self, vector: usize, sink: &mut dyn Sink) {
        let (simd, lanes) = (self.simd, &mut self.batch[vector]);
        let mut arrived = lanes.alive & lanes.children[ALLOWANCE].simd_eq(self.last_allowance).to_bitmask();
        lanes.alive &= !arrived;
        if arrived != 0 {
            if self.task.first_only {
                // Every node below the highest comes later in the order, so none is needed.
                arrived = 1 << arrived.ilog2();
                let above = !(arrived | (arrived - 1));
                (self.stack.len, lanes.filled, lanes.alive) = (0, lanes.filled & above, lanes.alive & above);
            }
            for lane in members(arrived) {
                let path = &lanes.children[self.path_row..];
                let step = |index: usize| Move::from_bits(path[index / 4][lane] >> (index % 4 * 2));
                sink.found(self.task.prefix.iter().copied().chain((0..self.task.recorded_moves()).map(step)).collect());
            }
        }

        for lane in members(lanes.alive).map(|lane| lane % MAX_LANES) {
            lanes.words[lane] = self.words[lanes.words[lane] as usize];
        }
        lanes.children[MOVES..STATE + 3].copy_from_slice(&split(simd, &lanes.words));

        let parents = lanes.filled & lanes.parents[MOVES].simd_ne(0).to_bitmask();
        let children = lanes.alive & lanes.children[MOVES].simd_ne(0).to_bitmask();
        self.stack.push_interleaved::<S>(simd, (&lanes.parents, parents), (&lanes.children, children));
    }
}

/// Four rows as the bytes of 32-bit numbers, lowest first.
#[inline(always)]
fn join<S: Simd>(rows: [S::u8s; 4]) -> [S::u32s; 4] {
    let (even, odd) = (rows[0].interleave(rows[2]), rows[1].interleave(rows[3]));
    let (low, high) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
    [low.0.bitcast(), low.1.bitcast(), high.0.bitcast(), high.1.bitcast()]
}

/// The inverse of [`join`].
#[inline(always)]
fn split<S: Simd>(simd: S, words: &[u32; MAX_LANES]) -> [S::u8s; 4] {
    let (bytes, width): (&[u8], usize) = (bytemuck::cast_slice(words), S::u8s::LEN);
    let low =
        S::u8s::from_slice(simd, &bytes[..width]).deinterleave(S::u8s::from_slice(simd, &bytes[width..2 * width]));
    let high = S::u8s::from_slice(simd, &bytes[2 * width..3 * width])
        .deinterleave(S::u8s::from_slice(simd, &bytes[3 * width..4 * width]));
    let (even, odd) = (low.0.deinterleave(high.0), low.1.deinterleave(high.1));
    [even.0, odd.0, even.1, odd.1]
}
