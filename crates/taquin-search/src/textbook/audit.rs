//! Looks for a board on which a heuristic overestimates, and for a move over which it is inconsistent.

use std::collections::VecDeque;

use hashbrown::HashSet;
use serde::Serialize;
use taquin_core::random::{Purpose, Stream};
use taquin_core::{Board, Budget, Move, Puzzle, Scrambler};

use super::terms::{Estimate, Failure};
use super::tiles::{Nibbles, Tiles};
use crate::limits::{ENUMERABLE_CELLS, QUICK_SEARCH_CELLS};
use crate::optimal::{SearchOptions, shortest};
use crate::tables::TableStore;

/// The most moves in a walk from the goal. Its end is quick to solve on any size.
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
    /// The distance of the board at which the audit's inconsistency was found.
    inconsistent_at: Option<u64>,
}

impl Auditor<'_> {
    fn value(&self, board: &Board) -> Result<f64, Failure> {
        Failure::check_estimate((self.estimate)(board), || board.clone())
    }

    /// Looks at a board of known distance, and returns its neighbours.
    fn look_at(&mut self, board: &Board, distance: u64) -> Result<Vec<Board>, Failure> {
        if let Some(halt) = self.budget.halt() {
            return Err(Failure::Halted(halt));
        }
        let estimate = self.value(board)?;
        self.audit.boards += 1;

        let would_be_nearest = self.audit.overestimate.as_ref().is_none_or(|known| distance < known.distance);
        if would_be_nearest && estimate > distance as f64 + TOLERANCE {
            self.audit.overestimate = Some(Overestimate { board: board.clone(), estimate, distance });
        }

        let neighbours: Vec<Board> = Move::ALL.into_iter().filter_map(|step| board.after([step]).ok()).collect();
        let would_be_nearest = self.inconsistent_at.is_none_or(|known| distance < known);
        if would_be_nearest && let Some(inconsistency) = self.find_inconsistency(board, estimate, &neighbours)? {
            self.audit.inconsistency = Some(inconsistency);
            self.inconsistent_at = Some(distance);
        }
        Ok(neighbours)
    }

    /// The first move between a board and a neighbour, either way, over which the estimate falls by more than 1.
    fn find_inconsistency(
        &self,
        board: &Board,
        estimate: f64,
        neighbours: &[Board],
    ) -> Result<Option<Inconsistency>, Failure> {
        for neighbour in neighbours {
            let mut ends = [(board, estimate), (neighbour, self.value(neighbour)?)];
            ends.sort_by(|(_, first), (_, second)| second.total_cmp(first));
            let [(higher_board, higher), (lower_board, lower)] = ends;
            if higher > lower + 1.0 + TOLERANCE {
                return Ok(Some(Inconsistency {
                    board: higher_board.clone(),
                    estimate: higher,
                    neighbour: lower_board.clone(),
                    neighbour_estimate: lower,
                }));
            }
        }
        Ok(None)
    }

    /// Looks at every solvable board, by breadth-first search from the goal.
    fn look_at_all(&mut self, goal: &Board) -> Result<(), Failure> {
        let mut seen = HashSet::<_>::from([Nibbles::new(goal.tiles())]);
        let mut queue = VecDeque::from([(goal.clone(), 0)]);
        while let Some((board, distance)) = queue.pop_front() {
            for neighbour in self.look_at(&board, distance)? {
                if seen.insert(Nibbles::new(neighbour.tiles())) {
                    queue.push_back((neighbour, distance + 1));
                }
            }
        }
        self.audit.exhaustive = true;
        Ok(())
    }

    /// Looks at the boards along the shortest solutions of some samples, as the distance of each of those is known.
    fn look_at_samples(&mut self, goal: &Board, samples: u64, seed: u64, store: &TableStore) -> Result<(), Failure> {
        self.look_at(goal, 0)?;
        for sample in 0..samples {
            // Where uniform boards are quick to solve, they take turns with walks.
            let mut board = if goal.size().cells() <= QUICK_SEARCH_CELLS && sample % 2 == 1 {
                Scrambler::new(goal.clone(), seed).board(sample)
            } else {
                walked_from(goal, &mut Stream::new(seed, Purpose::Audit, [sample, 0, 0]))
            };
            let puzzle = Puzzle::new(&board, goal).expect("the sizes agree");
            let options = SearchOptions { boards_ahead: (samples - sample) as usize, ..SearchOptions::default() };
            let mut proof = shortest(&puzzle, options, store, self.budget);
            let Some(moves) = proof.solutions.pop() else {
                return Err(proof.halt.map_or(Failure::OutOfMemory, Failure::Halted));
            };
            let distances = (1..=moves.len() as u64).rev();
            for (step, distance) in moves.iter().zip(distances) {
                self.look_at(&board, distance)?;
                board.slide(step);
            }
        }
        Ok(())
    }
}

/// Audits a heuristic for `goal`: on every board if it has up to 9 cells, and otherwise on the boards along the
/// shortest solutions of so many samples.
pub fn audit(
    estimate: Estimate<'_>,
    goal: &Board,
    samples: u64,
    seed: u64,
    store: &TableStore,
    budget: &Budget,
) -> Result<Audit, Failure> {
    let mut auditor = Auditor { estimate, budget, audit: Audit::default(), inconsistent_at: None };
    if goal.size().cells() <= ENUMERABLE_CELLS {
        auditor.look_at_all(goal)?;
    } else {
        auditor.look_at_samples(goal, samples, seed, store)?;
    }
    Ok(auditor.audit)
}

/// The end of a short walk that does not undo its moves.
fn walked_from(goal: &Board, stream: &mut Stream) -> Board {
    let mut board = goal.clone();
    let mut last = None;
    for _ in 0..=stream.below(LONGEST_WALK) {
        let legal = board.size().moves_from(board.blank()).map(|(step, _)| step);
        let onward: Vec<Move> = legal.filter(|step| Some(step.opposite()) != last).collect();
        // At the end of a board of one line there is no way on. The walk misses a turn, and may then go back.
        let choice = stream.below(onward.len().max(1));
        last = onward.get(choice).copied();
        if let Some(step) = last {
            board.slide(step);
        }
    }
    board
}
