//! One try, taken a step at a time by a caller who wants to watch it.

use std::collections::{HashSet, VecDeque};

use taquin_core::random::{Purpose, slide_hash, stream_state};
use taquin_core::{Board, Move, Puzzle};

use crate::plain::Run;
use crate::position::Position;
use crate::rules::{ChainKind, Rules};
use crate::{Chain, ChainError, End};

/// The steps of a trial's first try: a move, or `None` for a rejected proposal. Up to the goal they are the steps that
/// [`crate::Trials`] counts. They go on through the goal, and end only if the chain sticks.
pub struct Walker {
    rules: Rules,
    run: Run,
    seed: u64,
    /// Steps that have been made and not yet shown: the engine runs whole rounds.
    ahead: VecDeque<Option<Move>>,
}

impl Walker {
    /// Trial number `trial` from `start`, a puzzle made with `goal`.
    pub fn new(chain: &Chain, goal: &Board, start: &Puzzle, seed: u64, trial: u64) -> Result<Self, ChainError> {
        if matches!(chain, Chain::Tempering(_)) {
            return Err(ChainError::SeveralBoards);
        }
        chain.energy().on(goal)?;
        let rules = Rules { passes_goal: true, ..Rules::new(chain, goal)? };
        let run = Run::new(&rules, start, stream_state(seed, Purpose::Try, [rules.stream_number, trial, 0]));
        Ok(Self { rules, run, seed, ahead: VecDeque::new() })
    }

    /// If it is a walk that is trapped among a few boards, without the goal: how many those are. It is taken to be
    /// trapped if it sees no new board in a stretch of steps that is a hundred times their number.
    pub fn circled_boards(self, start: &Board, goal: &Board) -> Option<usize> {
        const STRETCH: usize = 100_000;
        if !matches!(self.rules.kind, ChainKind::Walk(walk) if walk.needs_history(self.rules.size)) {
            return None;
        }
        let mut board = start.clone();
        let mut hash = 0;
        let mut seen = HashSet::new();
        let mut steps = self.flatten();
        // The first stretch lets it fall into the trap, the second finds its boards, and the third must find no more.
        for number in 0..3 * STRETCH {
            let before = board.blank();
            let tile = board.slide(steps.next()?)?;
            hash ^= slide_hash(tile, [before, board.blank()]);
            let is_new = number >= STRETCH && seen.insert(hash);
            let has_escaped = is_new && (number >= 2 * STRETCH || seen.len() > STRETCH / 100);
            if has_escaped || (board.blank() == goal.blank() && board == *goal) {
                return None;
            }
        }
        Some(seen.len())
    }

    /// How many of these trials come to the goal within `steps` steps. From the goal itself, those that come back.
    pub fn count_arrivals(self, trials: std::ops::Range<u64>, steps: u64) -> u64 {
        let Self { mut rules, mut run, seed, .. } = self;
        rules.passes_goal = false;
        let first = Position { misplaced: rules.count_misplaced(&run.homes, run.at.blank), ..run.at };
        let mut path = Vec::new();
        let mut arrives = |trial: u64| {
            run.rewind(&rules, &path, first, stream_state(seed, Purpose::Try, [rules.stream_number, trial, 0]));
            path.clear();
            let mut rounds = u32::MAX;
            run.advance(&rules, &mut rounds, steps, |step| path.extend(step)) == Some(End::Solved)
        };
        trials.map(|trial| u64::from(arrives(trial))).sum()
    }
}

impl Iterator for Walker {
    type Item = Option<Move>;

    fn next(&mut self) -> Option<Option<Move>> {
        while self.ahead.is_empty() {
            let mut rounds = 8;
            let end = self.run.advance(&self.rules, &mut rounds, u64::MAX, |step| self.ahead.push_back(step));
            if matches!(end, Some(End::Stuck(_) | End::OutOfMemory)) {
                break;
            }
        }
        self.ahead.pop_front()
    }
}
