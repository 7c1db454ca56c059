//! CMA-ES with negative weights, with the settings of Hansen's tutorial (arXiv 1604.00772).
//!
//! It keeps a normal distribution of points, and moves its mean, its step size and its covariance towards the points
//! that scored best. Points are drawn through the Cholesky factor of the covariance.
//!
//! A fit must be the same on every CPU, and one changed bit soon changes the order of two points. Libraries multiply
//! matrices with fused instructions where a CPU has them, so this uses only plain sums and `libm`.

use taquin_core::random::Stream;

pub(super) struct Cma {
    pub mean: Vec<f64>,
    step_size: f64,
    /// The lower triangles of the covariance and of its Cholesky factor, by row.
    covariance: Vec<Vec<f64>>,
    factor: Vec<Vec<f64>>,
    /// Fading sums of the mean's steps: as drawn, before the factor shapes them, and as taken.
    step_size_path: Vec<f64>,
    covariance_path: Vec<f64>,
    generations: u32,
    rates: Rates,
}

/// One point of a generation.
pub(super) struct Sample {
    pub point: Vec<f64>,
    /// The standard normal numbers drawn, and those times the factor.
    drawn: Vec<f64>,
    step: Vec<f64>,
}

/// The constants of the method: the recombination weights, and the rates at which the paths and the covariance learn.
struct Rates {
    /// By rank. Those of the better half are positive, and add up to 1.
    weights: Vec<f64>,
    /// The number of equal weights that would average as well as the positive ones.
    effective_parents: f64,
    step_size_path: f64,
    step_size_damping: f64,
    covariance_path: f64,
    rank_one: f64,
    rank_mu: f64,
}

impl Rates {
    fn new(dimensions: usize, population: usize) -> Self {
        let n = dimensions as f64;
        let raw: Vec<f64> =
            (1..=population).map(|rank| libm::log((population + 1) as f64 / 2.0 / rank as f64)).collect();
        let (positive, negative) = raw.split_at(population / 2);
        let sum = |weights: &[f64]| weights.iter().sum::<f64>();
        let effective = |weights: &[f64]| square(sum(weights)) / squared_length(weights);
        let mu = effective(positive);
        let rank_one = 2.0 / (square(n + 1.3) + mu);
        let rank_mu = (2.0 * (mu - 1.75 + 1.0 / mu) / (square(n + 2.0) + mu)).min(1.0 - rank_one);
        // The last bound keeps the covariance positive definite.
        let negative_total = (1.0 + rank_one / rank_mu)
            .min(1.0 + 2.0 * effective(negative) / (mu + 2.0))
            .min((1.0 - rank_one - rank_mu) / (n * rank_mu));
        let positive_weights = positive.iter().map(|weight| weight / sum(positive));
        let negative_weights = negative.iter().map(|weight| -negative_total * weight / sum(negative));
        let step_size_path = (mu + 2.0) / (n + mu + 5.0);
        Self {
            weights: positive_weights.chain(negative_weights).collect(),
            effective_parents: mu,
            step_size_path,
            step_size_damping: 1.0 + 2.0 * (((mu - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0) + step_size_path,
            covariance_path: (4.0 + mu / n) / (n + 4.0 + 2.0 * mu / n),
            rank_one,
            rank_mu,
        }
    }
}

impl Cma {
    /// A search round the origin.
    pub fn new(dimensions: usize, population: usize, step_size: f64) -> Self {
        let identity_row = |row: usize| (0..=row).map(|column| f64::from(column == row)).collect();
        let identity: Vec<Vec<f64>> = (0..dimensions).map(identity_row).collect();
        Self {
            mean: vec![0.0; dimensions],
            step_size,
            covariance: identity.clone(),
            factor: identity,
            step_size_path: vec![0.0; dimensions],
            covariance_path: vec![0.0; dimensions],
            generations: 0,
            rates: Rates::new(dimensions, population),
        }
    }

    pub fn sample(&self, stream: &mut Stream) -> Sample {
        let drawn: Vec<f64> = self.mean.iter().map(|_| standard_normal(stream)).collect();
        let step: Vec<f64> = self.factor.iter().map(|row| dot(row, &drawn)).collect();
        let point = self.mean.iter().zip(&step).map(|(mean, step)| mean + self.step_size * step).collect();
        Sample { point, drawn, step }
    }

    /// Learns from a whole population, best first.
    pub fn update(&mut self, ranked: &[&Sample]) {
        let rates = &self.rates;
        let n = self.mean.len() as f64;
        self.generations += 1;

        // 1. Move the mean by the weighted step of the better half.
        let average = |part: fn(&Sample) -> &[f64]| -> Vec<f64> {
            let parents = || ranked.iter().zip(&rates.weights).take(ranked.len() / 2);
            (0..self.mean.len()).map(|axis| parents().map(|(each, weight)| weight * part(each)[axis]).sum()).collect()
        };
        let mean_drawn = average(|sample| &sample.drawn);
        let mean_step = average(|sample| &sample.step);
        for (mean, step) in self.mean.iter_mut().zip(&mean_step) {
            *mean += self.step_size * step;
        }

        // 2. Lengthen the steps if they have gone further together than random ones would.
        let extend = |path: &mut [f64], rate: f64, step: &[f64], share: f64| {
            let scale = share * (rate * (2.0 - rate) * rates.effective_parents).sqrt();
            for (part, step) in path.iter_mut().zip(step) {
                *part = (1.0 - rate) * *part + scale * step;
            }
        };
        extend(&mut self.step_size_path, rates.step_size_path, &mean_drawn, 1.0);
        let random_length = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));
        let length = squared_length(&self.step_size_path).sqrt() / random_length;
        self.step_size *= libm::exp(rates.step_size_path / rates.step_size_damping * (length - 1.0));

        // 3. Stretch the covariance along the path and the better steps, and shrink it along the worse. The path is
        //    held while the step size is growing fast.
        let built_up = (1.0 - libm::pow(1.0 - rates.step_size_path, 2.0 * f64::from(self.generations))).sqrt();
        let share = f64::from(length / built_up < 1.4 + 2.0 / (n + 1.0));
        extend(&mut self.covariance_path, rates.covariance_path, &mean_step, share);
        let held = (1.0 - share) * rates.covariance_path * (2.0 - rates.covariance_path);
        let kept = 1.0 - rates.rank_one * (1.0 - held) - rates.rank_mu * rates.weights.iter().sum::<f64>();
        self.covariance.iter_mut().flatten().for_each(|entry| *entry *= kept);
        add_outer_product(&mut self.covariance, rates.rank_one, &self.covariance_path);
        for (sample, &weight) in ranked.iter().zip(&rates.weights) {
            let weight = if weight < 0.0 { weight * n / squared_length(&sample.drawn) } else { weight };
            add_outer_product(&mut self.covariance, rates.rank_mu * weight, &sample.step);
        }
        self.update_factor();
    }

