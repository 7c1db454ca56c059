//! Moves the blank and single tiles about the free cells of a board.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use taquin_core::{Move, Moves, Size, Variant};

use super::ears::Ear;

/// A board being solved. A tile is known by the cell that it began in, and so is the blank.
pub(super) struct Mover<'a> {
    board: &'a Variant,
    coordinates: Vec<[u16; 2]>,
    tile_in: Vec<u32>,
    cell_of: Vec<u32>,
    /// By cell: whether paths may use it. The free cells always make a block.
    is_free: Vec<bool>,
    /// By tile: whether some cell is waiting for it.
    is_reserved: Vec<bool>,
    /// By cell: the search that last reached it, from where, and in how many moves.
    reached: Vec<(u32, u32, u32)>,
    searches: u32,
    queue: BinaryHeap<Reverse<u64>>,
    pub moves: Moves,
}

impl<'a> Mover<'a> {
    /// For a board that these moves have led to. No cell is free.
    pub fn new(board: &'a Variant, moves: Moves) -> Self {
        let cells = board.size().cells();
        Self {
            board,
            coordinates: board.size().coordinates(),
            tile_in: (0..cells as u32).collect(),
            cell_of: (0..cells as u32).collect(),
            is_free: vec![false; cells],
            is_reserved: vec![false; cells],
            reached: vec![(0, 0, 0); cells],
            searches: 0,
            queue: BinaryHeap::new(),
            moves,
        }
    }

    pub fn tile_in(&self, cell: usize) -> u32 {
        self.tile_in[cell]
    }

    pub fn cell_of(&self, tile: u32) -> usize {
        self.cell_of[tile as usize] as usize
    }

    pub fn blank(&self) -> usize {
        self.cell_of(self.board.blank() as u32)
    }

    pub fn is_free(&self, cell: usize) -> bool {
        self.is_free[cell]
    }

    pub fn set_free(&mut self, cell: usize, is_free: bool) {
        self.is_free[cell] = is_free;
    }

    pub fn reserve(&mut self, tile: u32) {
        self.is_reserved[tile as usize] = true;
    }

    /// Whether a tile may not fill a cell that takes any. Nor may the blank.
    pub fn is_reserved(&self, tile: u32) -> bool {
        self.is_reserved[tile as usize] || tile as usize == self.board.blank()
    }

    pub fn squared_distance(&self, one: usize, other: usize) -> u64 {
        let along = |axis: usize| u64::from(self.coordinates[one][axis].abs_diff(self.coordinates[other][axis]));
        along(0).pow(2) + along(1).pow(2)
    }

    /// Takes the blank through these cells in turn.
    pub fn follow(&mut self, cells: &[usize]) {
        for &cell in cells {
            let blank = self.blank();
            self.moves.push_or_cancel(Move::of_blank(blank, cell, self.board.size().width()));
            self.tile_in.swap(blank, cell);
            self.cell_of.swap(self.tile_in[blank] as usize, self.tile_in[cell] as usize);
        }
    }

    pub fn play(&mut self, moves: Vec<Move>) {
        for step in moves {
            self.follow(&[self.blank().wrapping_add_signed(self.board.size().blank_offset(step))]);
        }
    }

    /// Takes the blank to a cell, round any that is `avoided`.
    pub fn walk_to(&mut self, cell: usize, avoided: Option<usize>) {
        let path = self.path(self.blank(), cell, avoided);
        self.follow(&path);
    }

    /// Pushes a tile into an ear at its first end.
    pub fn push(&mut self, tile: u32, ear: &Ear) {
        for next in self.path(self.cell_of(tile), ear.ends[0], None) {
            let cell = self.cell_of(tile);
            self.walk_to(next, Some(cell));
            self.follow(&[cell]);
        }
        self.walk_to(ear.ends[1], Some(ear.ends[0]));
        ear.cells.iter().rev().chain(&ear.ends[..1]).for_each(|&cell| self.follow(&[cell]));
    }

    /// Pushes in the nearest tile other than `kept`.
    pub fn push_any_but(&mut self, kept: u32, ear: &Ear) {
        let tile = self.nearest(ear.ends[0], |mover, tile| tile != kept && tile as usize != mover.board.blank());
        self.push(tile.expect("a block has three tiles"), ear);
    }

    pub fn nearest_unreserved(&mut self, cell: usize) -> Option<u32> {
        self.nearest(cell, |mover, tile| !mover.is_reserved(tile))
    }

    fn nearest(&mut self, cell: usize, is_wanted: impl Fn(&Self, u32) -> bool) -> Option<u32> {
        let holds_one = |mover: &Self, cell: usize| is_wanted(mover, mover.tile_in(cell));
        if holds_one(self, cell) {
            return Some(self.tile_in(cell));
        }
        let path = self.best_first(cell, &|mover, _, cell| holds_one(mover, cell), None, None)?;
        Some(self.tile_in(*path.last()?))
    }

    /// A shortest path between two free cells, without the first.
    pub fn path(&mut self, from: usize, to: usize, avoided: Option<usize>) -> Vec<usize> {
        if from == to {
            return Vec::new();
        }
        self.best_first(from, &|_, _, cell| cell == to, avoided, Some(to)).expect("the free cells make a block")
    }

    /// The same, as far as the first step between two cells that `arrives`. That step may enter the `avoided` cell.
    pub fn search(
        &mut self,
        from: usize,
        arrives: impl Fn(usize, usize) -> bool,
        avoided: Option<usize>,
    ) -> Option<Vec<usize>> {
        self.best_first(from, &|_, before, cell| arrives(before, cell), avoided, None)
    }

    /// A* towards any `aim`. Of equal paths it takes the nearest to a diagonal, along which a tile moves for the least.
    fn best_first(
        &mut self,
        from: usize,
        arrives: &dyn Fn(&Self, usize, usize) -> bool,
        avoided: Option<usize>,
        aim: Option<usize>,
    ) -> Option<Vec<usize>> {
        self.searches += 1;
        self.reached[from] = (self.searches, from as u32, 0);
        self.queue.clear();
        self.queue.push(Reverse(from as u64));
        while let Some(Reverse(key)) = self.queue.pop() {
            let cell = key as usize % (1 << 20);
            let length = self.reached[cell].2 + 1;
            for (_, next) in self.board.size().moves_from(cell).filter(|&(_, next)| self.is_free[next]) {
                if arrives(self, cell, next) {
                    let back = std::iter::successors(Some(cell), |&cell| Some(self.reached[cell].1 as usize));
                    let mut path: Vec<usize> =
                        [next].into_iter().chain(back.take_while(|&cell| cell != from)).collect();
                    path.reverse();
                    return Some(path);
                }
                let (search, _, known_length) = self.reached[next];
                if Some(next) != avoided && (search != self.searches || length < known_length) {
                    self.reached[next] = (self.searches, cell as u32, length);
                    let aim = aim.unwrap_or(next);
                    let total = length + Size::taxicab_between(self.coordinates[next], self.coordinates[aim]);
                    self.queue
                        .push(Reverse(u64::from(total) << 42 | self.squared_distance(next, aim) << 20 | next as u64));
                }
            }
        }
        None
    }
}
