//! Answers about a chain without running it to the goal: exact ones by linear algebra over all its states, and for the
//! walk on larger boards, an estimate.

mod amount;
mod estimate;
mod graph;
mod hitting;
mod orders;
mod relaxation;
mod stationary;
mod system;

use serde::Serialize;
use taquin_chain::{Chain, ChainError, HistoryOf, Mind, WhenStuck};
use taquin_core::{Board, Budget, Goal, GoalError, Halt, Size, Verdict};

pub use self::amount::{Amount, solvable_boards};
use self::graph::Graph;
use self::orders::Orders;
use self::stationary::Stationary;

/// The most cells on which answers are exact. A board of one line may have any number.
pub const MAX_EXACT_CELLS: usize = 10;

/// The most memories of a history that are looked at, before like ones are merged.
const MAX_MEMORIES: usize = 200_000;

/// The bytes that a state takes at the peak.
const BYTES_PER_STATE: u64 = 240;

/// An answer whose equations hold less well than this is not given.
const MAX_RESIDUAL: f64 = 1e-6;

/// What to find out.
#[derive(Clone, Debug)]
pub struct Question {
    /// The chain.
    pub chain: Chain,
    /// The size of its boards.
    pub size: Size,
    /// Where it ends.
    pub goal: Goal,
    /// Where it begins, or `None` for a uniform solvable board other than the goal.
    pub start: Option<Board>,
    /// Whether to estimate even where an exact answer is in reach.
    pub estimate: bool,
    /// The seed of an estimate.
    pub seed: u64,
    /// The most bytes to use.
    pub memory: u64,
}

/// What is known of a chain. A value is `None` where the chain has none, or the board is too large to find it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The size of its boards.
    pub size: Size,
    /// The solvable boards.
    pub states: Amount,
    /// The mean steps between visits to the goal, in the long run. It is exact even beside an estimate.
    pub return_time: Option<Amount>,
    /// The mean steps to the goal, which is infinite if the goal may never be reached.
    pub mean_steps: Amount,
    /// Whether `mean_steps` is exact, rather than an estimate.
    pub exact: bool,
    /// A 95% interval for an estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<[Amount; 2]>,
    /// The seed of an estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "taquin_core::json_number::serialize_option")]
    pub seed: Option<u64>,
    /// The standard deviation of the steps to the goal.
    pub sd_steps: Option<f64>,
    /// The chance that one try reaches the goal.
    pub solve_chance: Option<f64>,
    /// The chance that one try sticks.
    pub stuck_chance: Option<f64>,
    /// The mean steps of one try, of a chain that can stick.
    pub mean_try_steps: Option<f64>,
    /// The steps in which the slowest departure from the stationary distribution shrinks by a factor of e.
    pub relaxation_time: Option<f64>,
    /// The share of all steps, in the long run, that end with the blank in each cell.
    pub stationary_blank: Option<Vec<f64>>,
    /// The largest error left in any equation. It bounds the relative error of a finite mean.
    pub residual: Option<f64>,
    #[serde(skip)]
    by_board: Option<ByBoard>,
}

/// Indexed by the blank's cell, times the number of orders, plus the order.
#[derive(Clone, Debug)]
struct ByBoard {
    orders: Orders,
    mean_steps: Vec<f64>,
    shares: Option<Vec<f64>>,
}

