//! `taquin solve`.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::{Limit, Request, Solver, defaults};
use anyhow::ensure;
use clap::Args;

use crate::cli::Exit;
use crate::cli::answers::{self, Printer};
use crate::cli::chain_options::ChainOptions;
use crate::cli::console::Console;
use crate::cli::input::BoardOptions;
use crate::cli::options::{CommonOptions, DeviceOption, Format, MemoryOption, MethodName, MoveOptions};
use crate::cli::playback::Playback;
use crate::cli::search_options::SearchOptions;
use crate::picture::SPEEDS;
use crate::values;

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
    /// Print the board after each move
    #[arg(long)]
    steps: bool,
    /// Play the solution in the terminal
    #[arg(long, conflicts_with = "steps")]
    animate: bool,
    /// The moves a second of --animate, from 0.1 to 50
    #[arg(long, requires = "animate", default_value_t = defaults::ANIMATION_SPEED)]
    speed: f64,
    #[command(flatten)]
    moves: MoveOptions,
    #[arg(long, value_name = "DURATION", value_parser = values::time_limit, help = format!(
        "The time for each board, or none; auto and beam use it to find a shorter solution [default: for auto \
         and beam, about {}s of work; for optimal and the textbook searches, {}s; for a chain, {}s unless --max-steps is given]",
        defaults::EFFORT.as_secs(),
        defaults::SEARCH_TIME.as_secs(),
        defaults::SOLVE_TIME.as_secs()
    ))]
    time_limit: Option<Limit<Duration>>,
    #[command(flatten)]
    memory: MemoryOption,
    #[command(flatten)]
    device: DeviceOption,
    #[command(flatten)]
    common: CommonOptions,
    #[command(flatten)]
    search: SearchOptions,
    /// Show the first N expansions, with g, h and f
    #[arg(long, value_name = "N")]
    trace: Option<String>,
    #[command(flatten)]
    chain: ChainOptions,
    #[arg(long, value_name = "N", help = format!(
        "The steps for each board, in all tries, or none [default: {:e}, unless --time-limit is given]",
        defaults::SOLVE_STEPS
    ))]
    max_steps: Option<String>,
    /// The same seed gives the same run [default: drawn, and reported]
    #[arg(long)]
    seed: Option<u64>,
}

impl Arguments {
    fn playback(&self) -> anyhow::Result<Option<Playback>> {
        let playback = self.animate.then_some(Playback::Animate(self.speed)).or(self.steps.then_some(Playback::Steps));
        ensure!(playback.is_none() || self.common.format == Format::Text, "--steps and --animate need --format text");
        ensure!(SPEEDS.contains(&self.speed), "--speed must be from {} to {}", SPEEDS.start(), SPEEDS.end());
        Ok(playback)
    }

    /// The request, but for its goal, which comes with each board.
    fn request(&self) -> anyhow::Result<Request> {
        let mut options = self.chain.options([self.method])?;
        self.search.add_to(&mut options)?;
        options.set("trace", &self.trace)?;
        options.set("max-steps", &self.max_steps)?;
        ensure!(self.trace.is_none() || self.common.format != Format::Csv, "--trace needs --format text or json");
        let mut request = options.request()?;
        (request.metric, request.seed) = (self.moves.metric(), self.seed);
        request.time_limit = self.time_limit.unwrap_or_default();
        if self.all {
            request.list_all()?;
        }
        request.validate_device(self.device.device)?;
        Ok(request)
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<Exit> {
    let (request, budget) = (arguments.request()?, arguments.common.budget()?);
    let (playback, boards) = (arguments.playback()?, arguments.boards.read()?);
    Console::run(budget.with_device(arguments.device.device), |console, budget| {
        let printer = Printer::new(console, arguments.common.format, arguments.moves.notation(), boards.len() > 1);
        let (mut exit, mut printed, mut answered) = (Exit::Done, Ok(()), 0);
        let cancel = budget.cancel().clone();
        Solver::new(request, arguments.memory.tables(), budget).solve_all_and(
            boards.len(),
            |index| boards.task(index),
            |index, answer| printer.prepare(index, answer),
            |index, answer, prepared| {
                exit = exit.max(answers::exit(&answer));
                (printed, answered) = (printer.print(index, &answer, prepared), index + 1);
                if let (Ok(()), Some(playback)) = (&printed, playback) {
                    printed = playback.show(&answer, console, &cancel);
                }
                if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        printed?;
        printer.finish(boards.len() - answered)?;
        Ok(exit)
    })
}
