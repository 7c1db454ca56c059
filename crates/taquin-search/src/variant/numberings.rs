//! A proof by the ordinary search, for a board whose only difference is that a few tiles are alike, as in most words.
//!
//! Each way to give those tiles their homes is an ordinary puzzle, and the shortest solution is the shortest of any.
//! The ordinary search is so much faster that it can go through hundreds.

use taquin_core::variant::HomeDistances;
use taquin_core::{Budget, Metric, Puzzle, Solvability, Variant, sort};

use crate::limits::MAX_PATTERN_CELLS;
use crate::tables::TableStore;
use crate::{MAX_MULTI_CELLS, Proof, SearchOptions};

const MAX_NUMBERINGS: u64 = 300;

/// Whether a variant is of that sort.
pub(super) fn are_few(variant: &Variant, metric: Metric) -> bool {
    let [supply, demand] = variant.supply_and_demand();
    let numberings = supply.iter().flat_map(|&count| 1..=u64::from(count)).fold(1, u64::saturating_mul);
    let most_cells = if metric == Metric::Single { MAX_PATTERN_CELLS } else { MAX_MULTI_CELLS };
    let has_ordinary_search = variant.size().cells() <= most_cells;
    let is_otherwise_ordinary = supply == demand && !variant.has_walls() && !variant.has_costs();
    is_otherwise_ordinary && has_ordinary_search && numberings <= MAX_NUMBERINGS
}

/// Finds one shortest solution.
pub(super) fn shortest(variant: &Variant, options: SearchOptions, store: &TableStore, budget: &Budget) -> Proof {
    let mut puzzles = solvable_numberings(variant);
    // The likeliest come first, so that the others need only be searched below their length.
    sort::sort_by_key(&mut puzzles, Puzzle::taxicab);
    let mut proof = Proof { lower_bound: u64::MAX, solutions: Vec::new(), count: 0, nodes: 0, halt: None };
    let mut known_length = options.known_length;
    for (done, puzzle) in (1..).zip(&puzzles) {
        let max_nodes = options.max_nodes.map(|most| most.saturating_sub(proof.nodes));
        let boards_ahead = options.boards_ahead + puzzles.len() - done;
        let own =
            crate::shortest(puzzle, SearchOptions { known_length, max_nodes, boards_ahead, ..options }, store, budget);
        proof.nodes += own.nodes;
        proof.halt = proof.halt.or(own.halt);
        proof.lower_bound = proof.lower_bound.min(own.lower_bound);
        if !own.solutions.is_empty() && known_length.is_none_or(|known| own.lower_bound < known) {
            known_length = Some(own.lower_bound);
            proof.solutions = own.solutions;
            proof.count = 1;
        }
    }
    proof.lower_bound = proof.lower_bound.min(known_length.unwrap_or(u64::MAX));
    proof
}

fn solvable_numberings(variant: &Variant) -> Vec<Puzzle> {
    let distances = HomeDistances::taxicab(variant);
    // The homes of the cells so far, in every way.
    let mut numberings: Vec<Vec<u32>> = vec![Vec::new()];
    for &kind in variant.kinds() {
        let homes = distances.homes(kind);
        if let [home] = homes {
            numberings.iter_mut().for_each(|numbering| numbering.push(*home));
            continue;
        }
        let extended = |numbering: &Vec<u32>| -> Vec<Vec<u32>> {
            homes
                .iter()
                .filter(|home| !numbering.contains(home))
                .map(|&home| [numbering, &[home][..]].concat())
                .collect()
        };
        numberings = numberings.iter().flat_map(extended).collect();
    }
    let puzzles = numberings.into_iter().map(|homes| Puzzle::of_homes(variant.size(), homes, variant.blank()));
    puzzles.filter(|puzzle| Solvability::of(puzzle).is_solvable()).collect()
}
