//! What a beam judges a board by, as tables of its [`Terms`]. Lower is better.

use taquin_core::{Move, Variant};
use xxhash_rust::xxh3::xxh3_64;

use super::terms::Terms;

/// The score of one step of distance.
const UNIT: f64 = 16.0;

/// Costs are scaled down to at most this, so that sums fit.
const MAX_COST: u32 = 255;

/// What a slide of mean cost counts for once it has been paid, in steps of distance.
const WEIGHT_OF_SPENT: f64 = 1.0;

/// What a tile of one kind adds in one cell.
#[derive(Clone, Copy, Default)]
struct Term {
    hash: u64,
    score: i32,
    need: i32,
}

/// What a slide changes.
pub(super) struct Change {
    pub hash: u64,
    pub score: i32,
    pub need: i32,
    pub cost: i32,
}

/// The tables of a variant's score. In the boards that it reads, a wall is a blank, and so is one more cell at the end,
/// which stands for all beyond the edges.
pub(in crate::variant) struct Score {
    cells: usize,
    kinds: usize,
    /// By kind and cell.
    terms: Vec<Term>,
    /// By a kind, its neighbour's, and the side that that is on.
    strains: Vec<[i16; 4]>,
    /// By kind: whether it is a colour. If any is, by two cells: their separation.
    is_colour: Vec<bool>,
    separations: Vec<i16>,
    /// By cell and move.
    neighbours: Vec<[u16; 4]>,
    legal: Vec<u8>,
    /// By kind, in units of `scale`.
    costs: Vec<i32>,
    scale: u64,
    /// What the tiles need, less the sum of their terms.
    need_offset: i32,
    /// What each unit of cost that has been paid counts for.
    pub(super) weight_of_spent: i32,
}

impl Score {
    pub fn new(variant: &Variant) -> Self {
        let cells = variant.size().cells();
        let kinds = variant.kind_count();
        let weighed = Terms::new(variant);
        let distances = &weighed.distances;
        let scale = (1..kinds as u32).map(|kind| variant.cost(kind)).fold(1, u32::max).div_ceil(MAX_COST);
        let mut costs: Vec<i32> = (0..kinds as u32).map(|kind| variant.cost(kind).div_ceil(scale) as i32).collect();
        costs[Variant::BLANK as usize] = 0;
        let mean_cost = f64::from(costs.iter().sum::<i32>()).max(1.0) / (kinds - 1).max(1) as f64;

        let is_colour: Vec<bool> = (0..kinds as u32).map(|kind| weighed.is_colour(kind)).collect();
        let pairs = if is_colour.contains(&true) { cells * cells } else { 0 };
        let separations: Vec<i16> =
            (0..pairs).map(|pair| (UNIT * weighed.separation(pair / cells, pair % cells)) as i16).collect();
        let pull = |kind: u32, cell: usize| -> i32 {
            let homes = if is_colour[kind as usize] { distances.homes(kind) } else { &[] };
            homes.iter().map(|&home| i32::from(separations[cell * cells + home as usize])).sum()
        };

        let mut terms = Vec::with_capacity(kinds * cells);
        let mut need_offset = 0;
        for (kind, &cost) in (0..).zip(&costs) {
            // A light tile must get home too, so it counts for no less than half of a mean one.
            let weight = if kind == Variant::BLANK { 1.0 } else { 0.5 + 0.5 * f64::from(cost) / mean_cost };
            // Of a kind with more tiles than homes, all that is sure is a slide for each home that is not filled.
            let is_bound = distances.is_bound(kind);
            need_offset += if is_bound { 0 } else { cost * distances.homes(kind).len() as i32 };
            terms.extend((0..cells).map(|cell| Term {
                hash: xxh3_64(&(u64::from(kind) << 32 | cell as u64).to_le_bytes()),
                score: (UNIT * weight * weighed.of_cell(kind, cell)) as i32 + pull(kind, cell),
                need: cost
                    * if is_bound {
                        distances.get(kind, cell) as i32
                    } else {
                        -i32::from(variant.wanted()[cell] == kind)
                    },
            }));
        }
        let strains_of = |pair: usize| {
            Move::ALL.map(|step| (UNIT * weighed.strain((pair / kinds) as u32, step, (pair % kinds) as u32)) as i16)
        };
        let neighbours_of = |cell: usize| {
            let mut neighbours = [cells as u16; 4];
            variant.moves_from(cell).for_each(|(step, next)| neighbours[step as usize] = next as u16);
            neighbours
        };
        Self {
            cells,
            kinds,
            terms,
            is_colour,
            separations,
            strains: (0..kinds * kinds).map(strains_of).collect(),
            neighbours: (0..cells).map(neighbours_of).collect(),
            legal: (0..cells).map(|cell| variant.legal_moves(cell)).collect(),
            weight_of_spent: if variant.has_costs() { (UNIT * WEIGHT_OF_SPENT / mean_cost).ceil() as i32 } else { 0 },
            costs,
            scale: scale.into(),
            need_offset,
        }
    }

