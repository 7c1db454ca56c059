//! A pattern's table, built by Dijkstra's algorithm from every board that solves the pattern.
//!
//! The tiles of one kind are a set of cells, which has a rank among all sets of its size. An entry's index is each
//! kind's rank times its stride, plus the blank's place. So the moves of other tiles stay within a cache line or two.

use taquin_core::{Budget, Metric, Variant};

use super::grid::Grid;
use super::patterns::Pattern;
use super::{UNITS_PER_RUN, Units};
use crate::bits::members;
use crate::memory::{Pages, Scratch, prefetch};

/// More kinds than fit any table: there are at least four cells for each to be in.
const MAX_KINDS: usize = 14;

/// The budget is looked at after so many entries are taken from the queue.
const POLL_INTERVAL: usize = 1 << 11;

/// An entry is prefetched so many turns before it is taken.
const LOOKAHEAD: usize = 12;

pub(super) struct Table {
    /// Each kind, with its stride.
    pub strides: Vec<(u32, usize)>,
    /// Each is one more than its units, or 0 if it was not reached.
    entries: Pages,
}

impl Table {
    pub fn entries(&self) -> &[u16] {
        bytemuck::cast_slice(&self.entries)
    }

    pub fn build(variant: &Variant, grid: &Grid, pattern: &Pattern, units: &Units, budget: &Budget) -> Option<Self> {
        let [supply, _] = variant.supply_and_demand();
        let mut size = grid.cells.len();
        let mut kinds = Vec::new();
        for &kind in &pattern.kinds {
            let sets = grid.sets(supply[kind as usize]);
            let stride = size;
            size *= sets.len();
            kinds.push(Member { kind, stride, sets, units: units.per_slide[kind as usize] as usize });
        }
        let others = (1..variant.kind_count() as u32).filter(|kind| !pattern.kinds.contains(kind));
        let least_of_others = others.map(|kind| units.per_slide[kind as usize] as usize).min().unwrap_or(0);

        let mut scratch = Scratch::zeroed(2 * size).ok()?;
        let mut builder = Builder {
            grid,
            members: &kinds,
            entries: bytemuck::cast_slice_mut(scratch.bytes()),
            queues: vec![Vec::new(); QUEUES],
            is_additive: pattern.is_additive,
            longest_run: units.metric.longest_move(variant.size()),
            is_multi: units.metric == Metric::Multi,
            least_of_others,
        };
        builder.seed(variant, 0, 0, 0);
        builder.run(budget)?;
        let strides = kinds.iter().map(|member| (member.kind, member.stride)).collect();
        Some(Self { strides, entries: scratch.finish().ok()? })
    }
}

/// More than the units of any one move.
const QUEUES: usize = 256;

/// A kind in a pattern.
struct Member {
    kind: u32,
    stride: usize,
    sets: Vec<u64>,
    units: usize,
}

struct Builder<'a> {
    grid: &'a Grid,
    members: &'a [Member],
    entries: &'a mut [u16],
    /// The indices that have been reached for each number of units, modulo [`QUEUES`].
    queues: Vec<Vec<u32>>,
    is_additive: bool,
    is_multi: bool,
    longest_run: usize,
    /// The least units that sliding any other tile takes.
    least_of_others: usize,
}

