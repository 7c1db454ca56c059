//! Puts the tiles home one at a time, peeling the last row or column off what is left until 2x2 remains.
//!
//! Lines are filled from whichever end the blank is at. The last two tiles of a line cannot be placed one after the
//! other, so they are brought into a small window, and a search there places both.

use std::collections::VecDeque;
use std::sync::LazyLock;

use hashbrown::HashMap;

use super::Work;
use crate::Shortfall;

/// A place in the line being filled, and a depth away from it: the line itself is at depth 0.
type Point = [usize; 2];

/// The window at a line's end is two places by three depths, and its cells are numbered `2 * depth + place`.
const WINDOW: usize = 6;

struct Placer<'a, 'b> {
    work: &'a mut Work<'b>,
    /// For each home, the row and column of its tile.
    tiles: Vec<[u16; 2]>,
    /// What is left, and how the line being filled lies in it.
    width: usize,
    height: usize,
    is_row: bool,
    is_reversed: bool,
    /// The places below this are filled.
    filled: usize,
    blank: Point,
}

pub(super) fn place(work: &mut Work<'_>) -> Result<(), Shortfall> {
    let (width, height) = (work.width, work.height);
    let mut tiles = vec![[0; 2]; work.homes.len()];
    for (cell, &home) in work.homes.iter().enumerate() {
        tiles[(home as usize >> 16) * width + (home as usize & 0xffff)] =
            [(cell / width) as u16, (cell % width) as u16];
    }
    let mut placer = Placer { work, tiles, width, height, is_row: true, is_reversed: false, filled: 0, blank: [0; 2] };
    while placer.width.max(placer.height) > 2 {
        placer.fill_line()?;
    }
    // The three tiles left are in the right cyclic order, so going round one way or the other brings them home.
    let ring = [0, 1, width + 1, width];
    let is_solved = |homes: [u32; 4]| homes == [0, 1, 1 << 16 | 1, 1 << 16];
    let (mut homes, first) = (
        ring.map(|cell| work.homes[cell]),
        ring.iter().position(|&cell| cell == work.blank).expect("the blank is left"),
    );
    let mut turns = 0;
    while !is_solved(homes) {
        assert!(turns < 12, "the board is solvable");
        homes.swap((first + turns) % 4, (first + turns + 1) % 4);
        turns += 1;
    }
    let (turns, way) = if turns <= 6 { (turns, 1) } else { (12 - turns, 3) };
    (1..=turns).for_each(|turn| work.step_to(ring[(first + way * turn) % 4]));
    Ok(())
}

/// For the window's cells of the two tiles and the blank, the blank's next cell on a shortest way to placing both.
static ENDINGS: LazyLock<HashMap<[usize; 3], usize>> = LazyLock::new(endings);

fn endings() -> HashMap<[usize; 3], usize> {
    let mut open: VecDeque<[usize; 3]> = (2..WINDOW).map(|blank| [0, 1, blank]).collect();
    let mut endings: HashMap<_, _> = open.iter().map(|&state| (state, state[2])).collect();
    while let Some(state) = open.pop_front() {
        let blank = state[2];
        for target in [blank ^ 1, blank + 2, blank.wrapping_sub(2)].into_iter().filter(|&target| target < WINDOW) {
            let before = state.map(|cell| {
                if cell == target {
                    blank
                } else if cell == blank {
                    target
                } else {
                    cell
                }
            });
            endings.entry(before).or_insert_with(|| {
                open.push_back(before);
                blank
            });
        }
    }
    endings
}

fn distance(from: Point, to: Point) -> usize {
    from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])
}

impl Placer<'_, '_> {
    /// The line's length, and the number of lines left.
    fn extent(&self) -> Point {
        if self.is_row { [self.width, self.height] } else { [self.height, self.width] }
    }

    fn row_and_column(&self, [place, depth]: Point) -> [usize; 2] {
        let [length, lines] = self.extent();
        let (along, line) = (if self.is_reversed { length - 1 - place } else { place }, lines - 1 - depth);
        if self.is_row { [line, along] } else { [along, line] }
    }

    fn point(&self, [row, column]: [usize; 2]) -> Point {
        let ([length, lines], (along, line)) = (self.extent(), if self.is_row { (column, row) } else { (row, column) });
        [if self.is_reversed { length - 1 - along } else { along }, lines - 1 - line]
    }

    fn cell(&self, point: Point) -> usize {
        let [row, column] = self.row_and_column(point);
        row * self.work.width + column
    }

    /// Where the tile is that belongs in a place of the line.
    fn tile(&self, place: usize) -> Point {
        self.point(self.tiles[self.cell([place, 0])].map(usize::from))
    }

    fn step_to(&mut self, point: Point) {
        let (cell, left) = (self.cell(point), self.row_and_column(self.blank));
        let home = self.work.homes[cell] as usize;
        self.tiles[(home >> 16) * self.work.width + (home & 0xffff)] = left.map(|part| part as u16);
        self.work.step_to(cell);
        self.blank = point;
    }

    fn fill_line(&mut self) -> Result<(), Shortfall> {
        let blank = [self.work.blank / self.work.width, self.work.blank % self.work.width];
        // Rows are peeled one after another while they can be, so that each begins where the last one ended.
        (self.is_row, self.is_reversed) = (self.height > 2 && self.height * 2 > self.width, false);
        let length = self.extent()[0];
        self.is_reversed = self.point(blank)[0] >= length / 2;
        self.blank = self.point(blank);
        for place in 0..length - 2 {
            self.work.poll()?;
            self.filled = place;
            self.carry(place, [place, 0], None);
        }
        self.filled = length - 2;
        self.fill_end();
        *if self.is_row { &mut self.height } else { &mut self.width } -= 1;
        Ok(())
    }

