//! A tier's tables, ready for use.

use std::sync::Arc;

use taquin_core::Moves;

use crate::optimal::Shuffles;
use crate::position::Position;
use crate::tables::automaton::Automaton;
use crate::tables::complete::WaysDown;
use crate::tables::heuristic::{Heuristic, Part};
use crate::tables::multi::{LABELLINGS, LineTable};

/// For each view, its tables.
pub(crate) type LineTables = [[Arc<LineTable>; LABELLINGS]; 2];

/// What a search is after, which decides the tables that it can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SearchKind {
    /// One shortest solution in single-tile moves.
    First,
    /// All of them, so that its automaton may prune none.
    All,
    /// Shortest solutions in multi-tile moves.
    Multi,
}

pub(crate) struct LoadedTier {
    pub tier: usize,
    pub tables: TierData,
}

pub(crate) enum TierData {
    Single(Arc<PatternDatabase>),
    Multi(LineTables),
}

pub(crate) struct PatternDatabase {
    pub heuristic: Heuristic,
    /// For each partition.
    pub shuffles: Vec<Shuffles>,
    pub automaton: Automaton,
    ways_down: Option<WaysDown>,
}

impl PatternDatabase {
    pub fn new(cells: usize, partitions: Vec<Vec<Part>>, automaton: Automaton) -> Self {
        let shuffles = partitions.iter().map(|parts| Shuffles::new(cells, parts)).collect();
        let ways_down = if let [part] = &partitions[0][..] { Some(WaysDown::new(part)) } else { None };
        Self { ways_down, shuffles, heuristic: Heuristic { partitions }, automaton }
    }
}

impl LoadedTier {
    /// A shortest solution with no search, if one table holds every tile.
    pub fn solve_exactly(&self, start: &Position) -> Option<Moves> {
        let TierData::Single(kit) = &self.tables else { return None };
        Some(kit.ways_down.as_ref()?.solve(&kit.heuristic.partitions[0][0], start))
    }
}
