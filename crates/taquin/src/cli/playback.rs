//! Shows each board of a solution in the terminal.

use std::io::{self, Write};
use std::time::Duration;

use super::console::Console;
use crate::{Answer, Cancel, Label, Metric};

#[derive(Clone, Copy)]
pub enum Playback {
    /// One below another.
    Steps,
    /// Each in place of the last, at so many a second.
    Animate(f64),
}

impl Playback {
    pub fn show(self, answer: &Answer, console: &Console, cancel: &Cancel) -> io::Result<()> {
        let (Some(mut board), Some(moves)) = (answer.board.clone(), &answer.moves) else { return Ok(()) };
        let mut out = console.out();
        let noun = if answer.metric == Metric::Multi { "Slide" } else { "Move" };
        console.clear_progress();
        for (number, step) in (1..).zip(moves.iter()).take_while(|_| !cancel.is_cancelled()) {
            let tile = Label(board.slide(step).expect("the solution has been replayed"));
            if let Self::Animate(speed) = self
                && console.is_terminal()
                && number > 1
            {
                console.flush()?;
                std::thread::sleep(Duration::from_secs_f64(1.0 / speed));
                // Up over the last board, and clear from there down.
                write!(out, "\x1b[{}A\x1b[J", board.size().height() + 2)?;
            }
            write!(out, "\n{noun} {number} of {}: tile {tile} {}\n{}", moves.len(), step.word(), board.drawn())?;
            out.flush()?;
        }
        Ok(())
    }
}
