//! A report in words, tables and pictures.

use std::fmt;
use std::io::Write;

use taquin_picture::svg_to_png;
use taquin_solve::Error;
use taquin_solve::files::{Output, csv_failure};
use taquin_solve::words::counted;

use super::arm::ArmReport;
use super::comparison::Comparison;
use super::figures::{self, ARMS_PER_FIGURE};
use super::summary::{Report, TrialRecord};
use crate::document::numbers::{grouped, interval, measured, p_value};
use crate::document::{Document, Table};
use crate::error::LabError;
use crate::experiment::{Shard, Starts};
use crate::statistics::Restart;

impl Report {
    /// The kinds of file that [`Self::save`] writes.
    pub const KINDS: [&str; 5] = ["html", "svg", "png", "csv", "json"];

    /// The report as a document, with all its figures.
    pub fn document(&self) -> Document {
        self.written.clone().unwrap_or_else(|| {
            let mut document = self.text_document();
            for arms in self.arms_that(true).chunks(ARMS_PER_FIGURE) {
                document.figure(figures::histogram(arms));
            }
            document.figure(figures::energy_trace(self));
            document
        })
    }

    /// Writes a page, a picture of all the figures, the trials or the summary, as the file's extension says.
    pub fn save(&self, output: Output<'_>) -> Result<(), Error> {
        output.write(self.to_bytes(output.kind(&Self::KINDS)?)?)
    }

    /// The content of a file of one of [`Self::KINDS`].
    pub fn to_bytes(&self, kind: &str) -> Result<Vec<u8>, Error> {
        let svg = || self.document().to_svg().ok_or(LabError::NothingToPlot);
        Ok(match kind {
            "html" => self.document().to_html().into_bytes(),
            "svg" => svg()?.into_bytes(),
            "png" => svg_to_png(&svg()?, 1.5)?,
            "json" => serde_json::to_vec(self).map_err(Error::invalid)?,
            _ => {
                let mut bytes = Vec::new();
                self.write_csv(&mut bytes).map(|()| bytes).map_err(Error::invalid)?
            }
        })
    }

    /// Writes a row for each trial.
    pub fn write_csv(&self, out: impl Write) -> std::io::Result<()> {
        let mut rows = csv::Writer::from_writer(out);
        for record in self.trials() {
            // A spreadsheet would run a name that begins like a formula.
            let quoted = record.arm.trim_start().starts_with(['=', '+', '-', '@']).then(|| format!("'{}", record.arm));
            rows.serialize(TrialRecord { arm: quoted.as_deref().unwrap_or(record.arm), ..record })
                .map_err(csv_failure)?;
        }
        rows.flush()
    }

    pub(crate) fn arms_that(&self, are_chains: bool) -> Vec<&ArmReport> {
        self.arms.iter().filter(|arm| arm.is_chain == are_chains).collect()
    }

    /// All that plain text shows.
    fn text_document(&self) -> Document {
        let mut document =
            Document::new(self.experiment.title.clone().unwrap_or_else(|| format!("An experiment on {}", self.size)));
        self.write_summary(&mut document);
        self.write_comparisons(&mut document, |_| true);
        let chains = self.arms_that(true);
        if chains.len() > 1 && self.experiment.batches == 1 {
            document.text("CPU time is not tested: trials share vector lanes, so one has no time of its own. With 2 or more batches, it is compared over those.");
        }
        self.write_laws(&mut document);
        chains.chunks(ARMS_PER_FIGURE).for_each(|arms| document.figure(figures::survival(arms)));
        for arms in self.arms_that(false).chunks(ARMS_PER_FIGURE) {
            document.figure(figures::solved_within(arms, "nodes", |trial| trial.steps as f64));
            document.figure(figures::solved_within(arms, "seconds", |trial| trial.seconds.into()));
            document.figure(figures::solved_within(arms, "length", |trial| trial.length as f64));
        }
        document
    }

    pub(crate) fn write_summary(&self, document: &mut Document) {
        let starts = match &self.experiment.starts {
            Starts::Uniform(_) => "random boards".to_owned(),
            Starts::Boards(boards) => counted(boards.len() as u64, "given board"),
        };
        let shard =
            if self.shard == Shard::WHOLE { String::new() } else { format!(" This is shard {} alone.", self.shard) };
        let trials = counted(self.arms[0].trials as u64, "trial");
        let device = match &self.device {
            Some(device) => format!(" This run used {device}; for its trials, CPU s is the time on the clock."),
            None => String::new(),
        };
        let Self { size, goal, seed, .. } = self;
        let design = format!("{trials} an arm on {size}, from {starts}, goal {goal}, seed {seed}.{shard}{device}");
        let chains = self.arms_that(true);
        let searches = self.arms_that(false);
        let header =
            ["arm", "solved", "stuck", "capped", "cut short", "mean steps", "± s.e.", "median", "CPU s", "M steps/s"];
        document.table(&design, Table::new(1, &header, chains.iter().copied().map(chain_row)));
        let header = [
            "arm",
            "solved",
            "at a limit",
            "cut short",
            "mean nodes",
            "± s.e.",
            "median",
            "mean seconds",
            "mean length",
        ];
        let introduction = if chains.is_empty() { &design } else { "The searches, on the same boards:" };
        document.table(introduction, Table::new(1, &header, searches.into_iter().map(search_row)));
        let header = ["arm", "steps per success", "stuck in a corner", "on a side", "in the middle"];
        let unfinished = chains.into_iter().filter(|arm| arm.solved < arm.trials).map(unfinished_row);
        document.table(
            "An arm with unsolved trials has no mean: solved trials alone would mislead.",
            Table::new(1, &header, unfinished),
        );
    }