    fn fill_end(&mut self) {
        let (first, last) = (self.filled, self.filled + 1);
        if (self.tile(first), self.tile(last)) == ([first, 0], [last, 0]) {
            return;
        }
        // With the first tile in the corner, the second can be brought to any cell of the window's far end.
        let is_in_window = |point: Point| point[0] >= first && point[1] < WINDOW / 2;
        if ![self.tile(first), self.tile(last), self.blank].into_iter().all(is_in_window) {
            self.carry(first, [last, 0], None);
            if !is_in_window(self.tile(last)) {
                self.carry(last, [last, 1], Some([last, 0]));
            }
            let (other, entrances) = (self.tile(last), [[first, 1], [first, 2], [last, 2]]);
            if !is_in_window(self.blank) {
                let entrance = entrances
                    .into_iter()
                    .filter(|&point| point != other)
                    .min_by_key(|&point| distance(point, self.blank));
                self.walk(entrance.expect("two entrances are free"), other, Some([last, 0]), is_in_window);
            }
        }
        loop {
            let state = [self.tile(first), self.tile(last), self.blank].map(|[place, depth]| 2 * depth + place - first);
            match ENDINGS[&state] {
                next if next == state[2] => return,
                next => self.step_to([first + next % 2, next / 2]),
            }
        }
    }

    fn is_open(&self, point: Point, pinned: Option<Point>) -> bool {
        let extent = self.extent();
        point[0] < extent[0]
            && point[1] < extent[1]
            && (point[1] > 0 || point[0] >= self.filled)
            && Some(point) != pinned
    }

    /// The open points next to one that are nearer to another.
    fn towards(&self, from: Point, to: Point, pinned: Option<Point>) -> impl Iterator<Item = Point> + use<> {
        let step = |axis: usize| {
            let mut next = from;
            next[axis] = if to[axis] > from[axis] { from[axis] + 1 } else { from[axis].wrapping_sub(1) };
            (from[axis] != to[axis] && self.is_open(next, pinned)).then_some(next)
        };
        [step(0), step(1)].into_iter().flatten()
    }

    /// Carries the tile that belongs in `place` to a point, leaving alone the tile at `pinned`.
    fn carry(&mut self, place: usize, to: Point, pinned: Option<Point>) {
        while self.tile(place) != to {
            let (tile, blank) = (self.tile(place), self.blank);
            // The side that the blank reaches soonest, which makes the tile go diagonally: three moves a step, not five.
            let detour = |next: Point| {
                distance(blank, next)
                    + 2 * usize::from(
                        (0..2).any(|axis| blank[axis] == tile[axis] && next[axis] == tile[axis])
                            && distance(blank, next) > distance(blank, tile),
                    )
            };
            let next = self
                .towards(tile, to, pinned)
                .min_by_key(|&next| (detour(next), next[0].abs_diff(to[0]).max(next[1].abs_diff(to[1]))));
            self.walk(next.expect("a way is open"), tile, pinned, |_| false);
            self.step_to(tile);
        }
    }

    /// Takes the blank to a point, or until `is_enough`, without moving the tiles at `avoided` and `pinned`.
    fn walk(&mut self, to: Point, avoided: Point, pinned: Option<Point>, is_enough: impl Fn(Point) -> bool) {
        while self.blank != to && !is_enough(self.blank) {
            // Of two equally short ways, the one that does the tile in the way most good.
            let gain = |next: Point| {
                let (home, [from, to]) = (
                    self.work.homes[self.cell(next)] as usize,
                    [next, self.blank].map(|point| self.row_and_column(point)),
                );
                let home = [home >> 16, home & 0xffff];
                distance(to, home).pow(2) as isize - distance(from, home).pow(2) as isize
            };
            let is_clear = |&next: &Point| {
                next != avoided && (next == to || self.towards(next, to, pinned).any(|after| after != avoided))
            };
            match self.towards(self.blank, to, pinned).filter(is_clear).min_by_key(|&next| gain(next)) {
                Some(next) => self.step_to(next),
                None => self.go_round(to, avoided, pinned),
            }
        }
    }

    /// Finds the way past an obstacle: the shortest to a point that is `to`, or three steps nearer to it.
    fn go_round(&mut self, to: Point, avoided: Point, pinned: Option<Point>) {
        // Nearly always it is a tile being carried straight, with the blank just behind it and room at its side.
        if distance(self.blank, avoided) == 1 && distance(avoided, to) == 1 {
            let across = usize::from(self.blank[1] == to[1]);
            let is_straight = self.blank[across] == to[across];
            for side in [1, usize::MAX].into_iter().filter(|_| is_straight) {
                let mut way = [self.blank, avoided, to, to];
                way[..3].iter_mut().for_each(|point| point[across] = point[across].wrapping_add(side));
                if way.iter().all(|&point| self.is_open(point, pinned)) {
                    return way.into_iter().for_each(|point| self.step_to(point));
                }
            }
        }
        let near_enough = distance(self.blank, to).saturating_sub(3);
        let mut reached: Vec<(Point, usize)> = Vec::with_capacity(32);
        reached.push((self.blank, 0));
        let mut index = 0;
        while distance(reached[index].0, to) > near_enough {
            let [place, depth] = reached[index].0;
            for next in
                [[place, depth + 1], [place + 1, depth], [place.wrapping_sub(1), depth], [place, depth.wrapping_sub(1)]]
            {
                if next != avoided && self.is_open(next, pinned) && reached.iter().all(|&(point, _)| point != next) {
                    reached.push((next, index));
                }
            }
            index += 1;
        }
        let mut way = Vec::new();
        while index > 0 {
            way.push(reached[index].0);
            index = reached[index].1;
        }
        way.into_iter().rev().for_each(|point| self.step_to(point));
    }
}
