//! `taquin analyze`.

use std::io::Write;

use anyhow::Context;
use clap::Args;

use crate::cli::console::Console;
use crate::cli::exit::Exit;
use crate::cli::input::BoardOptions;
use crate::cli::output::{Format, FormatOption};
use crate::cli::records::Records;
use crate::settings::Operation;
use crate::{Options, lab};

#[derive(Args)]
#[command(
    mut_arg("input", |input| input.help("The board to start from [default: a random board]")),
    mut_arg("size", |size| size.help("The boards' size, such as 3x3")),
    after_help = "--format csv gives a row for every board, with its mean steps and its stationary share."
)]
pub struct Arguments {
    #[command(flatten)]
    boards: BoardOptions,
    #[command(flatten)]
    output: FormatOption,
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<Exit> {
    let settings = options.resolve(Operation::Analyze)?;
    let question = if arguments.boards.input.is_empty() {
        let (size, goal) = arguments.boards.shape.size_and_goal()?;
        lab::question(options, size, goal, None)?
    } else {
        let task = arguments.boards.read_one("analyze starts from")?;
        lab::question(options, None, task.goal.unwrap_or_default(), Some(task.board))?
    };
    let format = arguments.output.format;
    Console::run(settings.budget()?, |console, budget| {
        let analysis = lab::answer(&question, &settings, &budget)?;
        match Records::new(format, console.out()) {
            Some(mut records) if format == Format::Csv => {
                let mut boards = analysis
                    .boards()
                    .context("--format csv lists every board, which needs an exact answer; use json")?;
                boards.try_for_each(|board| records.write(&board))?;
            }
            Some(mut records) => records.write(&analysis)?,
            None => write!(console.out(), "{}", lab::describe(&question, &analysis))?,
        }
        Ok(Exit::Done)
    })
}
