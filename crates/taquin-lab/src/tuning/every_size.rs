//! Fits the coefficients of the energy for every size, on several sizes at once.

use taquin_chain::Metropolis;
use taquin_chain::fitted::{self, Coefficients};
use taquin_core::random::{Purpose, Stream};
use taquin_core::{Board, Budget, Goal, Size};
use taquin_solve::defaults;

use super::cma::{Cma, Sample};
use super::generation::Generation;
use super::space::rounded;
use super::{AVERAGED_SHARE, CAP, FIRST_STEP_SIZE, POPULATION};

/// Each size's width and height, and how much it counts. Larger ones have fewer trials, and so noisier scores.
const SIZES: [(usize, usize, f64); 8] =
    [(3, 3, 0.5), (4, 4, 2.0), (5, 5, 1.0), (7, 7, 0.5), (10, 10, 0.25), (5, 2, 0.5), (10, 2, 0.3), (12, 3, 0.3)];

/// The steps that a candidate takes on each size.
const STEPS: f64 = 500_000.0;
const FEWEST_TRIALS: f64 = 2.0;

/// For each term, about the change that doubles the mean steps. It puts all the axes on one scale.
const SCALES: [f64; 10] = [0.6, 0.8, 0.08, 0.8, 1.5, 1.5, 0.3, 0.25, 0.25, 0.8];

fn coefficients(first: &Coefficients, point: &[f64]) -> Coefficients {
    std::array::from_fn(|term| {
        std::array::from_fn(|of_trait| rounded(first[term][of_trait] + SCALES[term] * point[4 * term + of_trait]))
    })
}

/// Improves on `first` for so many generations, to bring down the weighted sum of the logarithms of the mean steps.
pub fn fit_every_size(first: &Coefficients, generations: u64, seed: u64, budget: &Budget) -> Coefficients {
    let goal = |width, height| Goal::Last.board(Size::new(width, height).expect("it is a size")).expect("it is named");
    let goals: [Board; _] = SIZES.map(|(width, height, _)| goal(width, height));
    let mut mean_steps = goals.each_ref().map(|goal| goal.size().cells().pow(3) as f64);
    let mut search = Cma::new(first.as_flattened().len(), POPULATION, FIRST_STEP_SIZE);
    let averaged = (generations as f64 * AVERAGED_SHARE).ceil();
    let mut centre = vec![0.0; search.mean.len()];
    for number in 0..generations {
        let mut stream = Stream::new(seed, Purpose::Tuning, [number, 1, 0]);
        let samples: Vec<Sample> = (0..POPULATION).map(|_| search.sample(&mut stream)).collect();
        let mut ranked: Vec<(f64, &Sample)> = samples.iter().map(|sample| (0.0, sample)).collect();
        for ((goal, mean_steps), (.., weight)) in goals.iter().zip(&mut mean_steps).zip(SIZES) {
            let chain = |sample: &Sample| Metropolis {
                energy: fitted::terms(&coefficients(first, &sample.point), goal),
                ..defaults::tuned_chain()
            };
            let generation = Generation {
                seed: stream.below(1 << 31) as u64,
                trials: (STEPS / *mean_steps).max(FEWEST_TRIALS) as usize,
                cap: (CAP * *mean_steps) as u64,
            };
            let measured = generation.measure_all(&samples.iter().map(chain).collect::<Vec<_>>(), goal, budget);
            let mut scores: Vec<f64> = measured.iter().map(|measured| measured.score).collect();
            ranked.iter_mut().zip(&scores).for_each(|((total, _), score)| *total += weight * libm::log(*score));
            scores.sort_by(f64::total_cmp);
            *mean_steps = scores[POPULATION / 2].min(2.0 * *mean_steps);
        }
        ranked.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        search.update(&ranked.iter().map(|&(_, sample)| sample).collect::<Vec<_>>());
        if (generations - number) as f64 <= averaged {
            centre.iter_mut().zip(&search.mean).for_each(|(centre, mean)| *centre += mean / averaged);
        }
    }
    coefficients(first, &centre)
}
