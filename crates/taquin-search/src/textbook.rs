//! The searches of an AI course, written so that a student's own program can match their counts.
//!
//! Successors come in the order up, down, left, right, named for the way the tile slides, and without the move that
//! undoes the last. A node is *expanded* when its successors are *generated*; the start is not counted as generated.

mod audit;
mod best_first;
mod deepening;
mod guide;
mod patterns;
mod tiles;
mod walking;

use serde::{Deserialize, Serialize};
use taquin_core::{Board, Budget, Halt, Move, Moves, Puzzle, Size};

pub use self::audit::{Audit, Inconsistency, Overestimate, audit};
use self::guide::{Custom, Guide, LinearConflict, Manhattan, Misplaced};
use self::patterns::Patterns;
use self::tiles::{Loose, Nibbles, Quintets, Tiles};
use self::walking::WalkingDistance;
pub(crate) use self::walking::WalkingTables;
use crate::Library;

/// The most cells, over all its boards, that a trace holds.
const MAX_TRACED_CELLS: usize = 20_000_000;

/// The budget is looked at after about so many cells have been worked on.
const CELLS_PER_POLL: usize = 1 << 16;

/// The order in which nodes are expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Algorithm {
    /// Breadth-first search, which tests for the goal as it generates.
    Bfs,
    /// Least `h` first.
    Greedy,
    /// Least `g + weight * h` first.
    AStar,
    /// Depth-first searches within a rising bound on `g + weight * h`.
    IdaStar,
}

/// A built-in estimate of the single-tile moves to the goal. None ever overestimates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Heuristic {
    /// The tiles that are not at home.
    Misplaced,
    /// The sum of the tiles' taxicab distances from home.
    #[default]
    Manhattan,
    /// That, plus two for each tile that must leave its home row or column to let others pass.
    LinearConflict,
    /// The moves to sort the tiles into their rows, plus those to sort them into their columns.
    WalkingDistance,
    /// Additive pattern tables of up to six tiles.
    Patterns,
}

/// A user's own estimate of the moves from a board to the goal: a finite number, not below 0.
pub type Estimate<'a> = &'a (dyn Fn(&Board) -> f64 + Sync);

/// A textbook search.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Textbook {
    /// The order of expansion.
    pub algorithm: Algorithm,
    /// The estimate `h`.
    pub heuristic: Heuristic,
    /// What A* and IDA* multiply `h` by. Above 1 they are quicker, and their solutions may be longer.
    pub weight: f64,
    /// How many of the first expansions to record.
    #[serde(skip)]
    pub trace: usize,
}

/// One node's expansion.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Expansion {
    /// Its board.
    pub board: Board,
    /// The moves from the start.
    pub g: u32,
    /// The estimate of the moves left.
    pub h: f64,
    /// What the search orders or bounds by.
    pub f: f64,
}

/// What a search cost.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cost {
    /// The successors generated, duplicates included.
    pub generated: u64,
    /// The nodes expanded.
    pub expanded: u64,
    /// The most nodes that waited to be expanded at once.
    pub largest_frontier: u64,
    /// The first expansions.
    pub trace: Vec<Expansion>,
}

/// Why a search has no solution to give.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Failure {
    /// The budget stopped it.
    #[error("it was stopped")]
    Halted(Halt),
    /// Its nodes do not fit.
    #[error("it ran out of memory")]
    OutOfMemory,
    /// The pattern tables do not fit in memory, or were not built in time.
    #[error("the pattern tables need more time or memory than the limits give; linear-conflict needs none")]
    NoTables,
    /// The heuristic has no tables for this size.
    #[error("{0}; linear-conflict serves any size")]
    NotServed(&'static str),
    /// A user's estimate was not a finite number of at least 0.
    #[error("the heuristic gave {value} for {board}, but must give a finite number of at least 0")]
    BadEstimate {
        /// The board.
        board: Board,
        /// What it gave.
        value: f64,
    },
}

