//! Takahashi's walking distance.
//!
//! For rows, a board is seen only as how many tiles of each home row are in each row, and any tile may step into the
//! blank's row from one beside it. The fewest such steps are a bound on the vertical moves. Columns are the same.

use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;

use super::evaluator::Evaluator;
use super::tiles::Tiles;
use super::{Failure, Grid};
use crate::TableStore;

/// The lines, the cells in each, and the line of the blank's home.
type Form = [usize; 3];

/// The tables that have been built.
#[derive(Default)]
pub(crate) struct WalkingTables(Mutex<HashMap<Form, Arc<Table>>>);

struct Table {
    lines: usize,
    /// The bits of one count. A state is the counts, by line and then by home line.
    bits: usize,
    numbers: HashMap<u128, u32>,
    distances: Vec<u8>,
    /// By state, by whether the tile comes from the next line rather than the one before, and by its home line.
    next: Vec<u32>,
}

impl Table {
    fn unit(&self, line: usize, home_line: usize) -> u128 {
        1 << (self.bits * (line * self.lines + home_line))
    }

    fn new([lines, length, blank_home]: Form) -> Self {
        let bits = length.ilog2() as usize + 1;
        let mut table = Self { lines, bits, numbers: HashMap::new(), distances: vec![0], next: Vec::new() };
        let goal =
            (0..lines).map(|line| table.unit(line, line) * (length - usize::from(line == blank_home)) as u128).sum();
        table.numbers.insert(goal, 0);
        let (mut states, mut number) = (vec![(goal, blank_home)], 0);
        while let Some(&(state, blank)) = states.get(number) {
            for (from, home) in
                [blank.wrapping_sub(1), blank + 1].into_iter().flat_map(|from| (0..lines).map(move |home| (from, home)))
            {
                if from >= lines || state & (table.unit(from, home) * ((1 << bits) - 1)) == 0 {
                    table.next.push(u32::MAX);
                    continue;
                }
                let after = state - table.unit(from, home) + table.unit(blank, home);
                table.next.push(*table.numbers.entry(after).or_insert_with(|| {
                    states.push((after, from));
                    table.distances.push(table.distances[number] + 1);
                    states.len() as u32 - 1
                }));
            }
            number += 1;
        }
        table
    }
}

pub(super) struct WalkingDistance([Arc<Table>; 2]);

impl WalkingDistance {
    pub fn new(grid: &Grid, store: &TableStore) -> Result<Self, Failure> {
        let (size, home) = (grid.size, grid.coordinates[grid.blank_home]);
        // Past this the states run into millions: 5x5 has 65 million.
        if size.cells() > 16 || size.width().max(size.height()) > if size.is_line() { 11 } else { 6 } {
            return Err(Failure::NotServed(
                "walking-distance serves boards of up to 16 cells, with sides of at most 6",
            ));
        }
        let mut tables = store.walking.0.lock().unwrap_or_else(PoisonError::into_inner);
        let forms = [[size.height(), size.width(), home[0].into()], [size.width(), size.height(), home[1].into()]];
        Ok(Self(forms.map(|form| Arc::clone(tables.entry(form).or_insert_with(|| Arc::new(Table::new(form)))))))
    }
}

impl Evaluator for WalkingDistance {
    type Memo = [u32; 2];

    fn start<T: Tiles>(&self, grid: &Grid, tiles: &T, blank: usize) -> [u32; 2] {
        [0, 1].map(|axis| {
            let (table, line) = (&self.0[axis], |cell: usize| usize::from(grid.coordinates[cell][axis]));
            let cells = (0..grid.size.cells()).filter(|&cell| cell != blank);
            table.numbers[&cells.map(|cell| table.unit(line(cell), line(tiles.home(cell)))).sum::<u128>()]
        })
    }

    #[inline(always)]
    fn after<T: Tiles>(&self, grid: &Grid, mut states: [u32; 2], tiles: &T, from: usize, to: usize) -> [u32; 2] {
        let axis = usize::from(grid.coordinates[from][0] == grid.coordinates[to][0]);
        let (table, home_line) = (&self.0[axis], usize::from(grid.coordinates[tiles.home(from)][axis]));
        states[axis] = table.next[(states[axis] as usize * 2 + usize::from(from > to)) * table.lines + home_line];
        states
    }

    #[inline(always)]
    fn value(&self, [rows, columns]: [u32; 2]) -> f64 {
        f64::from(self.0[0].distances[rows as usize]) + f64::from(self.0[1].distances[columns as usize])
    }
}
