//! `taquin solve`.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{bail, ensure};
use clap::{Args, ValueEnum};
use taquin::chain::Chain;
use taquin::{Limit, Method, Request, Solver, defaults};

use crate::answers::{self, Printer};
use crate::chain_options::{ChainName, ChainOptions};
use crate::console::Console;
use crate::input::BoardOptions;
use crate::options::{CommonOptions, MemoryOption, MoveOptions};
use crate::{Exit, values};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum MethodName {
    /// Proven shortest where that is cheap, and otherwise the best found
    Auto,
    /// A proven shortest solution
    Optimal,
    /// A short solution by beam search
    Beam,
    /// A solution of any board, in time linear in its length
    Construct,
    /// A random walk
    Walk,
    /// Metropolis-Hastings
    Metropolis,
}

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: BoardOptions,
    /// How to solve
    #[arg(long, value_enum, default_value = "auto")]
    method: MethodName,
    /// List every shortest solution or, with --moves none, count them
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    moves: MoveOptions,
    #[arg(long, value_name = "DURATION", value_parser = values::time_limit, help = format!(
        "The time for each board, or none; auto and beam use it to find a shorter solution [default: for auto \
         and beam, about {}s of work; for optimal, {}s; for a chain, {}s unless --max-steps is given]",
        defaults::EFFORT.as_secs(),
        defaults::SEARCH_TIME.as_secs(),
        defaults::SOLVE_TIME.as_secs()
    ))]
    time_limit: Option<Limit<Duration>>,
    #[command(flatten)]
    memory: MemoryOption,
    #[command(flatten)]
    common: CommonOptions,
    #[command(flatten)]
    chain: ChainOptions,
    #[arg(long, value_name = "N", value_parser = values::count_limit, help = format!(
        "The steps for each board, in all tries, or none [default: {:e}, unless --time-limit is given]",
        defaults::SOLVE_STEPS
    ))]
    max_steps: Option<Limit<u64>>,
    /// The same seed gives the same run [default: drawn, and reported]
    #[arg(long)]
    seed: Option<u64>,
}

impl Arguments {
    /// The request, but for its goal, which may need the boards to be read first.
    fn request(&self) -> anyhow::Result<Request> {
        let mut request = Request::default();
        request.metric = self.moves.metric();
        request.time_limit = self.time_limit.unwrap_or_default();
        request.max_steps = self.max_steps.unwrap_or_default();
        request.seed = self.seed;
        let chains: &[ChainName] = match self.method {
            MethodName::Walk => &[ChainName::Walk],
            MethodName::Metropolis => &[ChainName::Metropolis],
            _ => &[],
        };
        ensure!(
            !self.all || matches!(self.method, MethodName::Auto | MethodName::Optimal),
            "--all needs --method optimal"
        );
        request.method = match self.method {
            _ if self.all => Method::AllOptimal,
            MethodName::Optimal => Method::Optimal,
            MethodName::Beam => Method::Beam,
            MethodName::Construct => Method::Construct,
            _ => Method::Auto,
        };
        match &self.chain.arms(chains, None)?[..] {
            [] => ensure!(self.max_steps.is_none(), "--max-steps needs --method walk or metropolis"),
            [arm] => {
                (request.restart_after, request.first_try) = (arm.tries.restart_after, arm.tries.first);
                request.method = match arm.chain.clone() {
                    Chain::Walk(walk) => Method::Walk(walk),
                    Chain::Metropolis(settings) => Method::Metropolis(settings),
                };
            }
            _ => bail!("solve takes one value for each option; experiment compares a list"),
        }
        Ok(request)
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<Exit> {
    let (mut request, budget) = (arguments.request()?, arguments.common.budget()?);
    let (boards, goal) = arguments.boards.read()?;
    request.goal = goal;
    Console::run(budget, |console, budget| {
        let mut printer = Printer::new(console, arguments.common.format, arguments.moves.notation(), boards.len() > 1);
        let (mut exit, mut printed, mut answered) = (Exit::Done, Ok(()), 0);
        Solver::new(request, arguments.memory.tables(), budget).solve_all(
            boards.len(),
            |index| boards.get(index),
            |index, answer| {
                exit = exit.max(answers::exit(&answer));
                (printed, answered) = (printer.print(index, &answer), index + 1);
                if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        printed?;
        printer.finish(boards.len() - answered)?;
        Ok(exit)
    })
}
