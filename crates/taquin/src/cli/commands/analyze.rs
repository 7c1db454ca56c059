//! `taquin analyze`.

use std::io::Write;

use clap::Args;

use crate::cli::console::Console;
use crate::cli::exit::Exit;
use crate::cli::input::BoardOptions;
use crate::cli::output::{Format, FormatOption};
use crate::cli::records::Records;
use crate::cli::reports::{self, ReportFiles};
use crate::settings::Operation;
use crate::{Error, Options, lab};

const NO_CSV: &str = "CSV lists every board, which needs an exact answer; use json";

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
    #[command(flatten)]
    reports: ReportFiles,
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
    let outputs = arguments.reports.check(&[], &[])?;
    Console::run(settings.budget()?, |console, budget| {
        let analysis = lab::answer(&question, &settings, &budget)?;
        let document = || lab::describe(&question, &analysis);
        let print = |format: Format, out: &mut dyn Write| -> anyhow::Result<()> {
            match Records::new(format, &mut *out) {
                Some(mut records) if format == Format::Csv => {
                    let mut boards = analysis.boards().ok_or_else(|| Error::invalid(NO_CSV))?;
                    Ok(boards.try_for_each(|board| records.write(&board))?)
                }
                Some(mut records) => Ok(records.write(&analysis)?),
                None => Ok(write!(console.out(), "{}", document())?),
            }
        };
        let saved = outputs.write(document, |kind| reports::printed(kind, print));
        print(arguments.output.format, &mut console.out())?;
        Ok(saved.map(|()| Exit::Done)?)
    })
}
