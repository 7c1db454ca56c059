//! A report in words, tables and pictures.

use std::fmt;
use std::io::Write;

use taquin_solve::Error;
use taquin_solve::files::{Output, csv_failure};
use taquin_solve::words::counted;

use super::arm::ArmReport;
use super::comparison::Comparison;
use super::figures::{self, ARMS_PER_FIGURE};
use super::labels::{Labels, distinct};
use super::summary::{Report, TrialRecord};
use super::tables::{chain_row, law_row, log_rank_cells, search_row, swap_table, t_test_cells, unfinished_row};
use super::{answer, limits, sweeps};
use crate::document::{Document, Figure, Table, Term, sources, terms};
use crate::experiment::{Shard, Starts};

/// With more arms than this, a table of every pair would bury the answer.
const MOST_ARMS_ALL_COMPARED: usize = 4;

/// More traces than this would hide each other.
const TRACED_ARMS: usize = 4;

impl Report {
    /// The kinds of file that [`Self::save`] writes.
    pub const KINDS: [&str; 5] = ["html", "svg", "png", "csv", "json"];

    /// The report as a document, with all its figures.
    pub fn document(&self) -> Document {
        self.written.clone().unwrap_or_else(|| self.write(true))
    }

    /// Writes a page, a picture of all the figures, the trials or the summary, as the file's extension says.
    pub fn save(&self, output: Output<'_>) -> Result<(), Error> {
        output.write(self.to_bytes(output.kind(&Self::KINDS)?)?)
    }

