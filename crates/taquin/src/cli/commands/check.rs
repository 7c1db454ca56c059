//! `taquin check`.

use std::ffi::OsString;
use std::io::{self, Write};

use crate::Tables;
use crate::check::{CheckRecord, Status};
use crate::heuristics::Heuristic;
use clap::Args;

use crate::cli::Exit;
use crate::cli::console::Console;
use crate::cli::input::BoardOptions;
use crate::cli::options::{CommonOptions, MoveOptions};
use crate::cli::records::Records;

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

pub fn run(arguments: &Arguments) -> anyhow::Result<Exit> {
    let (boards, goal) = arguments.boards.read()?;
    let replay = |solution: &OsString| arguments.boards.replay(solution, arguments.moves.notation(), &boards, &goal);
    let replayed = arguments.solution.as_ref().map(replay).transpose()?;
    Console::run(arguments.common.budget()?, |console, budget| {
        let (mut records, mut text) = (Records::new(arguments.common.format, console.out()), console.out());
        let (mut exit, tables) = (Exit::Done, Tables::default());
        for (index, board) in boards.iter().enumerate().take_while(|_| !budget.cancel().is_cancelled()) {
            let mut record = CheckRecord::new(index, board, &goal, replayed.as_ref(), arguments.moves.metric());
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
                None => write_text(&record, &mut text, boards.len() > 1)?,
            }
        }
        text.flush()?;
        Ok(exit)
    })
}

fn write_text(record: &CheckRecord, out: &mut impl Write, in_batch: bool) -> io::Result<()> {
    super::introduce(out, record.index, record.board.as_ref(), in_batch)?;
    let word = match record.status {
        Status::Solvable => "Solvable",
        Status::Unsolvable => "Unsolvable",
        Status::Solved => "Solved",
        Status::Wrong => "Wrong solution",
        Status::Invalid => "Invalid",
    };
    write!(out, "{word}: {}.", record.message)?;
    let values = [record.misplaced, record.manhattan, record.linear_conflict, record.walking_distance, record.patterns];
    let known = Heuristic::ALL.iter().zip(values).filter_map(|((name, _), value)| Some(format!("{name} {}", value??)));
    match known.collect::<Vec<_>>().join(", ") {
        list if list.is_empty() => writeln!(out),
        list => writeln!(out, " Heuristics, in single-tile moves: {list}."),
    }
}
