//! The statistics against values from SciPy and lifelines.

use taquin_core::random::{Purpose, Stream};
use taquin_lab::statistics::*;

const A: [f64; 7] = [12.0, 15.0, 9.0, 22.0, 17.0, 30.0, 11.0];

fn moments(sample: &[f64]) -> Moments {
    Moments::of(sample.iter().copied()).unwrap()
}

/// Runs that were stopped are written negative.
fn lifetimes(steps: &[i64]) -> impl Iterator<Item = Lifetime> + Clone {
    steps.iter().map(|&steps| Lifetime { steps: steps.unsigned_abs(), arrived: steps > 0 })
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N], tolerance: f64) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a / b - 1.0).abs() < tolerance), "{found:?} {expected:?}");
}

/// `sem`, `t.interval` and `ttest_ind(equal_var=False)`.
#[test]
fn welch_and_its_intervals_match_scipy() {
    let a = moments(&A);
    let b = moments(&[8.0, 7.0, 12.0, 5.0, 9.0]);
    let test = Contrast::welch(a, b).unwrap();
    let found = [a.standard_error().unwrap(), test.t, test.degrees_of_freedom, test.p_one_tailed, test.p_two_tailed];
    assert_near(found, [2.767645921280, 2.790497282750, 7.919337332975, 0.011887163056478, 0.023774326112956], 1e-10);
    assert_near([Contrast::welch(b, a).unwrap().p_one_tailed], [0.988112836943522], 1e-10);
    assert_near(a.interval().unwrap(), [9.799242966875, 23.343614175982], 1e-8);
    assert_near(test.ratio_interval.unwrap(), [1.21941093, 3.34920793], 1e-8);
}

/// `ttest_rel(alternative="greater")`.
#[test]
fn the_paired_test_matches_scipy() {
    let test = Contrast::paired(A.into_iter().zip([10.0, 11.0, 9.0, 15.0, 16.0, 21.0, 12.0])).unwrap();
    assert_near([test.t, test.degrees_of_freedom, test.p_one_tailed], [2.237609561949, 6.0, 0.033282762444532], 1e-10);
    assert_near(test.ratio_interval.unwrap(), [1.03825949, 1.46674414], 1e-8);
}

#[test]
fn there_is_no_test_without_spread() {
    assert!(Contrast::welch(moments(&[3.0]), moments(&[1.0, 2.0])).is_none());
    assert!(Contrast::welch(moments(&[3.0, 3.0]), moments(&[1.0, 1.0])).is_none());
    assert!(Fit::of(lifetimes(&[6; 20])).is_none());
}

/// `binomtest(7, 40).proportion_ci(method="wilson")`.
#[test]
fn wilsons_interval_matches_scipy() {
    assert_near(proportion_interval(7, 40), [0.087454137460359, 0.319499903317877], 1e-12);
}

#[test]
fn holm_scales_each_p_by_the_tests_left_and_keeps_their_order() {
    let mut family = [0.04, 0.01, 0.03, 0.6, 0.7];
    holm(&mut family);
    assert_near(family, [0.12, 0.05, 0.12, 1.0, 1.0], 1e-12);
}

#[test]
fn survival_the_log_rank_test_and_the_fits_match_lifelines() {
    let first = [3, 5, 5, -8, 8, 12, 13, 20, -20, -20];
    let second = [1, 2, 2, 4, -5, 5, 7, 9, -20];
    let survival = Survival::new(lifetimes(&first));
    let (steps, shares): (Vec<u64>, Vec<f64>) = survival.curve().unzip();
    assert_eq!(steps, [3, 5, 8, 12, 13, 20]);
    assert_near(shares.try_into().unwrap(), [0.9, 0.7, 0.6, 0.48, 0.36, 0.24], 1e-12);
    let test = survival.log_rank(&Survival::new(lifetimes(&second))).unwrap();
    assert_near([test.z, test.p_two_tailed], [1.968594289723637_f64.sqrt(), 0.160597149257883], 1e-10);
    let fit = Fit::of(lifetimes(&first)).unwrap();
    let found = [fit.weibull_scale, fit.weibull_shape, fit.exponential_mean, fit.p_exponential];
    assert_near(found, [15.546392, 1.535472, 16.285742, 0.212850], 1e-4);
    assert_near(fit.shape_interval, [0.590103, 2.480840], 1e-4);
}

#[test]
fn the_median_counts_unknown_values_as_the_highest() {
    assert_eq!(median(vec![9, 1, 5], 3), Some(5.0));
    assert_eq!(median(vec![9, 1, 5, 2], 4), Some(3.5));
    assert_eq!(median(vec![9, 1, 5], 5), Some(9.0));
    assert_eq!(median(vec![9, 1, 5], 6), None);
    assert_eq!(median(vec![], 0), None);
}

#[test]
fn restarts_are_advised_for_a_heavy_tail_and_seldom_for_an_exponential_one() {
    let sample = |seed, law: fn(f64) -> f64| {
        let mut stream = Stream::new(seed, Purpose::Analysis, [0; 3]);
        let steps: Vec<i64> =
            (0..4000).map(|_| law((stream.below(1 << 30) + 1) as f64 / 2e0_f64.powi(30)) as i64).collect();
        Restart::best(lifetimes(&steps)).unwrap()
    };
    // A quarter of the runs take 10 steps and the others 1,000, so restarts after 10 cost 40 and not 752.5.
    let heavy = sample(1, |draw| if draw < 0.25 { 10.0 } else { 1000.0 });
    assert!(heavy.after == 10 && heavy.gain_interval[0] < 752.5 / 40.0 && 752.5 / 40.0 < heavy.gain_interval[1]);
    let misled = (0..200).filter(|&seed| sample(seed, |draw| (-1e4 * draw.ln()).ceil()).helps()).count();
    assert!(misled <= 12, "{misled}");
}
