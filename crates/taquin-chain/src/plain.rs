//! The plain engine: one try, one step at a time, on any board with any settings. It defines what a try does.

use std::num::Wrapping;

use taquin_core::{Halt, Move, Puzzle};

use crate::directions::{ALL_DIRECTIONS, REDRAW, onward};
use crate::history::History;
use crate::position::{Position, Proposal, draw_direction};
use crate::replicas::{Batch, Replicas};
use crate::rules::{ChainKind, Rules};
use crate::stream::DRAWS_PER_ROUND;
use crate::{End, Walk, WhenStuck};

/// A try in progress.
pub(crate) struct Run {
    /// For each cell, the home of its tile. The entry of the blank's cell means nothing.
    pub homes: Vec<u32>,
    pub at: Position,
    pub history: Option<History>,
    /// If the chain has a ladder. The boards are then theirs, and `at` only counts their steps and shows their arrival.
    pub replicas: Option<Box<Replicas>>,
}

impl Run {
    pub fn new(rules: &Rules, start: &Puzzle, stream: [u32; 4]) -> Self {
        let history = match &rules.kind {
            ChainKind::Walk(walk) if rules.needs_history(walk) => Some(History::new(walk, rules.size.cells())),
            _ => None,
        };
        let at = Position::at_start(rules, start, stream);
        let replicas = rules.ladder().map(|ladder| Box::new(Replicas::new(ladder.rungs.len(), start, at)));
        Self { homes: start.homes().to_vec(), at, history, replicas }
    }

    /// Goes back to the start, which was at `first`, with a new stream.
    pub fn restart(&mut self, start: &Puzzle, first: Position, stream: [u32; 4]) {
        // A short try on a large board has changed only the cells that the blank had time to reach.
        let size = start.size();
        let reach = self.at.steps.min(1 << 20) as usize;
        let (row, column) = size.row_and_column(start.blank());
        let within_reach = |centre: usize, count: usize| centre.saturating_sub(reach)..count.min(centre + reach + 1);
        let columns = within_reach(column, size.width());
        for row in within_reach(row, size.height()) {
            let cells = row * size.width() + columns.start..row * size.width() + columns.end;
            self.homes[cells.clone()].copy_from_slice(&start.homes()[cells]);
        }
        self.begin(first, stream);
        if let Some(replicas) = &mut self.replicas {
            **replicas = Replicas::new(replicas.len(), start, self.at);
        }
    }

    /// As [`Self::restart`], by undoing the moves made since. The try must have one board.
    pub fn rewind(&mut self, rules: &Rules, path: &[Move], first: Position, stream: [u32; 4]) {
        let mut blank = self.at.blank;
        for &step in path.iter().rev() {
            let before = blank.wrapping_add_signed(-rules.offsets[step as usize]);
            self.homes[blank] = self.homes[before];
            blank = before;
        }
        self.begin(first, stream);
    }

    fn begin(&mut self, first: Position, stream: [u32; 4]) {
        self.at = Position { stream: stream.map(Wrapping), ..first };
        if let Some(history) = &mut self.history {
            history.clear();
        }
    }

    /// If the try meets the goal within `cap` steps when its blank goes along this path, takes it there and returns the
    /// steps. Otherwise it is left as it was. A try that has arrived draws no more, so its stream does not matter.
    pub fn follow_to_goal(&mut self, path: impl Iterator<Item = usize>, cap: u64) -> u64 {
        let mut homes = self.homes.clone();
        let mut at = self.at;
        for cell in path.take((cap - at.steps).try_into().unwrap_or(usize::MAX)) {
            at.slide_if(cell != at.blank, &mut homes, cell);
            if at.misplaced == 0 {
                self.homes = homes;
                return at.steps - std::mem::replace(&mut self.at, at).steps;
            }
        }
        0
    }

