//! Numbers the solvable boards with the blank in any one cell.
//!
//! The tiles are read along a snake: left to right, then right to left. A move along the snake keeps their *order*, and
//! any other takes a tile past an even number of others. So the solvable boards are those whose order is an even
//! permutation of the goal's, and a move does the same thing to the order whatever the tiles are.

use taquin_chain::Energy;
use taquin_core::{Board, Budget, Size};

use super::error::{AnalysisError, check_halt};
use super::limits::MAX_EXACT_CELLS;

/// An energy is given boards in batches of about so many tiles.
const TILES_AT_ONCE: usize = 1 << 18;

/// The tiles along the snake, each known by its place in the goal's order.
type Order = [u8; MAX_EXACT_CELLS - 1];

#[derive(Clone, Debug)]
pub(super) struct TileOrders {
    goal: Board,
    /// The homes of the tiles, in the goal's order.
    homes: Vec<u32>,
    /// Every even permutation, by rank. A board of one line has only the identity, which is then not spelled out.
    all: Vec<Order>,
}

/// A cell's place along the snake, and also the cell at a place.
fn snake(size: Size, cell: usize) -> usize {
    let (row, column) = size.row_and_column(cell);
    if row % 2 == 0 { cell } else { cell - column + size.width() - 1 - column }
}

/// Half the lexicographic rank: the two permutations that share it differ in parity.
fn rank(order: &[u8]) -> usize {
    let mut rank = 0;
    let mut used = 0_u32;
    for (place, &tile) in order.iter().enumerate() {
        // The digit of the Lehmer code: how many lower tiles are yet to come.
        let digit = u32::from(tile) - (used & ((1 << tile) - 1)).count_ones();
        rank = rank * (order.len() - place) + digit as usize;
        used |= 1 << tile;
    }
    rank / 2
}

/// The even permutation of so many tiles that has this [`rank`].
fn unrank(tiles: usize, rank: usize) -> Order {
    let mut order = Order::default();
    let mut rest = rank * 2;
    let mut inversions = 0;
    for place in (0..tiles).rev() {
        let digit = (rest % (tiles - place)) as u8;
        rest /= tiles - place;
        inversions += digit;
        order[place] = digit;
        order[place + 1..tiles].iter_mut().for_each(|later| *later += u8::from(*later >= digit));
    }
    if inversions % 2 == 1 {
        order.swap(tiles - 2, tiles - 1);
    }
    order
}

impl TileOrders {
    pub fn new(goal: &Board) -> Self {
        let size = goal.size();
        let cells = (0..size.cells()).map(|place| snake(size, place));
        let homes: Vec<u32> = cells.filter(|&cell| cell != goal.blank()).map(|cell| cell as u32).collect();
        let count = if size.is_line() { 0 } else { (3..=homes.len()).product() };
        Self { goal: goal.clone(), all: (0..count).map(|rank| unrank(homes.len(), rank)).collect(), homes }
    }

    /// The number of solvable boards with the blank in one cell.
    pub fn count(&self) -> usize {
        self.all.len().max(1)
    }

    /// The rank of a solvable board. The goal's is 0.
    pub fn rank_of(&self, board: &Board) -> usize {
        if self.all.is_empty() {
            return 0;
        }
        let tiles = (0..board.size().cells()).map(|place| board.tiles()[snake(board.size(), place)]);
        let number = |tile: u32| self.homes.iter().position(|&home| self.goal.tiles()[home as usize] == tile);
        let order: Vec<u8> = tiles.filter_map(number).map(|number| number as u8).collect();
        rank(&order)
    }

    /// Writes the tile in each cell.
    fn fill_tiles(&self, blank: usize, rank: usize, tiles: &mut [u32]) {
        let size = self.goal.size();
        let gap = snake(size, blank);
        let order = self.all.get(rank);
        for place in 0..self.homes.len() {
            let number = order.map_or(place, |order| order[place].into());
            tiles[snake(size, place + usize::from(place >= gap))] = self.goal.tiles()[self.homes[number] as usize];
        }
        tiles[blank] = 0;
    }

    pub fn board(&self, blank: usize, rank: usize) -> Board {
        let mut tiles = vec![0; self.goal.size().cells()];
        self.fill_tiles(blank, rank, &mut tiles);
        Board::new(self.goal.size(), tiles).expect("each home is used once")
    }

    /// The energy of every board, by the blank's cell and then by rank.
    pub fn energies(&self, energy: &Energy, budget: &Budget) -> Result<Vec<f64>, AnalysisError> {
        let cells = self.goal.size().cells();
        let count = cells * self.count();
        let mut energies = Vec::with_capacity(count);
        while energies.len() < count {
            check_halt(budget)?;
            let mut tiles = vec![0; cells * (TILES_AT_ONCE / cells).clamp(1, count - energies.len())];
            for (index, tiles) in (energies.len()..).zip(tiles.chunks_mut(cells)) {
                self.fill_tiles(index / self.count(), index % self.count(), tiles);
            }
            energies.extend(energy.of_all(&self.goal, &tiles)?);
        }
        Ok(energies)
    }

    /// What the blank's going from one cell to the next does to each rank. `None` if it does nothing.
    pub fn shuffle(&self, blank: usize, target: usize) -> Option<Vec<u32>> {
        let from = snake(self.goal.size(), blank);
        let to = snake(self.goal.size(), target);
        if from.abs_diff(to) <= 1 {
            return None;
        }
        let after = |&(mut order): &Order| {
            if from < to {
                order[from..to].rotate_right(1)
            } else {
                order[to..from].rotate_left(1)
            }
            rank(&order[..self.homes.len()]) as u32
        };
        Some(self.all.iter().map(after).collect())
    }
}

#[cfg(test)]
mod tests {
    use taquin_core::{Goal, Verdict};

    use super::*;

    #[test]
    fn ranks_name_the_solvable_boards_and_follow_their_moves() {
        for (size, goal) in [("2x2", Goal::Last), ("3x2", Goal::Snail), ("2x3", Goal::First), ("1x4", Goal::Last)] {
            let size: Size = size.parse().unwrap();
            let orders = TileOrders::new(&goal.board(size).unwrap());
            for (blank, rank) in (0..size.cells()).flat_map(|blank| (0..orders.count()).map(move |rank| (blank, rank)))
            {
                let board = orders.board(blank, rank);
                assert!(Verdict::of(&board, &goal).unwrap().is_solvable());
                assert_eq!((board.blank(), orders.rank_of(&board)), (blank, rank));
                for (step, target) in size.moves_from(blank) {
                    let after = orders.shuffle(blank, target).map_or(rank, |ranks| ranks[rank] as usize);
                    assert_eq!(orders.board(target, after), board.after([step]).unwrap());
                }
            }
        }
    }
}
