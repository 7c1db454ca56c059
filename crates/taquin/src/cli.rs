//! The `taquin` command. It reads arguments and input, calls the library and prints; it holds no puzzle logic.

mod answers;
mod commands;
mod console;
mod exit;
mod flags;
mod help;
mod input;
mod interrupt;
mod output;
mod playback;
mod progress;
mod records;
mod reports;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::commands::{analyze, check, experiment, render, sample, scramble, serve, shorten, solve, tables, tune};
use self::exit::Exit;
use self::flags::Flags;
use crate::Error;
use crate::picture::FONT_LICENCE;

/// Solve, check, scramble and study sliding-tile puzzles of any size
#[derive(Parser)]
#[command(name = "taquin", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const LICENCES: &str = "\
Taquin is under the MIT licence or the Apache License 2.0, at your choice.

Its pictures are lettered in DejaVu Sans, which is part of this program, under this licence.
";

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
    /// Run chains for a fixed number of steps, and say whether they have mixed
    Sample(sample::Arguments),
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

/// The commands, each with its own arguments, the flags of its operation's settings, and its examples.
fn command() -> clap::Command {
    help::add(flags::add(Cli::command()))
}

fn dispatch(matches: &ArgMatches) -> anyhow::Result<Exit> {
    let options = flags::read(matches)?;
    match Cli::from_arg_matches(matches)?.command {
        Command::Solve(arguments) => solve::run(&arguments, &options),
        Command::Check(arguments) => check::run(&arguments, &options),
        Command::Scramble(arguments) => scramble::run(arguments, &options),
        Command::Experiment(arguments) => experiment::run(arguments, &options),
        Command::Sample(arguments) => sample::run(&arguments, &options),
        Command::Analyze(arguments) => analyze::run(&arguments, &options),
        Command::Tune(arguments) => tune::run(&arguments, &options),
        Command::Render(arguments) => render::run(&arguments, &options),
        Command::Serve(arguments) => serve::run(arguments, &options),
        Command::Shorten(arguments) => shorten::run(&arguments, &options),
        Command::Tables(arguments) => tables::run(&arguments, &options),
        Command::Licences => {
            write!(io::stdout(), "{LICENCES}\n{FONT_LICENCE}")?;
            Ok(Exit::Done)
        }
        Command::Completions { shell } => {
            // The generator panics on a failed write, so it is given a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "taquin", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Exit::Done)
        }
    }
}

/// Prints an error, with the remedies of the command line, and gives its exit status.
fn report(error: &anyhow::Error) -> Exit {
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return Exit::Done;
    }
    let explain = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref::<Error>() {
        Some(error) => error.explain(&Flags),
        None => cause.to_string(),
    };
    console::note(format_args!("error: {}", error.chain().map(explain).collect::<Vec<_>>().join(": ")));
    error.downcast_ref().map_or(Exit::BadInput, Exit::of_error)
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
    let matches = command().get_matches_from(arguments.into_iter().map(shield_board));
    let exit = dispatch(&matches).unwrap_or_else(|error| report(&error));
    interrupt::end_if_pressed();
    exit as u8
}
