//! What the solver gives back for one board.

use std::time::Duration;

use serde::Serialize;
use taquin_chain::GpuInfo;
use taquin_core::{Board, Game, Goal, Label, Metric, Move, Moves, Place};
use taquin_search::Best;
use taquin_search::textbook::{Cost, Failure};

use crate::error::{Error, Unfinished};
use crate::request::Request;
use crate::stages::Stage;

/// How solving a board ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// There is a solution, and it has been replayed.
    Solved,
    /// The goal cannot be reached.
    Unsolvable,
    /// A limit or an interrupt came before any solution.
    Limit,
    /// The walk had no allowed move.
    Stuck,
    /// The board could not be read, or the request does not fit it.
    Invalid,
    /// The work on it panicked: a bug in Taquin, or in the caller's heuristic.
    Failed,
}

/// The result for one board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The board, unless it could not be read.
    pub board: Option<Board>,
    /// The goal that it was to reach.
    pub goal: Goal,
    /// How solving it ended.
    pub status: Status,
    /// The method that ran, or the one asked for if none did.
    pub method: &'static str,
    /// The solution.
    pub moves: Option<Moves>,
    /// What counts as one move in [`Self::length`] and `lower_bound`.
    pub metric: Metric,
    /// What the solution's tiles cost, if they have costs.
    pub total_cost: Option<u64>,
    /// No solution is shorter than this or, if tiles have costs, cheaper.
    pub lower_bound: Option<u64>,
    /// The solution's stages, if it was to have any.
    pub stages: Vec<Stage>,
    /// The nodes that a search generated.
    pub nodes: Option<u64>,
    /// What a textbook search cost.
    pub cost: Option<Box<Cost>>,
    /// Every shortest solution, if that was asked for.
    pub all: Option<AllShortest>,
    /// What a chain did.
    pub chain: Option<ChainRun>,
    /// The GPU that the chain had, if it was given one.
    pub gpu: Option<Box<GpuInfo>>,
    /// Whether the clock or an interrupt decided the solution, so that another run may give another.
    pub cut_short: bool,
    /// The time taken.
    pub elapsed: Duration,
    /// Why there is no solution, with what could be done about it.
    pub error: Option<Error>,
    /// That cause in words.
    pub message: Option<String>,
    /// False where the method makes no claim to be shortest, even of a solution that happens to meet the bound.
    pub(crate) may_be_optimal: bool,
    pub(crate) has_costs: bool,
}

/// A solution that has been found and replayed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Its moves.
    pub moves: Moves,
    /// Its length, in the request's metric.
    pub length: u64,
    /// What its tiles cost, if they have costs.
    pub cost: Option<u64>,
    /// No solution is shorter than this or, if tiles have costs, cheaper.
    pub lower_bound: u64,
    /// Whether it is proven shortest or, if tiles have costs, cheapest.
    pub is_optimal: bool,
}

/// The first move of a solution, in its metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NextMove {
    /// The [label](Label) of the tile to push.
    #[serde(serialize_with = "as_label")]
    pub tile: u32,
    /// The cell that it is in, which tells it from identical tiles.
    pub cell: usize,
    /// The way that it slides.
    #[serde(serialize_with = "as_letter")]
    pub direction: Move,
    /// How many tiles slide: it, and in a multi-tile move those in front of it.
    pub tiles: usize,
}

fn as_label<S: serde::Serializer>(tile: &u32, serializer: S) -> Result<S::Ok, S::Error> {
    Label(*tile).serialize(serializer)
}

fn as_letter<S: serde::Serializer>(step: &Move, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(step)
}

/// Every shortest solution of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AllShortest {
    /// How many there are.
    pub count: u64,
    /// All of them, in a fixed order, unless there are more than [`taquin_search::MAX_LISTED`]; then none.
    pub listed: Vec<Moves>,
}

/// What a chain did on one board, and all that is needed to repeat it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChainRun {
    /// Its seed.
    pub seed: u64,
    /// Its last try: the winner, if it was solved.
    pub last_try: u64,
    /// Steps in all tries up to that one, rejected proposals included.
    pub steps: u64,
    /// Where the blank was, if the walk stuck.
    pub stuck_at: Option<Place>,
}

impl Answer {
    /// The `method` of a solution that came from the caller.
    pub(crate) const GIVEN: &str = "given";

    /// The answer before any work on it.
    pub(crate) fn pending(request: &Request) -> Self {
        Self {
            board: None,
            goal: Goal::default(),
            status: Status::Solved,
            method: request.method.name(),
            moves: None,
            metric: request.metric,
            total_cost: None,
            lower_bound: None,
            stages: Vec::new(),
            nodes: None,
            cost: None,
            all: None,
            chain: None,
            gpu: None,
            cut_short: false,
            elapsed: Duration::ZERO,
            error: None,
            message: None,
            may_be_optimal: true,
            has_costs: request.costs.is_some(),
        }
    }

