//! Carries tiles one at a time, with no care for those in the way.

use taquin_core::{Move, Size};

/// A tile is carried until it is within this distance of its target.
const NEAR: usize = 2;

/// The blank and the cells of some tiles, on a board whose other tiles do not matter.
pub(super) struct Carrier<const TILES: usize> {
    size: Size,
    pub tiles: [usize; TILES],
    pub blank: usize,
    pub moves: Vec<Move>,
}

impl<const TILES: usize> Carrier<TILES> {
    pub fn new(size: Size, tiles: [usize; TILES], blank: usize) -> Self {
        Self { size, tiles, blank, moves: Vec::new() }
    }

    /// Brings the tiles and the blank together, round the tile that is nearest to the others.
    pub fn gather(&mut self) {
        let spread =
            |tile: &usize| self.tiles.iter().map(|&other| self.size.taxicab(self.tiles[*tile], other)).sum::<usize>();
        let Some(staying) = (0..TILES).min_by_key(spread) else { return };
        for tile in 0..TILES {
            self.carry(tile, self.tiles[staying]);
        }
        while self.size.taxicab(self.blank, self.tiles[staying]) > NEAR {
            self.step_towards(self.tiles[staying], self.tiles[staying]);
        }
    }

    /// Carries one of the tiles until it is near a cell.
    pub fn carry(&mut self, tile: usize, target: usize) {
        let size = self.size;
        while size.taxicab(self.tiles[tile], target) > NEAR {
            // Of the cells that are nearer the target, it takes the one nearer the blank. So it zigzags, which is
            // quickest.
            let cell = self.tiles[tile];
            let neighbours = size.moves_from(cell).map(|(_, next)| next);
            let onward = neighbours.filter(|&next| size.taxicab(next, target) < size.taxicab(cell, target));
            let is_in_line = |next: usize| next + self.blank == 2 * cell;
            let next =
                onward.min_by_key(|&next| (size.taxicab(next, self.blank), is_in_line(next))).expect("it is not there");
            while self.blank != next {
                self.step_towards(next, cell);
            }
            self.step_to(cell);
        }
    }

    /// Takes the blank a step on its way to a cell, round another. It goes by distance in a straight line, so it steps
    /// aside from an obstacle and not away. It turns back only if it must, so it then gets past.
    fn step_towards(&mut self, target: usize, avoided: usize) {
        let (target_row, target_column) = self.size.row_and_column(target);
        let squared_distance = |cell: usize| {
            let (row, column) = self.size.row_and_column(cell);
            row.abs_diff(target_row).pow(2) + column.abs_diff(target_column).pow(2)
        };
        let back = self.moves.last().map(|step| step.opposite());
        let open = self.size.moves_from(self.blank).filter(|&(_, next)| next != avoided);
        let best = open.min_by_key(|&(step, next)| (Some(step) == back, squared_distance(next)));
        self.step_to(best.expect("every cell has two neighbours").1);
    }

    fn step_to(&mut self, cell: usize) {
        self.moves.push(Move::of_blank(self.blank, cell, self.size.width()));
        if let Some(tile) = self.tiles.iter_mut().find(|tile| **tile == cell) {
            *tile = self.blank;
        }
        self.blank = cell;
    }
}
