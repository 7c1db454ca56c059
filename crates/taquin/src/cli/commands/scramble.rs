//! `taquin scramble`.

use std::io::{self, Write};
use std::ops::ControlFlow;

use clap::Args;
use serde::Serialize;

use crate::cli::console::Console;
use crate::cli::exit::Exit;
use crate::cli::input::ShapeOptions;
use crate::cli::output::{Format, FormatOption};
use crate::cli::records::Records;
use crate::settings::Operation;
use crate::{Board, Goal, Options, Scrambles, Size, defaults};

#[derive(Args)]
#[command(mut_arg("size", |size| size.help("The same as SIZE")))]
pub struct Arguments {
    /// The boards' size, such as 5x5 [default: the goal's, or 4x4]
    #[arg(value_name = "SIZE", conflicts_with = "size")]
    bare_size: Option<Size>,
    #[command(flatten)]
    shape: ShapeOptions,
    #[command(flatten)]
    output: FormatOption,
}

#[derive(Serialize)]
struct Record<'a> {
    index: u64,
    board: Board,
    size: Size,
    #[serde(with = "taquin_core::json_number")]
    seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<u64>,
    goal: &'a Goal,
}

pub fn run(mut arguments: Arguments, options: &Options) -> anyhow::Result<Exit> {
    let settings = options.resolve(Operation::Scramble)?;
    arguments.shape.size.extend(arguments.bare_size);
    let (size, goal) = arguments.shape.size_and_goal()?;
    let size = size.unwrap_or_else(defaults::scramble_size);
    let pattern = goal.pattern(size)?;
    let needs_goal = !pattern.is_ordinary() && Goal::Last.for_board(&pattern).as_ref() != Ok(&pattern);
    let scrambles = Scrambles::new(pattern, &settings, settings.tables())?;
    let seed = scrambles.seed();
    let (distance, distribution) = scrambles.distance().unzip();

    Console::run(settings.budget()?, |console, budget| {
        if settings.seed.is_none() {
            console.note(format_args!("Seed: {seed}"));
        }
        if let Some(distribution) = distribution {
            console.note(format_args!("The boards are {distribution}."));
        }
        if arguments.output.format == Format::Text && needs_goal {
            console.note("Text leaves out the goal. Give solve the same --goal, or use --format json.");
        }
        let mut records = Records::new(arguments.output.format, console.out());
        let mut text = console.out();
        let mut printed = Ok(());
        let drawn = scrambles.draw(&budget, |index, board| {
            printed = match &mut records {
                Some(records) => records.write(&Record { index, board, size, seed, distance, goal: &goal }),
                None => write_line(&mut text, &board),
            };
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        printed?;
        drawn?;
        Ok(Exit::Done)
    })
}

fn write_line(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let size = board.size();
    if size.height() == 1 && size.width() > 1 {
        // A single row would be read back as a flat list, so it is written as a game id, which has its size.
        writeln!(out, "{size}:{}", board.to_string().replace(' ', ","))?;
    } else {
        writeln!(out, "{board}")?;
    }
    out.flush()
}
