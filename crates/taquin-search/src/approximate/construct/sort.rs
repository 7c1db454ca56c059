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

use std::ops::Range;

use super::workspace::{Shortfall, Workspace};

/// A stretch this short is left as it is: placing its tiles singly costs less.
const SHORTEST_STRETCH: usize = 4;

/// Sorting is worth while only if tiles are on average this far from home along the strips.
const WORTHWHILE_DISTANCE: usize = 4;

/// The way that strips run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Along {
    Rows,
    Columns,
}

/// Two adjacent rows or columns, which are its *lanes*. A *place* is a position along it, and has a cell in each lane.
struct Strip {
    /// The first cell, and what is added to a cell to go along the strip and across it.
    origin: usize,
    along: usize,
    across: usize,
    /// The rotation of a packed home that makes it a sort key, with its coordinate along the strip as the upper half.
    rotation: u32,
    /// Where the blank is.
    place: usize,
    lane: usize,
}

pub(super) fn sort(work: &mut Workspace<'_>) -> Result<(), Shortfall> {
    for direction in [Along::Rows, Along::Columns] {
        if total_distance(work, direction) > WORTHWHILE_DISTANCE * work.homes.len() {
            sort_strips(work, direction)?;
        }
    }
    Ok(())
}

/// The sum of the tiles' distances from home in one direction.
fn total_distance(work: &Workspace<'_>, direction: Along) -> usize {
    let mut total = 0;
    for (row, homes) in work.homes.chunks(work.width).enumerate() {
        for (column, home) in homes.iter().enumerate() {
            total += match direction {
                Along::Rows => column.abs_diff(home.column()),
                Along::Columns => row.abs_diff(home.row()),
            };
        }
    }
    total
}

/// Sorts strips that cover the board, beginning at the side nearer the blank. On an odd side, two of them overlap.
fn sort_strips(work: &mut Workspace<'_>, direction: Along) -> Result<(), Shortfall> {
    let is_along_rows = direction == Along::Rows;
    let length = if is_along_rows { work.width } else { work.height };
    let lines = if is_along_rows { work.height } else { work.width };
    let along = if is_along_rows { 1 } else { work.width };
    let across = if is_along_rows { work.width } else { 1 };
    let rotation = if is_along_rows { 16 } else { 0 };
    let line_of = |cell: usize| cell / across % lines;

    // An odd line at either side that is in order already is left out, as sorting it with its neighbour would mix it.
    let is_in_order = |line: usize| {
        let distance = |place: usize| {
            let key = work.homes[line * across + place * along].0.rotate_left(rotation);
            place.abs_diff((key >> 16) as usize)
        };
        (0..length).map(distance).sum::<usize>() <= WORTHWHILE_DISTANCE * length
    };
    let sorted_lines = match lines % 2 {
        1 if is_in_order(0) => 1..lines,
        1 if is_in_order(lines - 1) => 0..lines - 1,
        _ => 0..lines,
    };
    let mut first_lines: Vec<usize> = sorted_lines.step_by(2).map(|line| line.min(lines - 2)).collect();
    if line_of(work.blank) > lines / 2 {
        first_lines.reverse();
    }
    let mut keys = Vec::new();
    for first_line in first_lines {
        while line_of(work.blank) < first_line {
            work.step_to(work.blank + across);
        }
        while line_of(work.blank) > first_line + 1 {
            work.step_to(work.blank - across);
        }
        let place = work.blank / along % length;
        let lane = line_of(work.blank) - first_line;
        let mut strip = Strip { origin: first_line * across, along, across, rotation, place, lane };
        strip.sort(work, 0..length, &mut keys)?;
    }
    Ok(())
}

impl Strip {
    #[inline(always)]
    fn cell(&self, place: usize, lane: usize) -> usize {
        self.origin + place * self.along + lane * self.across
    }

    #[inline(always)]
    fn key(&self, work: &Workspace<'_>, place: usize, lane: usize) -> u32 {
        work.homes[self.cell(place, lane)].0.rotate_left(self.rotation)
    }

    /// The keys of the tiles in a place. The tile beside the blank counts twice, as the blank has no key.
    #[inline(always)]
    fn keys(&self, work: &Workspace<'_>, place: usize) -> [u32; 2] {
        let lanes = if place == self.place { [1 - self.lane; 2] } else { [0, 1] };
        [self.key(work, place, lanes[0]), self.key(work, place, lanes[1])]
    }

    /// Sorts some places, until the stretches left unsorted are short. `keys` is scratch space.
    fn sort(&mut self, work: &mut Workspace<'_>, places: Range<usize>, keys: &mut Vec<u32>) -> Result<(), Shortfall> {
        if places.len() <= SHORTEST_STRETCH {
            return Ok(());
        }
        let middle = places.start.midpoint(places.end);
        keys.clear();
        keys.extend(places.clone().flat_map(|place| self.keys(work, place)));
        let (_, &mut median, _) = keys.select_nth_unstable(2 * (middle - places.start));
        self.partition(work, places.clone(), middle, median)?;

        // The half that holds the blank goes first.
        let mut halves = [places.start..middle, middle..places.end];
        if self.place >= middle {
            halves.reverse();
        }
        for half in halves {
            self.sort(work, half, keys)?;
        }
        Ok(())
    }

    /// Takes the tiles with keys below `median` before `middle`, and the others after it.
    fn partition(
        &mut self,
        work: &mut Workspace<'_>,
        places: Range<usize>,
        middle: usize,
        median: u32,
    ) -> Result<(), Shortfall> {
        // The outermost places that hold a tile on the wrong side.
        let mut low = places.start;
        let mut high = places.end - 1;
        let mut forwards = self.place < middle;
        // The runs are limited, so that it ends whatever the tiles do. Placing puts right what it leaves.
        for _ in 0..4 * places.len() {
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
                self.run::<true>(work, high, median);
            } else {
                self.run::<false>(work, low, median);
            }
            forwards = !forwards;
        }
        Ok(())
    }

    /// Runs the blank to a place. It changes lane where only the other has a tile that should go the opposite way.
    #[inline(always)]
    fn run<const FORWARDS: bool>(&mut self, work: &mut Workspace<'_>, to: usize, median: u32) {
        let is_short_of_target = |place: usize| if FORWARDS { place < to } else { place > to };
        while is_short_of_target(self.place) {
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
