//! What the beam's score is made of. The score of a board is the sum of the weights of its features; lower is better.
//!
//! Features speak of a tile's *displacement*, from its cell to its home: alone, in pairs, and in squares of four. A
//! *bond* is the difference between the displacements of two adjacent tiles, which is zero if they can travel home
//! together. No feature names a size, a goal or a direction, so one set of weights serves every board. Each has a
//! number below [`COUNT`], which is its place in a line of a file of weights.
//!
//! Bonds, pairs and squares are the *joint* features. They see which tiles are in each other's way now. A board is as
//! far from the goal as its inverse is, so a *two-sided* score also has the joint features of the inverse, which see
//! the tiles that will be in each other's way at the end. Those are numbered on from [`COUNT`], by [`of_inverse`].

use std::sync::LazyLock;

use crate::position::Shape;

/// The neighbours whose displacements are weighed in pairs. The first four are in the order of the blank's moves,
/// and the next four are the far corners of the squares round a cell.
pub(super) const NEIGHBOURS: [[i32; 2]; 12] =
    [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1], [2, 0], [-2, 0], [0, 2], [0, -2]];

/// A pair sees each part of a displacement only up to this.
const REACH: i32 = 3;
const SPAN: i32 = 2 * REACH + 1;

/// A bond sees each part of a difference only up to this.
pub(super) const BOND_REACH: i32 = 9;

/// A *class* is a displacement so clipped, or one of these two.
pub(super) const BLANK: usize = (SPAN * SPAN) as usize;
pub(super) const WALL: usize = BLANK + 1;
pub(super) const CLASSES: usize = WALL + 1;

/// A *heading* is a class with only the signs of its displacement: there are nine of those, the blank and the wall.
pub(super) const HEADINGS: usize = 11;

/// Where a tile is, or belongs, is weighed with its distance only up to this.
pub(super) const NEAR: usize = 5;

/// Weights change as the mean distance of the tiles from home, in tenths, falls below each of these.
const STAGE_ENDS: [usize; 4] = [50, 28, 15, 7];
pub(super) const STAGES: usize = STAGE_ENDS.len() + 1;

// The weight of a distance is piecewise linear. Each of its first steps has a weight of its own, and after those the
// slope changes only at some bends. Each such weight is one *kind* of step.
pub(super) const NEAR_STEPS: usize = 5;
const BENDS: [usize; 7] = [5, 7, 10, 14, 20, 30, 50];
pub(super) const STEP_KINDS: usize = NEAR_STEPS + BENDS.len();

/// The bands of distance from the blank's home that cells are divided into.
const REMOTENESSES: usize = 6;

/// A cell is weighed by its remoteness, and by whether it is in a corner, on a side or in the middle.
const CELL_KINDS: usize = REMOTENESSES + 3;

/// The number of [`Role`]s.
const ROLES: usize = 3;

/// The rotations and reflections of a square.
const SYMMETRIES: usize = 8;

// Where each family of features begins.
pub(super) const AXIS_STEPS: usize = 0;
pub(super) const TAXICAB_STEPS: usize = AXIS_STEPS + STEP_KINDS;
const ANCHOR_STEPS: usize = TAXICAB_STEPS + STEP_KINDS;
pub(super) const RETURN_STEPS: usize = ANCHOR_STEPS + STEP_KINDS;
const PLACES: usize = RETURN_STEPS + STEP_KINDS;
pub(super) const BONDS: usize = PLACES + ROLES * CELL_KINDS * NEAR;
pub(super) const PAIRS: usize = BONDS + ((2 * BOND_REACH + 1) * (BOND_REACH + 1)) as usize;

pub(super) static COUNT: LazyLock<usize> = LazyLock::new(|| NUMBERS.count);

/// The number that a joint feature has on the inverse.
pub(super) fn of_inverse(feature: usize) -> usize {
    feature - BONDS + *COUNT
}

/// The class of the opposite displacement, which a tile has on the inverse.
#[inline(always)]
pub(super) fn opposite_class(class: usize) -> usize {
    BLANK - 1 - class
}

/// The features of pairs and of squares. Those that are mirror images of each other are the same.
struct Numbers {
    pairs: Vec<u16>,
    squares: Vec<u16>,
    count: usize,
}

