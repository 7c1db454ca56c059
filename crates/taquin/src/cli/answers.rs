//! Answers as text, JSON or CSV.

use std::io::{self, BufWriter, Write};

use crate::heuristics::Expansion;
use crate::lab::Table;
use crate::{Answer, AnswerRecord, Metric, Moves, Notation, Status, Written};

use crate::cli::Exit;
use crate::cli::commands::introduce;
use crate::cli::console::{Console, Handle};
use crate::cli::options::Format;
use crate::cli::records::Records;
use crate::values::counted;

/// On a terminal, a solution with more moves than this is cut to its first `SHOWN_MOVES`.
const MAX_TERMINAL_MOVES: usize = 1000;
const SHOWN_MOVES: usize = 200;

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
        let mut record = AnswerRecord::new(index, answer, self.notation, self.format == Format::Csv);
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

    fn print_text(&mut self, answer: &Answer, record: &AnswerRecord<'_>) -> io::Result<()> {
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
