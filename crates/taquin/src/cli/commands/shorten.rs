//! `taquin shorten`.

use std::ffi::OsString;

use clap::Args;

use crate::cli::answers::Printer;
use crate::cli::console::Console;
use crate::cli::exit::Exit;
use crate::cli::input::BoardOptions;
use crate::cli::output::{FormatOption, MovesOption};
use crate::settings::Operation;
use crate::{Options, Solver};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: BoardOptions,
    /// The solution: letters, R2D3, words or tile numbers; or a file of them, or of solve's output
    #[arg(long, value_name = "MOVES|FILE")]
    solution: OsString,
    #[command(flatten)]
    moves: MovesOption,
    #[command(flatten)]
    output: FormatOption,
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<Exit> {
    let mut settings = options.resolve(Operation::Shorten)?;
    let task = arguments.boards.read_one("--solution is for")?;
    let claim = arguments.boards.read_claim(&arguments.solution, &task)?;
    let solution = settings.request.adopt(&task.board, claim, arguments.moves.notation().unwrap_or_default())?;
    Console::run(settings.budget()?, |console, budget| {
        let answer = Solver::new(settings.request.clone(), settings.tables(), budget).shorten(&task.board, solution);
        let printer = Printer::new(console, arguments.output.format, &arguments.moves, false);
        printer.print(0, &answer, None)?;
        printer.finish(0)?;
        Ok(Exit::of_board(answer.error.as_ref()))
    })
}
