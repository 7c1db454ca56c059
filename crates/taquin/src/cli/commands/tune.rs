//! `taquin tune`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::Options;
use crate::cli::console::Console;
use crate::cli::exit::Exit;
use crate::cli::input::ShapeOptions;
use crate::cli::output::{Format, FormatOption, print_report};
use crate::files::Output;
use crate::lab::Tune;
use crate::settings::Operation;

#[derive(Args)]
#[command(mut_arg("size", |size| size.help("The boards' size, such as 4x4")))]
pub struct Arguments {
    #[command(flatten)]
    shape: ShapeOptions,
    /// The energy file to write, for --energy [default: none; text shows the energy]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    printing: FormatOption,
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<Exit> {
    let settings = options.resolve(Operation::Tune)?;
    let tune = Tune::with_settings(arguments.shape.goal_board()?, &settings);
    let output = arguments.output.as_deref().map(|path| Output::new(path, arguments.overwrite)).transpose()?;
    let format = arguments.printing.format;
    Console::run(settings.budget()?, |console, budget| {
        let (energy, report) = tune.run(&budget)?;
        let saved = output.map(|output| output.write(energy.to_string()));
        let mut out = console.out();
        print_report(&report, format, &mut out)?;
        // A fit that is in no file, even if one was asked for, must not be lost.
        if saved != Some(Ok(())) && format == Format::Text {
            write!(out, "\n{energy}")?;
        }
        saved.transpose()?;
        Ok(Exit::Done)
    })
}
