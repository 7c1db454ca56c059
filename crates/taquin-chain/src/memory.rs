//! All that a chain's next step depends on beside the order of the tiles, as a finite automaton. Exact analysis is
//! built on it.

use std::collections::HashMap;

use taquin_core::{Board, Move};

use crate::directions::{ALL_DIRECTIONS, onward};
use crate::history::History;
use crate::rules::{ChainKind, Rules};
use crate::{Chain, ChainError, WhenStuck};

/// A state of the automaton: where the blank is, and what the chain remembers of how it came there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MemoryState {
    /// The blank's cell.
    pub blank: usize,
    /// For each move, the number of the state after it, if the move may be chosen. With none, the chain is stuck.
    pub successors: [Option<usize>; 4],
}

/// The moves that a chain remembers, and the blank's cell before the first of them.
#[derive(Clone, PartialEq, Eq, Hash)]
struct RecentPath {
    start: usize,
    moves: Vec<Move>,
}

impl MemoryState {
    /// The chain's minimal automaton, or `None` if more than `most` states are met before it is minimised.
    ///
    /// The first states remember nothing, and are numbered by the blank's cell. A try begins in one of them, and a
    /// rejected proposal leads to one.
    pub fn automaton(chain: &Chain, goal: &Board, most: usize) -> Result<Option<Vec<Self>>, ChainError> {
        let rules = Rules::new(chain, goal)?;
        // A breadth-first search, with `paths` as its queue.
        let mut paths: Vec<RecentPath> =
            (0..rules.size.cells()).map(|start| RecentPath { start, moves: Vec::new() }).collect();
        let mut numbers: HashMap<RecentPath, usize> = paths.iter().cloned().zip(0..).collect();
        let mut states = Vec::new();
        while let Some(path) = paths.get(states.len()) {
            if paths.len() > most {
                return Ok(None);
            }
            let (blank, next_paths) = successors(&rules, path);
            let mut number_of = |path: RecentPath| {
                *numbers.entry(path).or_insert_with_key(|path| {
                    paths.push(path.clone());
                    paths.len() - 1
                })
            };
            states.push(Self { blank, successors: next_paths.map(|path| path.map(&mut number_of)) });
        }
        Ok(Some(minimised(&states)))
    }
}

/// The blank's cell at the end of a path, and what is remembered after each move that is allowed from there.
fn successors(rules: &Rules, path: &RecentPath) -> (usize, [Option<RecentPath>; 4]) {
    let advance = |cell: usize, step: &Move| cell.wrapping_add_signed(rules.offsets[*step as usize]);
    let blank = path.moves.iter().fold(path.start, advance);
    let (allowed, moves_kept) = match &rules.kind {
        // The plain engine's own history says what is allowed, once the path has been replayed into it.
        ChainKind::Walk(walk) if walk.needs_history(rules.size) => {
            let mut history = History::new(walk, rules.size.cells());
            let mut homes: Vec<u32> = (0..rules.size.cells() as u32).collect();
            let mut cell = path.start;
            for step in &path.moves {
                let target = advance(cell, step);
                history.record(homes[target], cell, target);
                homes[cell] = homes[target];
                cell = target;
            }
            let allowed = history.allowed(rules, &homes, blank, walk.when_stuck == WhenStuck::Forget);
            (allowed, (history.len() + 1).min(walk.history) as usize)
        }
        // Any other chain remembers at most its last move.
        _ => {
            let not_undoing = path.moves.last().map_or(ALL_DIRECTIONS, |&step| onward(step as u8));
            (rules.proposable(blank, not_undoing), usize::from(!rules.may_undo))
        }
    };
    let after = |step: Move| {
        if allowed >> step as u8 & 1 == 0 {
            return None;
        }
        let all = [&path.moves[..], &[step]].concat();
        let (dropped, kept) = all.split_at(all.len() - moves_kept);
        Some(RecentPath { start: dropped.iter().fold(path.start, advance), moves: kept.to_vec() })
    };
    (blank, Move::ALL.map(after))
}

/// Merges the states that no sequence of moves tells apart, by Moore's partition refinement. Classes are numbered as
/// they are first met, so the states that remember nothing keep their numbers.
fn minimised(states: &[MemoryState]) -> Vec<MemoryState> {
    let mut classes: Vec<usize> = states.iter().map(|state| state.blank).collect();
    let mut class_count = 0;
    loop {
        // Two states stay in one class if their successors are in the same classes.
        let mut numbers = HashMap::new();
        let mut distinct = Vec::new();
        let class_of = |state: &MemoryState| {
            let successors = state.successors.map(|next| next.map(|next| classes[next]));
            *numbers.entry(MemoryState { blank: state.blank, successors }).or_insert_with_key(|merged| {
                distinct.push(merged.clone());
                distinct.len() - 1
            })
        };
        classes = states.iter().map(class_of).collect();
        if distinct.len() == class_count {
            return distinct;
        }
        class_count = distinct.len();
    }
}
