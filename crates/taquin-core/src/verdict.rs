//! Whether a board is solvable and, if not, what was probably meant: another goal, or two tiles the other way round.

use std::fmt;

use crate::{Board, Game, Goal, GoalError, Label, Obstacle, Puzzle, Solvability, Variant};

/// Whether a board reaches its goal and, if not, what would make it solvable. It prints as the reason alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The evidence.
    pub solvability: Solvability,
    /// For an unsolvable board, the usual goals that it reaches.
    pub other_goals: Vec<Goal>,
    /// For an unsolvable board, two tiles whose exchange makes it solvable, the lower first. Of all such pairs, it puts
    /// the most tiles home. A board of one row or column may have none.
    pub exchange: Option<(u32, u32)>,
}

impl Verdict {
    /// Examines a board of any kind.
    pub fn of(board: &Board, goal: &Goal) -> Result<Self, GoalError> {
        Ok(Game::new(board, &goal.for_board(board)?, None)?.verdict(board))
    }

    /// The same, for work that serves only the ordinary puzzle, and must refuse any other.
    pub fn of_ordinary(board: &Board, goal: &Goal) -> Result<Self, GoalError> {
        Ok(Self::of_puzzle(board, &Puzzle::new(board, &goal.board(board.size())?)?))
    }

    pub(crate) fn of_variant(board: &Board, variant: &Variant) -> Self {
        let solvability = variant.solvability();
        if solvability.is_solvable() {
            return Self { solvability, other_goals: Vec::new(), exchange: None };
        }
        // An exchange mends one block, and is no remedy if another fails too.
        let mends = |[one, other]: [u32; 2]| {
            let [one, other] = [one, other].map(|tile| variant.labels().binary_search(&tile).unwrap_or(0) as u32);
            let exchanged = |&kind: &u32| if kind == one || kind == other { kind ^ one ^ other } else { kind };
            let kinds = variant.kinds().iter().map(exchanged).collect();
            variant.rearranged(kinds, variant.wanted().to_vec()).blank_ends().is_ok()
        };
        let exchange = match solvability {
            Solvability::Obstructed(Obstacle::Parity { exchange: [one, other], .. }) if mends([one.0, other.0]) => {
                Some((one.0, other.0))
            }
            _ => None,
        };
        Self { solvability, other_goals: goals_reached_by(board), exchange }
    }

    /// The same, for a caller who has already made the board's puzzle.
    pub fn of_puzzle(board: &Board, puzzle: &Puzzle) -> Self {
        let solvability = Solvability::of(puzzle);
        if solvability.is_solvable() {
            return Self { solvability, other_goals: Vec::new(), exchange: None };
        }
        let other_goals = goals_reached_by(board);
        let cells = if puzzle.size().is_line() { exchange_on_line(puzzle) } else { exchange_on_grid(puzzle) };
        let exchange = cells.map(|cells| {
            let [one, other] = cells.map(|cell| board.tiles()[cell]);
            (one.min(other), one.max(other))
        });
        Self { solvability, other_goals, exchange }
    }

    /// Whether the goal can be reached.
    pub fn is_solvable(&self) -> bool {
        self.solvability.is_solvable()
    }
}

fn goals_reached_by(board: &Board) -> Vec<Goal> {
    // Letters are nearly always meant to spell something.
    if board.labels().any(Label::is_letter) {
        return Vec::new();
    }
    let is_reached = |goal: &Goal| {
        let game = goal.for_board(board).and_then(|goal| Game::new(board, &goal, None));
        game.is_ok_and(|game| game.solvability().is_solvable())
    };
    Goal::USUAL.into_iter().filter(is_reached).collect()
}

/// The cells of the two tiles to exchange on an unsolvable board of at least two rows and two columns.
///
/// Any exchange of two tiles flips the permutation's parity and leaves the blank where it is, so any will do. The best
/// puts two tiles home, and the next best one.
fn exchange_on_grid(puzzle: &Puzzle) -> Option<[usize; 2]> {
    let home_of = |cell: usize| puzzle.homes()[cell] as usize;
    let tile_cells = || (0..puzzle.size().cells()).filter(|&cell| cell != puzzle.blank());
    let misplaced = || tile_cells().filter(|&cell| home_of(cell) != cell);
    // A tile goes home by changing places with what is there, which must not be the blank.
    let can_go_home = || misplaced().filter(|&cell| home_of(cell) != puzzle.blank());

    let in_two_cycle = can_go_home().find(|&cell| home_of(home_of(cell)) == cell);
    if let Some(cell) = in_two_cycle.or_else(|| can_go_home().next()) {
        return Some([cell, home_of(cell)]);
    }
    // Only one tile is out of place, and the blank is in its home. Exchanging it disturbs the fewest others.
    let cell = misplaced().next()?;
    let nearest =
        tile_cells().filter(|&other| other != cell).min_by_key(|&other| puzzle.size().taxicab(cell, other))?;
    Some([cell, nearest])
}

/// The cells of the two tiles to exchange on an unsolvable board of one row or column.
///
/// Only the tiles' order counts there, so one exchange is enough only if exactly two are out of that order.
fn exchange_on_line(puzzle: &Puzzle) -> Option<[usize; 2]> {
    // A cell's rank is its place among the cells that hold tiles.
    let rank = |cell: usize, blank: usize| cell - usize::from(cell > blank);
    let is_out_of_order = |&cell: &usize| {
        let home = puzzle.homes()[cell] as usize;
        cell != puzzle.blank() && rank(cell, puzzle.blank()) != rank(home, puzzle.blank_home())
    };
    let out_of_order: Vec<usize> = (0..puzzle.size().cells()).filter(is_out_of_order).collect();
    out_of_order.try_into().ok()
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.solvability.fmt(f)
    }
}
