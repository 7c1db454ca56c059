//! One try, taken a step at a time by a caller who wants to watch it.

use std::collections::VecDeque;

use taquin_core::random::{Purpose, stream_state};
use taquin_core::{Board, Move, Puzzle};

use crate::plain::Run;
use crate::rules::Rules;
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
        let rules = Rules::new(chain, goal)?;
        let run = Run::new(&rules, start, stream_state(seed, Purpose::Try, [rules.stream_number, trial, 0]));
        Ok(Self { rules, run, seed, ahead: VecDeque::new() })
    }

    /// How many of these trials come to the goal within `steps` steps. From the goal itself, those that come back.
    pub fn count_arrivals(self, trials: std::ops::Range<u64>, steps: u64) -> u64 {
        let Self { rules, mut run, seed, .. } = self;
        let first = run.at;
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
