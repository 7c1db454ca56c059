//! `taquin scramble`.

use std::io::Write;

use clap::Args;
use serde::Serialize;
use taquin::{Board, Scrambler, Size};

use crate::console::Console;
use crate::input::ShapeOptions;
use crate::options::CommonOptions;
use crate::records::Records;
use crate::{Exit, values};

#[derive(Args)]
#[command(mut_arg("size", |size| size.help("The boards' size [default: the goal's, or 4x4]")))]
pub struct Arguments {
    #[command(flatten)]
    shape: ShapeOptions,
    /// How many boards
    #[arg(long, default_value = "1", value_name = "N", value_parser = values::count)]
    count: u64,
    /// The same seed gives the same boards [default: drawn, and reported]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    common: CommonOptions,
}

#[derive(Serialize)]
struct Record {
    index: u64,
    board: Board,
    size: Size,
    seed: u64,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Exit> {
    let (size, goal) = arguments.shape.size_and_goal()?;
    let size = size.unwrap_or(Size::new(4, 4)?);
    let seed = arguments.seed.unwrap_or_else(taquin::fresh_seed);
    let scrambler = Scrambler::new(goal.board(size)?, seed);
    Console::run(arguments.common.budget()?, |console, budget| {
        if arguments.seed.is_none() {
            console.note(format_args!("Seed: {seed}"));
        }
        let (mut records, mut text) = (Records::new(arguments.common.format, console.out()), console.out());
        for index in (0..arguments.count).take_while(|_| !budget.cancel().is_cancelled()) {
            let board = scrambler.board(index);
            match &mut records {
                Some(records) => records.write(&Record { index, board, size, seed })?,
                None => writeln!(text, "{board}")?,
            }
        }
        text.flush()?;
        Ok(Exit::Done)
    })
}
