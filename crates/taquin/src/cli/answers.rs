//! Answers as text, JSON or CSV.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use super::console::Console;
use super::flags::Flags;
use super::output::{Format, MovesOption, introduce, write_goal};
use super::records::Records;
use crate::heuristics::Expansion;
use crate::lab::Table;
use crate::words::{counted, counted_moves, grouped};
use crate::{Answer, AnswerRecord, Board, Error, Metric, Moves, Notation, Status, Written};

/// The longest solution that a person might follow. A longer one does not name its tiles, and on a terminal is cut to
/// its first `SHOWN_MOVES`.
const MAX_FOLLOWED_MOVES: usize = 1000;
const SHOWN_MOVES: usize = 200;

/// Only a program reads a solution longer than this, and spaces would double its size.
const MAX_SPACED_MOVES: usize = 1_000_000;

/// An answer that takes more memory than this is written straight to the console, in its turn.
const MAX_PREPARED_BYTES: usize = 1 << 16;

pub struct Printer<'a> {
    console: &'a Console,
    format: Format,
    notation: Option<Notation>,
    names_tiles: bool,
    in_batch: bool,
    may_abbreviate: bool,
    has_abbreviated: AtomicBool,
}

impl<'a> Printer<'a> {
    pub fn new(console: &'a Console, format: Format, moves: &MovesOption, in_batch: bool) -> Self {
        Self {
            console,
            format,
            notation: moves.notation(),
            names_tiles: moves.is_default(),
            in_batch,
            may_abbreviate: console.is_terminal(),
            has_abbreviated: false.into(),
        }
    }

    /// An answer's output, made ahead of its turn so that all threads share that work. `None` if it is too long to
    /// hold.
    pub fn prepare(&self, index: usize, answer: &Answer) -> Option<Vec<u8>> {
        if answer.bytes() >= MAX_PREPARED_BYTES {
            return None;
        }
        let mut bytes = Vec::with_capacity(256);
        self.write(&mut bytes, index, answer).ok()?;
        Some(bytes)
    }

    pub fn print(&self, index: usize, answer: &Answer, prepared: Option<Vec<u8>>) -> io::Result<()> {
        if answer.all.as_ref().is_some_and(|all| all.listed.is_empty()) && self.notation.is_some() {
            self.console
                .note(format_args!("Board {} has too many shortest solutions to list; one is shown.", index + 1));
        }
        if let Some(error @ Error::Invalid(_)) = &answer.error
            && !self.in_batch
            && self.format == Format::Text
        {
            self.console.note(format_args!("error: {}", error.explain(&Flags)));
            return Ok(());
        }
        match prepared {
            Some(bytes) => self.console.print(&bytes),
            None => self.write(&mut self.console.out(), index, answer),
        }
    }

    /// Ends with any notes, given how many boards got no answer.
    pub fn finish(self, unanswered: usize) -> io::Result<()> {
        self.console.flush()?;
        if self.has_abbreviated.into_inner() {
            self.console.note("Only the first moves are shown. For all, redirect to a file or add --format json.");
        }
        if unanswered > 0 {
            self.console.note(format_args!("Interrupted, with {} not begun.", counted(unanswered as u64, "board")));
        }
        Ok(())
    }

    fn write(&self, out: &mut impl Write, index: usize, answer: &Answer) -> io::Result<()> {
        if let Some(mut records) = Records::from_index(index, self.format, &mut *out) {
            let is_row = self.format == Format::Csv;
            let record = AnswerRecord::new(index, answer, self.notation, is_row).worded(&Flags);
            return if is_row { record.for_each_row(|row| records.write(row)) } else { records.write(&record) };
        }
        self.write_text(out, index, answer)
    }

    fn write_text(&self, out: &mut impl Write, index: usize, answer: &Answer) -> io::Result<()> {
        introduce(out, index, answer.board.as_ref(), self.in_batch)?;
        write_summary(out, answer)?;
        write_goal(out, &answer.goal)?;
        if let (Some(start), Some(notation)) = (&answer.board, self.notation) {
            let solutions = match &answer.all {
                Some(all) if !all.listed.is_empty() => &all.listed[..],
                _ => answer.moves.as_slice(),
            };
            let separator = if self.in_batch && solutions.len() == 1 { b" " } else { b"\n" };
            for moves in solutions.iter().filter(|moves| !moves.is_empty()) {
                out.write_all(separator)?;
                self.write_solution(out, Written { moves, start, notation, metric: answer.metric })?;
            }
        }
        writeln!(out)?;
        // As comments, so that the output can still be read back as a board or a solution.
        for (stage, start) in answer.stages_with_starts() {
            let length = counted_moves(stage.moves.length(answer.metric) as u64, answer.metric) + &at_cost(stage.cost);
            write!(
                out,
                "# Stage: {}, in {length}{}.",
                stage.name,
                if stage.is_optimal { ", proven best" } else { "" }
            )?;
            if let Some(notation) = self.notation.filter(|_| !stage.moves.is_empty()) {
                out.write_all(b" ")?;
                self.write_solution(
                    out,
                    Written { moves: &stage.moves, start: &start, notation, metric: answer.metric },
                )?;
            }
            writeln!(out)?;
        }
        if let Some(cost) = answer.cost.as_ref().filter(|cost| !cost.trace.is_empty()) {
            write_trace(out, &cost.trace)?;
        }
        out.flush()
    }

