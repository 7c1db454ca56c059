//! Finishes a large board whose tiles are all near home, one block at a time.
//!
//! Placing such tiles singly takes some twenty moves each, and a beam takes five, but no beam holds the whole board. So
//! blocks that one can hold are solved in turn, from the far corner to the blank's home. Where a block borders on what
//! is still unsolved, it has some *strangers*, which belong outside it, and as many cells whose own tiles are outside.
//! Each stranger is given one of those cells for the time being. The next blocks overlap that border, and put it right.

use taquin_core::{Move, Size};

use super::carry::Carrier;
use crate::position::{Position, Shape, straight_path};
use crate::rectangle::{Rectangle, is_long};

/// The longest side of a block.
const MAX_SIDE: usize = 28;

/// The lines that two blocks share. A tile that is so many from home is a *straggler*.
const OVERLAP: usize = 6;

/// The most stragglers among which the next is chosen.
const MAX_CANDIDATES: usize = 1000;

/// One block's puzzle, and the moves that bring the blank to it.
pub(super) struct Block {
    pub approach: Vec<Move>,
    pub puzzle: Position,
}

/// Carries each straggler nearly home, and returns the moves. A block would put a stranger
/// in such a tile's home, and so leave the next block a tile short, and so on to the last.
pub(super) fn fetch_stragglers(position: &mut Position) -> Vec<Move> {
    let size = position.shape.size;
    let is_straggler = |cell: usize, home: usize| {
        let (row, column) = size.row_and_column(cell);
        let (home_row, home_column) = size.row_and_column(home);
        home != 0 && row.abs_diff(home_row).max(column.abs_diff(home_column)) >= OVERLAP
    };
    let mut cells = position.inverse().homes;
    let mut stragglers: Vec<usize> =
        (0..size.cells()).filter(|&tile| is_straggler(cells[tile] as usize, tile)).collect();
    let mut moves = Vec::new();
    loop {
        // The next is the nearest to the blank, of so many that looking at them all takes no time.
        let candidates = stragglers.len().saturating_sub(MAX_CANDIDATES)..stragglers.len();
        let distance = |&index: &usize| size.taxicab(position.blank, cells[stragglers[index]] as usize);
        let Some(nearest) = candidates.min_by_key(distance) else { return moves };
        let tile = stragglers.swap_remove(nearest);
        let mut carrier = Carrier::new(size, [cells[tile] as usize], position.blank);
        carrier.carry(0, tile);
        for step in carrier.moves {
            let old_blank = position.blank;
            position.slide(step);
            cells[position.homes[old_blank] as usize] = old_blank as u32;
            moves.push(step);
        }
    }
}

/// The blocks of a position whose blank belongs in the first cell. What each does to the board is settled before it is
/// solved, so they can be solved side by side.
pub(super) fn blocks(start: &Position) -> Vec<Block> {
    let size = start.shape.size;
    let mut position = start.clone();
    let mut blocks = Vec::new();
    for rows in spans(size.height()) {
        for columns in spans(size.width()) {
            let corners = [0, 1].map(|end| rows[end] * size.width() + columns[end]);
            let area = Rectangle::holding(size, corners[0], corners.into_iter());
            let is_right = |cell: usize| position.homes[cell] as usize == cell || cell == position.blank;
            if area.cells(size).all(is_right) {
                continue;
            }
            debug_assert!(!is_long(area.size()), "a long block would be cut into blocks again");
            let approach = straight_path(size, position.blank, area.nearest_cell(size, position.blank));
            approach.iter().for_each(|&step| position.slide(step));

            let puzzle = cut(&position, area);
            let cells: Vec<usize> = area.cells(size).collect();
            let tiles: Vec<u32> = cells.iter().map(|&cell| position.homes[cell]).collect();
            for (tile, &own_home) in tiles.into_iter().zip(&puzzle.homes) {
                position.homes[cells[own_home as usize]] = tile;
            }
            position.blank = corners[0];
            blocks.push(Block { approach, puzzle });
        }
    }
    blocks
}

