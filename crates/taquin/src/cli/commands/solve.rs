//! `taquin solve`.

use std::ops::ControlFlow;

use anyhow::ensure;
use clap::Args;

use crate::cli::answers::Printer;
use crate::cli::console::Console;
use crate::cli::exit::Exit;
use crate::cli::input::BoardOptions;
use crate::cli::output::{Format, FormatOption, MovesOption};
use crate::cli::playback::Playback;
use crate::picture::SPEEDS;
use crate::settings::Operation;
use crate::{Error, Method, Options, Solver, defaults};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: BoardOptions,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    moves: MovesOption,
    /// Print the board after each move
    #[arg(long)]
    steps: bool,
    /// Play the solution in the terminal
    #[arg(long, conflicts_with = "steps")]
    animate: bool,
    /// The moves a second of --animate, from 0.1 to 50
    #[arg(long, requires = "animate", default_value_t = defaults::ANIMATION_SPEED)]
    speed: f64,
}

impl Arguments {
    fn playback(&self) -> anyhow::Result<Option<Playback>> {
        if !self.steps && !self.animate {
            return Ok(None);
        }
        ensure!(self.output.format == Format::Text, "--steps and --animate need --format text");
        ensure!(SPEEDS.contains(&self.speed), "--speed must be from {} to {}", SPEEDS.start(), SPEEDS.end());
        Ok(Some(if self.animate { Playback::Animate(self.speed) } else { Playback::Steps }))
    }
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<Exit> {
    let settings = options.resolve(Operation::Solve)?;
    let format = arguments.output.format;
    let is_traced = matches!(settings.request.method, Method::Textbook(search) if search.trace > 0);
    ensure!(!is_traced || format != Format::Csv, "--trace needs --format text or json");
    let playback = arguments.playback()?;
    let budget = settings.budget()?;
    let boards = arguments.boards.read()?;

    Console::run(budget, |console, budget| {
        let solver = Solver::new(settings.request.clone(), settings.tables(), budget);
        let printer = Printer::new(console, format, &arguments.moves, boards.len() > 1);
        let mut exit = Exit::Done;
        let mut printed = Ok(());
        let mut answered = 0;
        solver.solve_all_and_write(
            boards.len(),
            |index| boards.task(index).map_err(Error::from),
            |index, answer| printer.prepare(index, answer),
            |index, answer, prepared| {
                exit = exit.max(Exit::of_board(answer.error.as_ref()));
                answered = index + 1;
                printed = printer.print(index, &answer, prepared);
                if let (Ok(()), Some(playback)) = (&printed, playback) {
                    printed = playback.show(&answer, console, solver.budget().cancel());
                }
                if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        printed?;
        printer.finish(boards.len() - answered)?;
        Ok(exit)
    })
}
