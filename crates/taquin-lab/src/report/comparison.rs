//! Each arm against each later one.

use std::cell::LazyCell;

use serde::Serialize;
use taquin_solve::Arm;

use super::arm::ArmReport;
use crate::experiment::{Trial, chain_of};
use crate::statistics::{Contrast, Survival, holm};

/// The risk of naming any winner falsely, among the comparisons of one measure.
const LEVEL: f64 = 0.05;

/// A test of whether arm `b` needs less of something than arm `a`. The ratio and the t-test are `None` unless every
/// trial of both was solved.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The earlier arm's name.
    pub a: String,
    /// The later arm's name.
    pub b: String,
    /// `steps` of chains; `nodes`, `seconds` or `length` of searches; or `cpu_seconds` of batches.
    pub measure: &'static str,
    /// `welch`, `paired`, or where some trials of a chain were not solved, `log-rank`.
    pub test: &'static str,
    /// The mean of `a` over the mean of `b`.
    pub ratio: Option<f64>,
    /// A 95% interval for that ratio.
    pub ratio_interval: Option<[f64; 2]>,
    /// The t statistic, positive if `a` has the greater mean.
    pub t: Option<f64>,
    /// Its degrees of freedom.
    pub df: Option<f64>,
    /// The chance of so high a `t` if the two means were equal.
    pub p_one_tailed: Option<f64>,
    /// That chance with Holm's correction for all the comparisons of this measure.
    pub p_holm: Option<f64>,
    /// The log-rank statistic, positive if `b` arrives sooner.
    pub log_rank_z: Option<f64>,
    /// The chance of so large a difference either way, by this comparison's test.
    pub p_two_tailed: Option<f64>,
    /// That chance with Holm's correction.
    pub p_two_tailed_holm: Option<f64>,
    /// The arm that needs less, if that last chance is below 0.05.
    pub better: Option<String>,
    /// Whether they are the same chain, or have the same value on every board. Neither is then better.
    pub equal: bool,
}

impl Comparison {
    fn new(
        arms: [&ArmReport; 2],
        measure: &'static str,
        test: &'static str,
        ratio: Option<f64>,
        contrast: Option<Contrast>,
    ) -> Self {
        Self {
            a: arms[0].name.clone(),
            b: arms[1].name.clone(),
            measure,
            test,
            ratio: ratio.filter(|ratio| ratio.is_finite()),
            ratio_interval: contrast.and_then(|contrast| contrast.ratio_interval),
            t: contrast.map(|contrast| contrast.t),
            df: contrast.map(|contrast| contrast.degrees_of_freedom),
            p_one_tailed: contrast.map(|contrast| contrast.p_one_tailed),
            p_two_tailed: contrast.map(|contrast| contrast.p_two_tailed),
            ..Self::default()
        }
    }

    fn paired(arms: [&ArmReport; 2], measure: &'static str, pairs: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        if arms.iter().any(|arm| arm.solved < arm.trials) {
            return Self::new(arms, measure, "paired", None, None);
        }
        let (a, b) = pairs.clone().fold((0.0, 0.0), |sums, (a, b)| (sums.0 + a, sums.1 + b));
        let equal = pairs.clone().all(|(a, b)| a == b);
        Self { equal, ..Self::new(arms, measure, "paired", Some(a / b), Contrast::paired(pairs)) }
    }
}

pub(crate) fn all(designs: &[Arm], arms: &[ArmReport]) -> Vec<Comparison> {
    let pairs = || (0..arms.len()).flat_map(|a| (a + 1..arms.len()).map(move |b| (a, b)));
    let of_kind =
        |is_chain: bool| pairs().filter(move |&(a, b)| arms[a].is_chain == is_chain && arms[b].is_chain == is_chain);
    let survivals: Vec<_> = arms.iter().map(|arm| LazyCell::new(move || Survival::new(arm.lifetimes()))).collect();
    let steps = |(a, b): (usize, usize)| match arms[a].moments.zip(arms[b].moments) {
        Some((of_a, of_b)) => Comparison::new(
            [&arms[a], &arms[b]],
            "steps",
            "welch",
            Some(of_a.mean / of_b.mean),
            Contrast::welch(of_a, of_b),
        ),
        None => {
            let test = survivals[a].log_rank(&survivals[b]);
            let blank = Comparison::new([&arms[a], &arms[b]], "steps", "log-rank", None, None);
            Comparison {
                log_rank_z: test.map(|test| test.z),
                p_two_tailed: test.map(|test| test.p_two_tailed),
                ..blank
            }
        }
    };
    let is_one_chain = |(a, b): (usize, usize)| match (chain_of(&designs[a]), chain_of(&designs[b])) {
        (Some((chain, tries)), Some((other, its_tries))) => {
            arms[a].size == arms[b].size && chain.is_same_as(&other, arms[a].size) && tries == its_tries
        }
        _ => false,
    };
    let by_trial = |(a, b): (usize, usize), measure: &'static str, value: fn(&Trial) -> f64| {
        Comparison::paired(
            [&arms[a], &arms[b]],
            measure,
            arms[a].outcomes.iter().map(value).zip(arms[b].outcomes.iter().map(value)),
        )
    };
    let by_batch = |(a, b): (usize, usize)| {
        let batches = arms[a].batch_seconds.iter().copied().zip(arms[b].batch_seconds.iter().copied());
        Comparison::paired([&arms[a], &arms[b]], "cpu_seconds", batches)
    };
    let one_metric = |&(a, b): &(usize, usize)| designs[a].request.metric == designs[b].request.metric;
    let families: [Vec<Comparison>; 5] = [
        of_kind(true).map(|pair| Comparison { equal: is_one_chain(pair), ..steps(pair) }).collect(),
        of_kind(false).map(|pair| by_trial(pair, "nodes", |trial| trial.steps as f64)).collect(),
        of_kind(false).map(|pair| by_trial(pair, "seconds", |trial| trial.seconds.into())).collect(),
        of_kind(false).filter(one_metric).map(|pair| by_trial(pair, "length", |trial| trial.length as f64)).collect(),
        pairs()
            .filter(|&(a, b)| arms[a].batch_seconds.len() > 1 && (arms[a].is_chain || arms[b].is_chain))
            .map(by_batch)
            .collect(),
    ];
    families.into_iter().flat_map(corrected).collect()
}

/// Applies Holm's correction to the comparisons of one measure, and names the winners.
fn corrected(mut family: Vec<Comparison>) -> Vec<Comparison> {
    for each in &mut family {
        each.p_holm = each.p_one_tailed;
        each.p_two_tailed_holm = each.p_two_tailed;
    }
    holm(family.iter_mut().filter_map(|each| each.p_holm.as_mut()));
    holm(family.iter_mut().filter_map(|each| each.p_two_tailed_holm.as_mut()));
    for each in family.iter_mut().filter(|each| !each.equal && each.p_two_tailed_holm.is_some_and(|p| p < LEVEL)) {
        each.better = Some(if each.t.or(each.log_rank_z) > Some(0.0) { each.b.clone() } else { each.a.clone() });
    }
    family
}
