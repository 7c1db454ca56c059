//! Puts the tiles home one at a time, peeling the last row or column off what is left until 2x2 remains.
//!
//! Lines are filled from whichever end the blank is at. Rows and columns, and both ends, share one logic by working
//! in [`Point`]s. The last two tiles of a line cannot be placed one after the other, so they are brought into a small
//! window, and a table places both.

use std::collections::VecDeque;
use std::sync::LazyLock;

use hashbrown::HashMap;

use super::workspace::{Home, Shortfall, Workspace};

/// A place along the line being filled, and a depth away from it: the line itself is at depth 0.
type Point = [usize; 2];

/// The window at a line's end is two places by three depths, and its cells are numbered `2 * depth + place`.
const WINDOW_DEPTH: usize = 3;
const WINDOW_CELLS: usize = 2 * WINDOW_DEPTH;

/// The window's cells of the last tile but one, the last tile, and the blank.
type WindowState = [usize; 3];

/// For each state, the blank's next cell on a shortest way to placing both tiles. `None` once they are placed.
static ENDINGS: LazyLock<HashMap<WindowState, Option<usize>>> = LazyLock::new(endings);

/// By breadth-first search from the states with both tiles placed.
fn endings() -> HashMap<WindowState, Option<usize>> {
    let mut open: VecDeque<WindowState> = (2..WINDOW_CELLS).map(|blank| [0, 1, blank]).collect();
    let mut endings: HashMap<_, _> = open.iter().map(|&state| (state, None)).collect();
    while let Some([first, last, blank]) = open.pop_front() {
        let neighbours = [blank ^ 1, blank + 2, blank.wrapping_sub(2)];
        for target in neighbours.into_iter().filter(|&target| target < WINDOW_CELLS) {
            let moved = |tile: usize| if tile == target { blank } else { tile };
            let before = [moved(first), moved(last), target];
            endings.entry(before).or_insert_with(|| {
                open.push_back(before);
                Some(blank)
            });
        }
    }
    endings
}

struct Placer<'a, 'b> {
    work: &'a mut Workspace<'b>,
    /// For each home, the row and column of its tile.
    tiles: Vec<[u16; 2]>,
    /// The size of what is left.
    width: usize,
    height: usize,
    /// Whether the line being filled is a row, and whether its places run right to left, or upwards.
    is_row: bool,
    is_reversed: bool,
    /// The places below this are filled.
    filled: usize,
    blank: Point,
}

pub(super) fn place(work: &mut Workspace<'_>) -> Result<(), Shortfall> {
    let Workspace { width, height, .. } = *work;
    let mut tiles = vec![[0; 2]; work.homes.len()];
    for (cell, home) in work.homes.iter().enumerate() {
        tiles[home.cell(width)] = [(cell / width) as u16, (cell % width) as u16];
    }
    let mut placer = Placer { work, tiles, width, height, is_row: true, is_reversed: false, filled: 0, blank: [0; 2] };
    while placer.width.max(placer.height) > 2 {
        placer.fill_line()?;
    }
    solve_corner(work);
    Ok(())
}