static NUMBERS: LazyLock<Numbers> = LazyLock::new(|| {
    let class_images: [[usize; CLASSES]; SYMMETRIES] =
        std::array::from_fn(|symmetry| std::array::from_fn(|class| class_image(class, symmetry)));
    let a_class_with_heading: [usize; HEADINGS] = std::array::from_fn(|wanted| {
        (0..CLASSES).find(|&class| heading(class) == wanted).expect("every heading has a class")
    });

    let mut count = PAIRS;
    let pairs = number_orbits(&mut count, NEIGHBOURS.len() * CLASSES * CLASSES, |index, symmetry| {
        let [down, right] = image(NEIGHBOURS[index / CLASSES / CLASSES], symmetry);
        let first = class_images[symmetry][index / CLASSES % CLASSES];
        let second = class_images[symmetry][index % CLASSES];
        // A pair is the same from either end.
        let forwards = pair_index(neighbour_at([down, right]), first, second);
        let backwards = pair_index(neighbour_at([-down, -right]), second, first);
        forwards.min(backwards)
    });
    let squares = number_orbits(&mut count, HEADINGS.pow(4), |index, symmetry| {
        // A square's index has a digit for each corner, row by row. The symmetry moves the corner and turns its
        // heading.
        let term = |corner: u32| {
            let from_centre = [corner / 2, corner % 2].map(|side| side as i32 * 2 - 1);
            let [down, right] = image(from_centre, symmetry);
            let new_corner = 2 * u32::from(down > 0) + u32::from(right > 0);
            let class = a_class_with_heading[index / HEADINGS.pow(corner) % HEADINGS];
            heading(class_images[symmetry][class]) * HEADINGS.pow(new_corner)
        };
        (0..4).map(term).sum()
    });
    Numbers { pairs, squares, count }
});

/// A number for each index below `len`, which it shares with its images under the symmetries. New numbers are taken
/// from `count`.
fn number_orbits(count: &mut usize, len: usize, image: impl Fn(usize, usize) -> usize) -> Vec<u16> {
    let mut numbers = Vec::with_capacity(len);
    for index in 0..len {
        let least = (0..SYMMETRIES).map(|symmetry| image(index, symmetry)).fold(index, usize::min);
        if least == index {
            numbers.push(*count as u16);
            *count += 1;
        } else {
            numbers.push(numbers[least]);
        }
    }
    numbers
}

/// A displacement under a symmetry, whose three bits flip the rows, flip the columns, and transpose.
fn image([down, right]: [i32; 2], symmetry: usize) -> [i32; 2] {
    let down = if symmetry & 1 != 0 { -down } else { down };
    let right = if symmetry & 2 != 0 { -right } else { right };
    if symmetry & 4 != 0 { [right, down] } else { [down, right] }
}

fn class_image(old: usize, symmetry: usize) -> usize {
    if old >= BLANK { old } else { class(image(clipped_displacement(old), symmetry)) }
}

/// The inverse of [`class`], for a class that is neither the blank nor a wall.
const fn clipped_displacement(class: usize) -> [i32; 2] {
    [class as i32 / SPAN - REACH, class as i32 % SPAN - REACH]
}

fn neighbour_at(offset: [i32; 2]) -> usize {
    NEIGHBOURS.iter().position(|&other| other == offset).expect("the neighbours are symmetric")
}

fn pair_index(neighbour: usize, first: usize, second: usize) -> usize {
    (neighbour * CLASSES + first) * CLASSES + second
}

pub(super) const fn heading(class: usize) -> usize {
    if class >= BLANK {
        return 9 + class - BLANK;
    }
    let [down, right] = clipped_displacement(class);
    ((down.signum() + 1) * 3 + right.signum() + 1) as usize
}

/// For each square round a cell: its neighbours in the column, in the row and across. They are listed by
/// the corner that the cell is in, row by row.
pub(super) const SQUARES: [[usize; 3]; 4] = [[0, 2, 4], [0, 3, 5], [1, 2, 6], [1, 3, 7]];

/// By a place in the index of a square's other three cells, and by class: the class's heading times the place's worth.
pub(super) const HEADING_TERMS: [[u16; 64]; 3] = {
    let mut terms = [[0; 64]; 3];
    let mut class = 0;
    while class < CLASSES {
        terms[0][class] = heading(class) as u16;
        terms[1][class] = (heading(class) * HEADINGS) as u16;
        terms[2][class] = (heading(class) * HEADINGS * HEADINGS) as u16;
        class += 1;
    }
    terms
};

