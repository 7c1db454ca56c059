//! The table of Takahashi's walking distance, for one axis.
//!
//! For rows, a board is seen only as how many tiles of each home row are in each row, and any tile may step into the
//! blank's row from one beside it. The fewest such steps are a bound on the vertical moves. Columns are the same, so
//! both are called *lines*.

use hashbrown::HashMap;

/// All that a table depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Lines {
    pub count: usize,
    /// The cells in each.
    pub length: usize,
    /// The line of the blank's home.
    pub blank_home: usize,
}

/// Fills the places in [`WalkingTable::next`] of steps that no tile can make. They are never read.
const NO_STATE: u32 = u32::MAX;

pub(crate) struct WalkingTable {
    lines: usize,
    /// The bits of one count. A state's *key* is its counts packed, by line and then by home line.
    count_bits: usize,
    states_by_key: HashMap<u128, u32>,
    distances: Vec<u8>,
    /// By state, by whether the tile comes from the next line rather than the one before, and by its home line.
    next: Vec<u32>,
}

impl WalkingTable {
    /// By breadth-first search from the goal. States are numbered as they are met.
    pub fn new(lines: Lines) -> Self {
        let mut table = Self {
            lines: lines.count,
            count_bits: lines.length.ilog2() as usize + 1,
            states_by_key: HashMap::new(),
            distances: vec![0],
            next: Vec::new(),
        };
        let tiles_in = |line: usize| (lines.length - usize::from(line == lines.blank_home)) as u128;
        let goal = (0..lines.count).map(|line| table.key_of_tile(line, line) * tiles_in(line)).sum();
        table.states_by_key.insert(goal, 0);

        let count_mask = (1 << table.count_bits) - 1;
        let mut queue = vec![(goal, lines.blank_home)];
        let mut state = 0;
        while let Some(&(key, blank)) = queue.get(state) {
            for from in [blank.wrapping_sub(1), blank + 1] {
                for home in 0..lines.count {
                    let has_tile = from < lines.count && key & (table.key_of_tile(from, home) * count_mask) != 0;
                    if !has_tile {
                        table.next.push(NO_STATE);
                        continue;
                    }
                    let next_key = key - table.key_of_tile(from, home) + table.key_of_tile(blank, home);
                    let next_state = *table.states_by_key.entry(next_key).or_insert_with(|| {
                        queue.push((next_key, from));
                        table.distances.push(table.distances[state] + 1);
                        queue.len() as u32 - 1
                    });
                    table.next.push(next_state);
                }
            }
            state += 1;
        }
        table
    }

    /// What one tile adds to a state's key.
    #[inline]
    fn key_of_tile(&self, line: usize, home_line: usize) -> u128 {
        1 << (self.count_bits * (line * self.lines + home_line))
    }

    /// The state of a board, given the line and the home line of each tile.
    #[inline]
    pub fn state(&self, tiles: impl Iterator<Item = (usize, usize)>) -> u32 {
        let key: u128 = tiles.map(|(line, home_line)| self.key_of_tile(line, home_line)).sum();
        self.states_by_key[&key]
    }

    /// The state after a tile steps into the blank's line.
    #[inline(always)]
    pub fn after(&self, state: u32, is_from_next_line: bool, home_line: usize) -> u32 {
        self.next[(state as usize * 2 + usize::from(is_from_next_line)) * self.lines + home_line]
    }

    #[inline(always)]
    pub fn distance(&self, state: u32) -> u8 {
        self.distances[state as usize]
    }
}
