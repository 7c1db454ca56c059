//! `taquin sample`.

use std::io::Write;

use anyhow::ensure;
use clap::Args;

use crate::cli::console::Console;
use crate::cli::exit::Exit;
use crate::cli::input::BoardOptions;
use crate::cli::output::{Format, FormatOption};
use crate::cli::reports::{self, ReportFiles};
use crate::lab::Sampling;
use crate::settings::Operation;
use crate::{Error, Goal, Options};

#[derive(Args)]
#[command(
    mut_arg("input", |input| input.help("The boards to start from, in turn [default: random boards]")),
    mut_arg("size", |size| size.help("The boards' size, such as 3x3")),
    after_help = "Text and JSON give the diagnostics. --format csv gives a row for every draw."
)]
pub struct Arguments {
    #[command(flatten)]
    starts: BoardOptions,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    reports: ReportFiles,
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<Exit> {
    let settings = options.resolve(Operation::Sample)?;
    let format = arguments.output.format;
    let sampling = if arguments.starts.input.is_empty() {
        let (size, goal) = arguments.starts.shape.size_and_goal()?;
        Sampling::new(options, size, goal, Vec::new())?
    } else {
        let starts = arguments.starts.read()?.tasks().collect::<Result<_, _>>().map_err(Error::from)?;
        Sampling::new(options, None, Goal::default(), starts)?
    };
    let outputs = arguments.reports.check(&[], &[])?;
    let has_csv = format == Format::Csv || outputs.has("csv");
    ensure!(has_csv || !settings.boards, "only CSV shows the boards; give --format csv, or leave out --boards");
    Console::run(settings.budget()?, |console, budget| {
        let draws = sampling.run(&budget)?;
        // The diagnostics take longer than the chains, and CSV has no use for them.
        let is_diagnosed = format != Format::Csv || outputs.has_more_than("csv");
        let report = is_diagnosed.then(|| sampling.report(&draws, &budget)).transpose()?;
        let document = || report.as_ref().map(|report| report.document().clone()).unwrap_or_default();
        let print = |format: Format, out: &mut dyn Write| -> anyhow::Result<()> {
            match format {
                Format::Csv => sampling.write_csv(&draws, out)?,
                Format::Json => writeln!(out, "{}", serde_json::to_string(&report)?)?,
                Format::Text => write!(out, "{}", document())?,
            }
            Ok(())
        };
        // Files come before the screen, where a closed pipe would end the program.
        let saved = outputs.write(document, |kind| reports::printed(kind, print));
        print(format, &mut console.out())?;
        Ok(saved.map(|()| Exit::Done)?)
    })
}
