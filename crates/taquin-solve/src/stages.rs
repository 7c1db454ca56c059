//! Solving as a person does: a row or a fringe at a time, each left alone once it is done.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use taquin_core::{Moves, Variant};

use crate::value::named_values;

/// How a solution is divided. Each way works towards the blank's home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stages {
    /// A row at a time, and then the last two together.
    Rows,
    /// A row and a column at a time, until what is left is two cells thin.
    Fringes,
}

named_values!(Stages, [("rows", Stages::Rows), ("fringes", Stages::Fringes)]);

/// One stage of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// What it solves, such as `row 1`.
    pub name: String,
    /// Its moves.
    pub moves: Moves,
    /// What they cost, if tiles have costs.
    pub cost: Option<u64>,
    /// Whether nothing does it for less, from where the stage before left off.
    pub is_optimal: bool,
}

/// The rows and columns that a stage leaves for later ones.
pub(crate) type Rest = [Range<usize>; 2];

impl Stages {
    /// Each stage's name, and what is left after it.
    pub(crate) fn of(self, variant: &Variant) -> Vec<(String, Rest)> {
        let size = variant.size();
        let home: [usize; 2] = size.row_and_column(variant.blank_home().unwrap_or(size.cells() - 1)).into();
        let axes = if self == Self::Rows { 0..1 } else { 0..2 };
        let mut rest = [0..size.height(), 0..size.width()];
        let mut stages = Vec::new();
        while rest[axes.clone()].iter().all(|lines| lines.len() > 2) {
            let mut take_line = |axis: usize| {
                let lines = &mut rest[axis];
                let is_first_farther = 2 * home[axis] + 1 >= lines.start + lines.end;
                let line = if is_first_farther { lines.next() } else { lines.next_back() };
                line.expect("there are three") + 1
            };
            let name = match self {
                Self::Rows => format!("row {}", take_line(0)),
                Self::Fringes => format!("row {} and column {}", take_line(0), take_line(1)),
            };
            stages.push((name, rest.clone()));
        }
        let [rows, columns] = rest;
        let name = match self {
            Self::Rows if rows.len() == 1 => "row 1".to_owned(),
            Self::Rows => format!("rows {} and {}", rows.start + 1, rows.end),
            Self::Fringes => format!("the last {}x{}", columns.len(), rows.len()),
        };
        stages.push((name, [0..0, 0..0]));
        stages
    }
}

/// A puzzle between two stages. The cells that are finished have become walls.
pub(crate) struct Staged(Variant);

impl Staged {
    pub fn new(variant: Variant) -> Self {
        Self(variant)
    }

    /// The next stage's puzzle, given what it leaves for later.
    pub fn stage(&self, rest: &Rest) -> Variant {
        let Self(board) = self;
        let wanted = |(cell, &kind): (usize, &u32)| {
            if kind != Variant::WALL && self.is_in(rest, cell) { Variant::ANY } else { kind }
        };
        board.rearranged(board.kinds().to_vec(), board.wanted().iter().enumerate().map(wanted).collect())
    }

    /// Makes a stage's moves, and shuts its cells. They stay open if the rest cannot be solved without them, as may
    /// happen with walls or identical tiles.
    pub fn finish(&mut self, moves: &Moves, rest: &Rest) {
        self.0 = self.0.after(moves);
        let Self(board) = &*self;
        let is_done = |cell: usize| !self.is_in(rest, cell) && (1..Variant::ANY).contains(&board.wanted()[cell]);
        let shut = board.walled(is_done);
        if shut.blank_ends().is_ok() {
            self.0 = shut;
        }
    }

    fn is_in(&self, [rows, columns]: &Rest, cell: usize) -> bool {
        let (row, column) = self.0.size().row_and_column(cell);
        rows.contains(&row) && columns.contains(&column)
    }
}