impl Failure {
    /// What a user's heuristic gave for a board, if a search can use it.
    #[inline]
    fn unless_estimate(value: f64, board: impl FnOnce() -> Board) -> Result<f64, Self> {
        if (0.0..f64::INFINITY).contains(&value) { Ok(value) } else { Err(Self::BadEstimate { board: board(), value }) }
    }
}

impl Heuristic {
    /// Every one, by name.
    pub const ALL: [(&str, Self); 5] = [
        ("misplaced", Self::Misplaced),
        ("manhattan", Self::Manhattan),
        ("linear-conflict", Self::LinearConflict),
        ("walking-distance", Self::WalkingDistance),
        ("patterns", Self::Patterns),
    ];

    /// Its value for a puzzle, which for [`Self::Patterns`] must be solvable.
    pub fn value(self, puzzle: &Puzzle, library: &Library, budget: &Budget) -> Result<u64, Failure> {
        self.with_guide(&Grid::new(puzzle), library, budget, Valuing(puzzle))
    }

    fn with_guide<W: Work>(
        self,
        grid: &Grid,
        library: &Library,
        budget: &Budget,
        work: W,
    ) -> Result<W::Output, Failure> {
        Ok(match self {
            Self::Misplaced => work.with(grid, &Misplaced),
            Self::Manhattan => work.with(grid, &Manhattan::new(grid)),
            Self::LinearConflict => work.with(grid, &LinearConflict(Manhattan::new(grid))),
            Self::WalkingDistance => work.with(grid, &WalkingDistance::new(grid, library)?),
            Self::Patterns => work.with(grid, &Patterns::new(grid, library, budget)?),
        })
    }
}

impl Cost {
    /// The `b` for which a uniform tree of this depth, `b + b^2 + ... + b^depth`, has as many nodes as were generated.
    pub fn branching_factor(&self, depth: usize) -> Option<f64> {
        let nodes = |b: f64| if b == 1.0 { depth as f64 } else { b * (b.powf(depth as f64) - 1.0) / (b - 1.0) };
        let halve = |(low, high): (f64, f64), _| {
            if nodes(low.midpoint(high)) < self.generated as f64 {
                (low.midpoint(high), high)
            } else {
                (low, low.midpoint(high))
            }
        };
        (depth > 0).then(|| (0..60).fold((1.0, (self.generated as f64).powf(1.0 / depth as f64)), halve).1)
    }
}

impl Textbook {
    /// This algorithm with every default.
    pub fn new(algorithm: Algorithm) -> Self {
        Self { algorithm, heuristic: Heuristic::default(), weight: 1.0, trace: 0 }
    }

    /// Whether its solutions are shortest in single-tile moves, with a built-in heuristic.
    pub fn is_admissible(&self) -> bool {
        self.algorithm != Algorithm::Greedy && self.weight <= 1.0
    }

    /// Searches a solvable puzzle made with `goal`. `estimate`, if given, takes the place of the heuristic.
    pub fn search(
        &self,
        puzzle: &Puzzle,
        goal: &Board,
        estimate: Option<Estimate<'_>>,
        library: &Library,
        budget: &Budget,
    ) -> (Result<Moves, Failure>, Cost) {
        let (grid, mut cost) = (Grid::new(puzzle), Cost::default());
        let (cells, memory) = (goal.size().cells(), library.share_of_memory(budget));
        let trace = self.trace.min(MAX_TRACED_CELLS / cells).min(memory / 4 / (size_of::<Expansion>() + 4 * cells));
        let (settings, memory) = (Self { trace, ..*self }, memory - trace * (size_of::<Expansion>() + 4 * cells));
        let search = Search { settings, puzzle, goal, memory, budget, cost: &mut cost };
        let moves = match estimate {
            _ if self.algorithm == Algorithm::Bfs => search.with(&grid, &guide::Blind),
            Some(estimate) => search.with(&grid, &Custom { estimate, goal }),
            None => self.heuristic.with_guide(&grid, library, budget, search).flatten(),
        };
        (moves, cost)
    }
}

/// The board's shape, in the forms that searches and heuristics look up.
struct Grid {
    size: Size,
    blank_home: usize,
    coordinates: Vec<[u16; 2]>,
    legal: Vec<u8>,
    /// What each move adds to the blank's cell. A fifth, which does nothing, pads lists of moves.
    offsets: [isize; 8],
}

