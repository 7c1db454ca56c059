//! The quantiles and tail chances that the tests and intervals need.

use statrs::distribution::{ChiSquared, ContinuousCDF, Normal, StudentsT};

/// The normal quantile of a 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// Student's quantile of a 95% interval.
pub(super) fn t_95(degrees_of_freedom: f64) -> Option<f64> {
    // The library's quantile loses precision with many degrees of freedom, where one term of the series is enough.
    if degrees_of_freedom > 5000.0 {
        return Some(Z_95 + (Z_95.powi(3) + Z_95) / (4.0 * degrees_of_freedom));
    }
    Some(StudentsT::new(0.0, 1.0, degrees_of_freedom).ok()?.inverse_cdf(0.975))
}

/// The chance that the square of a standard normal value is above this.
pub(super) fn chi_square_p(statistic: f64) -> f64 {
    ChiSquared::new(1.0).expect("one degree of freedom is valid").sf(statistic.max(0.0))
}

/// The standard normal value with this chance of being above another.
pub(super) fn normal_quantile(chance: f64) -> f64 {
    Normal::standard().inverse_cdf(chance)
}
