//! Fits Metropolis's energy by CMA-ES, to bring down the mean steps from random boards.

mod cma;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use taquin_chain::{Chain, End, Energy, Metropolis, Trials, Tries};
use taquin_core::random::{Purpose, Stream, stream_state};
use taquin_core::{Board, Budget, Device, Progress, Puzzle, Scrambler, Symmetry, on_threads};

use self::cma::{Cma, Sample};

/// The most cells: the most that the vector kernels serve.
pub const MAX_CELLS: usize = 64;

const POPULATION: usize = 32;
const FIRST_STEP_SIZE: f64 = 0.1;

/// Trials for each candidate in the first generation and in the last. Early ones need only be told roughly apart.
const TRIALS: [f64; 2] = [400.0, 2400.0];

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

/// The parameters that all tiles share. Each is 0 at the first guess.
enum Shared {
    Weight,
    WeightByRemoteness,
    Squared,
    Misplaced,
    Reversed,
    BlankDistance,
    BlankDegree,
}

const SHARED: usize = 7;

/// The search's coordinates. After the shared ones, each class of cells has two: its tile's weight, and the blank's
/// energy there. Cells that are mirror images about the blank's home are one class.
struct Space<'a> {
    tuning: &'a Tuning,
    class_of_cell: Vec<usize>,
    classes: usize,
}

impl<'a> Space<'a> {
    fn new(tuning: &'a Tuning) -> Self {
        let (size, home) = (tuning.goal.size(), tuning.goal.blank());
        let mirrors = || Symmetry::keeping(size).filter(|mirror| mirror.cell(home) == home);
        let least_image = |cell: usize| mirrors().map(|mirror| mirror.cell(cell)).fold(cell, usize::min);
        let firsts: Vec<usize> = (0..size.cells()).filter(|&cell| least_image(cell) == cell).collect();
        let class_of_cell =
            (0..size.cells()).map(|cell| firsts.partition_point(|&first| first < least_image(cell))).collect();
        Self { tuning, class_of_cell, classes: firsts.len() }
    }

    fn settings(&self, point: &[f64]) -> Metropolis {
        let Tuning { goal, hastings, undo, .. } = self.tuning;
        let (size, shared) = (goal.size(), |name: Shared| point[name as usize]);
        let own = |cell: usize, which: usize| point[SHARED + 2 * self.class_of_cell[cell] + which];
        let remoteness = |cell: usize| size.taxicab(cell, goal.blank()) as f64;
        let mean_remoteness = (0..size.cells()).map(remoteness).sum::<f64>() / size.cells() as f64;
        // Without undoing, a chain has momentum, and needs a steeper energy to be held as near the goal.
        let (weight, squared) =
            (if *undo { 1.3 } else { 1.7 } + 2.0 * shared(Shared::Weight), 0.4 * shared(Shared::Squared));
        let misplaced = 2.0 * shared(Shared::Misplaced);
        let tile_weight = |&home: &u32| {
            let remote =
                (0.1 + 0.5 * shared(Shared::WeightByRemoteness)) * (remoteness(home as usize) - mean_remoteness);
            // The other terms are offset here, so that they change the energy's shape more than its slope.
            (weight + remote + own(home as usize, 0) - 2.0 * squared - 0.6 * misplaced).max(0.0)
        };
        let blank_cell = |cell: usize| {
            let degree = f64::from(size.legal_moves(cell).count_ones());
            shared(Shared::BlankDistance) * remoteness(cell)
                + 3.0 * shared(Shared::BlankDegree) * libm::log(degree)
                + 2.0 * own(cell, 1)
        };
        let rounded = |value: f64| (value * 1000.0).round() / 1000.0 + 0.0;
        let energy = Energy {
            blank_weight: Some(0.0),
            tile_weights: Some(goal.cells_of_tiles()[1..].iter().map(tile_weight).map(rounded).collect()),
            blank_cells: Some(
                (0..size.cells()).map(|cell| rounded(blank_cell(cell) - blank_cell(goal.blank()))).collect(),
            ),
            squared: rounded(squared),
            misplaced: rounded(misplaced),
            reversed: rounded(2.2 + 3.0 * shared(Shared::Reversed)),
            goal: Some(goal.clone()),
        };
        Metropolis { beta: 1.0, energy, hastings: *hastings, undo: *undo, cooling: None }
    }
}

