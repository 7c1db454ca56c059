//! Finishes a large board whose tiles are all near home, one block at a time.
//!
//! Placing such tiles singly takes some twenty moves each, and a beam takes five, but no beam holds the whole board. So
//! blocks that one can hold are solved in turn, from the far corner to the blank's home. Where a block borders on what is
//! still unsolved, it has some *strangers*, which belong outside it, and as many cells whose own tiles are outside. Each
//! stranger is given one of those cells for the time being. The next blocks overlap that border, and put it right.

use taquin_core::{Move, Size};

use crate::position::{Position, Shape, straight_path};
use crate::rectangle::{Rectangle, is_long};

/// The longest side of a block.
const MAX_SIDE: usize = 28;

/// The lines that two blocks share. A tile that is farther than this from home may be left wrong.
const OVERLAP: usize = 6;

/// One block's puzzle, and the moves that bring the blank to it.
pub(super) struct Block {
    pub approach: Vec<Move>,
    pub puzzle: Position,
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

/// The part of a position in an area that holds the blank, as a solvable puzzle in which the blank belongs in the first cell.
fn cut(position: &Position, area: Rectangle) -> Position {
    let board = position.shape.size;
    let size = area.size();
    let blank = area.own_cell(board, position.blank);

    // 1. A tile keeps its home if that is here, and is not the blank's.
    let mut homes = vec![0; size.cells()];
    let mut is_taken = vec![false; size.cells()];
    is_taken[0] = true;
    let mut strangers = Vec::new();
    for (cell, on_board) in area.cells(board).enumerate().filter(|&(cell, _)| cell != blank) {
        let home = position.homes[on_board] as usize;
        let nearest = area.nearest_cell(board, home);
        let own_home = area.own_cell(board, nearest);
        if nearest == home && own_home != 0 {
            homes[cell] = own_home as u32;
            is_taken[own_home] = true;
        } else {
            strangers.push((along_border(size, own_home), cell));
        }
    }

    // 2. Strangers take the cells that are left, in the same order along the border, so that none has far to go.
    let mut vacancies: Vec<usize> = (0..size.cells()).filter(|&cell| !is_taken[cell]).collect();
    vacancies.sort_by_key(|&cell| along_border(size, cell));
    strangers.sort_unstable();
    for ((_, cell), vacancy) in strangers.into_iter().zip(vacancies) {
        homes[cell] = vacancy as u32;
    }

    // 3. If that cannot be solved, the two homes beside the blank's are exchanged. A later block mends them.
    let mut puzzle = Position { shape: Shape { size, home: 0 }, homes, blank };
    if !puzzle.is_solvable() {
        let cells = puzzle.inverse().homes;
        puzzle.homes.swap(cells[1] as usize, cells[size.width()] as usize);
    }
    puzzle
}

/// A cell's place along the border that runs up the left side and along the top.
fn along_border(size: Size, cell: usize) -> usize {
    let (row, column) = size.row_and_column(cell);
    size.height() + column - row
}
