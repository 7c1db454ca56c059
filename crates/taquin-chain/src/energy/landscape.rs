//! An energy's terms on one goal, and what a move does to them.

use taquin_core::{Puzzle, Size};

use super::Energy;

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
    /// What a reversed pair adds in an inner line, and in one at the edge.
    pub(crate) reversed: [f64; 2],
    /// The weights of squeeze and of shear, which together are the *strain* between adjacent tiles.
    pub(crate) strain: [f64; 2],
    squared: f64,
    misplaced: f64,
}

impl Landscape {
    pub(super) fn new(energy: &Energy, size: Size, weights: Vec<f64>, blank: Vec<f64>) -> Self {
        Self {
            size,
            coordinates: size.coordinates(),
            weights,
            blank,
            reversed: [energy.reversed, energy.reversed + energy.reversed_on_edge],
            strain: [energy.squeezed, energy.sheared],
            squared: energy.squared,
            misplaced: energy.misplaced,
        }
    }

    /// The same, with every term rounded to a power of two so coarse that no sum of terms has a rounding error. A board
    /// then has one energy, whatever rises were added up on the way to it.
    pub(crate) fn rounded(mut self) -> Self {
        let greatest = |terms: &[f64]| terms.iter().fold(0.0, |greatest, term| term.abs().max(greatest));
        let span = (self.size.width() + self.size.height()) as f64;
        let linear = greatest(&self.weights) + greatest(&self.reversed) + 4.0 * greatest(&self.strain);
        let of_tile = span * (linear + span * self.squared.abs()) + self.misplaced.abs();
        let bound = greatest(&self.blank) + of_tile * self.size.cells() as f64 + 1.0;
        let unit = libm::ldexp(1.0, libm::ilogb(bound) + 3 - f64::MANTISSA_DIGITS as i32);
        let lists = [&mut self.weights[..], &mut self.blank, &mut self.reversed, &mut self.strain];
        for term in lists.into_iter().flatten().chain([&mut self.squared, &mut self.misplaced]) {
            *term = (*term / unit).round() * unit;
        }
        self
    }

    /// Whether reversed pairs count for anything.
    #[inline(always)]
    pub(crate) fn has_reversals(&self) -> bool {
        self.reversed != [0.0; 2]
    }

    /// Whether strain counts for anything.
    #[inline(always)]
    pub(crate) fn has_strain(&self) -> bool {
        self.strain != [0.0; 2]
    }

    /// The energy of a puzzle made with this goal.
    pub fn energy(&self, puzzle: &Puzzle) -> f64 {
        self.energy_of(puzzle.homes(), puzzle.blank())
    }

    /// The same, given the home of the tile in each cell. The entry of the blank's cell is not read.
    pub fn energy_of(&self, homes: &[u32], blank: usize) -> f64 {
        let of_tile = |cell: usize| {
            let home = homes[cell] as usize;
            let distance = self.distance(cell, home);
            let mut of_pairs = 0.0;
            if self.has_reversals() {
                for axis in (0..2).filter(|&axis| self.is_in_home_line(cell, home, axis)) {
                    let pairs = self.reversals(homes, blank, cell, home, axis);
                    of_pairs += self.reversed_in_line(home, axis) * f64::from(pairs);
                }
            }
            if self.has_strain() {
                of_pairs += self.weigh_strain(self.strain_at(homes, blank, cell, home));
            }
            // Each pair is met from both its tiles.
            self.weights[home] * f64::from(distance) + self.shape(distance) + of_pairs / 2.0
        };
        self.blank[blank] + (0..homes.len()).filter(|&cell| cell != blank).map(of_tile).sum::<f64>()
    }

    /// What sliding the tile in `target` into `blank` adds to the energy.
    #[inline(always)]
    pub fn rise(&self, homes: &[u32], blank: usize, target: usize) -> f64 {
        let home = homes[target] as usize;
        let rise = self.rise_given(
            blank,
            target,
            home,
            #[inline(always)]
            |cell, axis| self.reversals(homes, blank, cell, home, axis),
        );
        if !self.has_strain() {
            return rise;
        }
        let before = self.strain_at(homes, blank, target, home);
        let after = self.strain_at(homes, target, blank, home);
        rise + self.weigh_strain([after[0] - before[0], after[1] - before[1]])
    }

