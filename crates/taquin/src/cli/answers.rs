//! Answers as text, JSON or CSV.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::heuristics::Expansion;
use crate::lab::Table;
use crate::lab::numbers::grouped;
use crate::{Answer, AnswerRecord, Metric, Moves, Notation, Status, Written};

use crate::cli::Exit;
use crate::cli::commands::{introduce, write_goal};
use crate::cli::console::Console;
use crate::cli::options::Format;
use crate::cli::records::Records;
use crate::values::counted;

/// On a terminal, a solution with more moves than this is cut to its first `SHOWN_MOVES`.
const MAX_TERMINAL_MOVES: usize = 1000;
const SHOWN_MOVES: usize = 200;

/// An answer that takes more memory than this is written straight to the console, in its turn.
const MAX_PREPARED_BYTES: usize = 1 << 16;

pub fn exit(answer: &Answer) -> Exit {
    match answer.status {
        Status::Solved => Exit::Done,
        Status::Unsolvable => Exit::No,
        Status::Invalid => Exit::BadInput,
        Status::Limit | Status::Stuck => Exit::Limit,
        Status::Failed => Exit::Bug,
    }
}

pub struct Printer<'a> {
    console: &'a Console,
    format: Format,
    notation: Option<Notation>,
    in_batch: bool,
    may_abbreviate: bool,
    abbreviated: AtomicBool,
}

impl<'a> Printer<'a> {
    pub fn new(console: &'a Console, format: Format, notation: Option<Notation>, in_batch: bool) -> Self {
        Self { console, format, notation, in_batch, may_abbreviate: console.is_terminal(), abbreviated: false.into() }
    }

    /// An answer's output, made ahead of its turn so that all threads share that work. `None` if it is too long to hold.
    pub fn prepare(&self, index: usize, answer: &Answer) -> Option<Vec<u8>> {
        let mut bytes = (answer.bytes() < MAX_PREPARED_BYTES).then(|| Vec::with_capacity(256))?;
        self.write(&mut bytes, index, answer).ok().map(|()| bytes)
    }

    pub fn print(&self, index: usize, answer: &Answer, prepared: Option<Vec<u8>>) -> io::Result<()> {
        if answer.all.as_ref().is_some_and(|all| all.listed.is_empty()) && self.notation.is_some() {
            self.console
                .note(format_args!("Board {} has too many shortest solutions to list; one is shown.", index + 1));
        }
        match (prepared, &answer.message) {
            (_, Some(message)) if answer.status == Status::Invalid && !self.in_batch && self.format == Format::Text => {
                self.console.note(format_args!("error: {message}"));
                Ok(())
            }
            (Some(bytes), _) => self.console.print(&bytes),
            (None, _) => self.write(&mut self.console.out(), index, answer),
        }
    }

    fn write(&self, out: &mut impl Write, index: usize, answer: &Answer) -> io::Result<()> {
        let mut record = AnswerRecord::new(index, answer, self.notation, self.format == Format::Csv);
        match Records::from_index(index, self.format, &mut *out) {
            Some(mut records) if self.format == Format::Csv && !record.solutions.is_empty() => {
                return std::mem::take(&mut record.solutions).into_iter().try_for_each(|moves| {
                    record.moves = Some(moves);
                    records.write(&record)
                });
            }
            Some(mut records) => return records.write(&record),
            None => {}
        }
        self.write_text(out, answer, &record)
    }

    /// Ends with any notes, given how many boards got no answer.
    pub fn finish(self, unanswered: usize) -> io::Result<()> {
        self.console.flush()?;
        if self.abbreviated.into_inner() {
            self.console.note("Only the first moves are shown. For all, redirect to a file or add --format json.");
        }
        if unanswered > 0 {
            self.console.note(format_args!("Interrupted, with {} not begun.", counted(unanswered as u64, "board")));
        }
        Ok(())
    }

    fn write_text(&self, out: &mut impl Write, answer: &Answer, record: &AnswerRecord<'_>) -> io::Result<()> {
        introduce(out, record.index, answer.board.as_ref(), self.in_batch)?;
        write_summary(out, answer)?;
        write_goal(out, &answer.goal)?;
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
                self.abbreviated.store(true, Ordering::Relaxed);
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
        Status::Limit | Status::Failed => write!(out, "Not solved by {}", answer.method),
        Status::Stuck => write!(out, "Stuck"),
        Status::Invalid => write!(out, "Invalid"),
    }?;
    if let Some(chain) = answer.chain {
        write!(out, " (seed {}, try {}, {})", chain.seed, chain.last_try, counted(chain.steps, "step"))?;
    }
    if let Some(cost) = answer.cost.as_ref().filter(|_| answer.status != Status::Invalid) {
        let [generated, expanded, frontier] = [cost.generated, cost.expanded, cost.largest_frontier].map(grouped);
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
            write!(out, "; the shortest has at least {}{caveat}.", grouped(bound))
        }
        _ => write!(out, "."),
    }
}