    /// A table for each measure and test, of the comparisons that `is_shown`.
    pub(crate) fn write_comparisons(&self, document: &mut Document, is_shown: impl Fn(&Comparison) -> bool) {
        let of = |measure: &'static str, test: &'static str| {
            self.comparisons
                .iter()
                .filter(move |each| (each.measure, each.test) == (measure, test))
                .filter(|each| is_shown(each))
        };
        let batches = format!(
            "Does B take less CPU time than A? Trials share vector lanes, so one has no time of its own: these are paired tests over {} interleaved batches",
            self.experiment.batches
        );
        for (measure, test, question) in [
            ("steps", "welch", "Does B take fewer steps than A? Welch tests"),
            ("nodes", "paired", "Does B generate fewer nodes than A? Tests paired by board"),
            ("seconds", "paired", "Does B take less time than A? Tests paired by board"),
            ("length", "paired", "Are B's solutions shorter than A's? Tests paired by board"),
            ("cpu_seconds", "paired", &batches),
        ] {
            let rows = of(measure, test).filter(|each| each.ratio.is_some()).map(t_test_row);
            let text = format!(
                "{question}; a small one-tailed p says yes. The verdict is by the two-tailed p with Holm's correction for the number of tests, at 5%."
            );
            document.table(
                text,
                Table::new(2, &["A", "B", "A / B", "95% interval", "t", "one-tailed p", "Holm's p", "verdict"], rows),
            );
        }
        let rows = of("steps", "log-rank").filter(|each| each.log_rank_z.is_some()).map(log_rank_row);
        let text = "Where trials were not all solved: two-tailed log-rank tests of which arm arrives sooner.";
        document.table(text, Table::new(2, &["A", "B", "z", "p", "Holm's p", "verdict"], rows));
    }

    pub(crate) fn write_laws(&self, document: &mut Document) {
        let is_one_board = matches!(&self.experiment.starts, Starts::Boards(boards) if boards.len() == 1);
        let restart =
            if is_one_board { "" } else { ", if each restart drew a new board; going back to the same one gains less" };
        let text = format!(
            "The law of the steps. A Weibull shape of 1 is the exponential, and one above 1 decays faster. Last is the best cut-off for restarts{restart}."
        );
        let header = ["arm", "exponential mean", "Weibull scale", "shape", "95% interval", "restart after", "gain"];
        let rows = self.arms.iter().filter(|arm| arm.fit.is_some() || arm.restart.is_some()).map(law_row);
        document.table(text, Table::new(1, &header, rows));
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.written {
            Some(document) => document.fmt(f),
            None => self.text_document().fmt(f),
        }
    }
}

fn chain_row(arm: &ArmReport) -> Vec<String> {
    let counts = [arm.solved, arm.stuck, arm.limit - arm.cut_short, arm.cut_short].map(grouped);
    let rate = (arm.cpu_seconds > 0.0).then(|| arm.total_steps as f64 / arm.cpu_seconds / 1e6);
    let numbers = [arm.mean_steps, arm.se_steps, arm.median_steps, Some(arm.cpu_seconds), rate].map(measured);
    [arm.name.clone()].into_iter().chain(counts).chain(numbers).collect()
}

fn search_row(arm: &ArmReport) -> Vec<String> {
    let counts = [arm.solved, arm.limit - arm.cut_short, arm.cut_short].map(grouped);
    let seconds = arm.mean_steps.map(|_| arm.cpu_seconds / arm.trials as f64);
    let numbers = [arm.mean_steps, arm.se_steps, arm.median_steps, seconds, arm.mean_length].map(measured);
    [arm.name.clone()].into_iter().chain(counts).chain(numbers).collect()
}

fn unfinished_row(arm: &ArmReport) -> [String; 5] {
    let at = arm.stuck_at;
    [arm.name.clone(), measured(arm.steps_per_success), grouped(at.corner), grouped(at.side), grouped(at.middle)]
}

fn verdict(comparison: &Comparison) -> String {
    match &comparison.better {
        Some(name) if *name == comparison.a => "A wins",
        Some(_) => "B wins",
        None => "unsettled",
    }
    .to_owned()
}

fn t_test_row(each: &Comparison) -> [String; 8] {
    let ratio = measured(each.ratio);
    let t = measured(each.t);
    [
        each.a.clone(),
        each.b.clone(),
        ratio,
        interval(each.ratio_interval),
        t,
        p_value(each.p_one_tailed),
        p_value(each.p_two_tailed_holm),
        verdict(each),
    ]
}

fn log_rank_row(each: &Comparison) -> [String; 6] {
    [
        each.a.clone(),
        each.b.clone(),
        measured(each.log_rank_z),
        p_value(each.p_two_tailed),
        p_value(each.p_two_tailed_holm),
        verdict(each),
    ]
}

fn law_row(arm: &ArmReport) -> [String; 7] {
    let fit = arm.fit;
    let helpful = arm.restart.filter(Restart::helps);
    [
        arm.name.clone(),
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
