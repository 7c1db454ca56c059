//! `taquin shorten`.

use std::ffi::OsString;
use std::time::Duration;

use crate::{Limit, Request, Solver, Verdict, defaults};
use clap::Args;

use crate::cli::Exit;
use crate::cli::answers::{self, Printer};
use crate::cli::console::{self, Console};
use crate::cli::input::BoardOptions;
use crate::cli::options::{CommonOptions, MemoryOption, MoveOptions};
use crate::values;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: BoardOptions,
    /// The solution: letters, R2D3, words or tile numbers; or a file of them, or of solve's output
    #[arg(long, value_name = "MOVES|FILE")]
    solution: OsString,
    #[command(flatten)]
    moves: MoveOptions,
    #[arg(long, value_name = "DURATION", value_parser = values::time_limit, help = format!(
        "The time to spend, or none [default: about {}s of work]",
        defaults::EFFORT.as_secs()
    ))]
    time_limit: Option<Limit<Duration>>,
    #[command(flatten)]
    memory: MemoryOption,
    #[command(flatten)]
    common: CommonOptions,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Exit> {
    let task = arguments.boards.read_one("--solution is for")?;
    let (replayed, goal) = arguments.boards.replay(&arguments.solution, arguments.moves.notation(), &task)?;
    let board = task.board;
    let solution = match replayed {
        Ok(moves) => moves,
        Err(fault) => {
            match Verdict::of(&board, &goal)? {
                verdict if verdict.is_solvable() => console::note(format_args!("error: wrong solution: {fault}")),
                verdict => console::note(format_args!("error: the board is unsolvable: {verdict}")),
            }
            return Ok(Exit::No);
        }
    };
    let mut request = Request::default();
    (request.goal, request.metric) = (goal, arguments.moves.metric());
    request.time_limit = arguments.time_limit.unwrap_or_default();
    Console::run(arguments.common.budget()?, |console, budget| {
        let answer = Solver::new(request, arguments.memory.tables(), budget).shorten(&board, solution);
        let printer = Printer::new(console, arguments.common.format, arguments.moves.notation(), false);
        printer.print(0, &answer, None)?;
        printer.finish(0)?;
        Ok(answers::exit(&answer))
    })
}
