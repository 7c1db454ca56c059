//! Whether a board is solvable, and where the moves that someone has written take it.

use taquin_core::read::{Claim, WrittenMoves};
use taquin_core::{Board, Game, Goal, GoalError, IllegalMove, Label, Move, Moves, Notation, Verdict};

use crate::error::{Error, Remedy, Unsolvable};
use crate::request::Request;
use crate::value::FromValue;

/// What is known of a board without solving it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// Whether it is solvable, and why.
    pub verdict: Verdict,
    /// The sum of its tiles' distances from home. No solution is shorter.
    pub taxicab: u64,
}

/// Why some moves do not solve a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum Fault {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("move {} is impossible: tile {tile} is not in the blank's row or column", index + 1)]
    TileOutOfLine { index: usize, tile: u32 },
    #[error("move {} is impossible: tile {tile} cannot slide {}", index + 1, step.word())]
    TileCannotSlide { index: usize, tile: u32, step: Move },
    #[error("move {} could be either of two tiles {tile}: give its direction", index + 1)]
    TileIsAmbiguous { index: usize, tile: u32 },
    #[error("the tiles are in place, but the blank is not")]
    BlankNotHome,
    #[error("it leaves {misplaced} of the tiles out of place")]
    NotAtGoal { misplaced: usize },
    #[error("{fault}; the moves do solve the board if each letter is the way the {} goes", works_as.label())]
    OtherConvention { fault: Box<Fault>, works_as: Notation },
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::OtherConvention { works_as, .. } => {
                Self::invalid(fault).with_remedy(Remedy::choose("moves", [works_as.label()]))
            }
            _ => Self::invalid(fault),
        }
    }
}

/// Examines a board.
pub fn check(board: &Board, goal: &Goal) -> Result<Checked, GoalError> {
    let game = Game::new(board, &goal.for_board(board)?, None)?;
    Ok(Checked { verdict: game.verdict(board), taxicab: game.taxicab() })
}

/// Replays a solution, and returns its moves if they take `board` to `goal`. Letters name the way the blank goes if
/// `notation` says so, and otherwise the way the tile slides.
pub fn check_solution(
    board: &Board,
    goal: &Board,
    solution: &WrittenMoves,
    notation: Notation,
) -> Result<Moves, Fault> {
    let letters = match resolve(board, solution)? {
        Resolved::OfTiles(moves) => return replay(board, goal, moves),
        Resolved::AtFaceValue(letters) => letters,
    };
    let read_as = |notation: Notation| {
        let of_blank = notation == Notation::Blank;
        replay(board, goal, letters.clone().mapped(|step| if of_blank { step.opposite() } else { step }))
    };
    let other = if notation == Notation::Blank { Notation::Tile } else { Notation::Blank };
    read_as(notation).map_err(|fault| match read_as(other) {
        Ok(_) => Fault::OtherConvention { fault: Box::new(fault), works_as: other },
        Err(_) => fault,
    })
}

/// The moves of a claim, for work that needs a right solution. If the board has none, the error says that instead.
pub fn verify(board: &Board, claim: &Claim, notation: Notation) -> Result<Moves, Error> {
    let goal = claim.goal.for_board(board)?;
    check_solution(board, &goal, &claim.moves, notation).or_else(|fault| {
        Unsolvable::check(Verdict::of(board, &claim.goal)?).map_err(|error| error.at("the board is unsolvable"))?;
        Err(Error::from(fault).at("wrong solution"))
    })
}

impl Request {
    /// As [`verify`], for a request that may be for only a part of the goal. It takes the claim's goal as its own.
    pub fn adopt(&mut self, board: &Board, claim: Claim, notation: Notation) -> Result<Moves, Error> {
        self.goal = self.narrow(claim.goal, board)?;
        verify(board, &Claim { goal: self.goal.clone(), ..claim }, notation)
    }
}

/// A solution as directions.
enum Resolved {
    OfTiles(Moves),
    /// They may be the tiles' or the blank's.
    AtFaceValue(Moves),
}

fn resolve(board: &Board, solution: &WrittenMoves) -> Result<Resolved, Fault> {
    Ok(match solution {
        WrittenMoves::Declared(moves) => Resolved::OfTiles(moves.clone()),
        WrittenMoves::Directions(letters) => Resolved::AtFaceValue(letters.clone()),
        WrittenMoves::Tiles(tiles) => Resolved::OfTiles(moves_of_tiles(board, tiles.iter().map(|&tile| (tile, None)))?),
        WrittenMoves::Slides { slides, may_be_numbered } => {
            match moves_of_tiles(board, slides.iter().map(|&(tile, step)| (tile, Some(step)))) {
                Err(_) if *may_be_numbered => Resolved::AtFaceValue(slides.iter().map(|&(_, step)| step).collect()),
                moves => Resolved::OfTiles(moves?),
            }
        }
    })
}

/// The board after some moves, whose letters are the ways that tiles slide.
pub fn play(board: &Board, moves: &WrittenMoves) -> Result<Board, Fault> {
    let (Resolved::OfTiles(moves) | Resolved::AtFaceValue(moves)) = resolve(board, moves)?;
    Ok(board.after(moves.iter())?)
}

fn replay(board: &Board, goal: &Board, moves: Moves) -> Result<Moves, Fault> {
    let end = board.after(moves.iter())?;
    if end.matches(goal) {
        return Ok(moves);
    }
    let is_unfilled = |(label, wanted): &(Label, Label)| wanted.is_tile() && label != wanted;
    Err(match end.labels().zip(goal.labels()).filter(is_unfilled).count() {
        0 => Fault::BlankNotHome,
        misplaced => Fault::NotAtGoal { misplaced },
    })
}

/// A tile that is in line with the blank pushes those between them, as it does under a finger. Each may come with the
/// way that it is said to go. Of identical tiles, the nearest is meant.
fn moves_of_tiles(start: &Board, tiles: impl Iterator<Item = (u32, Option<Move>)>) -> Result<Moves, Fault> {
    let size = start.size();
    let mut board = start.clone();
    let mut moves = Moves::new();
    for (index, (tile, stated)) in tiles.enumerate() {
        // Look outwards from the blank in all directions at once, so that a move takes time in proportion to its tiles.
        let find = |steps: &[Move]| {
            let mut reached = [Some(board.blank()); 4];
            for distance in 1..size.width().max(size.height()) {
                let mut ways = steps.iter().copied().filter(|&step| {
                    let cell = &mut reached[step as usize];
                    *cell = cell.and_then(|cell| size.blank_after(cell, step));
                    cell.is_some_and(|cell| board.tiles()[cell] == tile && tile <= Label::MAX_NUMBER)
                });
                if let Some(step) = ways.next() {
                    return Some((step, distance, ways.next().is_some()));
                }
            }
            None
        };
        let found = stated.and_then(|stated| find(&[stated])).or_else(|| find(&Move::ALL));
        let (step, distance, is_ambiguous) = found.ok_or(Fault::TileOutOfLine { index, tile })?;
        match stated {
            Some(stated) if stated != step => return Err(Fault::TileCannotSlide { index, tile, step: stated }),
            None if is_ambiguous => return Err(Fault::TileIsAmbiguous { index, tile }),
            _ => {}
        }
        for _ in 0..distance {
            board.slide(step).ok_or(Fault::TileCannotSlide { index, tile, step })?;
            moves.push(step);
        }
    }
    Ok(moves)
}