impl Grid {
    fn new(puzzle: &Puzzle) -> Self {
        let (size, mut offsets) = (puzzle.size(), [0; 8]);
        offsets[..4].copy_from_slice(&Move::ALL.map(|step| size.blank_offset(step)));
        let legal = (0..size.cells()).map(|cell| size.legal_moves(cell)).collect();
        Self { size, blank_home: puzzle.blank_home(), coordinates: size.coordinates(), legal, offsets }
    }

    /// The legal moves but the one that undoes `last`, a bit for each. `last` is 4 at the start.
    #[inline(always)]
    fn onward(&self, blank: usize, last: u8) -> u8 {
        self.legal[blank] & !(1 << (last ^ 1))
    }

    #[inline(always)]
    fn target(&self, blank: usize, step: u8) -> usize {
        blank.wrapping_add_signed(self.offsets[usize::from(step & 7)])
    }
}

/// The number that stands for no move.
const NO_MOVE: u8 = 4;

/// Something to do with a heuristic, whatever its type.
trait Work {
    type Output;

    fn with<G: Guide>(self, grid: &Grid, guide: &G) -> Self::Output;
}

struct Valuing<'a>(&'a Puzzle);

impl Work for Valuing<'_> {
    type Output = u64;

    fn with<G: Guide>(self, grid: &Grid, guide: &G) -> u64 {
        guide.value(guide.start(grid, &Loose::new(self.0.homes()), self.0.blank())) as u64
    }
}

struct Search<'a> {
    settings: Textbook,
    puzzle: &'a Puzzle,
    goal: &'a Board,
    memory: usize,
    budget: &'a Budget,
    cost: &'a mut Cost,
}

impl Work for Search<'_> {
    type Output = Result<Moves, Failure>;

    fn with<G: Guide>(mut self, grid: &Grid, guide: &G) -> Self::Output {
        match grid.size.cells() {
            ..=16 => self.run::<Nibbles, G>(grid, guide),
            17..=25 => self.run::<Quintets, G>(grid, guide),
            _ => self.run::<Loose, G>(grid, guide),
        }
    }
}

impl Search<'_> {
    fn run<T: Tiles, G: Guide>(&mut self, grid: &Grid, guide: &G) -> Result<Moves, Failure> {
        let (start, end) = (T::new(self.puzzle.homes()), T::new(&(0..grid.size.cells() as u32).collect::<Vec<_>>()));
        match self.settings.algorithm {
            Algorithm::IdaStar => self.deepen(grid, guide, start, &end),
            _ => self.best_first(grid, guide, start, &end),
        }
    }

    /// The value of a node's memo, if it is one that a search can use.
    #[inline(always)]
    fn estimate<T: Tiles, G: Guide>(&self, guide: &G, memo: G::Memo, tiles: &T) -> Result<f64, Failure> {
        let value = guide.value(memo);
        if G::IS_TRUSTED { Ok(value) } else { Failure::unless_estimate(value, || tiles.board(self.goal)) }
    }

    /// The expansions between two looks at the budget.
    fn poll_interval<G: Guide>(&self) -> u64 {
        if G::IS_TRUSTED { (CELLS_PER_POLL / self.goal.size().cells()).max(1) as u64 } else { 1 }
    }

    /// Records an expansion that is to be traced, and looks at the budget. Returns the expansions until it is next due.
    #[cold]
    fn attend<T: Tiles, G: Guide>(&mut self, tiles: &T, g: u32, h: f64, f: f64) -> Result<u64, Failure> {
        self.budget.halt().map_or(Ok(()), |halt| Err(Failure::Halted(halt)))?;
        self.budget.report(taquin_core::Progress::Expanding { f: f as u64, nodes: self.cost.generated });
        if self.cost.trace.len() < self.settings.trace {
            self.cost.trace.push(Expansion { board: tiles.board(self.goal), g, h, f });
            return Ok(1);
        }
        Ok(self.poll_interval::<G>())
    }
}
