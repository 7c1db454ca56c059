//! Brings every tile near its home, by sorting along strips two cells wide.
//!
//! When the blank runs along one lane of a strip and back along the other, each lane shifts by one, in opposite ways.
//! Every move then takes some tile a step, and the blank can pick its lane at each place, at one move a change. A strip
//! is sorted like a quicksort: a stretch is split at its median, by running the blank to and fro between the outermost
//! tiles that are on the wrong side, and then so is each half. The stretch shrinks as its ends fill up, and on a long
//! strip the cost nears 1.5 times the distance that the tiles must go.
//!
//! Sorting all rows by column and then all columns by row leaves errors of about the square root of a side, as a strip
//! holds more of some columns' tiles than others. Sorting again would cost more than placing from there.

use super::Work;
use crate::Shortfall;

/// A stretch this short is left as it is: placing its tiles singly costs less.
const SHORTEST_STRETCH: usize = 4;

/// Sorting is worth while only if tiles are on average this far from home along the strips.
const WORTHWHILE_DISTANCE: usize = 4;

/// Two adjacent rows or columns.
struct Strip {
    /// The first cell, and what is added to a cell to go along the strip and across it.
    origin: usize,
    along: usize,
    across: usize,
    /// Rotates a home so that its coordinate along the strip is the upper half.
    rotation: u32,
    /// Where the blank is.
    place: usize,
    lane: usize,
}

pub(super) fn sort(work: &mut Work<'_>) -> Result<(), Shortfall> {
    for rows in [true, false] {
        if error(work, rows) > WORTHWHILE_DISTANCE * work.homes.len() {
            sort_strips(work, rows)?;
        }
    }
    Ok(())
}

/// The sum of the tiles' distances from home, along rows or along columns.
fn error(work: &Work<'_>, rows: bool) -> usize {
    let cells = work
        .homes
        .chunks(work.width)
        .enumerate()
        .flat_map(|(row, homes)| homes.iter().enumerate().map(move |cell| (row, cell)));
    cells
        .map(
            |(row, (column, &home))| {
                if rows { column.abs_diff(home as usize & 0xffff) } else { row.abs_diff(home as usize >> 16) }
            },
        )
        .sum()
}

/// Sorts strips that cover the board. On an odd side, two of them overlap.
fn sort_strips(work: &mut Work<'_>, rows: bool) -> Result<(), Shortfall> {
    let (length, count, along, across) =
        if rows { (work.width, work.height, 1, work.width) } else { (work.height, work.width, work.width, 1) };
    let mut firsts: Vec<usize> = (0..count).step_by(2).map(|first| first.min(count - 2)).collect();
    if work.blank / across % count > count / 2 {
        firsts.reverse();
    }
    let mut keys = Vec::new();
    for first in firsts {
        let line = loop {
            match work.blank / across % count {
                line if line < first => work.step_to(work.blank + across),
                line if line > first + 1 => work.step_to(work.blank - across),
                line => break line,
            }
        };
        let (place, rotation) = (work.blank / along % length, if rows { 16 } else { 0 });
        Strip { origin: first * across, along, across, rotation, place, lane: line - first }
            .sort(work, 0, length, &mut keys)?;
    }
    Ok(())
}

impl Strip {
    #[inline(always)]
    fn cell(&self, place: usize, lane: usize) -> usize {
        self.origin + place * self.along + lane * self.across
    }

    #[inline(always)]
    fn key(&self, work: &Work<'_>, place: usize, lane: usize) -> u32 {
        work.homes[self.cell(place, lane)].rotate_left(self.rotation)
    }

    /// The keys of the tiles in a place.
    #[inline(always)]
    fn keys(&self, work: &Work<'_>, place: usize) -> [u32; 2] {
        let lanes = if place == self.place { [1 - self.lane; 2] } else { [0, 1] };
        [self.key(work, place, lanes[0]), self.key(work, place, lanes[1])]
    }

    /// Sorts the places `start..end`, until the stretches left unsorted are short.
    fn sort(&mut self, work: &mut Work<'_>, start: usize, end: usize, keys: &mut Vec<u32>) -> Result<(), Shortfall> {
        if end - start <= SHORTEST_STRETCH {
            return Ok(());
        }
        let middle = start.midpoint(end);
        keys.clear();
        keys.extend((start..end).flat_map(|place| self.keys(work, place)));
        let median = *keys.select_nth_unstable(2 * (middle - start)).1;
        self.split(work, start, middle, end, median)?;
        let halves = [(start, middle), (middle, end)];
        let nearer = usize::from(self.place >= middle);
        self.sort(work, halves[nearer].0, halves[nearer].1, keys)?;
        self.sort(work, halves[1 - nearer].0, halves[1 - nearer].1, keys)
    }

    /// Takes the tiles with keys below `median` before `middle`, and the others after it.
    fn split(
        &mut self,
        work: &mut Work<'_>,
        mut low: usize,
        middle: usize,
        end: usize,
        median: u32,
    ) -> Result<(), Shortfall> {
        let mut high = end - 1;
        let mut forwards = self.place < middle;
        for _ in 0..4 * (end - low) {
            work.poll()?;
            while low < middle && self.keys(work, low).iter().all(|&key| key < median) {
                low += 1;
            }
            while high >= middle && self.keys(work, high).iter().all(|&key| key >= median) {
                high -= 1;
            }
            // A tile just beside the middle is as near its home on one side as on the other.
            if low + 1 >= middle || high <= middle {
                break;
            }
            if forwards {
                self.run::<true>(work, high, median)
            } else {
                self.run::<false>(work, low, median)
            }
            forwards = !forwards;
        }
        Ok(())
    }

    /// Runs the blank to a place. It changes lane where only the other has a tile that should go the opposite way.
    #[inline(always)]
    fn run<const FORWARDS: bool>(&mut self, work: &mut Work<'_>, to: usize, median: u32) {
        while if FORWARDS { self.place < to } else { self.place > to } {
            let next = if FORWARDS { self.place + 1 } else { self.place - 1 };
            let is_wanted = |lane: usize| (self.key(work, next, lane) < median) == FORWARDS;
            if !is_wanted(self.lane) && is_wanted(1 - self.lane) {
                self.lane = 1 - self.lane;
                work.step_to(self.cell(self.place, self.lane));
            }
            self.place = next;
            work.step_to(self.cell(next, self.lane));
        }
    }
}
