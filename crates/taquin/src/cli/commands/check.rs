//! `taquin check`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::ops::ControlFlow;

use clap::Args;

use crate::cli::console::Console;
use crate::cli::exit::Exit;
use crate::cli::flags::Flags;
use crate::cli::input::BoardOptions;
use crate::cli::output::{Format, FormatOption, MovesOption, introduce, write_goal};
use crate::cli::records::Records;
use crate::read::{Boards, Solutions};
use crate::settings::Operation;
use crate::{CheckRecord, CheckStatus, Checker, Claims, Error, Estimates, Options};

#[derive(Args)]
#[command(after_help = "A single board with no solution also gets the value of each heuristic that is quick.")]
pub struct Arguments {
    #[command(flatten)]
    boards: BoardOptions,
    /// Moves to replay on the board: letters, R2D3, words or tile numbers; or a file of them or of solve's output, or
    /// -. A batch takes one solution for each board, in order
    #[arg(long, value_name = "MOVES|FILE")]
    solution: Option<OsString>,
    #[command(flatten)]
    moves: MovesOption,
    #[command(flatten)]
    output: FormatOption,
}

impl Arguments {
    fn claims(&self, boards: &Boards) -> anyhow::Result<Claims> {
        let Some(solution) = &self.solution else { return Ok(Claims::None) };
        Ok(match boards.len() {
            1 => Claims::One(self.boards.read_claim(solution, &boards.task(0).map_err(Error::from)?)?),
            count => Claims::Each(self.boards.read_solution(solution, |text| Solutions::read(text, count))?),
        })
    }
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<Exit> {
    let settings = options.resolve(Operation::Check)?;
    let boards = arguments.boards.read()?;
    let in_batch = boards.len() > 1;
    let estimates = if settings.heuristics {
        Estimates::All
    } else if in_batch || arguments.solution.is_some() {
        Estimates::None
    } else {
        Estimates::Quick
    };
    let checker = Checker {
        claims: arguments.claims(&boards)?,
        notation: arguments.moves.notation().unwrap_or_default(),
        request: settings.request.clone(),
        estimates,
        tables: settings.tables(),
        wording: &Flags,
    };

    Console::run(settings.budget()?, |console, budget| {
        let mut worst = Exit::Done;
        let mut printed = Ok(());
        checker.check_all(
            &boards,
            &budget,
            |first, records, out| write_part(first, records, out, arguments.output.format, in_batch),
            |exit, written| {
                printed = exit.and_then(|exit| {
                    worst = worst.max(exit);
                    Ok(console.print(written)?)
                });
                if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        printed.map(|()| worst)
    })
}

/// Writes some records, the first of which has this index, and returns the highest of their exit statuses.
fn write_part(
    first: usize,
    part: &mut dyn Iterator<Item = CheckRecord>,
    out: &mut Vec<u8>,
    format: Format,
    in_batch: bool,
) -> anyhow::Result<Exit> {
    let mut exit = Exit::Done;
    let mut part = part.inspect(|record| exit = exit.max(Exit::of_board(record.error.as_ref())));
    if let Some(mut records) = Records::from_index(first, format, &mut *out) {
        part.try_for_each(|record| records.write(&record))?;
    }
    for record in part {
        match record.error {
            Some(error) if record.status == CheckStatus::Invalid && !in_batch => return Err(error.into()),
            _ => write_text(&record, out, in_batch)?,
        }
    }
    Ok(exit)
}

fn write_text(record: &CheckRecord, out: &mut impl Write, in_batch: bool) -> io::Result<()> {
    introduce(out, record.index, record.board.as_ref(), in_batch)?;
    let word = match record.status {
        CheckStatus::Solvable => "Solvable",
        CheckStatus::Unsolvable => "Unsolvable",
        CheckStatus::Solved => "Solved",
        CheckStatus::Wrong => "Wrong solution",
        CheckStatus::Invalid => "Invalid",
    };
    write!(out, "{word}: {}.", record.message)?;
    if let Some(goal) = &record.goal {
        write_goal(out, goal)?;
    }
    let estimates: Vec<String> = record.estimates().map(|(name, value)| format!("{name} {value}")).collect();
    if !estimates.is_empty() {
        write!(out, " Heuristics, in single-tile moves: {}.", estimates.join(", "))?;
    }
    writeln!(out)
}
