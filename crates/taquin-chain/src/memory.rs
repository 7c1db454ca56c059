//! All that a chain knows beside the order of the tiles, as a finite automaton. Exact analysis is built on it.

use std::collections::HashMap;

use taquin_core::{Board, Move};

use crate::history::History;
use crate::rules::{Kind, Rules, onward};
use crate::{Chain, ChainError, WhenStuck};

/// Where the blank is, and what the chain remembers of how it came there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mind {
    /// The blank's cell.
    pub blank: usize,
    /// For each move, the number of the mind after it, if the move may be chosen. With none, the chain is stuck.
    pub after: [Option<usize>; 4],
}

/// The cell from which the remembered moves began, and those moves.
type Memory = (usize, Vec<Move>);

impl Mind {
    /// Every mind that the chain can have, with those merged that no future tells apart. The first are the empty ones,
    /// by cell: a try begins in one, and a rejected proposal leads to one. `None` if more than `most` are met.
    pub fn all(chain: &Chain, goal: &Board, most: usize) -> Result<Option<Vec<Self>>, ChainError> {
        let rules = Rules::new(chain, goal)?;
        let mut memories: Vec<Memory> = (0..rules.size.cells()).map(|cell| (cell, Vec::new())).collect();
        let mut numbers: HashMap<Memory, usize> = memories.iter().cloned().zip(0..).collect();
        let mut minds = Vec::new();
        while let Some(memory) = memories.get(minds.len()).cloned() {
            if memories.len() > most {
                return Ok(None);
            }
            let (blank, next) = successors(&rules, &memory);
            let mut number = |memory: Memory| {
                *numbers.entry(memory).or_insert_with_key(|memory| {
                    memories.push(memory.clone());
                    memories.len() - 1
                })
            };
            minds.push(Self { blank, after: next.map(|memory| memory.map(&mut number)) });
        }
        Ok(Some(merged(&minds)))
    }
}

/// The blank's cell, and the memory after each move that is allowed.
fn successors(rules: &Rules, (first, moves): &Memory) -> (usize, [Option<Memory>; 4]) {
    let advance = |cell: usize, step: &Move| cell.wrapping_add_signed(rules.offsets[*step as usize]);
    let blank = moves.iter().fold(*first, advance);
    let (allowed, kept) = match &rules.kind {
        Kind::Walk(walk) if walk.needs_history(rules) => {
            let mut history = History::new(walk, rules.size.cells());
            let (mut homes, mut cell): (Vec<u32>, _) = ((0..rules.size.cells() as u32).collect(), *first);
            for step in moves {
                let target = advance(cell, step);
                history.record(homes[target], cell, target);
                (homes[cell], cell) = (homes[target], target);
            }
            let allowed = history.allowed(rules, &homes, blank, walk.when_stuck == WhenStuck::Forget);
            (allowed, (history.len() + 1).min(walk.history) as usize)
        }
        _ => {
            let last = moves.last().map_or(15, |&step| onward(step as u8));
            (rules.proposable(blank, last), usize::from(!rules.may_undo))
        }
    };
    let after = |step: Move| {
        let all = [moves, &[step][..]].concat();
        let (dropped, kept) = all.split_at(all.len() - kept);
        (dropped.iter().fold(*first, advance), kept.to_vec())
    };
    (blank, Move::ALL.map(|step| (allowed >> step as u8 & 1 == 1).then(|| after(step))))
}

/// Moore's refinement. Classes are numbered as they are first met, so the empty minds keep their numbers.
fn merged(minds: &[Mind]) -> Vec<Mind> {
    let (mut classes, mut count): (Vec<usize>, _) = (minds.iter().map(|mind| mind.blank).collect(), 0);
    loop {
        let (mut numbers, mut distinct) = (HashMap::new(), Vec::new());
        let class_of = |mind: &Mind| {
            let seen = Mind { blank: mind.blank, after: mind.after.map(|next| next.map(|next| classes[next])) };
            *numbers.entry(seen).or_insert_with_key(|seen| {
                distinct.push(seen.clone());
                distinct.len() - 1
            })
        };
        classes = minds.iter().map(class_of).collect();
        if std::mem::replace(&mut count, distinct.len()) == distinct.len() {
            return distinct;
        }
    }
}
