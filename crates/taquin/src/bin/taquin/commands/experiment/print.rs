//! An experiment's report as tables, as one JSON object, or as a CSV row for each trial.

use std::io::{self, Write};

use indicatif::{HumanCount, HumanFloatCount};
use serde::Serialize;
use taquin::Place;
use taquin::chain::End;
use taquin::lab::{ArmReport, Comparison, Report};

use crate::options::Format;
use crate::records::Records;
use crate::table::write_table;
use crate::values::counted;

#[derive(Serialize)]
struct TrialRecord<'a> {
    arm: &'a str,
    trial: usize,
    status: &'static str,
    steps: u64,
    r#try: u64,
    stuck_at: Option<Place>,
    cut_short: bool,
    seed: u64,
    format_version: u32,
}

pub fn print(report: &Report, format: Format, mut out: impl Write) -> io::Result<()> {
    let Some(mut records) = Records::new(format, &mut out) else { return print_text(report, &mut out) };
    if format == Format::Json {
        return records.write(report);
    }
    for arm in &report.arms {
        for (trial, outcome) in arm.outcomes.iter().enumerate() {
            let (status, stuck_at) = match outcome.end {
                End::Solved => ("solved", None),
                End::Stuck(place) => ("stuck", Some(place)),
                End::Capped | End::OutOfMemory | End::Halted(_) => ("limit", None),
            };
            records.write(&TrialRecord {
                arm: &arm.name,
                trial,
                status,
                steps: outcome.steps,
                r#try: outcome.last_try,
                stuck_at,
                cut_short: matches!(outcome.end, End::Halted(_)),
                seed: report.seed,
                format_version: report.format_version,
            })?;
        }
    }
    Ok(())
}

fn print_text(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let trials = counted(report.arms[0].trials as u64, "trial");
    writeln!(out, "{trials} an arm on {}, goal {}, seed {}.\n", report.size, report.goal, report.seed)?;
    let header =
        ["arm", "solved", "stuck", "capped", "cut short", "mean steps", "± s.e.", "median", "CPU s", "M steps/s"];
    write_table(out, 1, header, report.arms.iter().map(arm_row))?;

    let unfinished: Vec<&ArmReport> = report.arms.iter().filter(|arm| arm.solved < arm.trials).collect();
    if !unfinished.is_empty() {
        writeln!(out, "\nAn arm with unsolved trials has no mean and no test: solved trials alone would mislead.\n")?;
        let header = ["arm", "steps per success", "stuck in a corner", "on a side", "in the middle"];
        write_table(out, 1, header, unfinished.into_iter().map(unfinished_row))?;
    }
    if report.comparisons.iter().any(|comparison| comparison.ratio.is_some()) {
        writeln!(out, "\nDoes B take fewer steps than A? One-tailed Welch tests; a small p says yes.\n")?;
        let tested = report.comparisons.iter().filter(|comparison| comparison.ratio.is_some());
        write_table(out, 2, ["A", "B", "A / B", "t", "p"], tested.map(comparison_row))?;
    }
    out.flush()
}

fn whole(count: usize) -> String {
    HumanCount(count as u64).to_string()
}

fn decimal(value: Option<f64>, places: usize) -> String {
    value.map_or_else(|| "-".to_owned(), |value| format!("{value:.places$}"))
}

fn steps(value: Option<f64>) -> String {
    match value {
        Some(value) if value >= 1000.0 => format!("{:.0}", HumanFloatCount(value)),
        _ => decimal(value, 2),
    }
}

fn arm_row(arm: &ArmReport) -> [String; 10] {
    let rate = (arm.cpu_seconds > 0.0).then(|| arm.total_steps as f64 / arm.cpu_seconds / 1e6);
    [
        arm.name.clone(),
        whole(arm.solved),
        whole(arm.stuck),
        whole(arm.limit - arm.cut_short),
        whole(arm.cut_short),
        steps(arm.mean_steps),
        steps(arm.se_steps),
        steps(arm.median_steps),
        decimal(Some(arm.cpu_seconds), 3),
        decimal(rate, 0),
    ]
}

fn unfinished_row(arm: &ArmReport) -> [String; 5] {
    let at = arm.stuck_at;
    [arm.name.clone(), steps(arm.steps_per_success), whole(at.corner), whole(at.side), whole(at.middle)]
}

fn comparison_row(comparison: &Comparison) -> [String; 5] {
    let p = match comparison.p_one_tailed {
        Some(p) if p < 1e-300 => "<1e-300".to_owned(),
        Some(p) if p < 0.001 => format!("{p:.1e}"),
        p => decimal(p, 3),
    };
    [comparison.a.clone(), comparison.b.clone(), decimal(comparison.ratio, 3), decimal(comparison.t, 2), p]
}
