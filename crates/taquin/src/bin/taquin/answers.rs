//! Answers as text, JSON or CSV.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use taquin::heuristics::Expansion;
use taquin::lab::Table;
use taquin::{Answer, Board, Metric, Moves, Notation, Place, Size, Status, Written};

use crate::Exit;
use crate::commands::introduce;
use crate::console::{Console, Handle};
use crate::options::Format;
use crate::records::Records;
use taquin::values::counted;

/// On a terminal, a solution with more moves than this is cut to its first `SHOWN_MOVES`.
const MAX_TERMINAL_MOVES: usize = 1000;
const SHOWN_MOVES: usize = 200;

#[derive(Serialize)]
struct Record<'a> {
    index: usize,
    board: Option<&'a Board>,
    size: Option<Size>,
    status: Status,
    method: &'a str,
    length: Option<u64>,
    optimal: bool,
    metric: Metric,
    lower_bound: Option<u64>,
    moves: Option<Written<'a>>,
    moves_of: Option<Notation>,
    seconds: f64,
    cut_short: bool,
    // Fields that JSON leaves out where they do not apply, but CSV must keep as empty columns.
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#try: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stuck_at: Option<Option<Place>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Option<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expanded: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    largest_frontier: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    branching_factor: Option<Option<f64>>,
    /// In JSON only.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    trace: &'a [Expansion],
    /// In JSON only: CSV has a row for each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    solutions: Vec<Written<'a>>,
}

fn sparse<T>(format: Format, value: Option<T>) -> Option<Option<T>> {
    (format == Format::Csv || value.is_some()).then_some(value)
}

pub fn exit(answer: &Answer) -> Exit {
    match answer.status {
        Status::Solved => Exit::Done,
        Status::Unsolvable => Exit::No,
        Status::Invalid => Exit::BadInput,
        Status::Limit | Status::Stuck => Exit::Limit,
    }
}

pub struct Printer<'a> {
    console: &'a Console,
    format: Format,
    records: Option<Records<BufWriter<Handle<'a>>>>,
    text: BufWriter<Handle<'a>>,
    notation: Option<Notation>,
    in_batch: bool,
    may_abbreviate: bool,
    abbreviated: bool,
}

impl<'a> Printer<'a> {
    pub fn new(console: &'a Console, format: Format, notation: Option<Notation>, in_batch: bool) -> Self {
        let (records, text) = (Records::new(format, console.out()), console.out());
        let may_abbreviate = console.is_terminal();
        Self { console, format, records, text, notation, in_batch, may_abbreviate, abbreviated: false }
    }

    pub fn print(&mut self, index: usize, answer: &Answer) -> io::Result<()> {
        let mut record = self.record(index, answer);
        if answer.all.as_ref().is_some_and(|all| all.listed.is_empty()) && self.notation.is_some() {
            self.console
                .note(format_args!("Board {} has too many shortest solutions to list; one is shown.", index + 1));
        }
        match (&mut self.records, &answer.message) {
            (Some(records), _) if self.format == Format::Csv && !record.solutions.is_empty() => {
                std::mem::take(&mut record.solutions).into_iter().try_for_each(|moves| {
                    record.moves = Some(moves);
                    records.write(&record)
                })
            }
            (Some(records), _) => records.write(&record),
            (None, Some(message)) if answer.status == Status::Invalid && !self.in_batch => {
                self.console.note(format_args!("error: {message}"));
                Ok(())
            }
            (None, _) => self.print_text(answer, &record),
        }
    }

    /// Ends with any notes, given how many boards got no answer.
    pub fn finish(self, unanswered: usize) -> io::Result<()> {
        self.console.flush()?;
        if self.abbreviated {
            self.console.note("Only the first moves are shown. For all, redirect to a file or add --format json.");
        }
        if unanswered > 0 {
            self.console.note(format_args!("Interrupted, with {} not begun.", counted(unanswered as u64, "board")));
        }
        Ok(())
    }

