//! What the beam's score is made of. The score of a board is the sum of the weights of its features; lower is better.
//!
//! Features speak of a tile's *displacement*, from its cell to its home: alone, in pairs, and in squares of four.
//! None names a size, a
//! goal or a direction, so one set of weights serves every board. Each has a number below [`COUNT`].

use std::sync::LazyLock;

use crate::position::Shape;

/// The neighbours whose displacements are weighed in pairs. The first four are in the order of the blank's moves,
/// and the next four are the far corners of the squares round a cell.
pub(super) const NEIGHBOURS: [[i32; 2]; 12] =
    [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1], [2, 0], [-2, 0], [0, 2], [0, -2]];

/// A pair sees each part of a displacement only up to this.
const REACH: i32 = 3;
const SPAN: i32 = 2 * REACH + 1;

/// A *class* is a displacement so clipped, or one of these two.
pub(super) const BLANK: usize = (SPAN * SPAN) as usize;
pub(super) const WALL: usize = BLANK + 1;
pub(super) const CLASSES: usize = WALL + 1;
pub(super) const HEADINGS: usize = 11;

/// Where a tile is, or belongs, is weighed with its distance only up to this.
pub(super) const NEAR: usize = 5;

/// Weights change as the mean distance of the tiles from home, in tenths, falls below each of these.
const STAGE_ENDS: [usize; 4] = [50, 28, 15, 7];
pub(super) const STAGES: usize = STAGE_ENDS.len() + 1;

pub(super) const NEAR_STEPS: usize = 5;
const BENDS: [usize; 7] = [5, 7, 10, 14, 20, 30, 50];
pub(super) const STEP_KINDS: usize = NEAR_STEPS + BENDS.len();
const REMOTENESSES: usize = 6;

// Where each family of features begins.
pub(super) const AXIS_STEPS: usize = 0;
pub(super) const TAXICAB_STEPS: usize = AXIS_STEPS + STEP_KINDS;
const ANCHOR_STEPS: usize = TAXICAB_STEPS + STEP_KINDS;
pub(super) const RETURN_STEPS: usize = ANCHOR_STEPS + STEP_KINDS;
const PLACES: usize = RETURN_STEPS + STEP_KINDS;
pub(super) const PAIRS: usize = PLACES + 3 * (REMOTENESSES + 3) * NEAR;

pub(super) static COUNT: LazyLock<usize> = LazyLock::new(|| NUMBERS.count);

/// The features of pairs and of squares. Those that are mirror images of each other are the same.
struct Numbers {
    pairs: Vec<u16>,
    squares: Vec<u16>,
    count: usize,
}

static NUMBERS: LazyLock<Numbers> = LazyLock::new(|| {
    let mut count = PAIRS;
    // Gives each index the number of the least of its images, which has had its turn already unless it is the index.
    let mut number = |len: usize, image: &dyn Fn(usize, u8) -> usize| {
        let mut numbers = Vec::with_capacity(len);
        for index in 0..len {
            let least = (0..8).map(|symmetry| image(index, symmetry)).fold(index, usize::min);
            numbers.push(numbers.get(least).copied().unwrap_or(count as u16));
            count += usize::from(least == index);
        }
        numbers
    };
    let turned_classes = [0, 1, 2, 3, 4, 5, 6, 7].map(|symmetry| {
        let displacement = |class: usize| [class as i32 / SPAN - REACH, class as i32 % SPAN - REACH];
        std::array::from_fn::<_, CLASSES, _>(
            |old| if old < BLANK { class(turned(displacement(old), symmetry)) } else { old },
        )
    });
    let pairs = number(NEIGHBOURS.len() * CLASSES * CLASSES, &|index, symmetry| {
        let offset = turned(NEIGHBOURS[index / CLASSES / CLASSES], symmetry);
        let [first, second] =
            [index / CLASSES, index].map(|class| turned_classes[usize::from(symmetry)][class % CLASSES]);
        let neighbour =
            |offset| NEIGHBOURS.iter().position(|&other| other == offset).expect("the neighbours are symmetric");
        let index = |offset, first: usize, second: usize| (neighbour(offset) * CLASSES + first) * CLASSES + second;
        index(offset, first, second).min(index(offset.map(|part| -part), second, first))
    });
    let a_class_of: [usize; HEADINGS] =
        std::array::from_fn(|wanted| (0..CLASSES).find(|&class| heading(class) == wanted).unwrap_or(0));
    let squares = number(HEADINGS.pow(4), &|index, symmetry| {
        let term = |corner: usize| {
            let [down, right] = turned([corner / 2, corner % 2].map(|part| part as i32 * 2 - 1), symmetry);
            let class = a_class_of[index / HEADINGS.pow(corner as u32) % HEADINGS];
            heading(turned_classes[usize::from(symmetry)][class]) * HEADINGS.pow((down + 1 + (right + 1) / 2) as u32)
        };
        (0..4).map(term).sum()
    });
    Numbers { pairs, squares, count }
});

