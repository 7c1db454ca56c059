//! The energy that Metropolis-Hastings descends, as a user gives it.

pub mod fitted;
mod landscape;
mod own;

use serde::{Deserialize, Serialize};
use taquin_core::{Board, Size, Symmetry};

pub use self::landscape::Landscape;
pub use self::own::OwnEnergy;
use crate::ChainError;

/// A board's energy is the sum of these terms, unless it has another [`Formula`]. The default is weight times taxicab
/// distance from home, summed over the tiles and the blank.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Energy {
    /// The weight of the blank's distance, or `None` for `1 / (width + height)`.
    pub blank_weight: Option<f64>,
    /// The weights of the distances of tiles 1, 2, 3 and so on, or `None` for 1 each.
    pub tile_weights: Option<Vec<f64>>,
    /// What the blank adds in each cell, row by row.
    pub blank_cells: Option<Vec<f64>>,
    /// The weight of each tile's squared distance.
    pub squared: f64,
    /// What each tile adds that is not at home.
    pub misplaced: f64,
    /// What each pair of tiles adds that are in the row or column of both their homes, the wrong way round.
    pub reversed: f64,
    /// What such a pair adds besides, if its row or column is at the edge of the board.
    pub reversed_on_edge: f64,
    /// What two tiles side by side add for each column by which the right one's home falls short of being one to the
    /// right of the other's; and likewise two tiles one above the other.
    pub squeezed: f64,
    /// What two tiles side by side add for each row between their homes; and likewise two tiles one above the other.
    pub sheared: f64,
    /// The goal that `tile_weights` and `blank_cells` were made for. They are turned to fit any goal with the blank in
    /// a like place. With `None` they are taken as they are.
    pub goal: Option<Board>,
    /// Whether the terms above are used, or what stands in their place.
    pub formula: Formula,
}

/// Where the value of an [`Energy`] comes from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Formula {
    /// Its own terms.
    #[default]
    Terms,
    /// Terms that have been fitted as a function of the board's size.
    Fitted,
    /// A function of the caller's, which no file can hold.
    #[serde(skip)]
    Own(OwnEnergy),
}

impl From<Formula> for Energy {
    fn from(formula: Formula) -> Self {
        Self { formula, ..Self::default() }
    }
}

impl Energy {
    /// The blank's weight on a board of this size.
    pub fn blank_weight_on(&self, size: Size) -> f64 {
        self.blank_weight.unwrap_or(1.0 / (size.width() + size.height()) as f64)
    }

    /// The caller's function, if it is one.
    pub fn own(&self) -> Option<&OwnEnergy> {
        if let Formula::Own(own) = &self.formula { Some(own) } else { None }
    }

    /// Whether it has anything but taxicab distances, weighted 1 for each tile.
    pub(crate) fn is_shaped(&self) -> bool {
        let has_weights = self.tile_weights.iter().flatten().any(|&weight| weight != 1.0);
        let has_terms = self.terms().iter().any(|&(_, term)| term != 0.0);
        let has_blank_cells = self.blank_cells.iter().flatten().any(|&term| term != 0.0);
        has_weights || has_terms || has_blank_cells || self.formula != Formula::Terms
    }