    /// Cholesky's decomposition, a row at a time.
    fn update_factor(&mut self) {
        for row in 0..self.factor.len() {
            for column in 0..=row {
                let rest = self.covariance[row][column] - dot(&self.factor[row][..column], &self.factor[column]);
                self.factor[row][column] = if column == row { rest.sqrt() } else { rest / self.factor[column][column] };
            }
        }
    }
}

fn square(value: f64) -> f64 {
    value * value
}

/// Over the length of the shorter.
fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

fn squared_length(vector: &[f64]) -> f64 {
    dot(vector, vector)
}

fn add_outer_product(triangle: &mut [Vec<f64>], scale: f64, vector: &[f64]) {
    for (row, first) in triangle.iter_mut().zip(vector) {
        row.iter_mut().zip(vector).for_each(|(entry, second)| *entry += scale * first * second);
    }
}

/// By Box and Muller's method.
fn standard_normal(stream: &mut Stream) -> f64 {
    const LEVELS: usize = 1 << 31;
    let mut uniform = || (stream.below(LEVELS) as f64 + 0.5) / LEVELS as f64;
    (-2.0 * libm::log(uniform())).sqrt() * libm::cos(std::f64::consts::TAU * uniform())
}

#[cfg(test)]
mod tests {
    use taquin_core::random::Purpose;

    use super::*;

    /// Without learning the covariance, no search gets through this valley in so few generations.
    #[test]
    fn it_finds_the_least_of_rosenbrocks_function() {
        let rosenbrock = |x: &[f64]| -> f64 {
            x.windows(2).map(|pair| 100.0 * square(pair[1] - square(pair[0])) + square(1.0 - pair[0])).sum()
        };
        let mut search = Cma::new(10, 32, 0.1);
        let mut stream = Stream::new(1, Purpose::Tuning, [0; 3]);
        for _ in 0..400 {
            let samples: Vec<Sample> = (0..32).map(|_| search.sample(&mut stream)).collect();
            let mut ranked: Vec<&Sample> = samples.iter().collect();
            ranked.sort_by(|a, b| rosenbrock(&a.point).total_cmp(&rosenbrock(&b.point)));
            search.update(&ranked);
        }
        assert!(search.mean.iter().all(|part| (part - 1.0).abs() < 1e-4), "{:?}", search.mean);
    }
}
