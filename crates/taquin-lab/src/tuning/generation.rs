//! Scores the candidates of one generation, all on the same trials.

use std::sync::Mutex;

use taquin_chain::{Chain, End, Metropolis, Trials, Tries};
use taquin_core::{Board, Budget, Device, Puzzle, Scrambler};

use crate::threads::map_on_threads;

/// The trials that every candidate of a generation is measured on.
pub(super) struct Generation {
    pub seed: u64,
    pub trials: usize,
    /// The most steps of one trial.
    pub cap: u64,
}

/// How one candidate did.
#[derive(Clone, Copy)]
pub(super) struct Measured {
    /// All the steps over the number of trials solved. Lower is better.
    pub score: f64,
    pub steps: u64,
}

impl Generation {
    fn measure(&self, settings: Metropolis, goal: &Board, budget: &Budget) -> Measured {
        let scrambler = Scrambler::new(goal.clone(), self.seed);
        let start_of = |trial: u64| Puzzle::new(&scrambler.board(trial), goal).expect("a scramble has its goal's size");
        let tries = Tries { max_steps: Some(self.cap), ..Tries::default() };
        let trials = Trials { chain: &Chain::Metropolis(settings), tries, goal, start_of: &start_of, seed: self.seed };
        let numbers: Vec<u64> = (0..self.trials as u64).collect();
        let tally = Mutex::new((0, 0));
        let ran = trials.deliver(&numbers, budget, |delivery| {
            let (steps, solved) = &mut *tally.lock().expect("no worker panicked");
            *steps += delivery.steps;
            *solved += delivery.ended.iter().filter(|(_, trial)| trial.end == End::Solved).count();
        });
        let (steps, solved) = tally.into_inner().expect("no worker panicked");
        // The tenth keeps the score finite when no trial is solved. A candidate whose settings are refused ranks last.
        let score = if ran.is_ok() { steps as f64 / (solved as f64 + 0.1) } else { f64::MAX };
        Measured { score, steps }
    }

    /// A thread takes a whole candidate. For a GPU it mostly waits, so there each candidate has one, and all of their
    /// trials run at once.
    pub fn measure_all(&self, candidates: &[Metropolis], goal: &Board, budget: &Budget) -> Vec<Measured> {
        let threads = if budget.device() == Device::Gpu { candidates.len() } else { budget.threads() };
        let alone = budget.clone().with_threads(1);
        map_on_threads(threads, candidates, |candidate| self.measure(candidate.clone(), goal, &alone))
    }
}
