//! Where a try is, and the two halves of a Metropolis step, which every engine on the host is made of.

use std::num::Wrapping;

use taquin_core::{Move, Puzzle};

use crate::End;
use crate::directions::{ALL_DIRECTIONS, DIRECTION, REDRAW, onward};
use crate::rules::Rules;
use crate::stream::next_word;

/// The part of a try that changes at every step, small enough to live in registers.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub stream: [Wrapping<u32>; 4],
    pub blank: usize,
    /// As [`Rules::count_misplaced`] counts. The try is solved at 0.
    pub misplaced: usize,
    /// The directions that do not undo the last step's move; all four if it made none, or undoing is allowed.
    pub onward: u8,
    pub steps: u64,
}

/// The random words of one round of Metropolis.
#[derive(Clone, Copy, Default)]
pub(crate) struct Round {
    nibbles: u32,
    coins: [u32; 4],
}

/// A move that Metropolis has drawn, and the coin that is to decide it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Proposal {
    pub direction: u8,
    /// The cell of the tile that would slide.
    pub target: usize,
    pub coin: u16,
}

/// The direction that a round's nibble number `draw` picks, or [`REDRAW`].
#[inline(always)]
pub(crate) fn draw_direction(allowed: u8, nibbles: u32, draw: usize) -> u8 {
    DIRECTION[usize::from(allowed << 4 | (nibbles >> (4 * draw)) as u8 & 15)]
}

impl Position {
    pub fn at_start(rules: &Rules, start: &Puzzle, stream: [u32; 4]) -> Self {
        let blank = start.blank();
        let misplaced = rules.count_misplaced(start.homes(), blank);
        Self { stream: stream.map(Wrapping), blank, misplaced, onward: ALL_DIRECTIONS, steps: 0 }
    }

    #[inline(always)]
    pub fn word(&mut self) -> u32 {
        next_word::<_, usize>(&mut self.stream).0
    }

    /// Slides the tile in `target` into the blank, if `accept`. There is no branch, as it could not be predicted.
    #[inline(always)]
    pub fn slide_if(&mut self, accept: bool, homes: &mut [u32], target: usize) {
        let home = homes[target] as usize;
        homes[self.blank] = home as u32;
        let misplaced = (self.misplaced + usize::from(home == target)).wrapping_sub(usize::from(home == self.blank));
        self.misplaced = std::hint::select_unpredictable(accept, misplaced, self.misplaced);
        self.blank = std::hint::select_unpredictable(accept, target, self.blank);
        self.steps += 1;
    }

    /// On a variant, corrects the last step's count of what is misplaced, which takes each tile to have one home.
    #[inline(always)]
    pub fn recount(&mut self, rules: &Rules, before: &Self, homes: &[u32]) {
        if let Some(aim) = &rules.aim {
            self.misplaced = aim.wrong_after(before.misplaced, homes, [before.blank, self.blank]);
        }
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

    #[inline(always)]
    pub fn next_round(&mut self) -> Round {
        Round { nibbles: self.word(), coins: [self.word(), self.word(), self.word(), self.word()] }
    }

    /// The proposal of a round's draw of this number, or `None` for a redraw.
    #[inline(always)]
    pub fn propose(&self, rules: &Rules, may_undo: bool, round: &Round, draw: usize) -> Option<Proposal> {
        let allowed = if may_undo { rules.legal[self.blank] } else { rules.proposable(self.blank, self.onward) };
        let direction = draw_direction(allowed, round.nibbles, draw);
        if direction == REDRAW {
            return None;
        }
        let coin = (round.coins[draw / 2] >> (16 * (draw % 2))) as u16;
        Some(Proposal { direction, target: rules.neighbour(self.blank, direction), coin })
    }

    /// Takes a step: makes the proposal's move if its coin is below the threshold, and returns the move that is made.
    #[inline(always)]
    pub fn settle(&mut self, may_undo: bool, homes: &mut [u32], proposal: Proposal, threshold: u64) -> Option<Move> {
        // The coin meets the threshold's top 16 bits. On a tie, one more word meets the other 32.
        let coin = u64::from(proposal.coin);
        let accept = if coin == threshold >> 32 { self.word() < threshold as u32 } else { coin < threshold >> 32 };
        if !may_undo {
            self.onward = if accept { onward(proposal.direction) } else { ALL_DIRECTIONS };
        }
        self.slide_if(accept, homes, proposal.target);
        accept.then_some(Move::from_bits(proposal.direction))
    }
}
