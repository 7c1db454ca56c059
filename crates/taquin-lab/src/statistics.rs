//! Sample statistics. Sums run in trial order, so they do not depend on how the trials were scheduled.

mod compare;
mod convergence;
mod distributions;
mod restart;
mod summary;
mod survival;
mod weibull;

pub use self::compare::{Contrast, holm};
pub use self::convergence::{Chains, Convergence};
pub use self::distributions::Z_95;
pub use self::restart::Restart;
pub use self::summary::{Moments, median, proportion_interval};
pub use self::survival::{Lifetime, LogRank, Survival};
pub use self::weibull::Fit;