/// The feature of a square round a cell, from the cell's heading and those of the others, as in [`SQUARES`].
pub(super) fn square_round(corner: usize, own: usize, others: [usize; 3]) -> usize {
    let mut headings = [own; 4];
    [headings[corner ^ 2], headings[corner ^ 1], headings[corner ^ 3]] = others;
    square(headings)
}

/// The feature of a square of four cells, from their headings row by row.
fn square(headings: [usize; 4]) -> usize {
    let index = headings.iter().rev().fold(0, |index, heading| index * HEADINGS + heading);
    NUMBERS.squares[index].into()
}

/// The stage of a search whose best board is this far from the goal. It only rises.
pub(super) fn stage(taxicab: usize, cells: usize) -> usize {
    STAGE_ENDS.iter().filter(|&&end| taxicab * 10 < end * cells).count()
}

/// The class of a displacement, given as rows down and columns right.
pub(super) fn class(displacement: [i32; 2]) -> usize {
    let [down, right] = displacement.map(|part| part.clamp(-REACH, REACH) + REACH);
    (down * SPAN + right) as usize
}

/// The feature of a cell and one of its [`NEIGHBOURS`], from their classes.
pub(super) fn pair(neighbour: usize, first: usize, second: usize) -> usize {
    NUMBERS.pairs[pair_index(neighbour, first, second)].into()
}

/// The feature of a tile and the one in an adjacent cell, one of the first four [`NEIGHBOURS`], given the way from the
/// first's home to the second's.
pub(super) fn bond(neighbour: usize, [down, right]: [i32; 2]) -> usize {
    let [unit_down, unit_right] = NEIGHBOURS[neighbour];
    let along = down * unit_down + right * unit_right - 1;
    let across = down * unit_right + right * unit_down;
    BONDS
        + ((along.clamp(-BOND_REACH, BOND_REACH) + BOND_REACH) * (BOND_REACH + 1) + across.abs().min(BOND_REACH))
            as usize
}

/// The features of a distance. A near step has a weight of its own. A far one has the last of those, and a rise for
/// each bend that it is past, so that distances too great to have been learned from still count for more.
fn steps(family: usize, count: usize) -> impl Iterator<Item = usize> {
    let kinds_of = |step: usize| {
        let bends_passed = BENDS.iter().filter(|&&bend| step >= bend).count();
        let rises = NEAR_STEPS..NEAR_STEPS + bends_passed;
        rises.chain([step.min(NEAR_STEPS - 1)])
    };
    (0..count).flat_map(kinds_of).map(move |kind| family + kind)
}

/// The features of a tile's displacement.
pub(super) fn displacement([down, right]: [i32; 2]) -> impl Iterator<Item = usize> {
    let down = down.unsigned_abs() as usize;
    let right = right.unsigned_abs() as usize;
    steps(AXIS_STEPS, down).chain(steps(AXIS_STEPS, right)).chain(steps(TAXICAB_STEPS, down + right))
}

/// What a cell is to the thing being weighed.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Home,
    Cell,
    Blank,
}

/// The features of a cell in a role, for a tile that is so far from home: how remote the cell is from the blank's home,
/// where the solution must end, and how many walls it touches.
pub(super) fn place(shape: Shape, cell: usize, role: Role, distance: usize) -> impl Iterator<Item = usize> {
    let size = shape.size;
    let corners = [0, size.width() - 1, size.cells() - size.width(), size.cells() - 1];
    let farthest = corners.into_iter().map(|corner| size.taxicab(corner, shape.home)).fold(0, usize::max);
    let remoteness = size.taxicab(cell, shape.home) * REMOTENESSES / (farthest + 1);
    let kinds = [remoteness, REMOTENESSES + size.place(cell) as usize];
    let first = PLACES + role as usize * CELL_KINDS * NEAR;
    kinds.into_iter().flat_map(move |kind| (0..distance.min(NEAR)).map(move |step| first + kind * NEAR + step))
}

/// The features of the blank's distance from the *anchor*: the cell farthest from the blank's home that holds the wrong
/// tile. Any solution must take the blank there, and then home.
pub(super) fn to_anchor(distance: usize) -> impl Iterator<Item = usize> {
    steps(ANCHOR_STEPS, distance)
}

/// The features of the distance from the anchor to the blank's home.
pub(super) fn from_anchor(distance: usize) -> impl Iterator<Item = usize> {
    steps(RETURN_STEPS, distance)
}
