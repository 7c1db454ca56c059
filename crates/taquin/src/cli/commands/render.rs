//! `taquin render`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use clap::Args;

use crate::cli::Exit;
use crate::cli::console::Console;
use crate::cli::input::BoardOptions;
use crate::cli::options::CommonOptions;
use crate::files::Output;
use crate::picture::{Painter, require_playable};
use crate::{Error, Notation, Request, Solver, Tables, defaults, values};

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
    #[arg(long, value_name = "NOTATION", default_value = "tile", value_parser = values::notation)]
    moves: Notation,
    /// Moves a second, from 0.1 to 50
    #[arg(long, default_value_t = defaults::ANIMATION_SPEED)]
    speed: f64,
    #[command(flatten)]
    common: CommonOptions,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Exit> {
    let output = Output::new(&arguments.output, arguments.overwrite)?;
    let kind = output.kind(&["svg", "png", "gif"])?;
    let task = arguments.boards.read_one("a picture is of")?;
    let is_animated = kind == "gif" || arguments.solve || arguments.solution.is_some();
    ensure!(kind != "png" || !is_animated, "a PNG cannot move; end the file's name in .gif or .svg");
    let replay = |moves: &OsString| arguments.boards.replay(moves, Some(arguments.moves), &task);
    let (given, claimed_goal) = arguments.solution.as_ref().map(replay).transpose()?.unzip();
    let (board, goal) = (task.board, claimed_goal.or(task.goal).unwrap_or_default());
    let painter = Painter::new(board.size(), &goal)?;
    let given = given.transpose().map_err(|fault| Error::Unsolvable(format!("wrong solution: {fault}")))?;
    Console::run(arguments.common.budget()?, |_, budget| {
        if !is_animated {
            output.write(if kind == "png" { painter.png(&board)? } else { painter.svg(&board).into_bytes() })?;
            return Ok(Exit::Done);
        }
        require_playable(crate::check(&board, &goal)?.taxicab, arguments.speed)?;
        let moves = given.map_or_else(
            || {
                let answer = Solver::new(Request { goal, ..Request::default() }, Tables::default(), budget.clone())
                    .solve(&board);
                answer.moves.ok_or_else(|| {
                    anyhow!(Error::Unsolvable(format!(
                        "there is no solution to animate: {}",
                        answer.message.unwrap_or_default()
                    )))
                })
            },
            Ok,
        )?;
        output.write(match kind {
            "gif" => painter.gif(&board, &moves, arguments.speed, &budget)?,
            _ => painter.animated_svg(&board, &moves, arguments.speed)?.into_bytes(),
        })?;
        Ok(Exit::Done)
    })
}
