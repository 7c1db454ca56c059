//! The plain engine: one try, one step at a time, on any board with any settings. It defines what a try does.

use std::num::Wrapping;

use taquin_core::{Move, Puzzle};

use crate::directions::{ALL_DIRECTIONS, DIRECTION, REDRAW, onward};
use crate::history::History;
use crate::rules::{ChainKind, Rules};
use crate::stream::{DRAWS_PER_ROUND, next_word};
use crate::{End, Walk, WhenStuck};

/// A try in progress.
pub(crate) struct Run {
    /// For each cell, the home of its tile. The entry of the blank's cell means nothing.
    pub homes: Vec<u32>,
    pub at: Position,
    pub history: Option<History>,
}

/// The part of a try that changes at every step, small enough to live in registers.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub stream: [Wrapping<u32>; 4],
    pub blank: usize,
    /// Tiles that are not at home.
    pub misplaced: usize,
    /// The directions that do not undo the last step's move; all four if it made none, or undoing is allowed.
    pub onward: u8,
    pub steps: u64,
}

impl Position {
    #[inline(always)]
    fn word(&mut self) -> u32 {
        next_word::<_, usize>(&mut self.stream).0
    }

    /// Slides the tile in `target` into the blank, if `accept`. There is no branch, as it could not be predicted.
    #[inline(always)]
    fn slide_if(&mut self, accept: bool, homes: &mut [u32], target: usize) {
        let home = homes[target] as usize;
        homes[self.blank] = home as u32;
        let misplaced = (self.misplaced + usize::from(home == target)).wrapping_sub(usize::from(home == self.blank));
        self.misplaced = std::hint::select_unpredictable(accept, misplaced, self.misplaced);
        self.blank = std::hint::select_unpredictable(accept, target, self.blank);
        self.steps += 1;
    }

    /// How the try has ended, if it is at the goal or has taken `cap` steps.
    #[inline(always)]
    pub fn end(&self, cap: u64) -> Option<End> {
        if self.misplaced == 0 {
            Some(End::Solved)
        } else if self.steps >= cap {
            Some(End::Capped)
        } else {
            None
        }
    }
}

pub(crate) fn count_misplaced(homes: &[u32], blank: usize) -> usize {
    homes.iter().enumerate().filter(|&(cell, &home)| cell != blank && cell != home as usize).count()
}

impl Run {
    pub fn new(rules: &Rules, start: &Puzzle, stream: [u32; 4]) -> Self {
        let history = match &rules.kind {
            ChainKind::Walk(walk) if walk.needs_history(rules.size) => Some(History::new(walk, rules.size.cells())),
            _ => None,
        };
        let blank = start.blank();
        let misplaced = count_misplaced(start.homes(), blank);
        let at = Position { stream: stream.map(Wrapping), blank, misplaced, onward: ALL_DIRECTIONS, steps: 0 };
        Self { homes: start.homes().to_vec(), at, history }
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
    }

    /// As [`Self::restart`], by undoing the moves made since.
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

    /// Runs until the try ends or `rounds` is used up. The try is capped at `cap` steps. `on_step` is told each step's
    /// move, or `None` for a rejected proposal.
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
                    let threshold = |at: &Position, homes: &[u32], target: usize, direction: u8, _: u16| {
                        acceptance.threshold(at.blank, target, direction, homes[target] as usize)
                    };
                    metropolis_round(rules, true, threshold, at, homes, cap, on_step)
                }
                (ChainKind::Shaped(shaped), _) => {
                    let threshold = |at: &Position, homes: &[u32], target: usize, _: u8, coin: u16| {
                        shaped.threshold(&rules.legal, homes, [at.blank, target], at.steps, coin)
                    };
                    metropolis_round(rules, rules.may_undo, threshold, at, homes, cap, on_step)
                }
            };
        }
        self.at = at;
        end
    }
}

/// The direction that a round's nibble number `draw` picks, or [`REDRAW`].
#[inline(always)]
fn draw_direction(allowed: u8, nibbles: u32, draw: usize) -> u8 {
    DIRECTION[usize::from(allowed << 4 | (nibbles >> (4 * draw)) as u8 & 15)]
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
        let target = at.blank.wrapping_add_signed(rules.offsets[usize::from(direction & 3)]);
        if let Some(history) = &mut history {
            history.record(homes[target], at.blank, target);
        }
        at.onward = onward(direction) | always_onward;
        at.slide_if(true, homes, target);
        on_step(Some(Move::from_bits(direction)));
        if let Some(end) = at.end(cap) {
            return Some(end);
        }
    }
    None
}

/// Makes the draws of one round of Metropolis, unless the try ends first. `threshold` is given the position, the homes,
/// and a proposal's target, direction and coin.
#[inline(always)]
fn metropolis_round(
    rules: &Rules,
    may_undo: bool,
    threshold: impl Fn(&Position, &[u32], usize, u8, u16) -> u64,
    at: &mut Position,
    homes: &mut [u32],
    cap: u64,
    on_step: &mut impl FnMut(Option<Move>),
) -> Option<End> {
    let nibbles = at.word();
    let coins = [at.word(), at.word(), at.word(), at.word()];
    for draw in 0..DRAWS_PER_ROUND {
        // 1. Propose a move.
        let allowed = if may_undo { rules.legal[at.blank] } else { rules.proposable(at.blank, at.onward) };
        let direction = draw_direction(allowed, nibbles, draw);
        if direction == REDRAW {
            continue;
        }
        let target = at.blank.wrapping_add_signed(rules.offsets[usize::from(direction & 3)]);
        // 2. Compare the coin with the threshold's top 16 bits. On a tie, one more word meets the other 32.
        let coin = (coins[draw / 2] >> (16 * (draw % 2))) as u16;
        let threshold = threshold(at, homes, target, direction, coin);
        let coin = u64::from(coin);
        let accept = if coin == threshold >> 32 { at.word() < threshold as u32 } else { coin < threshold >> 32 };
        // 3. Move if it is accepted. Either way it is a step.
        if !may_undo {
            at.onward = if accept { onward(direction) } else { ALL_DIRECTIONS };
        }
        at.slide_if(accept, homes, target);
        on_step(accept.then_some(Move::from_bits(direction)));
        if let Some(end) = at.end(cap) {
            return Some(end);
        }
    }
    None
}

#[cfg(test)]
mod tests;
