//! Groups a board's wrong tiles into clusters that can each be solved alone.
//!
//! With the blank at home, a solvable board is an even permutation, and so is anything that a closed path of the blank
//! can do. So a cluster is some whole cycles that together are even.

use hashbrown::HashSet;

use crate::position::Position;
use crate::rectangle::Rectangle;

/// Wrong tiles within so many rows and columns of each other are solved together.
const REACH: usize = 1;

/// But a cluster stops growing at this area, since a beam does better on two small puzzles than on one large one.
const MAX_AREA: usize = 200;

pub(super) struct Cluster {
    pub cells: Vec<usize>,
    pub bounds: Rectangle,
}

/// The clusters of a position whose blank is home.
pub(super) fn clusters(position: &Position) -> Vec<Cluster> {
    let mut unassigned: HashSet<usize> = position.wrong_cells().collect();
    let mut even = Vec::new();
    let mut odd = Vec::new();
    for first in position.wrong_cells() {
        if unassigned.contains(&first) {
            let (cluster, is_odd) = grow(position, first, &mut unassigned);
            if is_odd { odd.push(cluster) } else { even.push(cluster) }
        }
    }

    // Each odd one is joined to the nearest other.
    while let Some(mut cluster) = odd.pop() {
        let nearest = (0..odd.len()).min_by_key(|&other| cluster.bounds.gap(odd[other].bounds));
        let partner = odd.remove(nearest.expect("the board is solvable, so the odd clusters come in pairs"));
        cluster.cells.extend(partner.cells);
        cluster.bounds = cluster.bounds.union(partner.bounds);
        even.push(cluster);
    }
    even
}

/// Takes the cycle through a cell, and every cycle that comes near one already taken. Says whether they are odd.
fn grow(position: &Position, first: usize, unassigned: &mut HashSet<usize>) -> (Cluster, bool) {
    let size = position.shape.size;
    let mut cluster = Cluster { cells: Vec::new(), bounds: Rectangle::of_cell(size, first) };
    let mut cycles = 0;
    let mut nearby = vec![first];
    while let Some(mut cell) = nearby.pop() {
        let grown = cluster.bounds.union(Rectangle::of_cell(size, cell)).area();
        if !unassigned.contains(&cell) || grown > MAX_AREA.max(cluster.bounds.area()) {
            continue;
        }
        cycles += 1;
        while unassigned.remove(&cell) {
            let here = Rectangle::of_cell(size, cell);
            cluster.cells.push(cell);
            cluster.bounds = cluster.bounds.union(here);
            nearby.extend(here.with_margin(REACH, size).cells(size));
            cell = position.homes[cell] as usize;
        }
    }
    // A cycle of n tiles is n - 1 swaps.
    let is_odd = (cluster.cells.len() - cycles) % 2 == 1;
    (cluster, is_odd)
}
