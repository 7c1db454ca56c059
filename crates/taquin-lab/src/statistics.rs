//! Sample statistics. Sums run in trial order, so they do not depend on how the trials were scheduled.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// A sample's size, mean and unbiased variance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moments {
    count: f64,
    pub mean: f64,
    variance: Option<f64>,
}

impl Moments {
    /// `None` for an empty sample.
    pub fn of(sample: impl ExactSizeIterator<Item = u64> + Clone) -> Option<Self> {
        let count = (sample.len() > 0).then_some(sample.len() as f64)?;
        let mean = sample.clone().map(u128::from).sum::<u128>() as f64 / count;
        let squares: f64 = sample.map(|value| (value as f64 - mean) * (value as f64 - mean)).sum();
        Some(Self { count, mean, variance: (count > 1.0).then(|| squares / (count - 1.0)) })
    }

    pub fn standard_error(self) -> Option<f64> {
        Some((self.variance? / self.count).sqrt())
    }
}

/// Welch's test of whether one mean is greater than another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Welch {
    pub t: f64,
    pub degrees_of_freedom: f64,
    pub p_one_tailed: f64,
}

impl Welch {
    /// `None` if a sample has a single value, or neither varies.
    pub fn greater(a: Moments, b: Moments) -> Option<Self> {
        let (of_a, of_b) = (a.variance? / a.count, b.variance? / b.count);
        let variance = Some(of_a + of_b).filter(|&variance| variance > 0.0)?;
        let t = (a.mean - b.mean) / variance.sqrt();
        let degrees_of_freedom = variance * variance / (of_a * of_a / (a.count - 1.0) + of_b * of_b / (b.count - 1.0));
        let p_one_tailed = StudentsT::new(0.0, 1.0, degrees_of_freedom).ok()?.sf(t);
        Some(Self { t, degrees_of_freedom, p_one_tailed })
    }
}

/// The median of `count` values, of which only the lowest are `known`. `None` if it lies among the others.
pub(crate) fn median(mut known: Vec<u64>, count: usize) -> Option<f64> {
    if count / 2 >= known.len() {
        return None;
    }
    let (below, &mut upper, _) = known.select_nth_unstable(count / 2);
    let lower = if count % 2 == 1 { upper } else { *below.iter().max()? };
    Some((lower as f64).midpoint(upper as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moments(sample: &[u64]) -> Moments {
        Moments::of(sample.iter().copied()).unwrap()
    }

    /// From `scipy.stats.sem` and `ttest_ind(a, b, equal_var=False, alternative="greater")`.
    #[test]
    fn welch_matches_scipy() {
        let (a, b) = (moments(&[12, 15, 9, 22, 17, 30, 11]), moments(&[8, 7, 12, 5, 9]));
        let test = Welch::greater(a, b).unwrap();
        assert!((a.standard_error().unwrap() - 2.767645921280074).abs() < 1e-12);
        assert!((test.t - 2.7904972827500307).abs() < 1e-12);
        assert!((test.degrees_of_freedom - 7.91933733297464).abs() < 1e-12);
        assert!((test.p_one_tailed - 0.011887163056477938).abs() < 1e-12);
        assert!((Welch::greater(b, a).unwrap().p_one_tailed - 0.988112836943522).abs() < 1e-12);
    }

    #[test]
    fn there_is_no_test_without_spread() {
        assert!(Welch::greater(moments(&[3]), moments(&[1, 2])).is_none());
        assert!(Welch::greater(moments(&[3, 3]), moments(&[1, 1])).is_none());
    }

    #[test]
    fn the_median_counts_unknown_values_as_the_highest() {
        assert_eq!(median(vec![9, 1, 5], 3), Some(5.0));
        assert_eq!(median(vec![9, 1, 5, 2], 4), Some(3.5));
        assert_eq!(median(vec![9, 1, 5], 5), Some(9.0));
        assert_eq!(median(vec![9, 1, 5], 6), None);
        assert_eq!(median(vec![], 0), None);
    }
}