    /// The terms that are one number each, by name.
    pub fn terms(&self) -> [(&'static str, f64); 6] {
        [
            ("squared", self.squared),
            ("misplaced", self.misplaced),
            ("reversed", self.reversed),
            ("reversed_on_edge", self.reversed_on_edge),
            ("squeezed", self.squeezed),
            ("sheared", self.sheared),
        ]
    }

    /// The energies of boards that are to reach `goal`, given as their tiles, one board after another.
    pub fn of_all(&self, goal: &Board, tiles: &[u32]) -> Result<Vec<f64>, ChainError> {
        let size = goal.size();
        let mut energies = vec![0.0; tiles.len() / size.cells()];
        if let Some(own) = self.own() {
            return own.evaluate(size, tiles, &mut energies).map(|()| energies);
        }
        let landscape = self.on(goal)?;
        let home_of_tile = goal.cells_of_tiles();
        let mut homes = Vec::new();
        for (energy, tiles) in energies.iter_mut().zip(tiles.chunks(size.cells())) {
            homes.clear();
            homes.extend(tiles.iter().map(|&tile| home_of_tile[tile as usize]));
            *energy = landscape.energy_of(&homes, tiles.iter().position(|&tile| tile == 0).unwrap_or(0));
        }
        Ok(energies)
    }

    /// Its terms, for boards that are to reach `goal`. A caller's own function has none.
    pub fn on(&self, goal: &Board) -> Result<Landscape, ChainError> {
        match self.formula {
            Formula::Terms => {}
            Formula::Fitted => return fitted::terms(&fitted::SHIPPED, goal).on(goal),
            Formula::Own(_) => return Err(ChainError::NoTerms),
        }
        let size = goal.size();
        // The symmetry that takes this goal's blank to that of the goal which the weights were made for.
        let own = self.goal.as_ref().unwrap_or(goal);
        let fits = |turn: &Symmetry| turn.size() == own.size() && turn.cell(goal.blank()) == own.blank();
        let Some(turn) = Symmetry::all(size).find(fits) else {
            let made_for = own.size();
            let has_this_shape = made_for == size || made_for == size.transposed();
            return Err(if has_this_shape {
                ChainError::EnergyGoal
            } else {
                ChainError::EnergySize { made_for, size }
            });
        };
        self.validate(size)?;
        let weight = |home: usize| match (&self.tile_weights, own.tiles()[turn.cell(home)]) {
            (_, 0) => 0.0,
            (Some(weights), tile) => weights[tile as usize - 1],
            (None, _) => 1.0,
        };
        let blank = |cell: usize| {
            let extra = self.blank_cells.as_ref().map_or(0.0, |cells| cells[turn.cell(cell)]);
            self.blank_weight_on(size) * size.taxicab(cell, goal.blank()) as f64 + extra
        };
        Ok(Landscape::new(self, size, (0..size.cells()).map(weight).collect(), (0..size.cells()).map(blank).collect()))
    }

    fn validate(&self, size: Size) -> Result<(), ChainError> {
        ChainError::check_factor("the blank's weight", self.blank_weight_on(size))?;
        if let Some(weights) = &self.tile_weights
            && weights.len() != size.cells() - 1
        {
            return Err(ChainError::WeightCount { size, found: weights.len() });
        }
        if let Some(cells) = &self.blank_cells
            && cells.len() != size.cells()
        {
            return Err(ChainError::CellCount { size, found: cells.len() });
        }
        for &weight in self.tile_weights.iter().flatten() {
            ChainError::check_factor("a tile's weight", weight)?;
        }
        for (name, term) in self.terms() {
            ChainError::check_term(name, term)?;
        }
        for &term in self.blank_cells.iter().flatten() {
            ChainError::check_term("each of blank_cells", term)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use taquin_core::{Goal, Puzzle, Scrambler};

    use super::*;

    fn shaped(size: Size) -> Energy {
        Energy {
            tile_weights: Some((1..size.cells()).map(|tile| 0.3 * (tile % 5) as f64).collect()),
            blank_cells: Some((0..size.cells()).map(|cell| 0.7 * (cell % 3) as f64 - 1.0).collect()),
            squared: 0.11,
            misplaced: -0.4,
            reversed: 1.3,
            reversed_on_edge: 0.6,
            squeezed: 0.45,
            sheared: 0.2,
            ..Energy::default()
        }
    }

    #[test]
    fn each_term_counts_what_it_names() {
        let goal = Goal::Last.board("3x3".parse().unwrap()).unwrap();
        let puzzle = Puzzle::new(&"3 2 1/7 5 0/4 8 6".parse().unwrap(), &goal).unwrap();
        let none = Energy { blank_weight: Some(0.0), tile_weights: Some(vec![0.0; 8]), ..Energy::default() };
        let of = |energy: Energy| energy.on(&goal).unwrap().energy(&puzzle);
        assert_eq!(of(Energy::default()), 7.0 + 1.0 / 6.0);
        assert_eq!(of(Energy { squared: 1.0, ..none.clone() }), 11.0);
        assert_eq!(of(Energy { misplaced: 1.0, ..none.clone() }), 5.0);
        assert_eq!(of(Energy { reversed: 1.0, ..none.clone() }), 4.0);
        assert_eq!(of(Energy { reversed_on_edge: 1.0, ..none.clone() }), 4.0);
        // Squeezed: 3 beside 2 and 2 beside 1 by two columns each, and 7 above 4 by two rows.
        assert_eq!(of(Energy { squeezed: 1.0, ..none.clone() }), 6.0);
        // Sheared: 7 beside 5, 4 beside 8 and 8 beside 6 by one row each, and 3 above 7 by two columns.
        assert_eq!(of(Energy { sheared: 1.0, ..none.clone() }), 5.0);
        assert_eq!(of(Energy { blank_cells: Some((0..9).map(f64::from).collect()), ..none }), 5.0);
    }

    #[test]
    fn a_rise_is_the_difference_of_two_energies() {
        for size in ["5x1", "1x4", "2x2", "3x2", "4x4", "3x7"] {
            let size = size.parse().unwrap();
            let goal = Scrambler::new(Goal::Last.board(size).unwrap(), 5).board(0);
            let landscape = shaped(size).on(&goal).unwrap();
            for board in (0..300).map(|number| Scrambler::new(goal.clone(), 1).board(number)) {
                let before = Puzzle::new(&board, &goal).unwrap();
                for (step, target) in size.moves_from(board.blank()) {
                    let after = Puzzle::new(&board.after([step]).unwrap(), &goal).unwrap();
                    let rise = landscape.rise(before.homes(), board.blank(), target);
                    assert!((rise - (landscape.energy(&after) - landscape.energy(&before))).abs() < 1e-9);
                }
            }
        }
    }

    #[test]
    fn a_pair_reversed_in_an_inner_line_is_not_on_an_edge() {
        let goal = Goal::Last.board("3x3".parse().unwrap()).unwrap();
        let energy = Energy { tile_weights: Some(vec![0.0; 8]), reversed_on_edge: 1.0, ..Energy::default() };
        assert_eq!(energy.of_all(&goal, &[1, 2, 3, 5, 4, 6, 7, 8, 0, 1, 2, 3, 4, 5, 6, 8, 7, 0]).unwrap(), [0.0, 1.0]);
    }

    #[test]
    fn on_a_rounded_landscape_rises_add_up_to_the_last_bit() {
        let goal = Goal::Last.board("5x4".parse().unwrap()).unwrap();
        let landscape = shaped(goal.size()).on(&goal).unwrap();
        let rounded = landscape.clone().rounded();
        let mut board = goal.clone();
        let mut energy = rounded.energy(&Puzzle::new(&board, &goal).unwrap());
        for turn in 0..20_000_usize {
            let moves: Vec<_> = goal.size().moves_from(board.blank()).collect();
            let (step, target) = moves[turn * turn / 7 % moves.len()];
            energy += rounded.rise(Puzzle::new(&board, &goal).unwrap().homes(), board.blank(), target);
            board.slide(step);
        }
        let puzzle = Puzzle::new(&board, &goal).unwrap();
        assert_eq!(energy, rounded.energy(&puzzle));
        assert!((energy - landscape.energy(&puzzle)).abs() < 1e-9);
    }

    #[test]
    fn weights_made_for_one_goal_are_turned_to_fit_another() {
        let [last, first, snail] = Goal::USUAL.map(|goal| goal.board("3x3".parse().unwrap()).unwrap());
        let energy = Energy { goal: Some(last.clone()), ..shaped(last.size()) };
        let own = energy.on(&last).unwrap();
        let turned = energy.on(&first).unwrap();
        assert!(own.weights.iter().eq(turned.weights.iter().rev()) && own.blank.iter().eq(turned.blank.iter().rev()));
        assert_eq!(energy.on(&snail).unwrap_err(), ChainError::EnergyGoal);
    }
}
