//! The weights of the features, and the tables that every shape shares.

use std::sync::LazyLock;

use taquin_core::{Metric, Size};

use super::features::{self, BLANK, CLASSES, HEADINGS, NEIGHBOURS, STAGES};
use super::geometry::Geometry;
use crate::cost::MAX_TWO_SIDED_CELLS;
use crate::position::Shape;

/// The weights of pairs and squares are clipped to this. A difference of two then fits a byte, and their tables fit
/// the fastest cache.
const MAX_JOINT_WEIGHT: i16 = 63;

/// The sets of weights that are built in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weights {
    /// For single-tile moves on a small board. They are two-sided.
    Small,
    /// For single-tile moves on a large board, or on a region of one.
    Large,
    /// For multi-tile moves.
    Multi,
}

impl Weights {
    pub(super) fn of(metric: Metric, size: Size) -> Self {
        match metric {
            Metric::Single if size.cells() <= MAX_TWO_SIDED_CELLS => Self::Small,
            Metric::Single => Self::Large,
            Metric::Multi => Self::Multi,
        }
    }

    /// A region's tiles may share homes, so it has no inverse.
    pub(super) fn for_regions(metric: Metric) -> Self {
        if metric == Metric::Multi { Self::Multi } else { Self::Large }
    }

    pub(super) fn metric(self) -> Metric {
        if self == Self::Multi { Metric::Multi } else { Metric::Single }
    }

    fn is_two_sided(self) -> bool {
        self == Self::Small
    }

    /// How many each stage has.
    pub(super) fn count(self) -> usize {
        if self.is_two_sided() { features::of_inverse(*features::COUNT) } else { *features::COUNT }
    }

    /// As `fit` made them.
    pub(super) fn fitted(self) -> &'static Model {
        static SMALL: LazyLock<Model> =
            LazyLock::new(|| Model::unpack(Weights::Small, include_bytes!(concat!(env!("OUT_DIR"), "/small"))));
        static LARGE: LazyLock<Model> =
            LazyLock::new(|| Model::unpack(Weights::Large, include_bytes!(concat!(env!("OUT_DIR"), "/large"))));
        static MULTI: LazyLock<Model> =
            LazyLock::new(|| Model::unpack(Weights::Multi, include_bytes!(concat!(env!("OUT_DIR"), "/multi"))));
        match self {
            Self::Small => &SMALL,
            Self::Large => &LARGE,
            Self::Multi => &MULTI,
        }
    }
}

/// Makes the beam's weights ready, which its first use would otherwise do.
pub fn warm_beam(metric: Metric, size: Size) {
    Weights::of(metric, size).fitted();
}

/// Weights by neighbour and its class.
pub(super) type Pairs = [[i8; 64]; NEIGHBOURS.len()];

/// Weights by square round a cell, and the headings of its other three cells.
pub(super) type Squares = [[i8; HEADINGS.pow(3)]; 4];

/// What a cell's pairs and squares gain when it holds a tile and not the blank.
pub(super) struct Gains {
    /// By the tile's class.
    pub pairs: [Pairs; CLASSES],
    /// By its heading.
    pub squares: [Squares; HEADINGS],
}

/// A weight for each feature at each stage.
pub(super) struct Model {
    pub kind: Weights,
    pub weights: Vec<Vec<i16>>,
    /// By stage: the gains on the board, and then any on its inverse.
    pub gains: Vec<Vec<Gains>>,
}

impl Model {
    /// From the form that the crate's build script describes.
    fn unpack(kind: Weights, packed: &[u8]) -> Self {
        let (low, high) = packed.split_at(packed.len() / 2);
        let codes = low.iter().zip(high).map(|(&low, &high)| u16::from_le_bytes([low, high]));
        let mut weights: Vec<i16> = codes.map(|code| (code >> 1).cast_signed() ^ -(code & 1).cast_signed()).collect();
        let count = kind.count();
        for index in count..weights.len() {
            weights[index] = weights[index].wrapping_add(weights[index - count]);
        }
        Self::new(kind, weights.chunks(count).map(<[i16]>::to_vec).collect())
    }

    pub fn new(kind: Weights, mut weights: Vec<Vec<i16>>) -> Self {
        assert!(weights.len() == STAGES && weights.iter().all(|stage| stage.len() == kind.count()));
        let gains_of = |weights: &mut Vec<i16>| {
            let mut gains = vec![Gains::new(weights)];
            if kind.is_two_sided() {
                gains.push(Gains::new(&mut weights[inverse_shift()..]));
            }
            gains
        };
        let gains = weights.iter_mut().map(gains_of).collect();
        Self { kind, weights, gains }
    }

    pub fn geometry(&self, shape: Shape) -> Geometry {
        Geometry::new(shape, self.kind.is_two_sided())
    }
}

/// With so many weights skipped, those of the inverse stand where the board's own joint weights did.
pub(super) fn inverse_shift() -> usize {
    features::of_inverse(features::BONDS) - features::BONDS
}

impl Gains {
    /// Also clips the weights of the pairs and squares.
    fn new(weights: &mut [i16]) -> Self {
        for weight in &mut weights[features::PAIRS..*features::COUNT] {
            *weight = (*weight).clamp(-MAX_JOINT_WEIGHT, MAX_JOINT_WEIGHT);
        }
        let mut gains = Self { pairs: [[[0; _]; _]; _], squares: [[[0; _]; _]; _] };
        fill_pair_gains(&mut gains.pairs, weights);
        fill_square_gains(&mut gains.squares, weights);
        gains
    }
}

fn fill_pair_gains(gains: &mut [Pairs; CLASSES], weights: &[i16]) {
    for (own, by_neighbour) in gains.iter_mut().enumerate() {
        for (neighbour, by_class) in by_neighbour.iter_mut().enumerate() {
            for (other, gain) in by_class[..CLASSES].iter_mut().enumerate() {
                let weight = |own: usize| weights[features::pair(neighbour, own, other)];
                *gain = (weight(own) - weight(BLANK)) as i8;
            }
        }
    }
}

fn fill_square_gains(gains: &mut [Squares; HEADINGS], weights: &[i16]) {
    for (own, by_corner) in gains.iter_mut().enumerate() {
        for (corner, by_others) in by_corner.iter_mut().enumerate() {
            for (index, gain) in by_others.iter_mut().enumerate() {
                let others = [index % HEADINGS, index / HEADINGS % HEADINGS, index / HEADINGS / HEADINGS];
                let weight = |own: usize| weights[features::square_round(corner, own, others)];
                *gain = (weight(own) - weight(features::heading(BLANK))) as i8;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_packed_weights_are_those_of_the_text() {
        for (kind, text) in [
            (Weights::Small, include_str!("weights/small.txt")),
            (Weights::Large, include_str!("weights/large.txt")),
            (Weights::Multi, include_str!("weights/multi.txt")),
        ] {
            let stage = |line: &str| line.split_whitespace().map(|weight| weight.parse().unwrap()).collect();
            let stages = text.lines().filter(|line| !line.starts_with('#')).map(stage).collect();
            assert_eq!(kind.fitted().weights, Model::new(kind, stages).weights);
        }
    }
}
