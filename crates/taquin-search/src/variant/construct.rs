//! A solution of any solvable variant, by placing tiles.
//!
//! Blocks are solved one at a time. A ring is turned. Any other is built up from a *core*, a short cycle, by adding
//! *ears*: paths that leave the cells so far and come back. Taken away in the opposite order, each ear leaves a block
//! in which any tile can still be brought anywhere. So each is filled with its own tiles and then left alone, until
//! only the core remains. Where that is a square, parity has put its three tiles in order. A longer core is put in
//! order by `theta`.

mod ears;
mod mover;
mod theta;

use taquin_core::variant::{Block, Blocks};
use taquin_core::{Budget, Moves, Variant};

use self::ears::{Ear, Ears};
use self::mover::Mover;
use super::assign;
use crate::approximate::Shortfall;
use crate::position::reversed;

/// The variant with its blank taken to the nearest cell where it can end, and the moves that take it there.
pub(super) fn with_blank_at_end(variant: &Variant) -> (Variant, Moves) {
    let distances = variant.distances_from(&[variant.blank() as u32]);
    let ends = variant.blank_ends().expect("it is solvable");
    let nearest = ends.into_iter().min_by_key(|&cell| distances[cell as usize]).expect("there is an end");
    let way: Moves = variant.way_to(nearest as usize).into_iter().collect();
    (variant.after(&way), way)
}

/// A solution of a solvable variant. It may have loops, and may pass the goal before it ends there.
pub(super) fn construct(variant: &Variant, memory: usize, budget: &Budget) -> Result<Moves, Shortfall> {
    let (board, way) = with_blank_at_end(variant);
    let blocks = Blocks::of(&board);
    let mut tile_for = vec![None; board.size().cells()];
    for (tile, home) in (0..).zip(assign::homes(&board, &blocks)) {
        tile_for[home as usize] = Some(tile);
    }
    let is_named = board.wanted().iter().map(|&kind| kind != Variant::ANY).collect();
    let mut builder = Builder { mover: Mover::new(&board, way), tile_for, is_named, board: &board, memory, budget };

    let distances = board.distances_from(&[board.blank() as u32]);
    for block in blocks.iter() {
        if block.own.iter().all(|&cell| board.accepts(cell as usize, board.kinds()[cell as usize])) {
            continue;
        }
        // The way in shifts tiles of other blocks, and the same way out puts them back.
        let mut cell = block.entrance;
        let mut way_out = Vec::new();
        while let Some((step, next)) = board.moves_from(cell).find(|&(_, next)| distances[next] < distances[cell]) {
            way_out.push(step);
            cell = next;
        }
        builder.mover.play(reversed(&way_out));
        if block.is_ring {
            builder.turn(&block.cells().collect::<Vec<_>>())?;
        } else {
            builder.solve(block)?;
        }
        builder.mover.play(way_out);
    }
    Ok(builder.mover.moves)
}

struct Builder<'a> {
    board: &'a Variant,
    mover: Mover<'a>,
    /// For each cell, the tile that is to end there, or `None` if any will do that has no cell of its own.
    tile_for: Vec<Option<u32>>,
    /// For each cell, whether the goal has other than `?` there.
    is_named: Vec<bool>,
    memory: usize,
    budget: &'a Budget,
}

