//! The `taquin` command. It reads arguments and input, calls the library and prints; it holds no puzzle logic.

mod answers;
mod chain_options;
mod commands;
mod console;
mod input;
mod interrupt;
mod options;
mod playback;
mod progress;
mod records;
mod search_options;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{CommandFactory, Parser, Subcommand};

use crate::cli::commands::{analyze, check, experiment, render, scramble, serve, shorten, solve, tables, tune};

/// Solve, check, scramble and study sliding-tile puzzles of any size.
#[derive(Parser)]
#[command(name = "taquin", version, after_help = EPILOGUE)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EPILOGUE: &str = "\
A board is written 1 2 3/4 5 6/7 0 8, with 0 for the blank; most other forms are read too.
A move letter names the way the tile slides: that board is solved by L.

Exit status: 0 done; 1 unsolvable, or a wrong solution; 2 bad input or usage;
3 it met a limit or stuck; 4 a board met a bug. After Ctrl-C it ends by that signal.";

const LICENCES: &str = concat!(
    "Taquin is under the MIT licence or the Apache License 2.0, at your choice.\n\n",
    "Its pictures are lettered in DejaVu Sans, which is part of this program, under this licence.\n\n",
    include_str!("../LICENSE-DEJAVU"),
);

#[derive(Subcommand)]
enum Command {
    /// Find a solution for each board
    Solve(solve::Arguments),
    /// Say whether each board is solvable, and whether a solution solves it
    Check(check::Arguments),
    /// Draw solvable boards, each equally likely
    Scramble(scramble::Arguments),
    /// Turn a long solution into a shorter one
    Shorten(shorten::Arguments),
    /// Run many trials of several settings, and compare them
    Experiment(experiment::Arguments),
    /// Find a chain's mean time to the goal without running it there
    Analyze(analyze::Arguments),
    /// Fit the energy of Metropolis
    Tune(tune::Arguments),
    /// Draw a board, or animate a solution
    Render(render::Arguments),
    /// Open a local page to play, solve and watch, with a JSON API
    Serve(serve::Arguments),
    /// List, build, verify or clear the cached tables of the optimal search
    Tables(tables::Arguments),
    /// Print the licences of Taquin and of the font that it carries
    #[command(alias = "licenses")]
    Licences,
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The exit statuses. A batch exits with the highest of its boards'.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    No = 1,
    BadInput = 2,
    Limit = 3,
    Bug = 4,
    Interrupted = 130,
}

fn dispatch(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::Solve(arguments) => solve::run(arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Scramble(arguments) => scramble::run(&arguments),
        Command::Experiment(arguments) => experiment::run(arguments),
        Command::Analyze(arguments) => analyze::run(&arguments),
        Command::Tune(arguments) => tune::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
        Command::Serve(arguments) => serve::run(arguments),
        Command::Shorten(arguments) => shorten::run(&arguments),
        Command::Tables(arguments) => tables::run(&arguments),
        Command::Licences => {
            io::stdout().write_all(LICENCES.as_bytes())?;
            Ok(Exit::Done)
        }
        Command::Completions { shell } => {
            // The generator panics on a failed write, so it is given a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "taquin", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Exit::Done)
        }
    }
}

/// A board may begin with a blank written `-1` or `-`. A space in front keeps it from being taken for a flag.
fn shield_board(argument: OsString) -> OsString {
    let rest = argument.to_str().and_then(|text| text.strip_prefix('-'));
    match rest.filter(|rest| rest.starts_with(|next: char| next.is_ascii_digit() || " ,;/|\t\n".contains(next))) {
        Some(rest) => format!(" -{rest}").into(),
        None => argument,
    }
}

/// Runs the command with these arguments, the program's name first, and returns its exit status. It takes over Ctrl-C,
/// and so can be called only once in a process.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let exit = dispatch(Cli::parse_from(arguments.into_iter().map(shield_board)).command).unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::Done;
        }
        console::note(format_args!("error: {error:#}"));
        match error.downcast_ref() {
            Some(crate::Error::Unsolvable(_)) => Exit::No,
            Some(crate::Error::Limit(_)) => Exit::Limit,
            _ => Exit::BadInput,
        }
    });
    interrupt::end_if_pressed();
    exit as u8
}
