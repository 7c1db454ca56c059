//! `taquin analyze`.

use std::io::Write;
use std::time::Duration;

use crate::{Limit, defaults, lab, values};
use anyhow::Context;
use clap::Args;

use crate::cli::Exit;
use crate::cli::chain_options::ChainOptions;
use crate::cli::console::Console;
use crate::cli::input::BoardOptions;
use crate::cli::options::{CommonOptions, Format, MemoryOption};
use crate::cli::records::Records;

#[derive(Args)]
#[command(
    mut_arg("input", |input| input.help("The board to start from [default: a random board]")),
    mut_arg("size", |size| size.help("The boards' size, such as 3x3")),
    after_help = "--format csv gives a row for every board, with its mean steps and its stationary share."
)]
pub struct Arguments {
    #[command(flatten)]
    boards: BoardOptions,
    /// The chain [default: the one whose options are given, or walk]
    #[arg(long, value_parser = ["walk", "metropolis"])]
    method: Option<String>,
    /// Estimate the walk's mean as on a large board, even where it could be exact
    #[arg(long)]
    estimate: bool,
    /// The same seed gives the same estimate [default: drawn, and reported]
    #[arg(long)]
    seed: Option<u64>,
    #[arg(long, value_name = "DURATION", value_parser = values::time_limit, help = format!(
        "The time for the analysis, or none [default: {}s]",
        defaults::ANALYSIS_TIME.as_secs()
    ))]
    time_limit: Option<Limit<Duration>>,
    #[command(flatten)]
    memory: MemoryOption,
    #[command(flatten)]
    common: CommonOptions,
    #[command(flatten)]
    chain: ChainOptions,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Exit> {
    let (start, (size, goal)) = if arguments.boards.input.is_empty() {
        (None, arguments.boards.shape.size_and_goal()?)
    } else {
        let task = arguments.boards.read_one("analyze starts from")?;
        (Some(task.board), (None, task.goal.unwrap_or_default()))
    };
    let mut question = lab::question(&arguments.chain.options(&arguments.method)?, size, goal, start)?;
    (question.estimate, question.seed) = (arguments.estimate, arguments.seed.unwrap_or(question.seed));
    question.memory = arguments.memory.bytes().unwrap_or(question.memory);
    let time_limit = arguments.time_limit.unwrap_or_default().or(Some(defaults::ANALYSIS_TIME));
    Console::run(arguments.common.budget()?.with_time_limit(time_limit), |console, budget| {
        let analysis = question.answer(&budget).map_err(crate::Error::from)?;
        let mut out = console.out();
        match Records::new(arguments.common.format, &mut out) {
            Some(mut records) if arguments.common.format == Format::Csv => {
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