    fn record<'b>(&self, index: usize, answer: &'b Answer) -> Record<'b> {
        let (board, chain, format) = (answer.board.as_ref(), answer.chain, self.format);
        let written = answer.moves.as_ref().zip(board).zip(self.notation);
        let moves =
            written.map(|((moves, start), notation)| Written { moves, start, notation, metric: Metric::Single });
        let cost = answer.cost.as_deref();
        let listed = answer.all.as_ref().map_or(&[][..], |all| &all.listed);
        Record {
            index,
            board,
            size: board.map(Board::size),
            status: answer.status,
            method: answer.method,
            length: answer.length(),
            optimal: answer.is_optimal(),
            metric: answer.metric,
            lower_bound: answer.lower_bound,
            moves,
            moves_of: moves.map(|moves| moves.notation),
            cut_short: answer.cut_short,
            seconds: answer.elapsed.as_secs_f64(),
            nodes: sparse(format, answer.nodes),
            expanded: sparse(format, cost.map(|cost| cost.expanded)),
            largest_frontier: sparse(format, cost.map(|cost| cost.largest_frontier)),
            branching_factor: sparse(format, answer.branching_factor()),
            trace: cost.map_or(&[], |cost| &cost.trace),
            count: sparse(format, answer.all.as_ref().map(|all| all.count)),
            solutions: moves
                .iter()
                .flat_map(|&first| listed.iter().map(move |moves| Written { moves, ..first }))
                .collect(),
            seed: sparse(format, chain.map(|chain| chain.seed)),
            r#try: sparse(format, chain.map(|chain| chain.last_try)),
            steps: sparse(format, chain.map(|chain| chain.steps)),
            stuck_at: sparse(format, chain.and_then(|chain| chain.stuck_at)),
            message: sparse(format, answer.message.as_deref()),
        }
    }

    fn print_text(&mut self, answer: &Answer, record: &Record<'_>) -> io::Result<()> {
        let out = &mut self.text;
        introduce(out, record.index, answer.board.as_ref(), self.in_batch)?;
        write_summary(out, answer)?;
        let solutions = if record.solutions.is_empty() { record.moves.as_slice() } else { &record.solutions };
        let separator = if self.in_batch && solutions.len() == 1 { ' ' } else { '\n' };
        for &written in solutions.iter().filter(|written| !written.moves.is_empty()) {
            let written = Written { metric: answer.metric, ..written };
            let legend = match written.notation {
                Notation::Tile => "the way each tile slides",
                Notation::Blank => "the way the blank goes",
                Notation::Numbers => "the tiles that slide",
            };
            write!(out, "{separator}Moves ({legend}): ")?;
            if self.may_abbreviate && written.moves.len() > MAX_TERMINAL_MOVES {
                let first: Moves = written.moves.iter().take(SHOWN_MOVES).collect();
                write!(out, "{} ...", Written { moves: &first, ..written })?;
                self.abbreviated = true;
            } else {
                write!(out, "{written}")?;
            }
        }
        writeln!(out)?;
        if !record.trace.is_empty() {
            let row = |(number, Expansion { board, g, h, f }): (u64, &Expansion)| {
                [number.to_string(), g.to_string(), h.to_string(), (*f as f32).to_string(), board.to_string()]
            };
            let table = Table::new(0, &["expansion", "g", "h", "f", "board"], (1..).zip(record.trace).map(row));
            // As comments, so that the output can still be read back as a board or a solution.
            table.to_string().lines().try_for_each(|line| writeln!(out, "# {line}"))?;
        }
        out.flush()
    }
}

fn write_summary(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    let noun = if answer.metric == Metric::Multi { "multi-tile move" } else { "move" };
    match answer.status {
        Status::Solved if answer.method == "given" => {
            write!(out, "Solved in {}, as given but for any loops", counted(answer.length().unwrap_or(0), noun))
        }
        Status::Solved => write!(out, "Solved in {} by {}", counted(answer.length().unwrap_or(0), noun), answer.method),
        Status::Unsolvable => write!(out, "Unsolvable"),
        Status::Limit => write!(out, "Not solved by {}", answer.method),
        Status::Stuck => write!(out, "Stuck"),
        Status::Invalid => write!(out, "Invalid"),
    }?;
    if let Some(chain) = answer.chain {
        write!(out, " (seed {}, try {}, {})", chain.seed, chain.last_try, counted(chain.steps, "step"))?;
    }
    if let Some(cost) = answer.cost.as_ref().filter(|_| answer.status != Status::Invalid) {
        let [generated, expanded, frontier] =
            [cost.generated, cost.expanded, cost.largest_frontier].map(indicatif::HumanCount);
        write!(out, " ({generated} nodes generated, {expanded} expanded, largest frontier {frontier}")?;
        answer
            .branching_factor()
            .iter()
            .try_for_each(|factor| write!(out, ", effective branching factor {factor:.3}"))?;
        write!(out, ")")?;
    }
    match (&answer.message, &answer.all, answer.lower_bound) {
        (Some(message), ..) => write!(out, ": {message}."),
        (_, Some(all), _) => write!(out, ", proven shortest: {} of this length.", counted(all.count, "solution")),
        _ if answer.is_optimal() => write!(out, ", proven shortest."),
        (.., Some(bound)) => {
            let caveat = if answer.cut_short { "; this depends on timing, so another run may differ" } else { "" };
            write!(out, "; the shortest has at least {}{caveat}.", indicatif::HumanCount(bound))
        }
        _ => write!(out, "."),
    }
}