/// The exact answers for one board.
#[derive(Clone, Debug, Serialize)]
pub struct BoardAnalysis {
    /// The board.
    pub board: Board,
    /// The mean steps from it to the goal.
    pub mean_steps: Amount,
    /// Its share of all steps in the long run.
    pub stationary: Option<f64>,
}

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum AnalysisError {
    #[error("a 1x1 board has only the goal, and no chain")]
    OneCell,
    #[error("the board is unsolvable: {0}")]
    Unsolvable(Verdict),
    #[error("a chain that cools has no one set of equations")]
    Cooling,
    #[error(
        "this chain is analysed only exactly, on boards of up to {MAX_EXACT_CELLS} cells; estimates are for the walk \
         with a history of at most 2 cells or 10 boards"
    )]
    NoEstimate,
    #[error("the board is too small for an estimate to hold")]
    TooSmallToEstimate,
    #[error("the history has too many states to list")]
    LongHistory,
    #[error("the chain has {states} states, which need about {} MB", (states * BYTES_PER_STATE) / 1_000_000)]
    Memory { states: u64 },
    #[error("the chain is so slow that its equations cannot be solved in double precision")]
    IllConditioned,
    #[error("{}", if *.0 == Halt::Interrupted { "interrupted" } else { "not done in time" })]
    Halted(Halt),
    #[error(transparent)]
    Goal(#[from] GoalError),
    #[error(transparent)]
    Chain(#[from] ChainError),
}

impl Question {
    /// Finds the answers.
    pub fn answer(&self, budget: &Budget) -> Result<Analysis, AnalysisError> {
        let goal = self.goal.board(self.size)?;
        if self.size.cells() == 1 {
            return Err(AnalysisError::OneCell);
        }
        if let Some(start) = &self.start {
            let goal = if start.size() == self.size { &self.goal } else { &Goal::Board(goal.clone()) };
            let verdict = Verdict::of(start, goal)?;
            if !verdict.is_solvable() {
                return Err(AnalysisError::Unsolvable(verdict));
            }
        }
        self.chain.validate(&goal)?;
        let mut analysis = Analysis {
            size: self.size,
            states: solvable_boards(self.size),
            return_time: self.is_simple_walk().then(|| amount::return_time(&goal)),
            mean_steps: Amount::from(f64::INFINITY),
            exact: true,
            interval: None,
            seed: None,
            sd_steps: None,
            solve_chance: None,
            stuck_chance: None,
            mean_try_steps: None,
            relaxation_time: None,
            stationary_blank: None,
            residual: None,
            by_board: None,
        };
        let is_small = self.size.cells() <= MAX_EXACT_CELLS;
        match &self.chain {
            Chain::Metropolis(settings) if settings.cooling.is_some() => return Err(AnalysisError::Cooling),
            _ if self.size.is_line() || is_small && !self.estimate => self.solve(&goal, &mut analysis, budget)?,
            _ if self.is_simple_walk() => estimate::fill(self, &goal, &mut analysis, budget)?,
            _ => return Err(AnalysisError::NoEstimate),
        }
        Ok(analysis)
    }

    /// Whether it is a walk that does nothing but, perhaps, avoid undoing its last move, and is never cornered.
    fn is_simple_walk(&self) -> bool {
        let Chain::Walk(walk) = self.chain else { return false };
        let longest = if walk.history_of == HistoryOf::Cells { 2 } else { 10 };
        walk.history <= if self.size.is_line() { 0 } else { longest }
    }

    fn solve(&self, goal: &Board, analysis: &mut Analysis, budget: &Budget) -> Result<(), AnalysisError> {
        let minds = Mind::all(&self.chain, goal, MAX_MEMORIES)?.ok_or(AnalysisError::LongHistory)?;
        let orders = Orders::new(goal);
        let states = (minds.len() * orders.count()) as u64;
        if states * BYTES_PER_STATE > self.memory {
            return Err(AnalysisError::Memory { states });
        }
        let graph = Graph::new(&self.chain, goal, &minds, &orders)?;
        let restarts = matches!(self.chain, Chain::Walk(walk) if walk.when_stuck == WhenStuck::Restart);
        let start = self.start.as_ref().map(|start| start.blank() * orders.count() + orders.of(start));
        let (times, long_run) = both(
            budget,
            || hitting::Times::new(&graph, restarts, budget),
            || {
                let Some(stationary) = Stationary::new(&graph, &self.chain, goal, &orders, budget)? else {
                    return Ok(None);
                };
                let relaxation_time = relaxation::time(&graph, &stationary, budget)?;
                Ok::<_, AnalysisError>(Some((stationary.by_board(&graph), stationary.residual, relaxation_time)))
            },
        );
        let times = times?;
        times.fill(analysis, start, goal.blank() * orders.count());
        // A chain that is all but periodic may have a mean that can be found, and shares that cannot.
        let long_run =
            long_run.or_else(|error| if error == AnalysisError::IllConditioned { Ok(None) } else { Err(error) });
        let shares = long_run?.map(|(shares, residual, relaxation_time)| {
            analysis.return_time.get_or_insert(Amount::from(1.0 / shares[goal.blank() * orders.count()]));
            analysis.stationary_blank = Some(shares.chunks(orders.count()).map(|cell| cell.iter().sum()).collect());
            (analysis.relaxation_time, analysis.residual) = (relaxation_time, Some(times.residual.max(residual)));
            shares
        });
        analysis.by_board = Some(ByBoard { orders, mean_steps: times.mean, shares });
        Ok(())
    }
}

/// Does two things, side by side if the budget has the threads.
fn both<A, B: Send>(budget: &Budget, first: impl FnOnce() -> A, second: impl Fn() -> B + Sync) -> (A, B) {
    std::thread::scope(|scope| {
        let thread = (budget.threads() > 1).then(|| std::thread::Builder::new().spawn_scoped(scope, &second).ok());
        (first(), thread.flatten().map_or_else(&second, |thread| thread.join().expect("no solver panicked")))
    })
}

fn unless_halted(budget: &Budget) -> Result<(), AnalysisError> {
    budget.halt().map_or(Ok(()), |halt| Err(AnalysisError::Halted(halt)))
}

impl Analysis {
    /// Every solvable board with its own answers, if they are exact.
    pub fn boards(&self) -> Option<impl Iterator<Item = BoardAnalysis> + '_> {
        let ByBoard { orders, mean_steps, shares } = self.by_board.as_ref()?;
        Some(mean_steps.iter().enumerate().map(move |(index, &mean)| BoardAnalysis {
            board: orders.board(index / orders.count(), index % orders.count()),
            mean_steps: mean.into(),
            stationary: shares.as_ref().map(|shares| shares[index]),
        }))
    }
}
