//! `taquin scramble`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use crate::{Board, DistanceScrambler, Goal, Limit, Scrambler, Size, defaults};
use clap::Args;
use serde::Serialize;

use crate::cli::Exit;
use crate::cli::console::Console;
use crate::cli::input::ShapeOptions;
use crate::cli::options::{CommonOptions, MemoryOption};
use crate::cli::records::Records;
use crate::values;

#[derive(Args)]
#[command(mut_arg("size", |size| size.help("The boards' size [default: the goal's, or 4x4]")))]
pub struct Arguments {
    #[command(flatten)]
    shape: ShapeOptions,
    /// How many boards
    #[arg(long, default_value = "1", value_name = "N", value_parser = values::count)]
    count: u64,
    /// Draw boards whose shortest solution has exactly D single-tile moves
    #[arg(long, value_name = "D", value_parser = values::count)]
    distance: Option<u64>,
    #[arg(long, value_name = "DURATION", requires = "distance", value_parser = values::time_limit, help = format!(
        "The time to find each board at a distance, or none [default: {}s]",
        defaults::SEARCH_TIME.as_secs()
    ))]
    time_limit: Option<Limit<Duration>>,
    #[command(flatten)]
    memory: MemoryOption,
    /// The same seed gives the same boards [default: drawn, and reported]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    common: CommonOptions,
}

#[derive(Serialize)]
struct Record<'a> {
    index: u64,
    board: Board,
    size: Size,
    #[serde(with = "taquin_core::json_number")]
    seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<u64>,
    goal: &'a Goal,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Exit> {
    let (size, named_goal) = arguments.shape.size_and_goal()?;
    let size = size.unwrap_or(defaults::scramble_size());
    let seed = arguments.seed.unwrap_or_else(crate::fresh_seed);
    let (goal, distance) = (named_goal.board(size)?, arguments.distance);
    let at_distance =
        distance.map(|distance| DistanceScrambler::new(goal.clone(), distance, seed, arguments.memory.tables()));
    let at_distance = at_distance.transpose()?;
    Console::run(arguments.common.budget()?, |console, budget| {
        if arguments.seed.is_none() {
            console.note(format_args!("Seed: {seed}"));
        }
        let (mut records, mut text) = (Records::new(arguments.common.format, console.out()), console.out());
        let mut print = |index: u64, board: Board| -> io::Result<()> {
            match &mut records {
                Some(records) => records.write(&Record { index, board, size, seed, distance, goal: &named_goal }),
                // A single row would be read back as a flat list, so it is written as a game id, which has its size.
                None if size.height() == 1 && size.width() > 1 => {
                    writeln!(text, "{size}:{}", board.to_string().replace(' ', ",")).and_then(|()| text.flush())
                }
                None => writeln!(text, "{board}").and_then(|()| text.flush()),
            }
        };
        let Some(at_distance) = at_distance else {
            let (scrambler, numbers) = (Scrambler::new(goal, seed), 0..arguments.count);
            numbers
                .take_while(|_| !budget.cancel().is_cancelled())
                .try_for_each(|index| print(index, scrambler.board(index)))?;
            return Ok(Exit::Done);
        };
        console.note(format_args!("The boards are {}.", at_distance.distribution()));
        let mut outcome = Ok(Exit::Done);
        at_distance.boards(
            arguments.count.try_into()?,
            arguments.time_limit.unwrap_or_default(),
            &budget,
            |index, board| {
                outcome = match board {
                    Ok(board) => print(index as u64, board).map(|()| Exit::Done),
                    Err(error) => {
                        console.note(format_args!("Board {}: {error}.", index + 1));
                        Ok(Exit::Limit)
                    }
                };
                if matches!(outcome, Ok(Exit::Done)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        Ok(outcome?)
    })
}
