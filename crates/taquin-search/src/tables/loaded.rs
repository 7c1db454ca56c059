//! A tier's tables, in memory and ready for a search.

use std::sync::Arc;

use taquin_core::Moves;

use super::automaton::Automaton;
use super::complete::SolutionMemo;
use super::heuristic::{Part, PatternHeuristic};
use super::multi::{LABELLINGS, LineTable};
use super::shuffles::Shuffles;
use crate::position::Position;

pub(crate) struct LoadedTier {
    /// Its place among the shape's tiers, from 0.
    pub number: usize,
    pub data: TierData,
}

/// What a tier holds, which depends on its metric.
pub(crate) enum TierData {
    Single(Arc<PatternDatabase>),
    Multi(LineTables),
}

/// For each view, its tables.
pub(crate) type LineTables = [[Arc<LineTable>; LABELLINGS]; 2];

/// All that a search in single-tile moves looks up.
pub(crate) struct PatternDatabase {
    pub heuristic: PatternHeuristic,
    /// For each partition.
    pub shuffles: Vec<Shuffles>,
    pub automaton: Automaton,
    /// Present if one table holds every tile.
    solutions: Option<SolutionMemo>,
}

impl PatternDatabase {
    pub fn new(cells: usize, partitions: Vec<Vec<Part>>, automaton: Automaton) -> Self {
        let shuffles = partitions.iter().map(|parts| Shuffles::new(cells, parts)).collect();
        let solutions = match &partitions[0][..] {
            [every_tile] => Some(SolutionMemo::new(every_tile)),
            _ => None,
        };
        Self { heuristic: PatternHeuristic { partitions }, shuffles, automaton, solutions }
    }
}

impl LoadedTier {
    /// A shortest solution with no search, if one table holds every tile.
    pub fn solve_by_look_up(&self, start: &Position) -> Option<Moves> {
        let TierData::Single(database) = &self.data else { return None };
        let solutions = database.solutions.as_ref()?;
        Some(solutions.solve(&database.heuristic.partitions[0][0], start))
    }
}