/// The first and last line of each of the fewest blocks that cover so many, from the far end.
fn spans(lines: usize) -> impl Iterator<Item = [usize; 2]> {
    let shared = OVERLAP.min(lines - 1);
    let count = (lines - shared).div_ceil(MAX_SIDE - OVERLAP);
    let first_line = move |block: usize| block * (lines - shared) / count;
    (0..count).rev().map(move |block| [first_line(block), first_line(block + 1) + shared - 1])
}

/// The part of a position in an area that holds the blank, as a solvable puzzle in which the blank belongs in the first
/// cell.
fn cut(position: &Position, area: Rectangle) -> Position {
    let board = position.shape.size;
    let size = area.size();
    let blank = area.own_cell(board, position.blank);

    // 1. A tile keeps its home if that is here, and is not the blank's. Strangers take the cells that are left.
    let cells: Vec<usize> = area.cells(board).collect();
    // For each cell, the one whose tile is to end there.
    let mut tenants: Vec<Option<usize>> = vec![None; size.cells()];
    let mut strangers = Vec::new();
    tenants[0] = Some(blank);
    for (cell, &on_board) in cells.iter().enumerate().filter(|&(cell, _)| cell != blank) {
        let home = position.homes[on_board] as usize;
        if area.nearest_cell(board, home) == home && home != cells[0] {
            tenants[area.own_cell(board, home)] = Some(cell);
        } else {
            strangers.push(cell);
        }
    }
    let (top, left) = board.row_and_column(cells[0]);
    let is_shared =
        |cell: usize| (top > 0 && cell / size.width() < OVERLAP) || (left > 0 && cell % size.width() < OVERLAP);
    let unsettled: Vec<usize> = (1..size.cells()).filter(|&cell| tenants[cell].is_none() || is_shared(cell)).collect();
    let mut tenants: Vec<usize> = tenants
        .into_iter()
        .map(|tenant| tenant.or_else(|| strangers.pop()).expect("there are as many of each"))
        .collect();

    // 2. One side may have more strangers than cells for them. So the tiles that later blocks will move again make room.
    let true_homes: Vec<usize> = cells.iter().map(|&cell| position.homes[cell] as usize).collect();
    spread_evenly(board, &mut tenants, &unsettled, &cells, &true_homes);
    let mut homes = vec![0; size.cells()];
    for (home, cell) in (0..).zip(tenants) {
        homes[cell] = home;
    }

    // 3. If that cannot be solved, the two homes beside the blank's are exchanged. A later block mends them.
    let mut puzzle = Position { shape: Shape { size, home: 0 }, homes, blank };
    if !puzzle.is_solvable() {
        let cells = puzzle.inverse().homes;
        puzzle.homes.swap(cells[1] as usize, cells[size.width()] as usize);
    }
    puzzle
}

/// Exchanges the tenants of two `unsettled` cells for as long as that lowers the sum of their squared distances from
/// their true homes. Many tiles then shift a little, and none far. `cells` and `true_homes` are on the whole board.
fn spread_evenly(board: Size, tenants: &mut [usize], unsettled: &[usize], cells: &[usize], true_homes: &[usize]) {
    let coordinates = |cells: &[usize]| -> Vec<[i64; 2]> {
        cells.iter().map(|&cell| <[usize; 2]>::from(board.row_and_column(cell)).map(|line| line as i64)).collect()
    };
    let places = coordinates(cells);
    let true_homes = coordinates(true_homes);
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (index, &one) in unsettled.iter().enumerate() {
            for &other in &unsettled[..index] {
                // The exchange gains just if the way between the cells opposes the way between their tenants' homes.
                let agreement = |axis: usize| {
                    let between_homes = true_homes[tenants[one]][axis] - true_homes[tenants[other]][axis];
                    (places[one][axis] - places[other][axis]) * between_homes
                };
                if agreement(0) + agreement(1) < 0 {
                    tenants.swap(one, other);
                    has_changed = true;
                }
            }
        }
    }
}