/// The trials that every candidate of a generation is measured on.
struct Generation {
    seed: u64,
    trials: usize,
    cap: u64,
}

#[derive(Clone, Copy)]
struct Measured {
    /// All the steps over the number of trials solved.
    score: f64,
    steps: u64,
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
        Measured { score: if ran.is_ok() { steps as f64 / (solved as f64 + 0.1) } else { f64::MAX }, steps }
    }

    /// A thread takes a whole candidate. For a GPU it mostly waits, so there each candidate has one, and all of their
    /// trials run at once.
    fn measure_all(&self, space: &Space<'_>, samples: &[Sample], budget: &Budget) -> Vec<Measured> {
        let threads = if budget.device() == Device::Gpu { POPULATION } else { budget.threads().min(POPULATION) };
        let alone = budget.clone().with_threads(1);
        let (next, results) = (AtomicUsize::new(0), vec![OnceLock::new(); samples.len()]);
        on_threads(threads, || {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && let Some(sample) = samples.get(index)
            {
                results[index].get_or_init(|| self.measure(space.settings(&sample.point), &space.tuning.goal, &alone));
            }
        });
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}

impl Tuning {
    /// Runs the fit. If the budget halts it, the result is the best so far.
    pub fn run(&self, budget: &Budget) -> Fitted {
        let (space, time) = (Space::new(self), budget.time_left());
        let mut search = Cma::new(SHARED + 2 * space.classes, POPULATION, FIRST_STEP_SIZE);
        let mut mean_steps = self.goal.size().cells().pow(3) as f64;
        let mut centre = search.mean.clone();
        let mut late_centres: Vec<Vec<f64>> = Vec::new();
        let (mut generations, mut spent) = (0, 0);
        loop {
            let by_clock = time.zip(budget.time_left()).map_or(0.0, |(all, left)| 1.0 - left.div_duration_f64(all));
            // The clock takes over only when it is well ahead, so that a fit with time to spare does not depend on it.
            let by_steps = spent as f64 / self.steps as f64;
            let done = if by_clock > by_steps + 0.2 { by_clock } else { by_steps };
            if done >= 1.0 {
                break;
            }

            // Each generation has new boards, the same for all its candidates.
            let seed = stream_state(self.seed, Purpose::Tuning, [generations as u64, 0, 0]);
            let generation = Generation {
                seed: u64::from(seed[0]) << 32 | u64::from(seed[1]),
                trials: (TRIALS[0] + (TRIALS[1] - TRIALS[0]) * done) as usize,
                cap: (CAP * mean_steps) as u64,
            };
            let mut stream = Stream::new(self.seed, Purpose::Tuning, [generations as u64, 1, 0]);
            let samples: Vec<Sample> = (0..POPULATION).map(|_| search.sample(&mut stream)).collect();
            let mut ranked: Vec<(Measured, &Sample)> =
                generation.measure_all(&space, &samples, budget).into_iter().zip(&samples).collect();
            ranked.sort_by(|(a, _), (b, _)| a.score.total_cmp(&b.score));
            search.update(&ranked.iter().map(|&(_, sample)| sample).collect::<Vec<_>>());
            if budget.halt().is_some() || search.mean.iter().any(|value| !value.is_finite()) {
                break;
            }

            spent += ranked.iter().map(|(measured, _)| measured.steps).sum::<u64>();
            mean_steps = ranked[POPULATION / 2].0.score.min(2.0 * mean_steps);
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
