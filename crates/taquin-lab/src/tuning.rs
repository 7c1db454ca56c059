//! Fits Metropolis's energy by CMA-ES, to bring down the mean steps from random boards.

mod cma;
mod every_size;
mod generation;
mod space;

use taquin_chain::Metropolis;
use taquin_core::random::{Purpose, Stream, stream_state};
use taquin_core::{Board, Budget, Progress};

use self::cma::{Cma, Sample};
pub use self::every_size::fit_every_size;
use self::generation::{Generation, Measured};
use self::space::Space;

/// The most cells: the most that the vector kernels serve.
pub const MAX_CELLS: usize = 64;

const POPULATION: usize = 32;
const FIRST_STEP_SIZE: f64 = 0.1;

/// Trials for each candidate in the first generation and in the last. Early candidates differ widely, so few trials are
/// enough to rank them.
const FIRST_TRIALS: f64 = 400.0;
const LAST_TRIALS: f64 = 2400.0;

/// A trial is capped at so many times the mean steps of the last generation's middle candidate.
const CAP: f64 = 4.0;

/// The fit is the mean of the search's centres over this last share of its work, which averages out their jitter.
const AVERAGED_SHARE: f64 = 0.2;

/// What to fit.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// The goal, of at least two rows and two columns and at most [`MAX_CELLS`] cells.
    pub goal: Board,
    /// Whether the chain makes the Hastings correction.
    pub hastings: bool,
    /// Whether its proposals may undo a move.
    pub undo: bool,
    /// The seed of the search, and of its boards and steps.
    pub seed: u64,
    /// The steps to spend. The budget's time limit, if it comes first, also ends the fit.
    pub steps: u64,
}

/// The result of a [`Tuning`].
#[derive(Clone, Debug)]
pub struct Fitted {
    /// The chain, with beta 1: any other is the same as scaling the energy.
    pub settings: Metropolis,
    /// The generations completed.
    pub generations: usize,
}

impl Tuning {
    /// Runs the fit. If the budget halts it, the result is the best so far.
    pub fn run(&self, budget: &Budget) -> Fitted {
        let space = Space::new(&self.goal, self.hastings, self.undo);
        let time = budget.time_left();
        let mut search = Cma::new(space.dimensions(), POPULATION, FIRST_STEP_SIZE);
        let mut mean_steps = self.goal.size().cells().pow(3) as f64;
        let mut centre = search.mean.clone();
        let mut late_centres: Vec<Vec<f64>> = Vec::new();
        let mut generations = 0;
        let mut spent = 0;
        loop {
            // 1. Find the share of the work that is done. The clock takes over from the steps only when it is well
            //    ahead, so that a fit with time to spare does not depend on it.
            let by_clock = time.zip(budget.time_left()).map_or(0.0, |(all, left)| 1.0 - left.div_duration_f64(all));
            let by_steps = spent as f64 / self.steps as f64;
            let done = if by_clock > by_steps + 0.2 { by_clock } else { by_steps };
            if done >= 1.0 {
                break;
            }

            // 2. Draw candidates and rank them. Each generation has new boards, the same for all its candidates.
            let seed = stream_state(self.seed, Purpose::Tuning, [generations as u64, 0, 0]);
            let generation = Generation {
                seed: u64::from(seed[0]) << 32 | u64::from(seed[1]),
                trials: (FIRST_TRIALS + (LAST_TRIALS - FIRST_TRIALS) * done) as usize,
                cap: (CAP * mean_steps) as u64,
            };
            let mut stream = Stream::new(self.seed, Purpose::Tuning, [generations as u64, 1, 0]);
            let samples: Vec<Sample> = (0..POPULATION).map(|_| search.sample(&mut stream)).collect();
            let candidates: Vec<Metropolis> = samples.iter().map(|sample| space.settings(&sample.point)).collect();
            let mut ranked: Vec<(Measured, &Sample)> =
                generation.measure_all(&candidates, &self.goal, budget).into_iter().zip(&samples).collect();
            ranked.sort_by(|(a, _), (b, _)| a.score.total_cmp(&b.score));
            search.update(&ranked.iter().map(|&(_, sample)| sample).collect::<Vec<_>>());
            if budget.halt().is_some() || search.mean.iter().any(|value| !value.is_finite()) {
                break;
            }

            // 3. The generation was complete, so keep its centre.
            spent += ranked.iter().map(|(measured, _)| measured.steps).sum::<u64>();
            let (median, _) = ranked[POPULATION / 2];
            mean_steps = median.score.min(2.0 * mean_steps);
            generations += 1;
            centre.clone_from(&search.mean);
            if done > 1.0 - AVERAGED_SHARE {
                late_centres.push(centre.clone());
            }
            budget.report(Progress::Tuning { done: (done * 1000.0) as u64, mean_steps: mean_steps as u64 });
        }
        if !late_centres.is_empty() {
            for (axis, part) in centre.iter_mut().enumerate() {
                *part = late_centres.iter().map(|late| late[axis]).sum::<f64>() / late_centres.len() as f64;
            }
        }
        Fitted { settings: space.settings(&centre), generations }
    }
}
