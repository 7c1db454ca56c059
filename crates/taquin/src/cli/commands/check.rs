//! `taquin check`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::ops::ControlFlow;

use crate::check::{CheckRecord, Status};
use crate::heuristics::Heuristic;
use crate::read::Solutions;
use crate::{Budget, Tables, batch};
use anyhow::ensure;
use clap::Args;

use crate::cli::Exit;
use crate::cli::console::Console;
use crate::cli::input::BoardOptions;
use crate::cli::options::{CommonOptions, MoveOptions};
use crate::cli::records::Records;

/// A board is checked in less time than it takes to hand one out, so threads take so many at once.
const BOARDS_PER_PART: usize = 256;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: BoardOptions,
    /// Moves to replay on the board: letters, R2D3, words or tile numbers; or a file of them or of solve's output, or -.
    /// A batch takes one solution for each board, in order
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
    let boards = arguments.boards.read()?;
    let replay = |solution: &OsString| arguments.boards.replay(solution, arguments.moves.notation(), &boards.task(0)?);
    let replayed = arguments.solution.as_ref().filter(|_| boards.len() == 1).map(replay).transpose()?;
    let read_all =
        |solution: &OsString| arguments.boards.read_solution(solution, |text| Solutions::read(text, boards.len()));
    let solutions = arguments.solution.as_ref().filter(|_| boards.len() > 1).map(read_all).transpose()?;
    let (notation, metric) = (arguments.moves.notation().unwrap_or_default(), arguments.moves.metric());
    let examine = |index: usize| match (boards.task(index), &solutions, &replayed) {
        (Err(error), ..) => CheckRecord::unread(index, error),
        (Ok(task), Some(solutions), _) => CheckRecord::with_solution(index, task, solutions, notation, metric),
        (Ok(task), _, Some((replayed, goal))) => {
            CheckRecord::new(index, Ok::<_, String>(task.board), goal, Some(replayed), metric)
        }
        (Ok(task), ..) => {
            CheckRecord::new(index, Ok::<_, String>(task.board), &task.goal.unwrap_or_default(), None, metric)
        }
    };
    Console::run(arguments.common.budget()?, |console, budget| {
        let (tables, is_estimated) =
            (Tables::default(), arguments.heuristics || (boards.len() == 1 && replayed.is_none()));
        // Tables are built on as many threads as the first budget to ask has.
        is_estimated.then(|| tables.library(&budget));
        let check_part = |part: usize, budget: &Budget| -> anyhow::Result<(Vec<u8>, Exit)> {
            let (first, mut out, mut exit) = (part * BOARDS_PER_PART, Vec::new(), Exit::Done);
            let indices = (first..boards.len()).take(BOARDS_PER_PART).take_while(|_| !budget.cancel().is_cancelled());
            let mut examined = indices.map(|index| {
                let record = batch::isolated(|| {
                    let mut record = examine(index);
                    if is_estimated && let Some(goal) = record.goal.clone() {
                        record.estimate(&goal, arguments.heuristics, &tables, budget);
                    }
                    record
                });
                exit = exit.max(record.as_ref().map_or(Exit::Bug, exit_of));
                record.unwrap_or_else(|message| CheckRecord::unread(index, message))
            });
            if let Some(mut records) = Records::from_index(first, arguments.common.format, &mut out) {
                examined.try_for_each(|record| records.write(&record))?;
            }
            for record in examined {
                ensure!(boards.len() > 1 || record.status != Status::Invalid, record.message);
                write_text(&record, &mut out, boards.len() > 1)?;
            }
            Ok((out, exit))
        };
        let work = |part: usize, budget: &Budget| {
            let checked = check_part(part, budget);
            let bytes = checked.as_ref().map_or(0, |(out, _)| out.capacity());
            (checked, bytes)
        };
        let (mut worst, mut printed) = (Exit::Done, Ok(()));
        batch::in_order(boards.len().div_ceil(BOARDS_PER_PART), usize::MAX, &budget, work, |_, checked| {
            printed = checked.and_then(|(out, exit)| {
                worst = worst.max(exit);
                Ok(console.print(&out)?)
            });
            if printed.is_ok() && !budget.cancel().is_cancelled() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        printed.map(|()| worst)
    })
}

fn exit_of(record: &CheckRecord) -> Exit {
    match record.status {
        Status::Solvable | Status::Solved => Exit::Done,
        Status::Unsolvable | Status::Wrong => Exit::No,
        Status::Invalid => Exit::BadInput,
    }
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
    record.goal.iter().try_for_each(|goal| super::write_goal(out, goal))?;
    let values = [record.misplaced, record.manhattan, record.linear_conflict, record.walking_distance, record.patterns];
    let known = Heuristic::ALL.iter().zip(values).filter_map(|((name, _), value)| Some(format!("{name} {}", value??)));
    match known.collect::<Vec<_>>().join(", ") {
        list if list.is_empty() => writeln!(out),
        list => writeln!(out, " Heuristics, in single-tile moves: {list}."),
    }
}
