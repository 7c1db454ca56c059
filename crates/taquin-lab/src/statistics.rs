//! Sample statistics. Sums run in trial order, so they do not depend on how the trials were scheduled.

mod compare;
mod restart;
mod survival;
mod weibull;

use statrs::distribution::{ChiSquared, ContinuousCDF, StudentsT};

pub use self::compare::{Contrast, holm};
pub use self::restart::Restart;
pub use self::survival::{Lifetime, LogRank, Survival};
pub use self::weibull::Fit;

/// The normal quantile of a 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// A sample's size, mean and unbiased variance.
#[derive(Clone, Copy, Debug)]
pub struct Moments {
    count: f64,
    /// The mean.
    pub mean: f64,
    variance: Option<f64>,
}

impl Moments {
    /// `None` for an empty sample.
    pub fn of(sample: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let count = Some(sample.clone().count() as f64).filter(|&count| count > 0.0)?;
        let mean = sample.clone().sum::<f64>() / count;
        let squares: f64 = sample.map(|value| (value - mean) * (value - mean)).sum();
        Some(Self { count, mean, variance: (count > 1.0).then(|| squares / (count - 1.0)) })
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

/// Student's quantile of a 95% interval.
fn t_95(degrees_of_freedom: f64) -> Option<f64> {
    // The library's quantile loses precision with many degrees of freedom, where one term of the series is enough.
    if degrees_of_freedom > 5000.0 {
        return Some(Z_95 + (Z_95.powi(3) + Z_95) / (4.0 * degrees_of_freedom));
    }
    Some(StudentsT::new(0.0, 1.0, degrees_of_freedom).ok()?.inverse_cdf(0.975))
}

/// The chance that the square of a standard normal value is above this.
fn chi_square_p(statistic: f64) -> f64 {
    ChiSquared::new(1.0).expect("one degree of freedom is valid").sf(statistic.max(0.0))
}

/// Wilson's 95% interval for a chance, from so many successes in so many trials.
pub fn proportion_interval(successes: u64, trials: u64) -> [f64; 2] {
    let (successes, trials, square) = (successes as f64, trials as f64, Z_95 * Z_95);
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