fn turned([down, right]: [i32; 2], symmetry: u8) -> [i32; 2] {
    let flipped = [if symmetry & 1 > 0 { -down } else { down }, if symmetry & 2 > 0 { -right } else { right }];
    if symmetry & 4 > 0 { [flipped[1], flipped[0]] } else { flipped }
}

/// A *heading* is a class with only the signs of its displacement.
pub(super) const fn heading(class: usize) -> usize {
    if class >= BLANK {
        return 9 + class - BLANK;
    }
    (((class as i32 / SPAN - REACH).signum() + 1) * 3 + (class as i32 % SPAN - REACH).signum() + 1) as usize
}

/// For each square round a cell: its neighbours in the column, in the row and across. They are listed by
/// the corner that the cell is in, row by row.
pub(super) const SQUARES: [[usize; 3]; 4] = [[0, 2, 4], [0, 3, 5], [1, 2, 6], [1, 3, 7]];

/// By class: its heading, times its worth in each place of a square's index.
pub(super) const HEADING_TERMS: [[u16; 64]; 3] = {
    let (mut terms, mut index) = ([[0; 64]; 3], 0);
    while index < 3 * CLASSES {
        terms[index % 3][index / 3] = (heading(index / 3) * HEADINGS.pow(index as u32 % 3)) as u16;
        index += 1;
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
    NUMBERS.squares[headings.iter().rev().fold(0, |index, heading| index * HEADINGS + heading)].into()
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

pub(super) fn pair(neighbour: usize, first: usize, second: usize) -> usize {
    NUMBERS.pairs[(neighbour * CLASSES + first) * CLASSES + second].into()
}

/// The features of a distance. A near step has a weight of its own. A far one has the last of those, and a rise for
/// each bend that it is past, so that distances too great to have been learned from still count for more.
fn steps(family: usize, count: usize) -> impl Iterator<Item = usize> {
    let rises =
        move |step: usize| (NEAR_STEPS..).zip(BENDS).filter(move |&(_, bend)| step >= bend).map(|(kind, _)| kind);
    (0..count).flat_map(move |step| rises(step).chain([step.min(NEAR_STEPS - 1)])).map(move |kind| family + kind)
}

/// The features of a tile's displacement.
pub(super) fn displacement([down, right]: [i32; 2]) -> impl Iterator<Item = usize> {
    let (down, right) = (down.unsigned_abs() as usize, right.unsigned_abs() as usize);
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
    let kinds =
        [size.taxicab(cell, shape.home) * REMOTENESSES / (farthest + 1), REMOTENESSES + size.place(cell) as usize];
    let first = PLACES + role as usize * (REMOTENESSES + 3) * NEAR;
    kinds.into_iter().flat_map(move |kind| (0..distance.min(NEAR)).map(move |step| first + kind * NEAR + step))
}

/// The *anchor* is the cell farthest from the blank's home that holds the wrong tile. The blank has yet to go there...
pub(super) fn to_anchor(distance: usize) -> impl Iterator<Item = usize> {
    steps(ANCHOR_STEPS, distance)
}

/// ...and to come back.
pub(super) fn from_anchor(distance: usize) -> impl Iterator<Item = usize> {
    steps(RETURN_STEPS, distance)
}
