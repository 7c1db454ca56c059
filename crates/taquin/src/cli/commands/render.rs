//! `taquin render`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;

use crate::cli::console::Console;
use crate::cli::exit::Exit;
use crate::cli::input::BoardOptions;
use crate::cli::output::FormatOption;
use crate::files::Output;
use crate::picture::{Painter, check_playable};
use crate::settings::{Operation, Value};
use crate::{Error, Notation, Options, Solver, Task, defaults};

#[derive(Args)]
#[command(mut_arg("format", |format| format.hide(true)))]
pub struct Arguments {
    #[command(flatten)]
    boards: BoardOptions,
    /// The picture: .svg or .png for a board, and .svg or .gif for moves
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    overwrite: bool,
    /// The moves to animate, as for check [default: for a GIF, a solution that is found now]
    #[arg(long, value_name = "MOVES|FILE")]
    solution: Option<OsString>,
    /// Animate a solution that is found now
    #[arg(long, conflicts_with = "solution")]
    solve: bool,
    /// Whose way a letter names: tile or blank
    #[arg(long, value_name = "NOTATION", default_value = "tile")]
    #[arg(value_parser = |text: &str| Value::Text(text.to_owned()).read::<Notation>())]
    moves: Notation,
    /// Moves a second, from 0.1 to 50
    #[arg(long, default_value_t = defaults::ANIMATION_SPEED)]
    speed: f64,
    #[command(flatten)]
    printing: FormatOption,
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<Exit> {
    let mut settings = options.resolve(Operation::Render)?;
    let output = Output::new(&arguments.output, arguments.overwrite)?;
    let kind = output.kind(&["svg", "png", "gif"])?;
    let task = arguments.boards.read_one("a picture is of")?;
    let is_animated = kind == "gif" || arguments.solve || arguments.solution.is_some();
    ensure!(kind != "png" || !is_animated, "a PNG cannot move; end the file's name in .gif or .svg");

    let claim = arguments.solution.as_ref().map(|moves| arguments.boards.read_claim(moves, &task)).transpose()?;
    let goal = claim.as_ref().map_or(task.goal_or_default(), |claim| &claim.goal).clone();
    let board = task.board;
    let goal = settings.request.narrow(goal, &board).map_err(Error::from)?;
    let painter = Painter::of(&board, &goal)?;
    let given = claim.map(|claim| settings.request.adopt(&board, claim, arguments.moves)).transpose()?;

    Console::run(settings.budget()?, |_, budget| {
        if !is_animated {
            output.write(if kind == "png" { painter.png(&board)? } else { painter.svg(&board).into_bytes() })?;
            return Ok(Exit::Done);
        }
        // A board that is too far from its goal is refused before any search.
        check_playable(crate::check(&board, &goal)?.taxicab, arguments.speed)?;
        let moves = match given {
            Some(moves) => moves,
            None => {
                let solver = Solver::new(settings.request.clone(), settings.tables(), budget.clone());
                solver.solve_task(Task { board: board.clone(), goal: Some(goal) }).into_solution()?.moves
            }
        };
        output.write(match kind {
            "gif" => painter.gif(&board, &moves, arguments.speed, &budget)?,
            _ => painter.animated_svg(&board, &moves, arguments.speed)?.into_bytes(),
        })?;
        Ok(Exit::Done)
    })
}