    fn write_solution(&self, out: &mut impl Write, mut written: Written<'_>) -> io::Result<()> {
        written.notation = written.notation.for_board(written.start);
        if self.may_abbreviate && written.moves.len() > MAX_FOLLOWED_MOVES {
            self.has_abbreviated.store(true, Ordering::Relaxed);
            let first: Moves = written.moves.iter().take(SHOWN_MOVES).collect();
            self.write_solution(out, Written { moves: &first, ..written })?;
            return out.write_all(b" ...");
        }
        if self.names_tiles && written.moves.len() <= MAX_FOLLOWED_MOVES && written.start.has_numbered_tiles() {
            out.write_all(b"Moves (each tile, and the way it slides):")?;
            return out.write_all(&named_moves(written.start, written.moves, written.metric));
        }
        let legend = match written.notation {
            Notation::Tile => "the way each tile slides",
            Notation::Blank => "the way the blank goes",
            Notation::Numbers => "the tiles that slide",
        };
        if written.moves.len() <= MAX_SPACED_MOVES {
            write!(out, "Moves ({legend}): {written:#}")
        } else {
            write!(out, "Moves ({legend}): {written}")
        }
    }
}

/// Moves as ` 4U 7L`. A multi-tile move names the tile that is pushed, which takes those in front of it along.
fn named_moves(start: &Board, moves: &Moves, metric: Metric) -> Vec<u8> {
    let mut text = Vec::with_capacity(4 * moves.len());
    let mut digits = itoa::Buffer::new();
    let mut board = start.clone();
    let mut steps = moves.iter().peekable();
    while let Some(step) = steps.next() {
        let tile = board.slide(step).expect("the solution has been replayed");
        if metric == Metric::Single || steps.peek() != Some(&step) {
            text.push(b' ');
            text.extend(digits.format(tile).bytes());
            text.push(step.letter() as u8);
        }
    }
    text
}

fn at_cost(cost: Option<u64>) -> String {
    cost.map(|cost| format!(" at a cost of {}", grouped(cost))).unwrap_or_default()
}

fn write_summary(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    let length = || counted_moves(answer.length().unwrap_or(0), answer.metric) + &at_cost(answer.total_cost);
    let [best, has, measure] =
        if answer.total_cost.is_some() { ["cheapest", "costs", "cost"] } else { ["shortest", "has", "length"] };
    match answer.status {
        Status::Solved if answer.is_as_given() => write!(out, "Solved in {}, as given but for any loops", length())?,
        Status::Solved => write!(out, "Solved in {} by {}", length(), answer.method)?,
        Status::Unsolvable => write!(out, "Unsolvable")?,
        Status::Limit | Status::Failed => write!(out, "Not solved by {}", answer.method)?,
        Status::Stuck => write!(out, "Stuck")?,
        Status::Invalid => write!(out, "Invalid")?,
    }
    if let Some(chain) = answer.chain {
        write!(out, " (seed {}, try {}, {})", chain.seed, chain.last_try, counted(chain.steps, "step"))?;
    }
    if let Some(cost) = &answer.cost
        && answer.status != Status::Invalid
    {
        let [generated, expanded, frontier] = [cost.generated, cost.expanded, cost.largest_frontier].map(grouped);
        write!(out, " ({generated} nodes generated, {expanded} expanded, largest frontier {frontier}")?;
        if let Some(factor) = answer.branching_factor() {
            write!(out, ", effective branching factor {factor:.3}")?;
        }
        write!(out, ")")?;
    }
    if let Some(error) = &answer.error {
        write!(out, ": {}.", error.explain(&Flags))
    } else if let Some(all) = &answer.all {
        write!(out, ", proven {best}: {} of this {measure}.", counted(all.count, "solution"))
    } else if answer.is_optimal() {
        write!(out, ", proven {best}.")
    } else {
        let caveat = if answer.cut_short { "; this depends on timing, so another run may differ" } else { "" };
        write!(out, "; the {best} {has} at least {}{caveat}.", grouped(answer.lower_bound.unwrap_or(0)))
    }
}

/// As comments, so that the output can still be read back as a board or a solution.
fn write_trace(out: &mut impl Write, trace: &[Expansion]) -> io::Result<()> {
    let row = |(number, Expansion { board, g, h, f }): (u64, &Expansion)| {
        [number.to_string(), g.to_string(), h.to_string(), (*f as f32).to_string(), board.to_string()]
    };
    let table = Table::new(0, &["expansion", "g", "h", "f", "board"], (1..).zip(trace).map(row));
    table.to_string().lines().try_for_each(|line| writeln!(out, "# {line}"))
}
