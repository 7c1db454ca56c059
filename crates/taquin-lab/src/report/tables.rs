//! The rows of a report's tables.

use super::arm::ArmReport;
use super::comparison::Comparison;
use crate::document::Table;
use crate::document::numbers::{grouped, interval, measured, p_value};
use crate::statistics::Restart;

pub(super) fn chain_row(arm: &ArmReport) -> Vec<String> {
    let counts = [arm.solved, arm.stuck, arm.limit - arm.cut_short, arm.cut_short].map(grouped);
    let rate = (arm.cpu_seconds > 0.0).then(|| arm.total_steps as f64 / arm.cpu_seconds / 1e6);
    let numbers = [arm.mean_steps, arm.se_steps, arm.median_steps, Some(arm.cpu_seconds), rate].map(measured);
    [arm.label.clone()].into_iter().chain(counts).chain(numbers).collect()
}

pub(super) fn search_row(arm: &ArmReport) -> Vec<String> {
    let counts = [arm.solved, arm.limit - arm.cut_short, arm.cut_short].map(grouped);
    let seconds = arm.mean_steps.map(|_| arm.cpu_seconds / arm.trials as f64);
    let numbers = [arm.mean_steps, arm.se_steps, arm.median_steps, seconds, arm.mean_length].map(measured);
    [arm.label.clone()].into_iter().chain(counts).chain(numbers).collect()
}

pub(super) fn unfinished_row(arm: &ArmReport) -> [String; 5] {
    let at = arm.stuck_at;
    [arm.label.clone(), measured(arm.steps_per_success), grouped(at.corner), grouped(at.side), grouped(at.middle)]
}

fn verdict(comparison: &Comparison) -> String {
    match &comparison.better {
        _ if comparison.equal => "equal",
        Some(name) if *name == comparison.a => "A wins",
        Some(_) => "B wins",
        None => "unsettled",
    }
    .to_owned()
}

/// What follows the two arms' labels.
pub(super) fn t_test_cells(each: &Comparison) -> Vec<String> {
    let [ratio, t] = [each.ratio, each.t].map(measured);
    vec![
        verdict(each),
        ratio,
        interval(each.ratio_interval),
        t,
        p_value(each.p_one_tailed),
        p_value(each.p_two_tailed_holm),
    ]
}

pub(super) fn log_rank_cells(each: &Comparison) -> Vec<String> {
    vec![verdict(each), measured(each.log_rank_z), p_value(each.p_two_tailed), p_value(each.p_two_tailed_holm)]
}

pub(super) fn law_row(arm: &ArmReport) -> [String; 7] {
    let fit = arm.fit;
    let helpful = arm.restart.filter(Restart::helps);
    [
        arm.label.clone(),
        measured(fit.map(|fit| fit.exponential_mean)),
        measured(fit.map(|fit| fit.weibull_scale)),
        measured(fit.map(|fit| fit.weibull_shape)),
        interval(fit.map(|fit| fit.shape_interval)),
        helpful.map_or_else(
            || if arm.restart.is_some() { "none helps" } else { "-" }.to_owned(),
            |restart| grouped(restart.after),
        ),
        interval(helpful.map(|restart| restart.gain_interval)),
    ]
}

/// The swap rates of some ladders, each with a label. If the first label is empty, there is no column for them.
pub(crate) fn swap_table<'a>(ladders: impl IntoIterator<Item = (&'a str, &'a [f64], &'a [f64])>) -> Table {
    let listed = |numbers: &[f64]| numbers.iter().map(|&number| measured(number)).collect::<Vec<_>>().join(", ");
    let ladders = ladders.into_iter().filter(|(_, betas, _)| !betas.is_empty());
    let rows: Vec<_> = ladders.map(|(label, betas, rates)| [label.to_owned(), listed(betas), listed(rates)]).collect();
    let skipped = usize::from(rows.first().is_some_and(|[label, ..]| label.is_empty()));
    let header = &["arm", "betas", "share of swaps accepted"][skipped..];
    Table::new(header.len(), header, rows.into_iter().map(|row| row.into_iter().skip(skipped)))
}