impl Builder<'_> {
    /// Queues every solved board that has the members before `next` placed in `occupied`, at this index.
    fn seed(&mut self, variant: &Variant, next: usize, occupied: u64, index: usize) {
        let cells_for = |kind: u32| -> u64 {
            members(self.grid.open).filter(|&cell| variant.wanted()[cell] == kind).map(|cell| 1 << cell).sum()
        };
        let open = cells_for(Variant::ANY) & !occupied;
        let Some(member) = self.members.get(next) else {
            let blank = Some(cells_for(Variant::BLANK)).filter(|&home| home != 0).unwrap_or(open);
            self.queues[0].extend(members(blank).map(|cell| (index + self.grid.place(cell)) as u32));
            return;
        };
        let homes = cells_for(member.kind);
        for (rank, &set) in member.sets.iter().enumerate().filter(|&(_, set)| set & !open == homes) {
            self.seed(variant, next + 1, occupied | set, index + rank * member.stride);
        }
    }

    fn run(&mut self, budget: &Budget) -> Option<()> {
        let mut units = 0;
        // An entry that would not fit stays 0, which is still a lower bound.
        while units < usize::from(u16::MAX) && self.queues.iter().any(|queue| !queue.is_empty()) {
            let queue = std::mem::take(&mut self.queues[units % QUEUES]);
            for (turn, &index) in queue.iter().enumerate() {
                if turn % POLL_INTERVAL == 0 && budget.halt().is_some() {
                    return None;
                }
                prefetch(self.entries, queue.get(turn + LOOKAHEAD).map_or(0, |&ahead| ahead as usize));
                if self.entries[index as usize] == 0 {
                    self.expand(index, units);
                }
            }
            // Moves that round down to no units have refilled the same queue.
            units += usize::from(self.queues[units % QUEUES].is_empty());
        }
        Some(())
    }

    #[inline(always)]
    fn expand(&mut self, index: u32, units: usize) {
        // 1. Find the tiles.
        let grid = self.grid;
        let place = index % grid.cells.len() as u32;
        let first = (index - place) as usize;
        let mut rest = index / grid.cells.len() as u32;
        let mut sets = [0; MAX_KINDS];
        let mut occupied = 0;
        for (set, member) in sets.iter_mut().zip(self.members) {
            *set = member.sets[(rest % member.sets.len() as u32) as usize];
            rest /= member.sets.len() as u32;
            occupied |= *set;
        }

        // 2. Where other tiles move for nothing, the blank's whole region has this value.
        let blank = 1 << grid.cells[place as usize];
        let region = if self.is_additive { grid.region(blank, occupied) } else { blank };
        members(region).for_each(|cell| self.entries[first + grid.place(cell)] = units as u16 + 1);

        // 3. Queue what each move leads to.
        for step in 0..4 {
            let only_members = if self.is_additive && !self.is_multi { occupied } else { u64::MAX };
            for from in members(grid.after(region, step) & only_members) {
                if self.is_multi {
                    self.queue_runs(first, sets, from, step, units);
                    continue;
                }
                let to = from.wrapping_add_signed(-grid.offsets[step]);
                let (next, price) = match self.members.iter().zip(&sets).find(|(_, set)| *set >> from & 1 == 1) {
                    Some((member, &set)) => (self.moved(first, member, set, 1 << from | 1 << to), member.units),
                    None => (first, self.least_of_others),
                };
                self.queue(next + grid.place(from), units + price);
            }
        }
    }

    /// The same for every multi-tile move that begins with the tile in `from`.
    fn queue_runs(&mut self, mut index: usize, mut sets: [u64; MAX_KINDS], mut from: usize, step: usize, units: usize) {
        let grid = self.grid;
        let mut own_tiles = 0;
        for tiles in 1..=self.longest_run {
            let change = 1 << from | 1 << from.wrapping_add_signed(-grid.offsets[step]);
            if let Some((member, set)) = self.members.iter().zip(&mut sets).find(|(_, set)| **set >> from & 1 == 1) {
                index = self.moved(index, member, *set, change);
                *set ^= change;
                own_tiles += 1;
            }
            let share = if self.is_additive { own_tiles } else { tiles };
            if share > 0 {
                self.queue(index + grid.place(from), units + UNITS_PER_RUN as usize * share / tiles);
            }
            if grid.movable[step] >> from & 1 == 0 {
                return;
            }
            from = from.wrapping_add_signed(grid.offsets[step]);
        }
    }

    /// An index after a member's set changes in these cells.
    #[inline(always)]
    fn moved(&self, index: usize, member: &Member, set: u64, change: u64) -> usize {
        index + self.grid.rank(set ^ change) * member.stride - self.grid.rank(set) * member.stride
    }

    #[inline(always)]
    fn queue(&mut self, index: usize, units: usize) {
        if self.entries[index] == 0 {
            self.queues[units % QUEUES].push(index as u32);
        }
    }
}
