//! The weights of the features, and the tables that every shape shares.

use std::sync::LazyLock;

use taquin_core::Metric;

use super::features::{self, BLANK, CLASSES, HEADINGS, NEIGHBOURS, STAGES};

/// The weights of pairs and squares are clipped to this. A difference of two then fits a byte, and their tables fit
/// the fastest cache.
const MAX_JOINT_WEIGHT: i16 = 63;

/// The weights that `fit` made for a metric.
pub(super) fn fitted(metric: Metric) -> &'static Model {
    static SINGLE: LazyLock<Model> = LazyLock::new(|| Model::parse(Metric::Single, include_str!("weights-single.txt")));
    static MULTI: LazyLock<Model> = LazyLock::new(|| Model::parse(Metric::Multi, include_str!("weights-multi.txt")));
    match metric {
        Metric::Single => &SINGLE,
        Metric::Multi => &MULTI,
    }
}

/// Makes the beam's weights ready, which its first use would otherwise do.
pub fn warm_beam(metric: Metric) {
    fitted(metric);
}

/// Weights by neighbour and its class.
pub(super) type Pairs = [[i8; 64]; NEIGHBOURS.len()];

/// Weights by square round a cell, and the headings of its other three cells.
pub(super) type Squares = [[i8; HEADINGS.pow(3)]; 4];

/// A weight for each feature at each stage.
pub(super) struct Model {
    /// What it counts, and so what a beam takes as one move.
    pub metric: Metric,
    pub weights: Vec<Vec<i16>>,
    /// By stage and class: what a cell's pairs gain when it holds that class and not the blank.
    pub pair_gains: Vec<[Pairs; CLASSES]>,
    /// The same for its squares, by stage and heading.
    pub square_gains: Vec<[Squares; HEADINGS]>,
}

impl Model {
    fn parse(metric: Metric, text: &str) -> Self {
        let parse_stage =
            |line: &str| line.split_whitespace().map(|weight| weight.parse().expect("a weight is a number")).collect();
        Self::new(metric, text.lines().filter(|line| !line.starts_with('#')).map(parse_stage).collect())
    }

    pub fn new(metric: Metric, mut weights: Vec<Vec<i16>>) -> Self {
        assert!(weights.len() == STAGES && weights.iter().all(|stage| stage.len() == *features::COUNT));
        let mut pair_gains = vec![[[[0; 64]; NEIGHBOURS.len()]; CLASSES]; STAGES];
        let mut square_gains = vec![[[[0; _]; 4]; HEADINGS]; STAGES];
        for (stage, weights) in weights.iter_mut().enumerate() {
            for weight in &mut weights[features::PAIRS..] {
                *weight = (*weight).clamp(-MAX_JOINT_WEIGHT, MAX_JOINT_WEIGHT);
            }
            fill_pair_gains(&mut pair_gains[stage], weights);
            fill_square_gains(&mut square_gains[stage], weights);
        }
        Self { metric, weights, pair_gains, square_gains }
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
