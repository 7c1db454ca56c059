//! Finds the text that an argument stands for: a file, standard input, or the argument itself.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use clap::{ArgAction, Args, ValueEnum};

use super::console;
use crate::error::RequestError;
use crate::read::{self, Boards, Claim, Extra, MAX_INPUT_BYTES, ReadError, ReadOptions};
use crate::words::counted;
use crate::{Board, Error, Goal, Size, Task, files};

/// The size and the goal.
#[derive(Args)]
pub struct ShapeOptions {
    /// The board's size, such as 4x3; needed only where the input does not show it
    // A list, which only `experiment` lets hold more than one.
    #[arg(long, value_name = "WIDTHxHEIGHT", action = ArgAction::Set)]
    pub size: Vec<Size>,
    /// The arrangement to reach: last (blank last), first (blank first), snail, or any board or file with one, in which
    /// ? is any tile [default: a board's own, or last]
    #[arg(long)]
    goal: Option<OsString>,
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
    pub fn size(&self) -> Option<Size> {
        self.size.first().copied()
    }

    pub fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    pub fn is_given(&self) -> bool {
        self.size().is_some() || self.has_goal()
    }

    /// For a command that makes its own boards: the size, if it or a goal board is given, and the goal.
    pub fn size_and_goal(&self) -> anyhow::Result<(Option<Size>, Goal)> {
        let goal = self.goal(self.size())?;
        Ok((self.size().or(goal.size()), goal))
    }

    /// For a command that needs only a goal: that as a board.
    pub fn goal_board(&self) -> anyhow::Result<Board> {
        let (size, goal) = self.size_and_goal()?;
        Ok(goal.board(size.ok_or_else(|| Error::from(RequestError::NoSize))?)?)
    }

    /// The goal. `size` shapes one that is written as a flat list.
    fn goal(&self, size: Option<Size>) -> anyhow::Result<Goal> {
        let Some(goal) = &self.goal else { return Ok(Goal::default()) };
        match goal.to_str().and_then(Goal::named) {
            // A name is a name even beside a file called `last`.
            Some(named) => Ok(named),
            None => read_argument(goal, |text| read::read_goal(text, size)).context("--goal"),
        }
    }
}

impl BoardOptions {
    /// The boards, each with `--goal` if that is given, and otherwise with any goal of its own.
    pub fn read(&self) -> anyhow::Result<Boards> {
        let extra = self.extra.map(|name| match name {
            ExtraName::Index => Extra::Index,
            ExtraName::Length => Extra::Length,
        });
        let options = ReadOptions { size: self.shape.size(), extra };
        let read = |text: &str| read::read_boards(text, &options);
        let mut boards = match &self.input[..] {
            [] if io::stdin().is_terminal() => bail!("give a board, a file of boards, or - for standard input"),
            [] => read_argument("-".as_ref(), read)?,
            [argument] => read_argument(argument, read)?,
            files if files.iter().all(|file| Path::new(file).is_file()) => {
                bail!("give one file at a time, or join the files and pipe them in")
            }
            words => read(&words.join(" ".as_ref()).to_string_lossy()).map_err(Error::from)?,
        };
        let first_size = (0..boards.len()).find_map(|index| boards.size_of(index));
        if let ([argument], None) = (&self.input[..], first_size) {
            files::refuse_missing_file(argument)?;
        }
        if self.shape.has_goal() {
            match boards.replace_goals(self.shape.goal(first_size)?) {
                0 => {}
                count => console::note(format_args!(
                    "The input has another goal for {}; --goal is used instead.",
                    counted(count as u64, "board")
                )),
            }
        }
        Ok(boards)
    }

    /// The one board, for a command that takes no more. `purpose` begins the refusal of several.
    pub fn read_one(&self, purpose: &str) -> anyhow::Result<Task> {
        let boards = self.read()?;
        ensure!(boards.len() == 1, "{purpose} one board, but the input has {}", boards.len());
        Ok(boards.task(0).map_err(Error::from)?)
    }

    /// Reads the text that `--solution` stands for.
    pub fn read_solution<T>(
        &self,
        solution: &OsStr,
        read: impl FnOnce(&str) -> Result<T, ReadError>,
    ) -> anyhow::Result<T> {
        let from_stdin = self.input.iter().all(|input| input == "-");
        ensure!(solution != "-" || !from_stdin, "the board and the solution cannot both come from standard input");
        read_argument(solution, read).context("--solution")
    }

    /// Reads the `--solution` of one board, with the goal that it is to be held to.
    pub fn read_claim(&self, solution: &OsStr, task: &Task) -> anyhow::Result<Claim> {
        let claim = self.read_solution(solution, |text| read::read_claim(text, task))?;
        claim.goal.for_board(&task.board).map_err(Error::from)?;
        Ok(claim)
    }
}

/// Reads the text that an argument stands for.
fn read_argument<T>(argument: &OsStr, read: impl FnOnce(&str) -> Result<T, ReadError>) -> anyhow::Result<T> {
    if argument == "-" {
        let text = files::read_stream(io::stdin().lock(), MAX_INPUT_BYTES).context("cannot read standard input")?;
        return Ok(read(&text).map_err(Error::from)?);
    }
    Ok(files::read_file_or_text(argument, Path::new(""), read)?)
}
