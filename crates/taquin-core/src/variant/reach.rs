//! Decides whether a variant can reach its goal, and with the blank where.
//!
//! By Wilson's theorem (1974), each [block](super::blocks) keeps the tiles that are in its own cells at the start,
//! and is rearranged without regard to the others. A ring only rotates its tiles. Any other block of a grid reaches
//! just the arrangements that the rule of parity allows, which is all of them if two of its tiles are alike or two of
//! its cells may hold anything.
//!
//! A block's tiles fill all its cells but one, its *gap*. That is the entrance, unless the blank has gone into the
//! block, and then it is the cell where the blank has stopped, or gone on. So each block is judged once for every gap,
//! and the blank can end in a cell if all blocks pass with the gaps that the way there gives them.

use std::fmt;

use super::{Block, Blocks, Variant};
use crate::{Label, RowAndColumn, Solvability};

/// Why a variant cannot reach its goal. It prints as a reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each message explains its fields")]
#[non_exhaustive]
pub enum Obstacle {
    CutOff { cell: RowAndColumn },
    Bottleneck { tile: Label, cell: RowAndColumn },
    Ring { cells: usize, through: RowAndColumn },
    Parity { cells: usize, through: RowAndColumn, exchange: [Label; 2] },
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CutOff { cell } => {
                write!(f, "walls keep the blank from {cell}, which does not hold what the goal has there")
            }
            Self::Bottleneck { tile, cell } => write!(
                f,
                "tile {tile} cannot get to {cell}: no tile passes a wall, or a bottleneck where the blank cannot go round it"
            ),
            Self::Ring { cells, through } => write!(
                f,
                "the ring of {cells} cells through {through} can only rotate, and its tiles are not in the goal's order"
            ),
            Self::Parity { cells, through, .. } => write!(
                f,
                "the block of {cells} cells round {through} is an odd number of swaps from the goal, and moves that \
                 bring the blank back make an even number"
            ),
        }
    }
}

/// How a block fails with its gap in one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    /// This cell wants a tile that the block lacks.
    Lacks(u32),
    Order,
}

impl Variant {
    /// Whether the goal can be reached, and why.
    pub fn solvability(&self) -> Solvability {
        match self.blank_ends() {
            Ok(_) if self.has_walls() || self.size().is_line() => Solvability::Blocks,
            Ok(_) => self.as_puzzle().map_or(Solvability::Interchangeable, |puzzle| Solvability::of(&puzzle)),
            Err(obstacle) => Solvability::Obstructed(obstacle),
        }
    }

    /// The cells that the blank can be in when the goal is reached. There is at least one.
    pub fn blank_ends(&self) -> Result<Vec<u32>, Obstacle> {
        // 1. What the blank cannot reach stays as it is.
        let blocks = Blocks::of(self);
        let cells = self.size().cells();
        let mut is_reached = vec![false; cells];
        is_reached[self.blank()] = true;
        blocks.cells().iter().for_each(|&cell| is_reached[cell as usize] = true);
        if let Some(cell) = (0..cells).find(|&cell| !is_reached[cell] && !self.accepts(cell, self.kinds[cell])) {
            return Err(Obstacle::CutOff { cell: RowAndColumn::of(self.size(), cell) });
        }

        // 2. For each cell, count the blocks that fail with the blank there, less those that fail with it unmoved.
        let mut judge = Judge::new(self);
        let mut extra_failures = vec![0_i32; cells];
        let mut failures = 0;
        for block in blocks.iter() {
            let faults = judge.faults(block);
            let at_entrance = i32::from(faults[0].is_some());
            failures += at_entrance;
            for (&cell, fault) in block.own.iter().zip(&faults[1..]) {
                extra_failures[cell as usize] =
                    extra_failures[block.entrance] + i32::from(fault.is_some()) - at_entrance;
            }
        }

        // 3. Take the cells where the goal allows the blank, and none fails.
        let wanted = if self.blank_home().is_some() { Self::BLANK } else { Self::ANY };
        let allowed = || (0..cells).filter(|&cell| is_reached[cell] && self.wanted[cell] == wanted);
        let ends: Vec<u32> =
            allowed().filter(|&cell| failures + extra_failures[cell] == 0).map(|cell| cell as u32).collect();
        if !ends.is_empty() {
            return Ok(ends);
        }
        // With nowhere allowed, the blank's place is taken by a tile that is cut off, and some block will lack that.
        let best = allowed().min_by_key(|&cell| extra_failures[cell]).unwrap_or(self.blank());
        Err(self.after(self.way_to(best)).first_obstacle())
    }

    /// The obstacle to ending with the blank where it is, given that there is one.
    fn first_obstacle(&self) -> Obstacle {
        let place = |cell: usize| RowAndColumn::of(self.size(), cell);
        let label = |kind: u32| Label(self.labels[kind as usize]);
        let lacking = |cell: usize| Obstacle::Bottleneck { tile: label(self.wanted[cell]), cell: place(cell) };
        if !self.accepts(self.blank(), Self::BLANK) {
            return lacking(self.blank());
        }
        let blocks = Blocks::of(self);
        let mut judge = Judge::new(self);
        let (block, fault) =
            blocks.iter().find_map(|block| Some((block, judge.faults(block)[0]?))).expect("some block fails");
        let cells = block.own.len() + 1;
        let through = place(block.cells().fold(usize::MAX, usize::min));
        match fault {
            Fault::Lacks(cell) => lacking(cell as usize),
            Fault::Order if block.is_ring => Obstacle::Ring { cells, through },
            Fault::Order => {
                // Any exchange mends the parity. It is best made between tiles that are out of place.
                let mut own = block.own.to_vec();
                crate::sort::sort_by_key(&mut own, |&cell| self.accepts(cell as usize, self.kinds[cell as usize]));
                let [one, other] = [own[0], own[1]].map(|cell| label(self.kinds[cell as usize]));
                Obstacle::Parity { cells, through, exchange: [one.min(other), one.max(other)] }
            }
        }
    }
}