    /// Runs until the try ends or `rounds` is used up. The try is capped at `cap` steps. `on_step` is told each step's
    /// move, or `None` for a rejected proposal. For replicas, a round is a sweep.
    #[inline(always)]
    pub fn advance(
        &mut self,
        rules: &Rules,
        rounds: &mut u32,
        cap: u64,
        mut on_step: impl FnMut(Option<Move>),
    ) -> Option<End> {
        // A local copy, which the compiler can keep in registers.
        let mut at = self.at;
        let mut end = None;
        let mut batch = Batch::default();
        while end.is_none() && *rounds > 0 {
            *rounds -= 1;
            let at = &mut at;
            let homes = &mut self.homes[..];
            let on_step = &mut on_step;
            end = match (&rules.kind, &mut self.history) {
                (ChainKind::Walk(walk), None) => walk_round(rules, walk, at, homes, None, cap, on_step),
                (ChainKind::Walk(_), Some(history)) if history.is_full() => Some(End::OutOfMemory),
                (ChainKind::Walk(walk), Some(history)) => {
                    walk_round(rules, walk, at, homes, Some(history), cap, on_step)
                }
                (ChainKind::Taxicab(acceptance), _) => {
                    let threshold = |at: &Position, homes: &[u32], Proposal { direction, target, .. }| {
                        acceptance.threshold(at.blank, target, direction, homes[target] as usize)
                    };
                    metropolis_round(rules, true, threshold, at, homes, cap, on_step)
                }
                (ChainKind::Shaped(shaped), _) => {
                    let threshold = |at: &Position, homes: &[u32], Proposal { target, coin, .. }| {
                        let rise = shaped.landscape.rise(homes, at.blank, target);
                        shaped.temperature.threshold(&rules.legal, [at.blank, target], rise, at.steps, coin)
                    };
                    metropolis_round(rules, rules.may_undo, threshold, at, homes, cap, on_step)
                }
                (ChainKind::Replicas(ladder), _) => {
                    let replicas = self.replicas.as_mut().expect("a chain with a ladder has replicas");
                    batch.clear();
                    replicas.propose(rules, ladder, &mut batch);
                    match batch.evaluate(ladder) {
                        Some(energies) => replicas.settle((rules, ladder), energies, at, cap, on_step),
                        None => Some(End::Halted(Halt::Interrupted)),
                    }
                }
            };
        }
        self.at = at;
        end
    }
}

/// Makes the draws of one round of the walk, unless the try ends first.
#[inline(always)]
fn walk_round(
    rules: &Rules,
    walk: &Walk,
    at: &mut Position,
    homes: &mut [u32],
    mut history: Option<&mut History>,
    cap: u64,
    on_step: &mut impl FnMut(Option<Move>),
) -> Option<End> {
    let nibbles = at.word();
    let always_onward = if rules.may_undo { ALL_DIRECTIONS } else { 0 };
    for draw in 0..DRAWS_PER_ROUND {
        // 1. Choose among the directions that the history allows.
        let allowed = match &mut history {
            Some(history) => history.allowed(rules, homes, at.blank, walk.when_stuck == WhenStuck::Forget),
            None => rules.legal[at.blank] & at.onward,
        };
        let direction = draw_direction(allowed, nibbles, draw);
        if direction == REDRAW {
            if allowed == 0 {
                return Some(End::Stuck(rules.size.place(at.blank)));
            }
            continue;
        }
        // 2. Remember the position that is left, and move.
        let target = rules.neighbour(at.blank, direction);
        if let Some(history) = &mut history {
            history.record(rules.identity(homes[target]), at.blank, target);
        }
        at.onward = onward(direction) | always_onward;
        let before = *at;
        at.slide_if(true, homes, target);
        at.recount(rules, &before, homes);
        on_step(Some(Move::from_bits(direction)));
        if let Some(end) = at.end(cap) {
            return Some(end);
        }
    }
    None
}

/// Makes the draws of one round of Metropolis, unless the try ends first. `threshold` is given the position, the homes
/// and a proposal.
#[inline(always)]
fn metropolis_round(
    rules: &Rules,
    may_undo: bool,
    threshold: impl Fn(&Position, &[u32], Proposal) -> u64,
    at: &mut Position,
    homes: &mut [u32],
    cap: u64,
    on_step: &mut impl FnMut(Option<Move>),
) -> Option<End> {
    let round = at.next_round();
    for draw in 0..DRAWS_PER_ROUND {
        let Some(proposal) = at.propose(rules, may_undo, &round, draw) else { continue };
        let threshold = threshold(at, homes, proposal);
        on_step(at.settle(may_undo, homes, proposal, threshold));
        if let Some(end) = at.end(cap) {
            return Some(end);
        }
    }
    None
}

#[cfg(test)]
mod tests;
