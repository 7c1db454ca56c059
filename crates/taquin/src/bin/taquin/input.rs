//! Finds the text that an argument stands for: a file, standard input, or the argument itself.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use clap::{Args, ValueEnum};
use taquin::read::{self, Boards, Extra, MAX_INPUT_BYTES, ReadError, ReadOptions};
use taquin::{Fault, Goal, Moves, Notation, Size};

/// The size and the goal.
#[derive(Args)]
pub struct ShapeOptions {
    /// The board's size, such as 4x4; needed only where the input does not show it
    #[arg(long, value_name = "WIDTHxHEIGHT")]
    size: Option<Size>,
    /// last (blank last), first (blank first), snail, or any board or file with one
    #[arg(long, default_value = "last")]
    goal: OsString,
}

/// The boards to work on.
#[derive(Args)]
pub struct BoardOptions {
    /// The board itself, a file of boards, or - for standard input
    pub input: Vec<OsString>,
    #[command(flatten)]
    pub shape: ShapeOptions,
    /// What a spare number beside each board is, where both would fit
    #[arg(long, value_enum)]
    extra: Option<ExtraName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum ExtraName {
    /// It comes before the board
    Index,
    /// It comes after the board
    Length,
}

impl ShapeOptions {
    /// For a command that makes its own boards: the size, if it or a goal board is given, and the goal.
    pub fn size_and_goal(&self) -> anyhow::Result<(Option<Size>, Goal)> {
        let goal = self.goal(self.size)?;
        let of_goal = if let Goal::Board(board) = &goal { Some(board.size()) } else { None };
        Ok((self.size.or(of_goal), goal))
    }

    /// The goal. `size` shapes one that is written as a flat list.
    fn goal(&self, size: Option<Size>) -> anyhow::Result<Goal> {
        // A name is a name even beside a file called `last`.
        let named = self.goal.to_str().and_then(Goal::named);
        named.map_or_else(|| read_argument(&self.goal, |text| read::read_goal(text, size)).context("--goal"), Ok)
    }
}

impl BoardOptions {
    pub fn read(&self) -> anyhow::Result<(Boards, Goal)> {
        let extra = self.extra.map(|name| match name {
            ExtraName::Index => Extra::Index,
            ExtraName::Length => Extra::Length,
        });
        let options = ReadOptions { size: self.shape.size, extra };
        let read = |text: &str| read::read_boards(text, &options);
        let boards = match &self.input[..] {
            [] if io::stdin().is_terminal() => bail!("give a board, a file of boards, or - for standard input"),
            [] => read_argument("-".as_ref(), read)?,
            [argument] => read_argument(argument, read)?,
            files if files.iter().all(|file| Path::new(file).is_file()) => {
                bail!("give one file at a time, or join the files and pipe them in")
            }
            words => read(&words.join(" ".as_ref()).to_string_lossy())?,
        };
        let first_size = (0..boards.len()).find_map(|index| boards.size_of(index));
        if let ([argument], None) = (&self.input[..], first_size) {
            refuse_missing_file(argument)?;
        }
        Ok((boards, self.shape.goal(first_size)?))
    }

    /// Reads a `--solution` and replays it on the one board read.
    pub fn replay(
        &self,
        solution: &OsStr,
        notation: Option<Notation>,
        boards: &Boards,
        goal: &Goal,
    ) -> anyhow::Result<Result<Moves, Fault>> {
        ensure!(boards.len() == 1, "--solution is for one board, but the input has {}", boards.len());
        let from_stdin = self.input.iter().all(|input| input == "-");
        ensure!(solution != "-" || !from_stdin, "the board and the solution cannot both come from standard input");
        let board = boards.get(0)?;
        let moves = read_argument(solution, |text| read::read_moves(text, &board)).context("--solution")?;
        Ok(taquin::check_solution(&board, &goal.board(board.size())?, &moves, notation.unwrap_or_default()))
    }
}

/// Reads the text that an argument stands for.
fn read_argument<T>(argument: &OsStr, read: impl FnOnce(&str) -> Result<T, ReadError>) -> anyhow::Result<T> {
    let path = Path::new(argument);
    if argument == "-" {
        let bytes = read_to_limit(io::stdin().lock()).context("cannot read standard input")?;
        Ok(read(&read::decode(&bytes))?)
    } else if path.exists() {
        let bytes = read_file(path).with_context(|| format!("cannot read {path:?}"))?;
        read(&read::decode(&bytes)).with_context(|| format!("{path:?}"))
    } else {
        read(&argument.to_string_lossy()).or_else(|error| refuse_missing_file(argument).and(Err(anyhow!(error))))
    }
}

/// Called on text that could not be read: if it looks like the name of a file, the cause is that there is none.
fn refuse_missing_file(argument: &OsStr) -> anyhow::Result<()> {
    let path = Path::new(argument);
    let is_word = |part: &OsStr| {
        part.to_str().is_some_and(|part| part.starts_with(char::is_alphabetic) && part.len() > 1 && !part.contains(' '))
    };
    let looks_like_path = path.extension().is_some_and(is_word) || path.parent().into_iter().flatten().any(is_word);
    ensure!(path.exists() || !looks_like_path, "there is no file {path:?}, and it is not a board or moves either");
    Ok(())
}

fn read_file(path: &Path) -> anyhow::Result<Vec<u8>> {
    let file = File::open(path)?;
    ensure_within_limit(file.metadata()?.len())?;
    read_to_limit(file)
}

fn read_to_limit(source: impl Read) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure_within_limit(bytes.len() as u64)?;
    Ok(bytes)
}

fn ensure_within_limit(length: u64) -> anyhow::Result<()> {
    ensure!(length <= MAX_INPUT_BYTES as u64, "it is larger than the limit of 1 GiB; split it");
    Ok(())
}
