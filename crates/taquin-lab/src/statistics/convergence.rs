//! Whether Markov chains have mixed, and what their draws are worth: R-hat and effective sample size as Vehtari and
//! others (2021) define them, and as ArviZ computes them.
//!
//! Each statistic is of some function of the draws, such as their ranks. An energy has far fewer values than draws, so
//! a draw is kept as the number of its *level*, and a function is a table with a value for each level.

use rustfft::FftPlanner;
use rustfft::num_complex::Complex;

use super::distributions::normal_quantile;

/// With fewer draws a chain cannot be split into halves that each have a variance.
const FEWEST_DRAWS: usize = 4;

/// The chance below the lower tail's quantile, and above the upper's.
const TAIL: f64 = 0.05;

/// The draws of several chains of one length.
pub struct Chains {
    /// The distinct values, in order.
    levels: Vec<f64>,
    /// Each draw's level, one chain after another.
    draws: Vec<u32>,
    length: usize,
}

/// How well the first draws of some chains agree, and what they are worth.
#[derive(Clone, Copy, Debug)]
pub struct Convergence {
    /// The greater of the rank-normalised split R-hats of the draws and of their distances from the median. `None`
    /// for one chain, or for draws that are all alike.
    pub r_hat: Option<f64>,
    /// The effective sample size of the rank-normalised draws.
    pub bulk_size: f64,
}

/// A function of the draws, on some stretches of one length.
struct Series<'a> {
    stretches: &'a [&'a [u32]],
    values: &'a [f64],
}

fn mean_and_variance(values: impl ExactSizeIterator<Item = f64> + Clone) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.clone().sum::<f64>() / count;
    (mean, values.map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0))
}

/// The level of the draw that has so many below it.
fn level_at(counts: &[u64], place: u64) -> usize {
    let running_totals = counts.iter().scan(0, |total, count| {
        *total += count;
        Some(*total)
    });
    running_totals.take_while(|&total| total <= place).count()
}

/// For each level, the normal quantile of its mean rank by `keys`, with Blom's offset of 3/8.
fn normal_scores(keys: &[f64], counts: &[u64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..keys.len()).filter(|&level| counts[level] > 0).collect();
    order.sort_by(|&a, &b| keys[a].total_cmp(&keys[b]));
    let total = counts.iter().sum::<u64>() as f64;
    let mut scores = vec![0.0; keys.len()];
    let mut below = 0.0;
    for tied in order.chunk_by(|&a, &b| keys[a] == keys[b]) {
        let count = tied.iter().map(|&level| counts[level]).sum::<u64>() as f64;
        let score = normal_quantile((below + (count + 1.0) / 2.0 - 0.375) / (total + 0.25));
        tied.iter().for_each(|&level| scores[level] = score);
        below += count;
    }
    scores
}

impl Chains {
    /// The most bytes that each draw needs, each level, and each draw of one chain for each statistic in hand.
    pub(crate) const BYTES_PER_DRAW: u64 = 4;
    pub(crate) const BYTES_PER_LEVEL: u64 = 120;
    pub(crate) const BYTES_PER_LENGTH: u64 = 100;

    /// From the draws of one chain after another, each of `length`. There must be at least one, and under 2^32 distinct
    /// ones.
    pub fn new(values: &[f64], length: usize) -> Self {
        // A chain that rejects a proposal repeats its value, so runs are far fewer than draws.
        let runs = || values.chunk_by(|a, b| a == b);
        let mut levels: Vec<f64> = Vec::new();
        let mut distinct = 0;
        for run in runs() {
            // Adding zero turns -0 into 0. Repeats are dropped whenever the list has doubled, to keep it short.
            levels.push(run[0] + 0.0);
            if levels.len() > 2 * distinct + 4096 {
                levels.sort_unstable_by(f64::total_cmp);
                levels.dedup();
                distinct = levels.len();
            }
        }
        levels.sort_unstable_by(f64::total_cmp);
        levels.dedup();
        let mut draws = Vec::with_capacity(values.len());
        for run in runs() {
            let level = levels.partition_point(|&level| level < run[0]).min(levels.len() - 1);
            draws.extend(std::iter::repeat_n(level as u32, run.len()));
        }
        Self { levels, draws, length }
    }