    /// The content of a file of one of [`Self::KINDS`].
    pub fn to_bytes(&self, kind: &str) -> Result<Vec<u8>, Error> {
        match kind {
            "json" => serde_json::to_vec(self).map_err(Error::invalid),
            "csv" => {
                let mut bytes = Vec::new();
                self.write_csv(&mut bytes).map(|()| bytes).map_err(Error::invalid)
            }
            _ => self.document().to_bytes(kind),
        }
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

    /// The sizes of its arms, in words.
    fn sizes(&self) -> String {
        distinct(self.arms.iter().map(|arm| arm.size.to_string())).join(", ")
    }

    /// The names of the best chain and the best search: those with the fewest steps for each solved trial.
    fn leaders(&self) -> Vec<&String> {
        let cost = |arm: &&ArmReport| arm.mean_steps.or(arm.steps_per_success).unwrap_or(f64::INFINITY);
        let leader =
            |are_chains: bool| self.arms_that(are_chains).into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)));
        [true, false].into_iter().filter_map(leader).map(|arm| &arm.name).collect()
    }

    /// The words that its tables use.
    pub(crate) fn terms(&self) -> Vec<Term> {
        let mut words = vec![terms::ARM, terms::GOAL, terms::STANDARD_ERROR, terms::CUT_SHORT];
        words.extend(self.experiment.arms.iter().flat_map(|arm| terms::of_method(&arm.request.method)));
        if !self.arms_that(true).is_empty() {
            words.extend([terms::CAPPED, terms::STUCK, terms::ENERGY]);
        }
        if !self.comparisons.is_empty() {
            words.extend([terms::WINS, terms::UNSETTLED, terms::EQUAL, terms::P]);
        }
        words
    }

    /// The document. Without `all_figures`, it leaves out some that plain text does not show and that take time to
    /// make.
    fn write(&self, all_figures: bool) -> Document {
        let title = self.experiment.title.clone().unwrap_or_else(|| format!("An experiment on {}", self.sizes()));
        let mut document = Document::new(title);
        document.answer(answer::in_words(self));
        let sweeps = sweeps::figures(self);
        let has_sweep = !sweeps.is_empty();
        sweeps.into_iter().for_each(|figure| document.figure(figure));
        self.write_summary(&mut document);
        if self.arms.len() <= MOST_ARMS_ALL_COMPARED {
            self.write_comparisons(&mut document, |_| true);
        } else {
            let leaders = self.leaders();
            self.write_comparisons(&mut document, |each| leaders.contains(&&each.a) || leaders.contains(&&each.b));
            document.text("Only the comparisons with the best arm are shown. The JSON has them all.");
        }
        let chains = self.arms_that(true);
        if chains.len() > 1 && self.experiment.batches == 1 {
            document.text("CPU time is not tested: trials share vector lanes, so one has no time of its own. With 2 or more batches, it is compared over those.");
        }
        self.write_laws(&mut document);
        for arms in chains.chunks(ARMS_PER_FIGURE) {
            document.figure(Figure { in_text: !has_sweep, ..figures::survival(arms) });
        }
        for arms in self.arms_that(false).chunks(ARMS_PER_FIGURE) {
            document.figure(figures::solved_within(arms, "nodes", |trial| trial.steps as f64));
            document.figure(figures::solved_within(arms, "seconds", |trial| trial.seconds.into()));
            document.figure(figures::solved_within(arms, "length", |trial| trial.length as f64));
        }
        if all_figures {
            chains.chunks(ARMS_PER_FIGURE).for_each(|arms| document.figure(figures::histogram(arms)));
            document.figure(figures::energy_trace(self, TRACED_ARMS));
        }
        let cited = distinct(self.experiment.arms.iter().flat_map(|arm| sources::of_method(&arm.request.method)));
        document.explain(self.terms(), &cited);
        document
    }

    pub(crate) fn write_summary(&self, document: &mut Document) {
        let starts = self.experiment.starts.in_words();
        let shard =
            if self.shard == Shard::WHOLE { String::new() } else { format!(" This is shard {} alone.", self.shard) };
        let trials = counted(self.arms[0].trials as u64, "trial");
        let device = match &self.device {
            Some(device) => format!(" This run used {device}; for its trials, CPU s is the time on the clock."),
            None => String::new(),
        };
        let shared = Labels::of(self.arms.iter().map(|arm| arm.name.as_str())).shared;
        let shared = if shared.is_empty() { shared } else { format!(" In every arm: {shared}.") };
        let Self { goal, seed, .. } = self;
        let sizes = self.sizes();
        let design =
            format!("{trials} an arm on {sizes}, from {starts}, goal {goal}, seed {seed}.{shared}{shard}{device}");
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
        limits::notes(self).into_iter().for_each(|note| document.text(note));
        document.table(
            "The swaps of tempering, between each beta and the next, in a short sample from the same boards:",
            swap_table(self.arms.iter().map(|arm| (&arm.label[..], &arm.ladder[..], &arm.swap_rates[..]))),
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
        let row = |each: &Comparison, cells: Vec<String>| {
            let label = |name: &String| self.arms.iter().find(|arm| arm.name == *name).map(|arm| arm.label.clone());
            [&each.a, &each.b].into_iter().filter_map(label).chain(cells).collect::<Vec<_>>()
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
            let rows = of(measure, test).filter(|each| each.ratio.is_some()).map(|each| row(each, t_test_cells(each)));
            let text = format!(
                "{question}; a small one-tailed p says yes. The verdict is by the two-tailed p with Holm's correction for the number of tests, at 5%."
            );
            document.table(
                text,
                Table::new(3, &["A", "B", "verdict", "A / B", "95% interval", "t", "one-tailed p", "Holm's p"], rows),
            );
        }
        let rows = of("steps", "log-rank")
            .filter(|each| each.log_rank_z.is_some())
            .map(|each| row(each, log_rank_cells(each)));
        let text = "Where trials were not all solved: two-tailed log-rank tests of which arm arrives sooner.";
        document.table(text, Table::new(3, &["A", "B", "verdict", "z", "p", "Holm's p"], rows));
    }

    pub(crate) fn write_laws(&self, document: &mut Document) {
        let is_one_board = matches!(&self.experiment.starts, Starts::Boards(boards) if boards.len() == 1);
        let restart =
            if is_one_board { "" } else { ", if each restart drew a new board; going back to the same one gains less" };
        let text = format!(
            "The law of the steps. A Weibull shape of 1 is the exponential. One above 1 shows that few trials end early, and need not mean a faster tail. Last is the best cut-off for restarts{restart}."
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
            None => self.write(false).fmt(f),
        }
    }
}
