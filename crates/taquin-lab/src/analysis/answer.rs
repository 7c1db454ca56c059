//! What is found out about a chain.

use serde::Serialize;
use taquin_core::{Board, Size};

use super::amount::{Amount, solvable_boards};
use super::orders::TileOrders;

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
    /// The mean energy of Metropolis in the long run.
    pub mean_energy: Option<f64>,
    /// The first step at which `total_variation` is at most 1/4.
    pub mixing_time: Option<u64>,
    /// The first step by which the goal has been met with a chance of at least 1/2.
    pub median_steps: Option<u64>,
    /// The steps in which `survival` shrinks by a factor of e, once it has become exponential.
    pub tail_steps: Option<f64>,
    /// If the horizon or the time limit cut a curve short or left one out: the steps that were allowed.
    pub horizon: Option<u64>,
    /// At some steps: the total-variation distance between the boards' distribution and the stationary one.
    pub total_variation: Vec<(u64, f64)>,
    /// At some steps: the chance that the goal has not yet been met.
    pub survival: Vec<(u64, f64)>,
    /// At the same steps: the mean of those still to go, if the goal has not yet been met.
    pub steps_left: Vec<(u64, f64)>,
    #[serde(skip)]
    pub(super) by_board: Option<ByBoard>,
}

/// The exact answers for every board, indexed by the blank's cell, times the number of orders, plus the order's rank.
#[derive(Clone, Debug)]
pub(super) struct ByBoard {
    pub orders: TileOrders,
    pub mean_steps: Vec<f64>,
    pub shares: Option<Vec<f64>>,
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

impl Analysis {
    /// An analysis that knows only the number of boards, and is yet to be filled in.
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            states: solvable_boards(size),
            return_time: None,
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
            mean_energy: None,
            mixing_time: None,
            median_steps: None,
            tail_steps: None,
            horizon: None,
            total_variation: Vec::new(),
            survival: Vec::new(),
            steps_left: Vec::new(),
            by_board: None,
        }
    }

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
