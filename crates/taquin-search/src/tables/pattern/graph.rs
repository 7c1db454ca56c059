//! The graph that a table is built on: its vertices are groups, and its edges are moves of the pattern's tiles.
//!
//! A move changes the parity of the occupied cells' colours, so the groups are *even* or *odd*, and every edge joins
//! one of each. Here they are renumbered, with the even ones first.

use std::num::NonZeroU8;

use taquin_core::{Budget, Size};

use super::layout::{Layout, all_sets};
use super::order::{self, BitPermutations, MAX_TILES, WordImage};
use crate::bits::members;

const GROUPS_PER_POLL: usize = 4096;

/// A tile's move into a group from another.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The group that it comes from, counted among those of that parity.
    pub source: u32,
    /// Its index in [`Graph::rotations`], which is never 0. `None` if the move keeps the tiles' order.
    pub rotation: Option<NonZeroU8>,
}

pub(super) struct Graph {
    /// For each of the layout's groups, its number here.
    pub numbers: Vec<u32>,
    /// The number of even groups.
    pub evens: usize,
    /// The edges into group `g` are `edges[starts[g]..starts[g + 1]]`.
    starts: Vec<u32>,
    edges: Vec<Edge>,
    /// By `from_slot * MAX_TILES + to_slot`. Those that no edge uses are empty.
    pub rotations: Vec<Vec<WordImage>>,
    pub permutations: BitPermutations,
}

/// The place of a cell among the cells of a set.
fn slot(set: u64, cell: usize) -> u8 {
    (set & ((1 << cell) - 1)).count_ones() as u8
}

impl Graph {
    /// `None` if the budget halts the work.
    pub fn new(size: Size, layout: &Layout, budget: &Budget) -> Option<Self> {
        // 1. List each group's occupied cells and region.
        let grid = &layout.grid;
        let mut groups = vec![(0, 0); layout.groups];
        for occupied in all_sets(size.cells(), layout.tiles) {
            for region in grid.regions(occupied) {
                groups[layout.group(occupied, region.trailing_zeros() as usize)] = (occupied, region);
            }
        }

        // 2. Renumber them, keeping their order within each parity.
        let evens = groups.iter().filter(|&&(occupied, _)| !grid.is_odd(occupied)).count();
        let mut next_numbers = [0, evens as u32];
        let mut numbers = Vec::with_capacity(groups.len());
        for &(occupied, _) in &groups {
            let next = &mut next_numbers[usize::from(grid.is_odd(occupied))];
            numbers.push(*next);
            *next += 1;
        }
        let odds: Vec<_> = groups.extract_if(.., |&mut (occupied, _)| grid.is_odd(occupied)).collect();
        groups.extend(odds);

        // 3. Any tile beside the blank's region may have just come from a cell of it.
        let mut starts = vec![0];
        let mut edges = Vec::new();
        let mut rotations = vec![Vec::new(); MAX_TILES * MAX_TILES];
        for (group, (occupied, region)) in groups.into_iter().enumerate() {
            if group % GROUPS_PER_POLL == 0 && budget.halt().is_some() {
                return None;
            }
            let first_source = if group < evens { evens as u32 } else { 0 };
            for to in members(grid.around(region) & occupied) {
                for from in members(grid.around(1 << to) & region) {
                    let before = occupied ^ 1 << to ^ 1 << from;
                    let from_slot = slot(before, from);
                    let to_slot = slot(occupied, to);
                    let mut rotation = None;
                    if from_slot != to_slot {
                        let index = from_slot * MAX_TILES as u8 + to_slot;
                        if rotations[usize::from(index)].is_empty() {
                            rotations[usize::from(index)] = order::rotation(layout.tiles, from_slot, to_slot);
                        }
                        rotation = NonZeroU8::new(index);
                    }
                    edges.push(Edge { source: numbers[layout.group(before, to)] - first_source, rotation });
                }
            }
            starts.push(edges.len() as u32);
        }
        Some(Self { numbers, evens, starts, edges, rotations, permutations: BitPermutations::new() })
    }

    #[inline(always)]
    pub fn edges_into(&self, group: usize) -> &[Edge] {
        &self.edges[self.starts[group] as usize..self.starts[group + 1] as usize]
    }
}