/// Solves the last 2x2. Its twelve solvable boards form one cycle, so the blank goes round whichever way is shorter.
fn solve_corner(work: &mut Workspace<'_>) {
    const CYCLE: usize = 12;
    let clockwise = [0, 1, work.width + 1, work.width];
    let solved = [Home::new(0, 0), Home::new(0, 1), Home::new(1, 1), Home::new(1, 0)];
    let start = clockwise.iter().position(|&cell| cell == work.blank).expect("the blank is in what is left");

    let mut homes = clockwise.map(|cell| work.homes[cell]);
    let mut clockwise_steps = 0;
    while homes != solved {
        assert!(clockwise_steps < CYCLE, "the board is solvable");
        homes.swap((start + clockwise_steps) % 4, (start + clockwise_steps + 1) % 4);
        clockwise_steps += 1;
    }

    let steps = clockwise_steps.min(CYCLE - clockwise_steps);
    // Three places on round the ring is one place back.
    let stride = if steps == clockwise_steps { 1 } else { 3 };
    for step in 1..=steps {
        work.step_to(clockwise[(start + stride * step) % 4]);
    }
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
        let along = if self.is_reversed { length - 1 - place } else { place };
        let line = lines - 1 - depth;
        if self.is_row { [line, along] } else { [along, line] }
    }

    /// The inverse of [`Self::row_and_column`].
    fn point(&self, [row, column]: [usize; 2]) -> Point {
        let [length, lines] = self.extent();
        let [along, line] = if self.is_row { [column, row] } else { [row, column] };
        let place = if self.is_reversed { length - 1 - along } else { along };
        [place, lines - 1 - line]
    }

    fn cell(&self, point: Point) -> usize {
        let [row, column] = self.row_and_column(point);
        row * self.work.width + column
    }

    /// Where the tile is that belongs in a place of the line.
    fn tile(&self, place: usize) -> Point {
        let home = self.cell([place, 0]);
        self.point(self.tiles[home].map(usize::from))
    }

    /// Moves the blank to a point next to it.
    fn step_to(&mut self, point: Point) {
        let cell = self.cell(point);
        let home = self.work.homes[cell].cell(self.work.width);
        self.tiles[home] = self.row_and_column(self.blank).map(|coordinate| coordinate as u16);
        self.work.step_to(cell);
        self.blank = point;
    }

    /// Fills the last row or column of what is left, and takes it off.
    fn fill_line(&mut self) -> Result<(), Shortfall> {
        // Rows are peeled one after another while they can be, so that each begins where the last one ended.
        self.is_row = self.height > 2 && self.height * 2 > self.width;
        let [length, _] = self.extent();
        let blank_row = self.work.blank / self.work.width;
        let blank_column = self.work.blank % self.work.width;
        let blank_along = if self.is_row { blank_column } else { blank_row };
        self.is_reversed = blank_along >= length / 2;
        self.blank = self.point([blank_row, blank_column]);

        for place in 0..length - 2 {
            self.work.poll()?;
            self.filled = place;
            self.carry(place, [place, 0], None);
        }
        self.filled = length - 2;
        self.fill_end();
        if self.is_row {
            self.height -= 1;
        } else {
            self.width -= 1;
        }
        Ok(())
    }

    /// Fills the last two places of the line.
    fn fill_end(&mut self) {
        let first = self.filled;
        let last = first + 1;
        let corner = [last, 0];
        if self.tile(first) == [first, 0] && self.tile(last) == corner {
            return;
        }

        // 1. Bring both tiles and the blank into the window. The first tile waits in the corner, out of the way.
        let is_in_window = |[place, depth]: Point| place >= first && depth < WINDOW_DEPTH;
        if ![self.tile(first), self.tile(last), self.blank].into_iter().all(is_in_window) {
            self.carry(first, corner, None);
            if !is_in_window(self.tile(last)) {
                self.carry(last, [last, 1], Some(corner));
            }
            if !is_in_window(self.blank) {
                let last_tile = self.tile(last);
                let entrances = [[first, 1], [first, 2], [last, 2]].into_iter().filter(|&point| point != last_tile);
                let nearest = entrances.min_by_key(|&point| distance(point, self.blank));
                self.walk(nearest.expect("two entrances are free"), last_tile, Some(corner), is_in_window);
            }
        }

        // 2. Follow the table.
        loop {
            let state = [self.tile(first), self.tile(last), self.blank].map(|[place, depth]| 2 * depth + place - first);
            let Some(next) = ENDINGS[&state] else { return };
            self.step_to([first + next % 2, next / 2]);
        }
    }

    /// Whether a point is in what is left, and is neither filled nor `pinned`.
    fn is_open(&self, point: Point, pinned: Option<Point>) -> bool {
        let [place, depth] = point;
        let [length, lines] = self.extent();
        place < length && depth < lines && (depth > 0 || place >= self.filled) && Some(point) != pinned
    }

    /// The open points next to one that are nearer to another.
    fn towards(&self, from: Point, to: Point, pinned: Option<Point>) -> impl Iterator<Item = Point> + use<> {
        let step = |axis: usize| {
            let mut next = from;
            next[axis] = if to[axis] > from[axis] { from[axis] + 1 } else { from[axis].wrapping_sub(1) };
            if from[axis] != to[axis] && self.is_open(next, pinned) { Some(next) } else { None }
        };
        [step(0), step(1)].into_iter().flatten()
    }

    /// Carries the tile that belongs in `place` to a point, leaving alone the tile at `pinned`.
    fn carry(&mut self, place: usize, to: Point, pinned: Option<Point>) {
        while self.tile(place) != to {
            let tile = self.tile(place);
            let blank = self.blank;
            // The tile goes to the side that the blank reaches soonest. That makes it zigzag, at three moves a step
            // where going straight takes five.
            let moves_to_reach = |next: Point| {
                let is_in_line = (0..2).any(|axis| blank[axis] == tile[axis] && next[axis] == tile[axis]);
                let is_behind_tile = is_in_line && distance(blank, next) > distance(blank, tile);
                distance(blank, next) + 2 * usize::from(is_behind_tile)
            };
            // A tie goes to the step that leaves the way more diagonal.
            let longer_side_left = |next: Point| next[0].abs_diff(to[0]).max(next[1].abs_diff(to[1]));
            let next =
                self.towards(tile, to, pinned).min_by_key(|&next| (moves_to_reach(next), longer_side_left(next)));
            self.walk(next.expect("a way is open"), tile, pinned, |_| false);
            self.step_to(tile);
        }
    }

    /// Takes the blank to a point, or until `is_enough`, without moving the tiles at `avoided` and `pinned`.
    fn walk(&mut self, to: Point, avoided: Point, pinned: Option<Point>, is_enough: impl Fn(Point) -> bool) {
        while self.blank != to && !is_enough(self.blank) {
            // A step is clear if it neither lands on the avoided tile, nor leaves that as the only way on.
            let is_clear = |&next: &Point| {
                next != avoided && (next == to || self.towards(next, to, pinned).any(|after| after != avoided))
            };
            // Of two clear steps, take the one that does most for the tile that it moves, by its squared distance.
            let harm = |next: Point| {
                let home = self.work.homes[self.cell(next)];
                let home = [home.row(), home.column()];
                let before = distance(self.row_and_column(next), home);
                let after = distance(self.row_and_column(self.blank), home);
                after.pow(2) as isize - before.pow(2) as isize
            };
            match self.towards(self.blank, to, pinned).filter(is_clear).min_by_key(|&next| harm(next)) {
                Some(next) => self.step_to(next),
                None => self.go_round(to, avoided, pinned),
            }
        }
    }

    /// Takes the blank past an obstacle, by the shortest way to a point that is `to`, or three steps nearer to it.
    fn go_round(&mut self, to: Point, avoided: Point, pinned: Option<Point>) {
        // 1. Nearly always the obstacle is a tile being carried straight, with the blank just behind it and `to` just
        //    ahead. Pass it on whichever side is open.
        let across = usize::from(self.blank[1] == to[1]);
        let is_straight = self.blank[across] == to[across];
        if distance(self.blank, avoided) == 1 && distance(avoided, to) == 1 && is_straight {
            for side in [1, -1] {
                let beside = |mut point: Point| {
                    point[across] = point[across].wrapping_add_signed(side);
                    point
                };
                let way = [beside(self.blank), beside(avoided), beside(to), to];
                if way.iter().all(|&point| self.is_open(point, pinned)) {
                    for point in way {
                        self.step_to(point);
                    }
                    return;
                }
            }
        }

        // 2. Otherwise search breadth-first. Each point reached has the index of the one before it.
        let near_enough = distance(self.blank, to).saturating_sub(3);
        let mut reached: Vec<(Point, usize)> = Vec::with_capacity(32);
        reached.push((self.blank, 0));
        let mut index = 0;
        while distance(reached[index].0, to) > near_enough {
            let [place, depth] = reached[index].0;
            let neighbours = [
                [place, depth + 1],
                [place + 1, depth],
                [place.wrapping_sub(1), depth],
                [place, depth.wrapping_sub(1)],
            ];
            for next in neighbours {
                if next != avoided && self.is_open(next, pinned) && reached.iter().all(|&(point, _)| point != next) {
                    reached.push((next, index));
                }
            }
            index += 1;
        }

        // 3. Trace the way back, and follow it.
        let mut way = Vec::new();
        while index > 0 {
            let (point, previous) = reached[index];
            way.push(point);
            index = previous;
        }
        for point in way.into_iter().rev() {
            self.step_to(point);
        }
    }
}
