//! `taquin check`.

use std::ffi::OsString;
use std::io::{self, Write};

use clap::Args;
use serde::Serialize;
use taquin::heuristics::{self, Heuristic};
use taquin::{Board, Budget, Fault, Goal, Metric, Moves, Size, Tables, Verdict};

use crate::Exit;
use crate::console::Console;
use crate::input::BoardOptions;
use crate::options::{CommonOptions, MoveOptions};
use crate::records::Records;
use taquin::values;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: BoardOptions,
    /// Moves to replay on the board: letters, R2D3, words or tile numbers; or a file of them, or of solve's output
    #[arg(long, value_name = "MOVES|FILE")]
    solution: Option<OsString>,
    /// Give every heuristic's value for every board [default: for a single board; patterns up to 16 cells]
    #[arg(long)]
    heuristics: bool,
    #[command(flatten)]
    moves: MoveOptions,
    #[command(flatten)]
    common: CommonOptions,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Solvable,
    Unsolvable,
    /// The solution given solves it.
    Solved,
    /// It is solvable, but not by the solution given.
    Wrong,
    #[default]
    Invalid,
}

#[derive(Default, Serialize)]
struct Record {
    index: usize,
    board: Option<Board>,
    size: Option<Size>,
    status: Status,
    solvable: Option<bool>,
    taxicab: Option<u64>,
    length: Option<usize>,
    metric: Option<Metric>,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    misplaced: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    manhattan: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    linear_conflict: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    walking_distance: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    patterns: Option<Option<u64>>,
}

/// Larger boards have pattern tables that take a second or more to build, so they must be asked for.
const QUICK_PATTERN_CELLS: usize = 16;

pub fn run(arguments: &Arguments) -> anyhow::Result<Exit> {
    let (boards, goal) = arguments.boards.read()?;
    let replay = |solution: &OsString| arguments.boards.replay(solution, arguments.moves.notation(), &boards, &goal);
    let replayed = arguments.solution.as_ref().map(replay).transpose()?;
    Console::run(arguments.common.budget()?, |console, budget| {
        let (mut records, mut text) = (Records::new(arguments.common.format, console.out()), console.out());
        let (mut exit, tables) = (Exit::Done, Tables::default());
        for (index, board) in boards.iter().enumerate().take_while(|_| !budget.cancel().is_cancelled()) {
            let mut record = Record { index, ..Record::default() };
            match board {
                Ok(board) => record.examine(board, &goal, replayed.as_ref(), arguments.moves.metric()),
                Err(error) => record.message = error.to_string(),
            }
            if arguments.heuristics || (boards.len() == 1 && replayed.is_none()) {
                record.estimate(&goal, arguments.heuristics, &tables, &budget);
            }
            exit = exit.max(match record.status {
                Status::Solvable | Status::Solved => Exit::Done,
                Status::Unsolvable | Status::Wrong => Exit::No,
                Status::Invalid => Exit::BadInput,
            });
            match &mut records {
                Some(records) => records.write(&record)?,
                None if boards.len() == 1 && record.status == Status::Invalid => anyhow::bail!(record.message),
                None => record.write_text(&mut text, boards.len() > 1)?,
            }
        }
        text.flush()?;
        Ok(exit)
    })
}

impl Record {
    fn examine(&mut self, board: Board, goal: &Goal, replayed: Option<&Result<Moves, Fault>>, metric: Metric) {
        match taquin::check(&board, goal) {
            Ok(checked) => {
                (self.solvable, self.taxicab) = (Some(checked.verdict.is_solvable()), Some(checked.taxicab));
                self.judge(&checked.verdict, replayed, metric);
            }
            Err(error) => self.message = error.to_string(),
        }
        (self.size, self.board) = (Some(board.size()), Some(board));
    }

    fn estimate(&mut self, goal: &Goal, at_any_size: bool, tables: &Tables, budget: &Budget) {
        let value = |(_, heuristic): (&str, Heuristic)| {
            let is_quick =
                |board: &&Board| heuristic != Heuristic::Patterns || board.size().cells() <= QUICK_PATTERN_CELLS;
            let board = self.board.as_ref().filter(|board| at_any_size || is_quick(board));
            Some(board.and_then(|board| heuristics::value(heuristic, board, goal, tables, budget).ok()))
        };
        [self.misplaced, self.manhattan, self.linear_conflict, self.walking_distance, self.patterns] =
            Heuristic::ALL.map(value);
    }

    fn judge(&mut self, verdict: &Verdict, replayed: Option<&Result<Moves, Fault>>, metric: Metric) {
        (self.status, self.message) = match replayed {
            _ if !verdict.is_solvable() => (Status::Unsolvable, verdict.to_string()),
            None => (Status::Solvable, verdict.to_string()),
            Some(Err(fault)) => (Status::Wrong, fault.to_string()),
            Some(Ok(moves)) => {
                let length = moves.length(metric);
                (self.length, self.metric) = (Some(length), Some(metric));
                (Status::Solved, format!("the solution reaches the goal in {}", values::counted(length as u64, "move")))
            }
        };
    }

    fn write_text(&self, out: &mut impl Write, in_batch: bool) -> io::Result<()> {
        super::introduce(out, self.index, self.board.as_ref(), in_batch)?;
        let word = match self.status {
            Status::Solvable => "Solvable",
            Status::Unsolvable => "Unsolvable",
            Status::Solved => "Solved",
            Status::Wrong => "Wrong solution",
            Status::Invalid => "Invalid",
        };
        write!(out, "{word}: {}.", self.message)?;
        let values = [self.misplaced, self.manhattan, self.linear_conflict, self.walking_distance, self.patterns];
        let known =
            Heuristic::ALL.iter().zip(values).filter_map(|((name, _), value)| Some(format!("{name} {}", value??)));
        match known.collect::<Vec<_>>().join(", ") {
            list if list.is_empty() => writeln!(out),
            list => writeln!(out, " Heuristics, in single-tile moves: {list}."),
        }
    }
}