    /// The length of a board.
    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        self.cells + 1
    }

    pub(super) fn cells_of(&self, variant: &Variant) -> Vec<u16> {
        variant.kinds().iter().map(|&kind| if kind == Variant::WALL { 0 } else { kind as u16 }).chain([0]).collect()
    }

    #[inline(always)]
    pub(super) fn legal(&self, cell: usize) -> u8 {
        self.legal[cell]
    }

    #[inline(always)]
    pub(super) fn neighbour(&self, cell: usize, step: u8) -> usize {
        self.neighbours[cell][usize::from(step & 3)].into()
    }

    /// A board's need and hash.
    pub(super) fn of(&self, board: &[u16]) -> (i32, u64) {
        let tiles = board.iter().enumerate().filter(|&(_, &kind)| kind != 0);
        let terms = tiles.map(|(cell, &kind)| self.terms[usize::from(kind) * self.cells + cell]);
        terms.fold((self.need_offset, 0), |(need, hash), term| (need + term.need, hash ^ term.hash))
    }

    /// What changes when the tile in `from` slides to the blank in `to`, by this move.
    #[inline(always)]
    pub(super) fn change(&self, board: &[u16], from: usize, to: usize, step: u8) -> Change {
        let kind = usize::from(board[from]);
        let terms = &self.terms[kind * self.cells..][..self.cells];
        let strains = &self.strains[kind * self.kinds..][..self.kinds];
        let strain_in = |cell: usize| -> i32 {
            (0..4)
                .map(|step| i32::from(strains[usize::from(board[usize::from(self.neighbours[cell][step])])][step]))
                .sum()
        };
        // In its new cell, the tile still finds itself in its old one, which is taken off again.
        let strain = strain_in(to) - i32::from(strains[kind][usize::from(step & 3)]) - strain_in(from);
        let spreading = if self.is_colour[kind] { self.spreading(board, from, to) } else { 0 };
        let of_blank = self.terms[from].score - self.terms[to].score;
        Change {
            hash: terms[to].hash ^ terms[from].hash,
            score: terms[to].score - terms[from].score + strain - spreading + of_blank,
            need: terms[to].need - terms[from].need,
            cost: self.costs[kind],
        }
    }

    /// What a slide adds to a tile's separation from the others of its kind.
    #[inline(always)]
    fn spreading(&self, board: &[u16], from: usize, to: usize) -> i32 {
        let [before, after] = [from, to].map(|cell| &self.separations[cell * self.cells..][..self.cells]);
        let kind = board[from];
        let changes = board
            .iter()
            .zip(before)
            .zip(after)
            .map(|((&other, &before), &after)| (after - before) & -i16::from(other == kind));
        i32::from(changes.fold(0, i16::wrapping_add) - after[from])
    }

    /// About the most units that a solution below a price can take.
    pub(super) fn most_units_below(&self, price: u64) -> i32 {
        (price.saturating_sub(1) / self.scale).min(i32::MAX as u64 / 2) as i32
    }

    pub(super) fn least_price(&self, units: i32) -> u64 {
        units as u64 * self.scale
    }
}
