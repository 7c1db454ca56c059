//! Whether one mean is greater than another, and by what factor.

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::distributions::t_95;
use super::summary::Moments;

/// A t-test of whether the mean of `a` is greater than the mean of `b`.
#[derive(Clone, Copy, Debug)]
pub struct Contrast {
    /// The statistic, positive if `a` has the greater mean.
    pub t: f64,
    /// Its degrees of freedom.
    pub degrees_of_freedom: f64,
    /// The chance of so high a `t` if the means were equal.
    pub p_one_tailed: f64,
    /// The chance of a `t` so far from 0.
    pub p_two_tailed: f64,
    /// A 95% interval for the mean of `a` over that of `b`, by the delta method on its logarithm.
    pub ratio_interval: Option<[f64; 2]>,
}

impl Contrast {
    /// Welch's test, for independent samples. `None` if a sample has a single value, or neither varies.
    pub fn welch(a: Moments, b: Moments) -> Option<Self> {
        // The variances of the two means.
        let of_a = a.variance? / a.count;
        let of_b = b.variance? / b.count;
        let degrees_of_freedom =
            (of_a + of_b).powi(2) / (of_a * of_a / (a.count - 1.0) + of_b * of_b / (b.count - 1.0));
        let log_variance = of_a / (a.mean * a.mean) + of_b / (b.mean * b.mean);
        Self::new([a.mean, b.mean], of_a + of_b, log_variance, degrees_of_freedom)
    }

    /// The paired test. `None` for a single pair, or if all pairs differ by the same amount.
    pub fn paired(pairs: impl Iterator<Item = (f64, f64)> + Clone) -> Option<Self> {
        let of = |value: &dyn Fn((f64, f64)) -> f64| Moments::of(pairs.clone().map(value));
        let mean_a = of(&|(a, _)| a)?.mean;
        let mean_b = of(&|(_, b)| b)?.mean;
        let difference = of(&|(a, b)| a - b)?;
        let relative = of(&|(a, b)| a / mean_a - b / mean_b)?;
        let variance = difference.variance? / difference.count;
        let log_variance = relative.variance? / relative.count;
        Self::new([mean_a, mean_b], variance, log_variance, difference.count - 1.0)
    }

    /// From the variances of the means' difference and of their ratio's logarithm.
    fn new([a, b]: [f64; 2], variance: f64, log_variance: f64, degrees_of_freedom: f64) -> Option<Self> {
        if variance.is_nan() || variance <= 0.0 {
            return None;
        }
        let t = (a - b) / variance.sqrt();
        let student = StudentsT::new(0.0, 1.0, degrees_of_freedom).ok()?;
        let spread = (t_95(degrees_of_freedom)? * log_variance.sqrt()).exp();
        let ends = [a / b / spread, a / b * spread];
        Some(Self {
            t,
            degrees_of_freedom,
            p_one_tailed: student.sf(t),
            p_two_tailed: 2.0 * student.sf(t.abs()),
            ratio_interval: if ends.iter().all(|end| end.is_finite()) { Some(ends) } else { None },
        })
    }
}

/// Holm's adjustment of a family of p-values, in place. Rejecting those below a level then risks any false rejection
/// no more than that level.
pub fn holm<'a>(family: impl IntoIterator<Item = &'a mut f64>) {
    let mut family: Vec<&mut f64> = family.into_iter().collect();
    family.sort_by(|a, b| a.total_cmp(b));
    let mut floor: f64 = 0.0;
    for (remaining, p) in (1..=family.len()).rev().zip(family) {
        floor = floor.max(*p * remaining as f64).min(1.0);
        *p = floor;
    }
}
