//! The searches of an AI course, written so that a student's own program can match their counts.
//!
//! Successors come in the order up, down, left, right, named for the way the tile slides, and without the move that
//! undoes the last. A node is *expanded* when its successors are *generated*; the start is not counted as generated.

mod audit;
mod best_first;
mod deepening;
mod evaluator;
mod patterns;
mod terms;
mod tiles;
mod walking;

use taquin_core::{Board, Budget, Move, Moves, Puzzle, Size};

pub use self::audit::{Audit, Inconsistency, Overestimate, audit};
use self::evaluator::{Custom, Evaluator, LinearConflict, Manhattan, Misplaced};
use self::patterns::Patterns;
pub use self::terms::{Algorithm, Cost, Estimate, Expansion, Failure, Heuristic, Textbook};
use self::tiles::{Nibbles, Quintets, Tiles, Unpacked};
use self::walking::WalkingDistance;
pub(crate) use self::walking::WalkingTables;
use crate::TableStore;

/// The most cells, over all its boards, that a trace holds.
const MAX_TRACED_CELLS: usize = 20_000_000;

/// The budget is looked at after about so many cells have been worked on.
const CELLS_PER_POLL: usize = 1 << 16;

impl Heuristic {
    /// Its value for a puzzle, which for [`Self::Patterns`] must be solvable.
    pub fn value(self, puzzle: &Puzzle, store: &TableStore, budget: &Budget) -> Result<u64, Failure> {
        self.with_guide(&Grid::new(puzzle), store, budget, Valuing(puzzle))
    }

    fn with_guide<W: Work>(
        self,
        grid: &Grid,
        store: &TableStore,
        budget: &Budget,
        work: W,
    ) -> Result<W::Output, Failure> {
        Ok(match self {
            Self::Misplaced => work.with(grid, &Misplaced),
            Self::Manhattan => work.with(grid, &Manhattan::new(grid)),
            Self::LinearConflict => work.with(grid, &LinearConflict(Manhattan::new(grid))),
            Self::WalkingDistance => work.with(grid, &WalkingDistance::new(grid, store)?),
            Self::Patterns => work.with(grid, &Patterns::new(grid, store, budget)?),
        })
    }
}

impl Textbook {
    /// Searches a solvable puzzle made with `goal`. `estimate`, if given, takes the place of the heuristic.
    pub fn search(
        &self,
        puzzle: &Puzzle,
        goal: &Board,
        estimate: Option<Estimate<'_>>,
        store: &TableStore,
        budget: &Budget,
    ) -> (Result<Moves, Failure>, Cost) {
        let (grid, mut cost) = (Grid::new(puzzle), Cost::default());
        let (cells, memory) = (goal.size().cells(), store.share_of_memory(budget));
        let trace = self.trace.min(MAX_TRACED_CELLS / cells).min(memory / 4 / (size_of::<Expansion>() + 4 * cells));
        let (settings, memory) = (Self { trace, ..*self }, memory - trace * (size_of::<Expansion>() + 4 * cells));
        let search = Search { settings, puzzle, goal, memory, budget, cost: &mut cost };
        let moves = match estimate {
            _ if self.algorithm == Algorithm::Bfs => search.with(&grid, &evaluator::Blind),
            Some(estimate) => search.with(&grid, &Custom { estimate, goal }),
            None => self.heuristic.with_guide(&grid, store, budget, search).flatten(),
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

    fn with<G: Evaluator>(self, grid: &Grid, guide: &G) -> Self::Output;
}

struct Valuing<'a>(&'a Puzzle);

impl Work for Valuing<'_> {
    type Output = u64;

    fn with<G: Evaluator>(self, grid: &Grid, guide: &G) -> u64 {
        guide.value(guide.start(grid, &Unpacked::new(self.0.homes()), self.0.blank())) as u64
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

    fn with<G: Evaluator>(mut self, grid: &Grid, guide: &G) -> Self::Output {
        match grid.size.cells() {
            ..=16 => self.run::<Nibbles, G>(grid, guide),
            17..=25 => self.run::<Quintets, G>(grid, guide),
            _ => self.run::<Unpacked, G>(grid, guide),
        }
    }
}

impl Search<'_> {
    fn run<T: Tiles, G: Evaluator>(&mut self, grid: &Grid, guide: &G) -> Result<Moves, Failure> {
        let (start, end) = (T::new(self.puzzle.homes()), T::new(&(0..grid.size.cells() as u32).collect::<Vec<_>>()));
        match self.settings.algorithm {
            Algorithm::IdaStar => self.deepen(grid, guide, start, &end),
            _ => self.best_first(grid, guide, start, &end),
        }
    }

    /// The value of a node's memo, if it is one that a search can use.
    #[inline(always)]
    fn estimate<T: Tiles, G: Evaluator>(&self, guide: &G, memo: G::Memo, tiles: &T) -> Result<f64, Failure> {
        let value = guide.value(memo);
        if G::IS_TRUSTED { Ok(value) } else { Failure::unless_estimate(value, || tiles.board(self.goal)) }
    }

    /// The expansions between two looks at the budget.
    fn poll_interval<G: Evaluator>(&self) -> u64 {
        if G::IS_TRUSTED { (CELLS_PER_POLL / self.goal.size().cells()).max(1) as u64 } else { 1 }
    }

    /// Records an expansion that is to be traced, and looks at the budget. Returns the expansions until it is next due.
    #[cold]
    fn attend<T: Tiles, G: Evaluator>(&mut self, tiles: &T, g: u32, h: f64, f: f64) -> Result<u64, Failure> {
        self.budget.halt().map_or(Ok(()), |halt| Err(Failure::Halted(halt)))?;
        self.budget.report(taquin_core::Progress::Expanding { f: f as u64, nodes: self.cost.generated });
        if self.cost.trace.len() < self.settings.trace {
            self.cost.trace.push(Expansion { board: tiles.board(self.goal), g, h, f });
            return Ok(1);
        }
        Ok(self.poll_interval::<G>())
    }
}