    fn whole(&self) -> Vec<&[u32]> {
        self.draws.chunks(self.length).collect()
    }

    /// Both halves of the first so many draws of each chain, without a middle draw. `None` if they are too few.
    fn halves(&self, length: usize) -> Option<Vec<&[u32]>> {
        let halves = self
            .draws
            .chunks(self.length)
            .flat_map(|chain| [&chain[..length / 2], &chain[length - length / 2..length]]);
        (length >= FEWEST_DRAWS).then(|| halves.collect())
    }

    fn counts(&self, stretches: &[&[u32]]) -> Vec<u64> {
        let mut counts = vec![0; self.levels.len()];
        stretches.iter().copied().flatten().for_each(|&level| counts[level as usize] += 1);
        counts
    }

    /// Each distinct value, in order, with its number of draws.
    pub fn frequencies(&self) -> Vec<(f64, u64)> {
        self.levels.iter().copied().zip(self.counts(&self.whole())).collect()
    }

    /// The mean of all draws, and their standard deviation unless there is only one.
    pub fn mean_and_deviation(&self) -> (f64, Option<f64>) {
        let (mean, variance) = mean_and_variance(self.draws.iter().map(|&level| self.levels[level as usize]));
        (mean, (self.draws.len() > 1).then(|| variance.sqrt()))
    }

    /// The convergence of the first so many draws of each chain.
    pub fn convergence(&self, length: usize) -> Option<Convergence> {
        let stretches = &self.halves(length)?;
        let counts = self.counts(stretches);
        let total = counts.iter().sum::<u64>();
        let median =
            self.levels[level_at(&counts, (total - 1) / 2)].midpoint(self.levels[level_at(&counts, total / 2)]);
        let folded: Vec<f64> = self.levels.iter().map(|level| (level - median).abs()).collect();
        let bulk = Series { stretches, values: &normal_scores(&self.levels, &counts) };
        let r_hat = bulk.r_hat().max(Series { stretches, values: &normal_scores(&folded, &counts) }.r_hat());
        let has_several_chains = self.draws.len() > self.length;
        Some(Convergence {
            r_hat: Some(r_hat).filter(|r_hat| has_several_chains && !r_hat.is_nan()),
            bulk_size: bulk.effective_size(),
        })
    }

    /// The effective sample size of the draws as they are, which gives their mean's standard error.
    pub fn size_for_mean(&self) -> Option<f64> {
        Some(Series { stretches: &self.halves(self.length)?, values: &self.levels }.effective_size())
    }

    /// The lesser of the effective sample sizes of the two tails' quantiles.
    pub fn tail_size(&self) -> Option<f64> {
        let stretches = &self.halves(self.length)?;
        let counts = self.counts(&self.whole());
        let size_at = |chance: f64| {
            let quantile = level_at(&counts, ((self.draws.len() - 1) as f64 * chance) as u64);
            let values: Vec<f64> = (0..counts.len()).map(|level| f64::from(level <= quantile)).collect();
            Series { stretches, values: &values }.effective_size()
        };
        Some(size_at(TAIL).min(size_at(1.0 - TAIL)))
    }

    /// At each lag from 0, the mean autocorrelation of those chains that vary. It is empty if none does.
    pub fn autocorrelation(&self) -> Vec<f64> {
        let varying: Vec<&[u32]> =
            self.whole().into_iter().filter(|chain| chain.iter().any(|&level| level != chain[0])).collect();
        if varying.is_empty() {
            return Vec::new();
        }
        let series = Series { stretches: &varying, values: &self.levels };
        let sums = series.lagged_products(&series.moments(), true);
        sums.iter().map(|sum| sum / sums[0]).collect()
    }
}

