//! `taquin experiment`.

mod print;

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Context;
use clap::Args;
use taquin::lab::{Experiment, ExperimentError, Starts};
use taquin::{Goal, Limit, defaults};

use crate::chain_options::{ChainName, ChainOptions};
use crate::console::Console;
use crate::input::BoardOptions;
use crate::options::CommonOptions;
use crate::{Exit, values};

#[derive(Args)]
#[command(
    mut_arg("input", |input| input.help("A board or a file of boards to start from, in turn [default: random boards]")),
    mut_arg("size", |size| size.help("The boards' size, such as 3x3")),
    after_help = "A comma list, such as --history 0,1,2, makes one arm for each value."
)]
pub struct Arguments {
    #[command(flatten)]
    boards: BoardOptions,
    /// The same as INPUT
    #[arg(long = "input", value_name = "INPUT", conflicts_with = "input")]
    named_input: Option<OsString>,
    /// The chains to run [default: those whose options are given, or metropolis]
    #[arg(long, value_delimiter = ',')]
    method: Vec<ChainName>,
    /// Trials in each arm
    #[arg(long, value_name = "N", default_value_t = defaults::TRIALS as u64, value_parser = values::count)]
    trials: u64,
    /// The same seed gives the same trials [default: drawn, and reported]
    #[arg(long)]
    seed: Option<u64>,
    #[arg(long, value_name = "DURATION", value_parser = values::time_limit, help = format!(
        "The time for each arm, or none [default: {}s, unless --max-steps is given]",
        defaults::ARM_TIME.as_secs()
    ))]
    time_limit: Option<Limit<Duration>>,
    #[command(flatten)]
    common: CommonOptions,
    #[command(flatten)]
    chain: ChainOptions,
    #[arg(long, value_name = "N", value_parser = values::count_limit, help = format!(
        "The steps for each trial, in all its tries, or none [default: {:e}]",
        defaults::TRIAL_STEPS
    ))]
    max_steps: Option<Limit<u64>>,
}

impl Arguments {
    fn chains(&self) -> Vec<ChainName> {
        let mut chains = self.method.clone();
        if chains.is_empty() {
            let both = [ChainName::Walk, ChainName::Metropolis];
            chains.extend(both.into_iter().filter(|&chain| self.chain.flag_of(chain).is_some()));
        }
        if chains.is_empty() { vec![ChainName::Metropolis] } else { chains }
    }

    fn starts_and_goal(&self) -> anyhow::Result<(Starts, Goal)> {
        if !self.boards.input.is_empty() {
            let (boards, goal) = self.boards.read()?;
            return Ok((Starts::Boards(boards.iter().collect::<Result<_, _>>()?), goal));
        }
        let (size, goal) = self.boards.shape.size_and_goal()?;
        Ok((Starts::Uniform(size.context("give --size, such as --size 3x3, or a board to start from")?), goal))
    }
}

pub fn run(mut arguments: Arguments) -> anyhow::Result<Exit> {
    arguments.boards.input.extend(arguments.named_input.take());
    let (max_steps, time_limit) =
        defaults::experiment_limits(arguments.max_steps.unwrap_or_default(), arguments.time_limit.unwrap_or_default());
    let arms = arguments.chain.arms(&arguments.chains(), max_steps)?;
    let (starts, goal) = arguments.starts_and_goal()?;
    let (trials, seed) = (arguments.trials.try_into()?, arguments.seed.unwrap_or_else(taquin::fresh_seed));
    let experiment = Experiment { starts, goal, arms, trials, seed, time_limit };
    Console::run(arguments.common.budget()?, |console, budget| {
        let report = match experiment.run(&budget) {
            Err(error @ ExperimentError::Unsolvable { .. }) => {
                console.note(format_args!("error: {error}"));
                return Ok(Exit::No);
            }
            other => other?,
        };
        print::print(&report, arguments.common.format, console.out())?;
        if report.arms.iter().any(|arm| arm.cut_short > 0) {
            console.note("The clock or an interrupt cut some trials short, so another run may differ.");
        }
        Ok(Exit::Done)
    })
}