impl Builder<'_> {
    fn check_limits(&self) -> Result<(), Shortfall> {
        match self.budget.halt() {
            Some(halt) => Err(Shortfall::Halted(halt)),
            None if self.mover.moves.len() > self.memory => Err(Shortfall::OutOfMemory),
            None => Ok(()),
        }
    }

    /// Turns a cycle whose tiles are in the right order, the shorter way round. The blank is in its first cell.
    fn turn(&mut self, cycle: &[usize]) -> Result<(), Shortfall> {
        let own = &cycle[1..];
        let ahead = own.iter().position(|&cell| Some(self.mover.tile_in(cell)) == self.tile_for[own[0]]).unwrap_or(0);
        let mut lap = [own, &cycle[..1]].concat();
        if 2 * ahead > own.len() {
            lap[..own.len()].reverse();
        }
        for _ in 0..ahead.min(own.len() - ahead) {
            self.check_limits()?;
            self.mover.follow(&lap);
        }
        Ok(())
    }

    /// Solves a block that is no ring. The blank is in its entrance, before and after.
    fn solve(&mut self, block: Block<'_>) -> Result<(), Shortfall> {
        let board = self.board;
        block.cells().for_each(|cell| self.mover.set_free(cell, true));
        let Ears { mut core, mut ears } = Ears::of(board, block, &mut self.mover);

        // 1. Work towards the goal with its blank moved into the core. Going back that way is the last thing to do.
        let anchor = if core.len() == 4 { core[0] } else { ears[0].ends[0] };
        let start = core.iter().position(|&cell| cell == anchor).expect("an ear ends in the core");
        core.rotate_left(start);
        let way_in = self.mover.path(block.entrance, anchor, None);
        let of_entrance = (self.tile_for[block.entrance], self.is_named[block.entrance]);
        let mut way_out = Vec::new();
        let mut gap = block.entrance;
        for cell in way_in {
            self.tile_for[gap] = self.tile_for[cell];
            self.is_named[gap] = self.is_named[cell];
            way_out.push(std::mem::replace(&mut gap, cell));
        }
        way_out.reverse();
        self.tile_for[anchor] = None;
        self.is_named[anchor] = false;

        // 2. If the goal asks nothing of the core, parity is no concern, and the tiles that it does not ask for can be
        //    left wherever they fall.
        let is_core_open = !core.iter().any(|&cell| self.is_named[cell]);
        if is_core_open {
            block.cells().filter(|&cell| !self.is_named[cell]).for_each(|cell| self.tile_for[cell] = None);
        }
        block.cells().filter_map(|cell| self.tile_for[cell]).for_each(|tile| self.mover.reserve(tile));

        // 3. Fill the ears, as far as the innermost that matters.
        let innermost = ears.iter().position(|ear| ear.cells.iter().any(|&cell| self.tile_for[cell].is_some()));
        let first_ear = ears[0].clone();
        for ear in ears.drain(innermost.unwrap_or(0)..).rev() {
            self.check_limits()?;
            self.fill(ear);
        }

        // 4. Put the core in order, and take the blank back.
        self.mover.walk_to(anchor, None);
        if core.len() == 4 {
            self.turn(&core)?;
        } else if !is_core_open {
            theta::sort(&core, &first_ear, &self.tile_for, &mut self.mover, self.memory, self.budget)?;
        }
        self.mover.follow(&way_out);
        block.cells().for_each(|cell| self.mover.set_free(cell, false));
        (self.tile_for[block.entrance], self.is_named[block.entrance]) = of_entrance;
        Ok(())
    }

    /// Fills an ear, and shuts it. It is a queue: a tile is pushed in at one end as another leaves at the other.
    fn fill(&mut self, mut ear: Ear) {
        let mover = &mut self.mover;
        let suits = |mover: &Mover<'_>, cell: usize| match self.tile_for[cell] {
            Some(tile) => mover.tile_in(cell) == tile,
            None => !mover.is_reserved(mover.tile_in(cell)),
        };
        if let Some(place) = ear.cells.iter().position(|&cell| cell == mover.blank()) {
            mover.follow(&[&ear.cells[place + 1..], &ear.ends[1..]].concat());
        }
        ear.cells.iter().for_each(|&cell| mover.set_free(cell, false));
        if ear.cells.iter().all(|&cell| suits(mover, cell)) {
            return;
        }
        let haul = |ear: &Ear| {
            let first = self.tile_for[ear.cells[ear.cells.len() - 1]];
            first.map_or(0, |tile| self.board.size().taxicab(mover.cell_of(tile), ear.ends[0]))
        };
        if haul(&ear.reversed()) < haul(&ear) {
            ear = ear.reversed();
        }
        let backwards = ear.reversed();
        for (pushed, &cell) in ear.cells.iter().rev().enumerate() {
            let tile = self.tile_for[cell].or_else(|| mover.nearest_unreserved(ear.ends[0])).or_else(|| {
                ear.cells[pushed..].iter().map(|&cell| mover.tile_in(cell)).rfind(|&tile| !mover.is_reserved(tile))
            });
            let tile = tile.expect("a cell that takes any tile has one left for it");
            // If the tile is in the queue, push others in until it comes out, and then draw the queue back.
            if let Some(place) = ear.cells.iter().position(|&cell| cell == mover.cell_of(tile)) {
                let pushes = ear.cells.len() - place;
                (0..pushes).for_each(|_| mover.push_any_but(tile, &ear));
                (0..if pushed == 0 { 0 } else { pushes }).for_each(|_| mover.push_any_but(tile, &backwards));
            }
            mover.push(tile, &ear);
        }
    }
}
