//! Exponential and Weibull laws, fitted by maximum likelihood to runs of which some may have been stopped.

use serde::Serialize;

use super::{Lifetime, Z_95, chi_square_p};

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

impl Fit {
    /// Runs of no steps are left out. `None` if too few arrived, or they do not vary.
    pub fn of(lifetimes: impl Iterator<Item = Lifetime> + Clone) -> Option<Self> {
        let lifetimes = lifetimes.filter(|run| run.steps > 0);
        let arrived =
            Some(lifetimes.clone().filter(|run| run.arrived).count()).filter(|&count| count >= FEWEST_ARRIVALS)? as f64;
        // Times are taken as shares of the longest, so that no power of them overflows.
        let longest = lifetimes.clone().map(|run| run.steps).max()? as f64;
        let logs: Vec<f64> = lifetimes.clone().map(|run| (run.steps as f64 / longest).ln()).collect();
        let mean_log = lifetimes.zip(&logs).filter(|(run, _)| run.arrived).map(|(_, log)| log).sum::<f64>() / arrived;
        // With the best scale for a shape: the sum of the powers, and the likelihood's slope and curvature, per arrival.
        let profile = |shape: f64| {
            let add = |[plain, first, second]: [f64; 3], &log: &f64| {
                let power = (shape * log).exp();
                [plain + power, first + power * log, second + power * log * log]
            };
            let [plain, first, second] = logs.iter().fold([0.0; 3], add);
            (
                plain,
                1.0 / shape + mean_log - first / plain,
                1.0 / (shape * shape) + second / plain - (first / plain).powi(2),
            )
        };
        let likelihood = |shape: f64, sum: f64| arrived * (shape.ln() + shape * mean_log - sum.ln());
        let (mut shape, exponential_sum) = (1.0, profile(1.0).0);
        for _ in 0..60 {
            let (sum, slope, curvature) = profile(shape);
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