    /// The rise apart from strain, for the tile whose home is `home`. If the move takes it into or out of its home
    /// line, `reversals(cell, axis)` counts the reversed pairs that it is part of there.
    #[inline(always)]
    pub(crate) fn rise_given(
        &self,
        blank: usize,
        target: usize,
        home: usize,
        reversals: impl Fn(usize, usize) -> u32,
    ) -> f64 {
        let before = self.distance(target, home);
        let after = self.distance(blank, home);
        let mut of_pairs = 0.0;
        if self.has_reversals() {
            // A tile keeps its order along the line that it slides in, so only the line across its way can change.
            let axis = usize::from(self.coordinates[blank][0] == self.coordinates[target][0]);
            let joins = self.is_in_home_line(blank, home, axis);
            if joins | self.is_in_home_line(target, home, axis) {
                let (cell, sign) = std::hint::select_unpredictable(joins, (blank, 1.0), (target, -1.0));
                of_pairs = self.reversed_in_line(home, axis) * f64::from(reversals(cell, axis)) * sign;
            }
        }
        self.weights[home] * (f64::from(after) - f64::from(before))
            + (self.shape(after) - self.shape(before))
            + of_pairs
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

    /// Whether a cell is in the row (axis 0) or the column (axis 1) of a home.
    #[inline(always)]
    fn is_in_home_line(&self, cell: usize, home: usize, axis: usize) -> bool {
        self.coordinates[cell][axis] == self.coordinates[home][axis]
    }

    /// What a reversed pair adds in the row or the column of a home.
    #[inline(always)]
    fn reversed_in_line(&self, home: usize, axis: usize) -> f64 {
        let line = usize::from(self.coordinates[home][axis]);
        let last = [self.size.height(), self.size.width()][axis] - 1;
        self.reversed[usize::from((line == 0) | (line == last))]
    }

    /// The reversed pairs that a tile would be part of in `cell`, which is in the row or the column of its home.
    #[inline(always)]
    fn reversals(&self, homes: &[u32], blank: usize, cell: usize, home: usize, axis: usize) -> u32 {
        let (stride, length) = [(1, self.size.width()), (self.size.width(), self.size.height())][axis];
        let first = cell - usize::from(self.coordinates[cell][1 - axis]) * stride;
        let is_reversed = |other: usize| {
            let its_home = homes[other] as usize;
            let is_another_tile = (other != blank) & (other != cell);
            is_another_tile & self.is_in_home_line(its_home, home, axis) & ((other < cell) != (its_home < home))
        };
        // A loop, as the compiler does not inline `sum` here, and that costs a fitted chain a tenth of its speed.
        let mut pairs = 0;
        for place in 0..length {
            pairs += u32::from(is_reversed(first + place * stride));
        }
        pairs
    }

    /// The squeeze and the shear between a tile in `cell` and its neighbours, with the blank in `blank`.
    #[inline(always)]
    fn strain_at(&self, homes: &[u32], blank: usize, cell: usize, home: usize) -> [i32; 2] {
        let [row, column] = self.coordinates[cell].map(usize::from);
        let width = self.size.width();
        let own = self.coordinates[home].map(i32::from);
        let mut strain = [0; 2];
        // There is no branch, as none could be predicted. A neighbour that is missing is read as the cell itself.
        let mut add = |exists: bool, neighbour: usize, axis: usize, sign: i32| {
            let counts = i32::from(exists & (neighbour != blank));
            let its_home = homes[std::hint::select_unpredictable(exists, neighbour, cell)];
            let other = self.coordinates[its_home as usize].map(i32::from);
            strain[0] += counts * (1 - sign * (other[axis] - own[axis])).max(0);
            strain[1] += counts * (other[1 - axis] - own[1 - axis]).abs();
        };
        add(row > 0, cell.wrapping_sub(width), 0, -1);
        add(row + 1 < self.size.height(), cell + width, 0, 1);
        add(column > 0, cell.wrapping_sub(1), 1, -1);
        add(column + 1 < width, cell + 1, 1, 1);
        strain
    }

    #[inline(always)]
    fn weigh_strain(&self, [squeeze, shear]: [i32; 2]) -> f64 {
        self.strain[0] * f64::from(squeeze) + self.strain[1] * f64::from(shear)
    }
}
