//! Exponential and Weibull laws, fitted by maximum likelihood to runs of which some may have been stopped.

use serde::Serialize;

use super::distributions::{Z_95, chi_square_p};
use super::survival::Lifetime;

/// With fewer arrivals, the intervals below do not hold.
const FEWEST_ARRIVALS: usize = 5;

/// The two laws. Under Weibull's, the share still going after `t` steps is `exp(-(t / scale)^shape)`: a shape of 1 is
/// the exponential, and one above 1 decays faster.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fit {
    /// The exponential law's mean.
    pub exponential_mean: f64,
    /// Weibull's scale.
    pub weibull_scale: f64,
    /// Weibull's shape.
    pub weibull_shape: f64,
    /// A 95% interval for the shape, from the observed information.
    pub shape_interval: [f64; 2],
    /// The likelihood-ratio test of a shape of 1.
    pub p_exponential: f64,
}

/// The profile log-likelihood at one shape: that is, with the best scale for it.
struct Profile {
    /// The sum of every run's time to the power of the shape.
    power_sum: f64,
    /// The first derivative by the shape, and minus the second, each per arrival.
    slope: f64,
    curvature: f64,
}

impl Profile {
    /// From the logarithms of all runs' times, and their mean over the runs that arrived.
    fn at(shape: f64, logs: &[f64], mean_log: f64) -> Self {
        let mut power_sum = 0.0;
        let mut first = 0.0;
        let mut second = 0.0;
        for &log in logs {
            let power = (shape * log).exp();
            power_sum += power;
            first += power * log;
            second += power * log * log;
        }
        Self {
            power_sum,
            slope: 1.0 / shape + mean_log - first / power_sum,
            curvature: 1.0 / (shape * shape) + second / power_sum - (first / power_sum).powi(2),
        }
    }
}

impl Fit {
    /// Runs of no steps are left out. `None` if too few arrived, or they do not vary.
    pub fn of(lifetimes: impl Iterator<Item = Lifetime> + Clone) -> Option<Self> {
        let lifetimes = lifetimes.filter(|run| run.steps > 0);
        let arrived = lifetimes.clone().filter(|run| run.arrived).count();
        if arrived < FEWEST_ARRIVALS {
            return None;
        }
        let arrived = arrived as f64;
        // Times are taken as shares of the longest, so that no power of them overflows.
        let longest = lifetimes.clone().map(|run| run.steps).max()? as f64;
        let logs: Vec<f64> = lifetimes.clone().map(|run| (run.steps as f64 / longest).ln()).collect();
        let mean_log = lifetimes.zip(&logs).filter(|(run, _)| run.arrived).map(|(_, log)| log).sum::<f64>() / arrived;

        let likelihood = |shape: f64, sum: f64| arrived * (shape.ln() + shape * mean_log - sum.ln());
        let exponential_sum = Profile::at(1.0, &logs, mean_log).power_sum;

        // Newton's method, from the exponential law. A step may shrink the shape only so far, to keep it positive.
        let mut shape = 1.0;
        for _ in 0..60 {
            let Profile { power_sum: sum, slope, curvature } = Profile::at(shape, &logs, mean_log);
            if (slope / curvature).abs() < shape * 1e-10 {
                let margin = Z_95 / (arrived * curvature).sqrt();
                return Some(Self {
                    exponential_mean: longest * exponential_sum / arrived,
                    weibull_scale: longest * (sum / arrived).powf(1.0 / shape),
                    weibull_shape: shape,
                    shape_interval: [(shape - margin).max(0.0), shape + margin],
                    p_exponential: chi_square_p(2.0 * (likelihood(shape, sum) - likelihood(1.0, exponential_sum))),
                });
            }
            shape = (shape + slope / curvature).max(shape / 4.0);
        }
        None
    }
}
