//! How far each kind of tile is from the nearest cell that wants it.

use super::Variant;
use crate::{Board, Metric, Size};

/// The most distances that are tabulated for kinds with several homes, and for all kinds because of walls. Past these,
/// a distance is a lower bound: to the rows that have the homes, and through any walls.
const MAX_ENTRIES: usize = 1 << 24;
const MAX_ENTRIES_FOR_WALLS: usize = 1 << 21;

/// So many homes are looked through and not tabulated, unless the board is small enough to be searched at length.
const FEW_HOMES: usize = 16;
const SMALL_CELLS: usize = 1024;

/// The distance from any cell to a kind's nearest home. It is 0 for a kind that has none.
#[derive(Clone, Debug)]
pub struct HomeDistances {
    coordinates: Vec<[u16; 2]>,
    /// The homes of each kind in turn, and where those of each begin.
    homes: Vec<u32>,
    first_home: Vec<u32>,
    /// For each kind that is tabulated, the distance from each cell. Empty if none is.
    tables: Vec<Option<Box<[u32]>>>,
    /// For each kind, whether every such tile must go home. Of a kind with more tiles than homes, any one need not.
    is_bound: Vec<bool>,
}

impl HomeDistances {
    /// Distances along the ways that walls leave.
    pub fn round_walls(variant: &Variant) -> Self {
        Self::new(variant, variant)
    }

    /// Taxicab distances, which ignore walls.
    pub fn taxicab(variant: &Variant) -> Self {
        let open = vec![Variant::BLANK; variant.size().cells()];
        Self::new(variant, &variant.rearranged(open.clone(), open))
    }

    fn new(variant: &Variant, terrain: &Variant) -> Self {
        let [supply, demand] = variant.supply_and_demand();
        let mut first_home = vec![0];
        demand.iter().for_each(|count| first_home.push(first_home[first_home.len() - 1] + count));
        let mut homes = vec![0; demand.iter().sum::<u32>() as usize];
        let mut next = first_home.clone();
        for (cell, &kind) in (0..).zip(variant.wanted()).filter(|&(_, &kind)| kind < Variant::ANY) {
            homes[next[kind as usize] as usize] = cell;
            next[kind as usize] += 1;
        }
        let is_bound = supply.iter().zip(&demand).map(|(supply, demand)| supply == demand).collect();
        let mut distances =
            Self { coordinates: variant.size().coordinates(), homes, first_home, tables: Vec::new(), is_bound };

        let cells = variant.size().cells();
        let heeds_walls = terrain.has_walls() && variant.kind_count() <= MAX_ENTRIES_FOR_WALLS / cells;
        let fewest_homes = if heeds_walls {
            1
        } else if cells <= SMALL_CELLS {
            2
        } else {
            FEW_HOMES + 1
        };
        let worthwhile = (0..).zip(&demand).filter(|&(_, &homes)| homes as usize >= fewest_homes);
        for (kind, _) in worthwhile.take(MAX_ENTRIES / cells) {
            // A tile that cannot get home belongs to an unsolvable board, or stays in a `?`.
            let finite = |distance: u32| if distance == u32::MAX { 0 } else { distance };
            let table = terrain.distances_from(distances.homes(kind)).into_iter().map(finite).collect();
            distances.tables.resize(kind as usize, None);
            distances.tables.push(Some(table));
        }
        distances
    }

    /// The cells that want a kind.
    #[inline]
    pub fn homes(&self, kind: u32) -> &[u32] {
        &self.homes[self.first_home[kind as usize] as usize..self.first_home[kind as usize + 1] as usize]
    }

    /// Whether every tile of a kind must end in one of its homes.
    #[inline]
    pub fn is_bound(&self, kind: u32) -> bool {
        self.is_bound[kind as usize]
    }

    /// The distance from a cell to a kind's nearest home.
    #[inline]
    pub fn get(&self, kind: u32, cell: usize) -> u32 {
        if let Some(Some(table)) = self.tables.get(kind as usize) {
            return table[cell];
        }
        let here = self.coordinates[cell];
        let homes = self.homes(kind);
        if homes.len() > FEW_HOMES {
            // Homes are in order, so the first and the last are in the top and bottom rows that have any.
            let [top, bottom] = [homes[0], homes[homes.len() - 1]].map(|home| self.coordinates[home as usize][0]);
            let beyond_rows = u32::from(here[0].abs_diff(here[0].clamp(top, bottom)));
            return beyond_rows.max(u32::from(homes.binary_search(&(cell as u32)).is_err()));
        }
        homes.iter().map(|&home| Size::taxicab_between(here, self.coordinates[home as usize])).min().unwrap_or(0)
    }

    /// The distance that a tile in a cell must still go: that to its nearest home if it is bound to one, or else 0.
    #[inline]
    pub fn least(&self, kind: u32, cell: usize) -> u32 {
        if self.is_bound(kind) { self.get(kind, cell) } else { 0 }
    }
}

impl Variant {
    /// Each tile's cell and kind.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, u32)> + Clone + '_ {
        self.kinds.iter().copied().enumerate().filter(|&(_, kind)| kind != Self::BLANK && kind != Self::WALL)
    }

    /// The board that has these kinds in its cells.
    pub fn board_of(&self, kinds: impl Iterator<Item = u32>) -> Board {
        let label = |kind: u32| self.labels.get(kind as usize).copied().unwrap_or(crate::Label::WALL.0);
        Board::labelled(self.size, kinds.map(label).collect()).expect("it has one blank")
    }

    /// The sum of the taxicab distances that tiles are bound to go.
    pub fn taxicab(&self) -> u64 {
        let distances = HomeDistances::taxicab(self);
        self.tiles().map(|(cell, kind)| u64::from(distances.least(kind, cell))).sum()
    }

    /// What no solution can beat: a cost if tiles have costs, and otherwise a length.
    pub fn lower_bound(&self, metric: Metric) -> u64 {
        let distances = HomeDistances::round_walls(self);
        let mut cells_of_kind = vec![Vec::new(); self.kind_count()];
        self.tiles().for_each(|(cell, kind)| cells_of_kind[kind as usize].push(cell as u32));

        let least_moves = |kind: u32| {
            let cells = &cells_of_kind[kind as usize];
            let homes = distances.homes(kind);
            let unfilled = homes.iter().filter(|&&home| self.kinds[home as usize] != kind).count() as u64;
            let to_nearest: u64 = cells.iter().map(|&cell| u64::from(distances.least(kind, cell as usize))).sum();
            if cells.len() < 2 || !distances.is_bound(kind) {
                return unfilled.max(to_nearest);
            }
            // Along either axis alone, the cheapest way to match tiles with homes is in order.
            let along = |axis: usize| {
                let [from, to] = [&cells[..], homes].map(|cells| {
                    let mut places: Vec<u32> =
                        cells.iter().map(|&cell| distances.coordinates[cell as usize][axis].into()).collect();
                    places.sort_unstable();
                    places
                });
                from.iter().zip(to).map(|(from, to)| u64::from(from.abs_diff(to))).sum::<u64>()
            };
            to_nearest.max(along(0) + along(1))
        };
        let total = (1..self.kind_count() as u32).map(|kind| u64::from(self.cost(kind)) * least_moves(kind)).sum();
        if self.has_costs() { total } else { metric.bound(total, self.size) }
    }
}
