//! What a textbook search is asked, and what it reports.

use serde::{Deserialize, Serialize};
use taquin_core::{Board, Halt};

/// The order in which nodes are expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Algorithm {
    /// Breadth-first search, which tests for the goal as it generates.
    Bfs,
    /// Depth-first search, which never takes a board twice.
    Dfs,
    /// Iterative deepening: depth-first searches to a rising depth, with no memory of boards.
    Ids,
    /// Uniform-cost search: least `g` first.
    Ucs,
    /// Least `h` first.
    Greedy,
    /// Least `g + weight * h` first.
    AStar,
    /// Depth-first searches within a rising bound on `g + weight * h`.
    IdaStar,
}

impl Algorithm {
    /// Its name in every front end.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bfs => "bfs",
            Self::Dfs => "dfs",
            Self::Ids => "ids",
            Self::Ucs => "ucs",
            Self::Greedy => "greedy",
            Self::AStar => "astar",
            Self::IdaStar => "idastar",
        }
    }

    /// Whether it uses a heuristic.
    pub fn is_informed(self) -> bool {
        matches!(self, Self::Greedy | Self::AStar | Self::IdaStar)
    }

    /// Whether its `g` is the cost of the tiles that have slid, and not just their number.
    pub fn heeds_costs(self) -> bool {
        self.is_informed() || self == Self::Ucs
    }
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
    /// The moves from the start, or their cost.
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
    /// The heuristic knows only the ordinary puzzle.
    #[error("this heuristic does not serve walls, identical tiles, partial goals or costs")]
    NeedsOrdinary,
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
    pub(super) fn check_estimate(value: f64, board: impl FnOnce() -> Board) -> Result<f64, Self> {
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
}

impl Cost {
    /// The `b` for which a uniform tree of this depth, `b + b^2 + ... + b^depth`, has as many nodes as were generated.
    pub fn branching_factor(&self, depth: usize) -> Option<f64> {
        if depth == 0 {
            return None;
        }
        let depth = depth as f64;
        let generated = self.generated as f64;
        let tree_size = |b: f64| if b == 1.0 { depth } else { b * (b.powf(depth) - 1.0) / (b - 1.0) };
        // By bisection. At `high`, the last level alone has that many nodes.
        let mut low = 1.0_f64;
        let mut high = generated.powf(1.0 / depth);
        for _ in 0..60 {
            let middle = low.midpoint(high);
            if tree_size(middle) < generated {
                low = middle;
            } else {
                high = middle;
            }
        }
        Some(high)
    }
}

impl Textbook {
    /// This algorithm with every default.
    pub fn new(algorithm: Algorithm) -> Self {
        Self { algorithm, heuristic: Heuristic::default(), weight: 1.0, trace: 0 }
    }

    /// Whether its solutions are shortest in single-tile moves, with a built-in heuristic.
    pub fn is_admissible(&self) -> bool {
        !matches!(self.algorithm, Algorithm::Greedy | Algorithm::Dfs) && self.weight <= 1.0
    }
}
