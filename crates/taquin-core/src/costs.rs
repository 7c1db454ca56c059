//! What it costs to slide each tile.

use serde::{Deserialize, Serialize};

use crate::{GoalError, Label};

/// What it costs to slide a tile by one cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Costs {
    /// Its number.
    Tile,
    /// A cost for each different tile, from the lowest number or the first letter up.
    List(Vec<u32>),
}

impl Costs {
    /// The highest cost of a tile.
    pub const MAX: u32 = 1_000_000;

    /// The cost of each of a board's different tiles, given in order.
    pub(crate) fn of(&self, tiles: &[u32]) -> Result<Vec<u32>, GoalError> {
        let costs = match self {
            Self::Tile if tiles.iter().any(|&tile| Label(tile).is_letter()) => return Err(GoalError::CostOfLetter),
            Self::Tile => tiles,
            Self::List(costs) if costs.len() == tiles.len() => costs,
            Self::List(costs) => return Err(GoalError::CostCount { tiles: tiles.len(), found: costs.len() }),
        };
        match costs.iter().find(|cost| !(1..=Self::MAX).contains(cost)) {
            Some(&cost) => Err(GoalError::CostOutOfRange(cost)),
            None => Ok(costs.to_vec()),
        }
    }
}