impl Series<'_> {
    fn of<'a>(&'a self, stretch: &'a [u32]) -> impl ExactSizeIterator<Item = f64> + Clone {
        stretch.iter().map(|&level| self.values[level as usize])
    }

    /// Each stretch's mean and variance.
    fn moments(&self) -> Vec<(f64, f64)> {
        self.stretches.iter().map(|stretch| mean_and_variance(self.of(stretch))).collect()
    }

    /// The mean variance within a stretch, and the estimate of the true variance that also counts their differences.
    fn variances(&self, moments: &[(f64, f64)]) -> (f64, f64) {
        let length = self.stretches[0].len() as f64;
        let within = moments.iter().map(|(_, variance)| variance).sum::<f64>() / moments.len() as f64;
        let (_, between) = mean_and_variance(moments.iter().map(|&(mean, _)| mean));
        (within, within * (length - 1.0) / length + between)
    }

    fn is_constant(&self) -> bool {
        let first = self.values[self.stretches[0][0] as usize];
        self.stretches.iter().all(|stretch| self.of(stretch).all(|value| value == first))
    }

    /// NaN if it is constant.
    fn r_hat(&self) -> f64 {
        let (within, pooled) = self.variances(&self.moments());
        if self.is_constant() { f64::NAN } else { (pooled / within).sqrt() }
    }

    /// At each lag, the products of deviations from a stretch's mean, summed over all stretches. With
    /// `is_standardised`, each stretch is first scaled to a variance of 1.
    fn lagged_products(&self, moments: &[(f64, f64)], is_standardised: bool) -> Vec<f64> {
        // The sums are the transform of the summed power spectra, with enough zeros that no lag wraps round. Two
        // stretches share a transform, as its real and imaginary parts: their cross terms end in the imaginary part of
        // the result.
        let length = self.stretches[0].len();
        let padded = (2 * length).next_power_of_two().min(3 * (2 * length).div_ceil(3).next_power_of_two());
        let transform = FftPlanner::new().plan_fft_forward(padded);
        let mut buffer = vec![Complex::ZERO; padded];
        let mut scratch = vec![Complex::ZERO; transform.get_inplace_scratch_len()];
        let mut power = vec![0.0; padded];
        for (pair, moments) in self.stretches.chunks(2).zip(moments.chunks(2)) {
            buffer.fill(Complex::ZERO);
            for ((stretch, &(mean, variance)), part) in pair.iter().zip(moments).zip([Complex::ONE, Complex::I]) {
                let unit: Complex<f64> = if is_standardised { part / variance.sqrt() } else { part };
                buffer.iter_mut().zip(self.of(stretch)).for_each(|(entry, value)| *entry += unit * (value - mean));
            }
            transform.process_with_scratch(&mut buffer, &mut scratch);
            power.iter_mut().zip(&buffer).for_each(|(power, entry)| *power += entry.norm_sqr());
        }
        buffer.iter_mut().zip(power).for_each(|(entry, power)| *entry = power.into());
        transform.process_with_scratch(&mut buffer, &mut scratch);
        buffer[..length].iter().map(|entry| entry.re / padded as f64).collect()
    }

    /// The draws over their integrated autocorrelation time.
    fn effective_size(&self) -> f64 {
        let length = self.stretches[0].len();
        let draws = (length * self.stretches.len()) as f64;
        if self.is_constant() {
            return draws;
        }
        let moments = self.moments();
        let (within, pooled) = self.variances(&moments);
        let products = self.lagged_products(&moments, false);
        let correlation = |lag: usize| if lag == 0 { 1.0 } else { 1.0 - (within - products[lag] / draws) / pooled };

        // Geyer's rule: add the correlations in pairs while a pair is positive, and let no pair exceed the one before.
        let pair = |even: usize| correlation(even) + correlation(even + 1);
        let mut time = -1.0;
        let mut least_pair = f64::INFINITY;
        let mut even = 0;
        while even + 4 < length && pair(even) > 0.0 {
            least_pair = least_pair.min(pair(even));
            time += 2.0 * least_pair;
            even += 2;
        }
        // The pair that ends the sum gives it its first half, once.
        if correlation(even) > 0.0 || pair(even) >= 0.0 {
            time += correlation(even);
        }
        draws / time.max(draws.log10().recip())
    }
}
