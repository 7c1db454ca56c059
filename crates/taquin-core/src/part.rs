//! A part of a goal, which is all that must be reached.

use serde::{Deserialize, Serialize};

use crate::{Board, GoalError, Label};

/// The part of a goal that counts. Every other cell may hold anything.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    /// The top row.
    FirstRow,
    /// The left column.
    FirstColumn,
    /// Both of those.
    Fringe,
    /// The two bottom rows.
    LastTwoRows,
    /// The homes of these [labels](Label). With 0 among them, the blank must end at home too.
    Tiles(Vec<u32>),
}

impl Part {
    /// The goal with `?` in each open cell outside the part.
    pub fn of(&self, goal: &Board) -> Result<Board, GoalError> {
        let size = goal.size();
        let mut listed = if let Self::Tiles(tiles) = self { tiles.clone() } else { Vec::new() };
        listed.sort_unstable();
        let present = goal.sorted_tiles();
        if let Some(&absent) = listed.iter().find(|&&tile| tile != 0 && present.binary_search(&tile).is_err()) {
            return Err(GoalError::NotInGoal(Label(absent)));
        }
        let kept = |(cell, label): (usize, Label)| {
            let (row, column) = size.row_and_column(cell);
            let is_inside = match self {
                Self::FirstRow => row == 0,
                Self::FirstColumn => column == 0,
                Self::Fringe => row == 0 || column == 0,
                Self::LastTwoRows => row + 2 >= size.height(),
                Self::Tiles(_) => listed.binary_search(&label.0).is_ok(),
            };
            if is_inside || label == Label::WALL { label.0 } else { Label::ANY.0 }
        };
        Ok(Board::labelled(size, goal.labels().enumerate().map(kept).collect()).expect("a ? may stand for the blank"))
    }
}
