//! The energy that Metropolis-Hastings descends, and how a move changes it.

use serde::{Deserialize, Serialize};
use taquin_core::{Board, Puzzle, Size, Symmetry};

use crate::ChainError;

/// A board's energy is the sum of these terms. The default is weight times taxicab distance from home, summed over the
/// tiles and the blank.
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
    /// The goal that `tile_weights` and `blank_cells` were made for. They are turned to fit any goal with the blank in
    /// a like place. With `None` they are taken as they are.
    pub goal: Option<Board>,
}

/// An [`Energy`] on one goal, with every tile known by its home.
#[derive(Clone, Debug)]
pub struct Landscape {
    pub(crate) size: Size,
    /// For each cell, its row and column.
    pub(crate) coordinates: Vec<[u16; 2]>,
    /// For each home, its tile's weight.
    pub(crate) weights: Vec<f64>,
    /// For each cell, all that the blank adds there.
    pub(crate) blank: Vec<f64>,
    pub(crate) reversed: f64,
    squared: f64,
    misplaced: f64,
}

impl Energy {
    /// The blank's weight on a board of this size.
    pub fn blank_weight_on(&self, size: Size) -> f64 {
        self.blank_weight.unwrap_or(1.0 / (size.width() + size.height()) as f64)
    }

    /// Whether it has anything but taxicab distances, weighted 1 for each tile.
    pub(crate) fn is_shaped(&self) -> bool {
        let has_weights = self.tile_weights.iter().flatten().any(|&weight| weight != 1.0);
        has_weights || self.blank_cells.iter().flatten().chain(&self.terms()).any(|&term| term != 0.0)
    }

    pub(crate) fn terms(&self) -> [f64; 3] {
        [self.squared, self.misplaced, self.reversed]
    }

    /// The energy of boards that are to reach `goal`.
    pub fn on(&self, goal: &Board) -> Result<Landscape, ChainError> {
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
        Ok(Landscape {
            size,
            coordinates: size.coordinates(),
            weights: (0..size.cells()).map(weight).collect(),
            blank: (0..size.cells()).map(blank).collect(),
            reversed: self.reversed,
            squared: self.squared,
            misplaced: self.misplaced,
        })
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
        for (name, term) in ["squared", "misplaced", "reversed"].into_iter().zip(self.terms()) {
            ChainError::check_term(name, term)?;
        }
        for &term in self.blank_cells.iter().flatten() {
            ChainError::check_term("each of blank_cells", term)?;
        }
        Ok(())
    }
}

impl Landscape {
    /// The energy of a puzzle made with this goal.
    pub fn energy(&self, puzzle: &Puzzle) -> f64 {
        self.energy_of(puzzle.homes(), puzzle.blank())
    }

    /// The same, given the home of the tile in each cell. The entry of the blank's cell is not read.
    pub fn energy_of(&self, homes: &[u32], blank: usize) -> f64 {
        let of_tile = |cell: usize| {
            let home = homes[cell] as usize;
            let distance = self.distance(cell, home);
            // Each pair is met from both its tiles.
            let pairs: u32 = (0..2).map(|axis| self.reversals(homes, blank, cell, home, axis)).sum();
            self.weights[home] * f64::from(distance) + self.shape(distance) + self.reversed * f64::from(pairs) / 2.0
        };
        self.blank[blank] + (0..homes.len()).filter(|&cell| cell != blank).map(of_tile).sum::<f64>()
    }

    /// What sliding the tile in `target` into `blank` adds to the energy.
    #[inline(always)]
    pub fn rise(&self, homes: &[u32], blank: usize, target: usize) -> f64 {
        let home = homes[target] as usize;
        self.rise_given(blank, target, home, |cell, axis| self.reversals(homes, blank, cell, home, axis))
    }

    /// The same for the tile whose home is `home`, if it would be part of so many reversed pairs in its home line.
    #[cfg(feature = "gpu")]
    pub(crate) fn rise_with_pairs(&self, blank: usize, target: usize, home: usize, pairs: u32) -> f64 {
        let is_in_home_line = |cell: usize, axis: usize| self.coordinates[cell][axis] == self.coordinates[home][axis];
        self.rise_given(blank, target, home, |cell, axis| if is_in_home_line(cell, axis) { pairs } else { 0 })
    }

    /// The rise, where `reversals(cell, axis)` counts the reversed pairs that the tile would be part of in that cell.
    #[inline(always)]
    fn rise_given(&self, blank: usize, target: usize, home: usize, reversals: impl Fn(usize, usize) -> u32) -> f64 {
        let before = self.distance(target, home);
        let after = self.distance(blank, home);
        // A tile keeps its order along the line that it slides in, so only the line across its way can change.
        let axis = usize::from(self.coordinates[blank][0] == self.coordinates[target][0]);
        let pairs = |cell: usize| f64::from(reversals(cell, axis));
        self.weights[home] * (f64::from(after) - f64::from(before))
            + (self.shape(after) - self.shape(before))
            + self.reversed * (pairs(blank) - pairs(target))
            + (self.blank[target] - self.blank[blank])
    }

    /// What a tile at this distance adds beside its weight times the distance.
    #[inline(always)]
    pub(crate) fn shape(&self, distance: u32) -> f64 {
        self.squared * f64::from(distance * distance) + self.misplaced * f64::from(distance.min(1))
    }

    #[inline(always)]
    fn distance(&self, cell: usize, home: usize) -> u32 {
        Size::taxicab_between(self.coordinates[cell], self.coordinates[home])
    }

    /// The reversed pairs that a tile in `cell` would be part of, in its row (axis 0) or its column (axis 1).
    #[inline(always)]
    fn reversals(&self, homes: &[u32], blank: usize, cell: usize, home: usize, axis: usize) -> u32 {
        let here = self.coordinates[cell];
        let line = self.coordinates[home][axis];
        if self.reversed == 0.0 || here[axis] != line {
            return 0;
        }
        let (stride, length) = [(1, self.size.width()), (self.size.width(), self.size.height())][axis];
        let first = cell - usize::from(here[1 - axis]) * stride;
        let is_reversed = |other: usize| {
            let its_home = homes[other] as usize;
            (other != blank && other != cell)
                && (self.coordinates[its_home][axis] == line) & ((other < cell) != (its_home < home))
        };
        // A loop, as the compiler does not inline `sum` here, and that costs a fitted chain a tenth of its speed.
        let mut pairs = 0;
        for place in 0..length {
            pairs += u32::from(is_reversed(first + place * stride));
        }
        pairs
    }
}

#[cfg(test)]
mod tests {
    use taquin_core::{Goal, Scrambler};

    use super::*;

    fn shaped(size: Size) -> Energy {
        Energy {
            tile_weights: Some((1..size.cells()).map(|tile| 0.3 * (tile % 5) as f64).collect()),
            blank_cells: Some((0..size.cells()).map(|cell| 0.7 * (cell % 3) as f64 - 1.0).collect()),
            squared: 0.11,
            misplaced: -0.4,
            reversed: 1.3,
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
    fn weights_made_for_one_goal_are_turned_to_fit_another() {
        let [last, first, snail] = Goal::USUAL.map(|goal| goal.board("3x3".parse().unwrap()).unwrap());
        let energy = Energy { goal: Some(last.clone()), ..shaped(last.size()) };
        let own = energy.on(&last).unwrap();
        let turned = energy.on(&first).unwrap();
        assert!(own.weights.iter().eq(turned.weights.iter().rev()) && own.blank.iter().eq(turned.blank.iter().rev()));
        assert_eq!(energy.on(&snail).unwrap_err(), ChainError::EnergyGoal);
    }
}
