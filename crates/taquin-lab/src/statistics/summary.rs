//! Summaries of one sample: its mean and spread, its median, and a proportion.

use super::distributions::{Z_95, t_95};

/// A sample's size, mean and unbiased variance.
#[derive(Clone, Copy, Debug)]
pub struct Moments {
    pub(super) count: f64,
    /// The mean.
    pub mean: f64,
    pub(super) variance: Option<f64>,
}

impl Moments {
    /// `None` for an empty sample.
    pub fn of(sample: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let count = sample.clone().count() as f64;
        if count == 0.0 {
            return None;
        }
        let mean = sample.clone().sum::<f64>() / count;
        let squares: f64 = sample.map(|value| (value - mean) * (value - mean)).sum();
        let variance = if count > 1.0 { Some(squares / (count - 1.0)) } else { None };
        Some(Self { count, mean, variance })
    }

    /// The standard deviation of one value.
    pub fn deviation(self) -> Option<f64> {
        Some(self.variance?.sqrt())
    }

    /// The standard deviation of the mean.
    pub fn standard_error(self) -> Option<f64> {
        Some((self.variance? / self.count).sqrt())
    }

    /// Student's 95% interval for the mean.
    pub fn interval(self) -> Option<[f64; 2]> {
        let margin = self.standard_error()? * t_95(self.count - 1.0)?;
        Some([self.mean - margin, self.mean + margin])
    }
}

/// Wilson's 95% interval for a chance, from so many successes in so many trials.
pub fn proportion_interval(successes: u64, trials: u64) -> [f64; 2] {
    let successes = successes as f64;
    let trials = trials as f64;
    let square = Z_95 * Z_95;
    let margin = Z_95 * (successes * (trials - successes) / trials + square / 4.0).sqrt();
    [-margin, margin].map(|margin| ((successes + square / 2.0 + margin) / (trials + square)).clamp(0.0, 1.0))
}

/// The median of `count` values, of which only the lowest are `known`. `None` if it lies among the others.
pub fn median(mut known: Vec<u64>, count: usize) -> Option<f64> {
    if count / 2 >= known.len() {
        return None;
    }
    let (below, &mut upper, _) = known.select_nth_unstable(count / 2);
    let lower = if count % 2 == 1 { upper } else { *below.iter().max()? };
    Some((lower as f64).midpoint(upper as f64))
}