    /// What this pending answer would be if the work ended with the best so far. `None` if that has no solution.
    pub(crate) fn cut_short_at(&self, best: Best, game: &Game, elapsed: Duration) -> Option<Self> {
        let Best { moves, method, lower_bound, nodes } = best;
        let mut answer = Self { method, elapsed, moves: Some(moves.ok()?), nodes: Some(nodes), ..self.clone() };
        answer.lower_bound = answer.lower_bound.max(Some(lower_bound));
        answer.add_cost(game);
        answer.cut_short = !answer.is_optimal();
        Some(answer)
    }

    /// Works out what its solution costs, if tiles have costs.
    pub(crate) fn add_cost(&mut self, game: &Game) {
        self.total_cost = self.moves.as_ref().and_then(|moves| game.cost_of(moves));
    }

    /// The solution, or why there is none.
    pub fn into_solution(self) -> Result<Solution, Error> {
        let is_optimal = self.is_optimal();
        match self.error {
            Some(error @ Error::Unsolvable(_)) => Err(error.at("the board is unsolvable")),
            Some(error) => Err(error),
            None => {
                let moves = self.moves.unwrap_or_default();
                let length = moves.length(self.metric) as u64;
                Ok(Solution {
                    moves,
                    length,
                    cost: self.total_cost,
                    lower_bound: self.lower_bound.unwrap_or(0),
                    is_optimal,
                })
            }
        }
    }

    /// The solution's length.
    pub fn length(&self) -> Option<u64> {
        Some(self.moves.as_ref()?.length(self.metric) as u64)
    }

    /// The solution's first move, unless it has none.
    pub fn next_move(&self) -> Option<NextMove> {
        let (direction, run) = self.moves.as_ref()?.runs().next()?;
        let tiles = if self.metric == Metric::Multi { run } else { 1 };
        let board = self.board.as_ref()?;
        let cell = board.blank().wrapping_add_signed(board.size().blank_offset(direction) * tiles as isize);
        Some(NextMove { tile: board.tiles()[cell], cell, direction, tiles })
    }

    /// Whether the solution is proven shortest or, if tiles have costs, cheapest.
    pub fn is_optimal(&self) -> bool {
        self.may_be_optimal && self.moves.is_some() && self.total_cost.or_else(|| self.length()) == self.lower_bound
    }

    /// Each of its stages, with the board that it begins on.
    pub fn stages_with_starts(&self) -> impl Iterator<Item = (&Stage, Board)> {
        self.stages.iter().scan(self.board.clone(), |next, stage| {
            let start = next.take()?;
            *next = start.after(&stage.moves).ok();
            Some((stage, start))
        })
    }

    /// Whether nothing beat the solution that was given to be shortened, but for cutting out its loops.
    pub fn is_as_given(&self) -> bool {
        self.method == Self::GIVEN
    }

    /// The effective branching factor of a textbook search that found a solution.
    pub fn branching_factor(&self) -> Option<f64> {
        self.cost.as_ref()?.branching_factor(self.moves.as_ref()?.len())
    }

    /// Whether a search ended for want of memory, so that more might let it finish.
    pub fn lacked_memory(&self) -> bool {
        self.error.as_ref().is_some_and(|error| {
            error.downcast_ref() == Some(&Unfinished::OutOfMemory) || error.downcast_ref() == Some(&Failure::NoTables)
        })
    }

    /// Its solution, and every other that it lists.
    pub(crate) fn solutions(&self) -> impl Iterator<Item = &Moves> {
        self.moves.iter().chain(self.all.iter().flat_map(|all| &all.listed))
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let of_moves: usize = self
            .solutions()
            .chain(self.stages.iter().map(|stage| &stage.moves))
            .map(|moves| size_of::<Moves>() + moves.len() / 4)
            .sum();
        let traced = self.cost.iter().flat_map(|cost| &cost.trace).map(|expansion| &expansion.board);
        let boards = self.board.iter().chain(traced);
        let of_boards: usize = boards.map(|board| size_of::<Board>() + size_of_val(board.tiles())).sum();
        let of_goal = self.goal.size().map_or(0, |size| size.cells() * size_of::<u32>());
        size_of::<Self>() + of_moves + of_boards + of_goal
    }

    pub(crate) fn fail(&mut self, error: Error) {
        self.status = match error {
            Error::Invalid(_) | Error::File(_) => Status::Invalid,
            Error::Unsolvable(_) => Status::Unsolvable,
            Error::Limit(_) if matches!(error.downcast_ref(), Some(Unfinished::Stuck(_))) => Status::Stuck,
            Error::Limit(_) => Status::Limit,
            Error::Bug(_) => Status::Failed,
        };
        self.message = Some(error.to_string());
        self.error = Some(error);
    }
}
