//! Which limit decided an arm's result, where one did.

use taquin_solve::Limit;
use taquin_solve::words::counted;

use super::arm::ArmReport;
use super::labels::capitalised;
use super::summary::Report;
use crate::document::numbers::{grouped, measured};
use crate::experiment::{Ending, chain_of};

/// A paragraph for each arm that met a limit.
pub(super) fn notes(report: &Report) -> Vec<String> {
    let limited = report.arms.iter().enumerate().filter(|(_, arm)| arm.limit > 0);
    limited
        .map(|(number, arm)| format!("{}: {}.", capitalised(&arm.label), causes(report, number, arm).join("; ")))
        .collect()
}

fn causes(report: &Report, number: usize, arm: &ArmReport) -> Vec<String> {
    let experiment = &report.experiment;
    let design = &experiment.arms[number];
    let trials = |ending: Ending| {
        let count = arm.outcomes.iter().filter(|trial| trial.ending == ending).count();
        (count > 0).then(|| counted(count as u64, "trial"))
    };
    let seconds = |time: std::time::Duration| format!(" of {} s", measured(time.as_secs_f64()));
    let mut causes = Vec::new();
    causes.extend(trials(Ending::Limit).map(|trials| match (design.request.max_steps, design.request.time_limit) {
        (Limit::At(steps), _) if arm.is_chain => format!("{trials} met the limit of {} steps", grouped(steps)),
        (_, time) => {
            format!("{trials} met the time limit{} for one board", time.or(None).map(seconds).unwrap_or_default())
        }
    }));
    causes.extend(trials(Ending::Memory).map(|trials| format!("{trials} met the limit on memory")));
    causes.extend(trials(Ending::CutShort).map(|trials| match experiment.time_limit {
        Some(time) => format!("the arm's time limit{}, or an interrupt, cut {trials} short", seconds(time)),
        None => format!("an interrupt cut {trials} short"),
    }));

    let numbers = (0..).filter(|&trial| report.shard.holds(trial));
    let first_unsolved =
        numbers.zip(&arm.outcomes).find(|(_, trial)| matches!(trial.ending, Ending::Limit | Ending::CutShort));
    if let Some(((trial, _), (chain, tries))) = first_unsolved.zip(chain_of(design))
        && tries.restart_after.is_none()
        && let Some(boards) =
            experiment.starts.circled_boards(&chain, &experiment.goal_of(number), experiment.seed, trial as u64)
    {
        causes.push(format!(
            "no limit would be enough, as the history traps the walk: trial {trial} circles among {boards} boards"
        ));
    }
    causes
}
