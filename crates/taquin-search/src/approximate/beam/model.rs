//! The weights of the features, and the tables that every shape shares.

use std::sync::LazyLock;

use super::features::{self, BLANK, CLASSES, HEADINGS, NEIGHBOURS, STAGES};

/// The weights that `fit` made.
pub(super) static FITTED: LazyLock<Model> = LazyLock::new(|| {
    let stages = include_str!("weights.txt").lines().filter(|line| !line.starts_with('#'));
    Model::new(
        stages
            .map(|line| line.split_whitespace().map(|weight| weight.parse().expect("a weight is a number")).collect())
            .collect(),
    )
});

/// Weights by neighbour and its class.
pub(super) type Pairs = [[i8; 64]; NEIGHBOURS.len()];

/// Weights by square round a cell, and the headings of its other three cells.
pub(super) type Squares = [[i8; HEADINGS.pow(3)]; 4];

/// A weight for each feature at each stage.
pub(super) struct Model {
    pub weights: Vec<Vec<i16>>,
    /// By stage and class: what a cell's pairs gain when it holds that class and not the blank.
    pub gains: Vec<[Pairs; CLASSES]>,
    /// The same for its squares, by stage and heading.
    pub square_gains: Vec<[Squares; HEADINGS]>,
}

impl Model {
    /// Pairs' weights are clipped, so that their table fits the fastest cache at a byte each.
    pub fn new(mut weights: Vec<Vec<i16>>) -> Self {
        weights
            .iter_mut()
            .flat_map(|stage| &mut stage[features::PAIRS..])
            .for_each(|weight| *weight = (*weight).clamp(-63, 63));
        assert!(weights.len() == STAGES && weights.iter().all(|stage| stage.len() == *features::COUNT));
        let mut gains = vec![[[[0; 64]; NEIGHBOURS.len()]; CLASSES]; STAGES];
        for (gains, weights) in gains.iter_mut().zip(&weights) {
            for (first, pairs) in gains.iter_mut().enumerate() {
                for (neighbour, pairs) in pairs.iter_mut().enumerate() {
                    let weight = |first: usize, second: usize| weights[features::pair(neighbour, first, second)];
                    (0..CLASSES)
                        .for_each(|second| pairs[second] = (weight(first, second) - weight(BLANK, second)) as i8);
                }
            }
        }
        let mut square_gains = vec![[[[0; _]; 4]; HEADINGS]; STAGES];
        for (gains, weights) in square_gains.iter_mut().zip(&weights) {
            for (index, gains) in gains.as_flattened_mut().iter_mut().enumerate() {
                for (others, gain) in gains.iter_mut().enumerate() {
                    let others = [others % HEADINGS, others / HEADINGS % HEADINGS, others / HEADINGS / HEADINGS];
                    let weight = |own: usize| weights[features::square_round(index % 4, own, others)];
                    *gain = (weight(index / 4) - weight(features::heading(BLANK))) as i8;
                }
            }
        }
        Self { weights, gains, square_gains }
    }
}
