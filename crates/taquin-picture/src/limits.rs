//! What can be drawn, and the error for what cannot.

use std::ops::RangeInclusive;

use taquin_core::Size;
use taquin_solve::Error;

/// The longest side that can be drawn.
pub const MAX_SIDE: usize = 100;

/// The most moves in an animation.
pub const MAX_MOVES: usize = 10_000;

/// The speeds allowed, in moves a second. Browsers slow a GIF whose frames last less than a fiftieth of a second.
pub const SPEEDS: RangeInclusive<f64> = 0.1..=50.0;

/// Why a picture was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
#[non_exhaustive]
pub enum PictureError {
    #[error("a picture has at most {MAX_SIDE} tiles a side, and this board is {0}")]
    TooManyTiles(Size),
    #[error("the font of PNG and GIF has no {0}; SVG uses the viewer's fonts")]
    NoGlyph(char),
    #[error("the picture is too large")]
    TooManyPixels,
    #[error("an animation has at most {MAX_MOVES} moves, and this takes at least {0}")]
    TooManyMoves(u64),
    #[error("the speed must be from {} to {} moves a second", SPEEDS.start(), SPEEDS.end())]
    Speed,
}

impl From<PictureError> for Error {
    fn from(cause: PictureError) -> Self {
        Self::invalid(cause)
    }
}

/// Checks an animation's speed and length, or before its moves are known, a lower bound on that.
pub fn check_playable(moves: u64, speed: f64) -> Result<(), Error> {
    if moves > MAX_MOVES as u64 {
        return Err(PictureError::TooManyMoves(moves).into());
    }
    if !SPEEDS.contains(&speed) {
        return Err(PictureError::Speed.into());
    }
    Ok(())
}