/// Judges blocks, each in time that follows its own size.
struct Judge<'a> {
    variant: &'a Variant,
    /// For each kind, the block's tiles that have not been given a cell. All zero between blocks.
    unplaced: Vec<u32>,
    /// For each kind that the block has, the place in the block of one such tile.
    place_of_kind: Vec<u32>,
}

impl<'a> Judge<'a> {
    fn new(variant: &'a Variant) -> Self {
        Self { variant, unplaced: vec![0; variant.kind_count()], place_of_kind: vec![0; variant.kind_count()] }
    }

    /// For each of [`Block::cells`] as the gap, how the block fails, if it does.
    fn faults(&mut self, block: Block<'_>) -> Vec<Option<Fault>> {
        let variant = self.variant;
        let cells: Vec<usize> = block.cells().collect();
        let tiles: Vec<u32> = cells[1..].iter().map(|&cell| variant.kinds[cell]).collect();
        // The blank's home is only ever a gap, so it asks nothing of the tiles.
        let wanted_in = |cell: usize| Some(variant.wanted[cell]).filter(|&kind| kind != Variant::ANY && kind != 0);
        let wanted: Vec<Option<u32>> = cells.iter().map(|&cell| wanted_in(cell)).collect();

        // 1. Give each cell a tile that it wants, while there are any. `sources` has the places that those come from.
        let mut has_twins = false;
        for (place, &kind) in (1..).zip(&tiles) {
            has_twins |= self.unplaced[kind as usize] > 0;
            self.unplaced[kind as usize] += 1;
            self.place_of_kind[kind as usize] = place;
        }
        let mut sources = vec![0; cells.len()];
        let mut lacking = Vec::new();
        let mut open = Vec::new();
        for (place, wanted) in wanted.iter().enumerate() {
            match wanted.map(|kind| kind as usize) {
                None => open.push(place),
                Some(kind) if self.unplaced[kind] == 0 => lacking.push(place),
                Some(kind) => {
                    self.unplaced[kind] -= 1;
                    sources[place] = self.place_of_kind[kind];
                }
            }
        }
        // One cell is left as the gap, and the other open ones take the tiles that are left.
        let first_gap = lacking.first().or(open.first()).copied().expect("there are more cells than tiles");
        let spare = (1..).zip(&tiles).filter(|&(_, &kind)| self.unplaced[kind as usize] > 0);
        for (&place, (source, _)) in open.iter().filter(|&&place| place != first_gap).zip(spare) {
            sources[place] = source;
        }
        tiles.iter().for_each(|&kind| self.unplaced[kind as usize] = 0);

        // 2. Find the gaps with which the tiles can be put in order.
        let can_be_ordered = if block.is_ring {
            gaps_of_ring(&tiles, &wanted)
        } else if has_twins || lacking.len() > 1 {
            vec![true; cells.len()]
        } else {
            let is_odd = is_odd(sources);
            let with_gap = |gap: usize| {
                // Another gap is one more exchange. Each move of the blank is one too.
                let moves_are_odd = variant.size().taxicab(block.entrance, cells[gap]) % 2 == 1;
                open.len() - usize::from(wanted[gap].is_none()) >= 2 || is_odd ^ (gap != first_gap) == moves_are_odd
            };
            (0..cells.len()).map(with_gap).collect()
        };

        // 3. The gap excuses one cell that lacks its tile, or another that wants the same.
        let fault = |gap: usize| {
            let excused = lacking.iter().take(2).position(|&place| wanted[place] == wanted[gap]);
            match lacking.get(usize::from(excused == Some(0))) {
                Some(&place) => Some(Fault::Lacks(cells[place] as u32)),
                None => (!can_be_ordered[gap]).then_some(Fault::Order),
            }
        };
        (0..cells.len()).map(fault).collect()
    }
}

/// For each cell of a ring as its gap, whether some rotation of its tiles gives the other cells what they want.
fn gaps_of_ring(tiles: &[u32], wanted: &[Option<u32>]) -> Vec<bool> {
    let named: Vec<(usize, u32)> = (0..).zip(wanted).filter_map(|(place, kind)| Some((place, (*kind)?))).collect();
    // By place: how many more rotations allow a gap there than at the place before.
    let mut changes = vec![0_i32; wanted.len() + 1];
    for rotation in 0..tiles.len() {
        // The cells before the gap take the tiles in turn. Those after it take them one later.
        let tile_at = |place: usize| tiles[(rotation + place) % tiles.len()];
        let first_misfit = named.iter().find(|&&(place, kind)| tile_at(place) != kind);
        let last = first_misfit.map_or(tiles.len(), |&(place, _)| place);
        let last_misfit = named.iter().rfind(|&&(place, kind)| tile_at(place + tiles.len() - 1) != kind);
        let first = last_misfit.map_or(0, |&(place, _)| place);
        if first <= last {
            changes[first] += 1;
            changes[last + 1] -= 1;
        }
        if (first, last) == (0, tiles.len()) {
            break;
        }
    }
    let allows = |rotations: &mut i32, change: &i32| {
        *rotations += change;
        Some(*rotations > 0)
    };
    changes.iter().scan(0, allows).collect()
}

/// Whether a permutation is an odd number of exchanges.
pub fn is_odd(mut permutation: Vec<u32>) -> bool {
    let mut is_odd = false;
    for place in 0..permutation.len() {
        while permutation[place] as usize != place {
            let other = permutation[place] as usize;
            permutation.swap(place, other);
            is_odd = !is_odd;
        }
    }
    is_odd
}
