//! Looks for a board on which a heuristic overestimates, and for a move over which it is inconsistent.

use std::collections::VecDeque;

use hashbrown::HashSet;
use serde::Serialize;
use taquin_core::random::{Purpose, Stream};
use taquin_core::{Board, Budget, Move, Moves, Puzzle, Scrambler};

use super::tiles::{Nibbles, Tiles};
use super::{Estimate, Failure};
use crate::{SearchOptions, TableStore, shortest};

/// Every board is looked at up to so many cells.
const MAX_EXHAUSTIVE_CELLS: usize = 9;

/// Up to so many cells, every other sample is a uniform board. The rest are walks from the goal of up to so many moves.
const MAX_UNIFORM_CELLS: usize = 16;
const LONGEST_WALK: usize = 40;

/// Estimates are floats, and an excess this small is taken for rounding.
const TOLERANCE: f64 = 1e-9;

/// What an audit found. Each fault is the nearest to the goal of its kind that was met.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// Whether every solvable board was looked at. If not, finding no fault proves nothing.
    pub exhaustive: bool,
    /// The boards looked at, each with its neighbours.
    pub boards: u64,
    /// A board that shows the heuristic is not admissible.
    pub overestimate: Option<Overestimate>,
    /// A move that shows it is not consistent.
    pub inconsistency: Option<Inconsistency>,
}

/// A board whose estimate is above its distance.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Overestimate {
    /// The board.
    pub board: Board,
    /// What the heuristic gives.
    pub estimate: f64,
    /// The length of its shortest solution.
    pub distance: u64,
}

/// A board whose estimate falls by more than 1 over one move.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Inconsistency {
    /// The board before the move.
    pub board: Board,
    /// Its estimate.
    pub estimate: f64,
    /// The board after it.
    pub neighbour: Board,
    /// Its estimate.
    pub neighbour_estimate: f64,
}

struct Auditor<'a> {
    estimate: Estimate<'a>,
    budget: &'a Budget,
    audit: Audit,
    inconsistent_at: u64,
}

impl Auditor<'_> {
    fn value(&self, board: &Board) -> Result<f64, Failure> {
        Failure::unless_estimate((self.estimate)(board), || board.clone())
    }

    /// Looks at a board of known distance, and returns its neighbours.
    fn look_at(&mut self, board: &Board, distance: u64) -> Result<Vec<Board>, Failure> {
        self.budget.halt().map_or(Ok(()), |halt| Err(Failure::Halted(halt)))?;
        let estimate = self.value(board)?;
        self.audit.boards += 1;
        if estimate > distance as f64 + TOLERANCE
            && self.audit.overestimate.as_ref().is_none_or(|known| known.distance > distance)
        {
            self.audit.overestimate = Some(Overestimate { board: board.clone(), estimate, distance });
        }
        let neighbours: Vec<Board> = Move::ALL.into_iter().filter_map(|step| board.after([step]).ok()).collect();
        for neighbour in neighbours.iter().filter(|_| distance < self.inconsistent_at) {
            let mut pair = [(board, estimate), (neighbour, self.value(neighbour)?)];
            pair.sort_by(|a, b| b.1.total_cmp(&a.1));
            let [(board, estimate), (neighbour, neighbour_estimate)] = pair;
            if estimate > neighbour_estimate + 1.0 + TOLERANCE {
                self.audit.inconsistency = Some(Inconsistency {
                    board: board.clone(),
                    estimate,
                    neighbour: neighbour.clone(),
                    neighbour_estimate,
                });
                self.inconsistent_at = distance;
                break;
            }
        }
        Ok(neighbours)
    }
}

/// Audits a heuristic for `goal`: on every board if it has up to 9 cells, and otherwise on the boards along the shortest
/// solutions of so many samples.
pub fn audit(
    estimate: Estimate<'_>,
    goal: &Board,
    samples: u64,
    seed: u64,
    store: &TableStore,
    budget: &Budget,
) -> Result<Audit, Failure> {
    let (cells, mut auditor) =
        (goal.size().cells(), Auditor { estimate, budget, audit: Audit::default(), inconsistent_at: u64::MAX });
    if cells <= MAX_EXHAUSTIVE_CELLS {
        let (mut seen, mut queue) =
            (HashSet::<_>::from([Nibbles::new(goal.tiles())]), VecDeque::from([(goal.clone(), 0)]));
        while let Some((board, distance)) = queue.pop_front() {
            let unseen =
                auditor.look_at(&board, distance)?.into_iter().filter(|next| seen.insert(Nibbles::new(next.tiles())));
            queue.extend(unseen.map(|next| (next, distance + 1)));
        }
        return Ok(Audit { exhaustive: true, ..auditor.audit });
    }
    auditor.look_at(goal, 0)?;
    for sample in 0..samples {
        let mut board = match cells <= MAX_UNIFORM_CELLS && sample % 2 == 1 {
            true => Scrambler::new(goal.clone(), seed).board(sample),
            false => walked_from(goal, &mut Stream::new(seed, Purpose::Audit, [sample, 0, 0])),
        };
        let options = SearchOptions { boards_ahead: (samples - sample) as usize, ..SearchOptions::default() };
        let mut proof = shortest(&Puzzle::new(&board, goal).expect("the sizes agree"), options, store, budget);
        let moves: Moves = proof.solutions.pop().ok_or(proof.halt.map_or(Failure::OutOfMemory, Failure::Halted))?;
        for (step, distance) in moves.iter().zip((1..=moves.len() as u64).rev()) {
            auditor.look_at(&board, distance)?;
            board.slide(step);
        }
    }
    Ok(auditor.audit)
}

/// The end of a short walk that does not undo its moves.
fn walked_from(goal: &Board, stream: &mut Stream) -> Board {
    let (mut board, mut last) = (goal.clone(), None);
    for _ in 0..=stream.below(LONGEST_WALK) {
        let onward: Vec<Move> = board
            .size()
            .moves_from(board.blank())
            .map(|(step, _)| step)
            .filter(|step| Some(step.opposite()) != last)
            .collect();
        last = onward.get(stream.below(onward.len().max(1))).copied();
        last.and_then(|step| board.slide(step));
    }
    board
}
