//! `taquin tune`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use crate::files::Output;
use crate::lab::Tune;
use crate::{Limit, defaults, values};
use anyhow::Context;
use clap::Args;

use crate::cli::Exit;
use crate::cli::console::Console;
use crate::cli::input::ShapeOptions;
use crate::cli::options::{CommonOptions, DeviceOption};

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
    /// Whether the chain makes the Hastings correction: on or off
    #[arg(long, value_name = "SWITCH", default_value = "off", value_parser = values::switch, action = clap::ArgAction::Set)]
    hastings: bool,
    /// The same as --hastings off
    #[arg(long, conflicts_with = "hastings")]
    no_hastings: bool,
    /// Whether a proposal may undo the move of the step before: on or off
    #[arg(long, value_name = "SWITCH", default_value = "off", value_parser = values::switch, action = clap::ArgAction::Set)]
    undo: bool,
    /// The seed of the fit and of its test [default: drawn, and reported]
    #[arg(long)]
    seed: Option<u64>,
    #[arg(long, value_name = "DURATION", value_parser = values::time_limit, help = format!(
        "The time to spend on the fit, before its test [default: a fixed amount of work, in at most {}s]",
        defaults::TUNING_TIME.as_secs()
    ))]
    time_limit: Option<Limit<Duration>>,
    #[command(flatten)]
    device: DeviceOption,
    #[command(flatten)]
    common: CommonOptions,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Exit> {
    let (size, goal) = arguments.shape.size_and_goal()?;
    let mut tune = Tune::new(goal.board(size.context("give --size, such as --size 4x4")?)?);
    (tune.hastings, tune.undo) = (arguments.hastings, arguments.undo);
    (tune.seed, tune.time_limit) = (arguments.seed, arguments.time_limit.unwrap_or_default());
    let output = arguments.output.as_deref().map(|path| Output::new(path, arguments.overwrite)).transpose()?;
    Console::run(arguments.common.budget()?.with_device(arguments.device.device), |console, budget| {
        let (energy, report) = tune.run(&budget)?;
        let saved = output.map(|output| output.write(energy.to_string())).transpose();
        let mut out = console.out();
        super::print_report(&report, arguments.common.format, &mut out)?;
        if !matches!(saved, Ok(Some(()))) && arguments.common.format == crate::cli::options::Format::Text {
            write!(out, "\n{energy}")?;
        }
        Ok(saved.map(|_| Exit::Done)?)
    })
}
