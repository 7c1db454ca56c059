//! The rules, worked out for every case, so that the kernel only looks them up.
//!
//! A *state* is the blank's cell and the directions allowed there. The first states are those with every legal
//! direction, by cell. A *transition* says what a nibble does in a state. An *edge* is a cell and a legal direction;
//! edge 0 stands for a redraw, and is always accepted.
//!
//! Metropolis has a threshold for each edge, each tile, and each number of reversed pairs that the tile can join or
//! leave. They are the plain engine's own, to the last bit, so the kernel is never in doubt about a coin.
//!
//! Strain has too many values for that. An energy with strain has, in place of each threshold, the binary logarithm of
//! the chance without it, as a float. The kernel adds the strain, and stops a lane whose coin is too near to tell.

use std::f64::consts::LN_2;

use taquin_core::Size;

use crate::acceptance::{CERTAIN, ShapedAcceptance, degrees, threshold_of};
use crate::directions::{ALL_DIRECTIONS, DIRECTION, REDRAW, onward};
use crate::rules::{ChainKind, Rules};

/// A transition's low bits are the next state times 16, which is where that state's own transitions begin.
pub(super) const STATE_MASK: u32 = 127 << 4;
/// One bit, set unless the draw is a redraw. The fields beside it leave room to add eight transitions up.
pub(super) const STEP_SHIFT: u32 = 14;
/// Seven bits: the edge.
pub(super) const EDGE_SHIFT: u32 = 18;
/// The top five bits: the cell that the blank would enter.
pub(super) const CELL_SHIFT: u32 = 27;

/// All that a kernel is compiled for. Chains that differ only in their thresholds share one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Variant {
    pub size: Size,
    pub blank_home: usize,
    pub is_metropolis: bool,
    pub counts_reversals: bool,
    pub has_strain: bool,
    pub states: usize,
    pub edges: usize,
    pub thresholds: usize,
}

pub(super) struct KernelData {
    pub variant: Variant,
    /// The buffer that the kernel reads: the transitions, the thresholds' high parts, their low parts, and the costs of
    /// squeeze and of shear.
    pub words: Vec<u32>,
    /// For each state, the directions that do not undo the last move.
    onward: Vec<u8>,
    /// For each cell and set of allowed directions, its state.
    state_numbers: Vec<[u8; 16]>,
}

#[derive(Clone, Copy)]
struct Edge {
    blank: usize,
    direction: u8,
    target: usize,
}

impl KernelData {
    pub fn new(rules: &Rules) -> Self {
        let size = rules.size;
        // 1. List the edges and the states.
        let edges_from = |blank: usize| {
            size.moves_from(blank).map(move |(step, target)| Edge { blank, direction: step as u8, target })
        };
        let edges: Vec<Edge> = (0..size.cells()).flat_map(edges_from).collect();
        let state_after = |edge: &Edge| {
            let onward = if rules.may_undo { ALL_DIRECTIONS } else { onward(edge.direction) };
            (edge.target, rules.proposable(edge.target, onward))
        };
        let mut states: Vec<(usize, u8)> = rules.legal.iter().copied().enumerate().collect();
        states.extend(edges.iter().map(state_after).filter(|&(cell, allowed)| allowed != rules.legal[cell]));
        let mut state_numbers = vec![[0; 16]; size.cells()];
        for (number, &(cell, allowed)) in (0..).zip(&states) {
            state_numbers[cell][usize::from(allowed)] = number;
        }

        // 2. Write the sixteen transitions of each state.
        let arrival = |(cell, allowed): (usize, u8)| {
            (cell as u32) << CELL_SHIFT | u32::from(state_numbers[cell][usize::from(allowed)]) << 4
        };
        let mut along_edge = vec![[0; 4]; size.cells()];
        for (number, edge) in (1..).zip(&edges) {
            along_edge[edge.blank][usize::from(edge.direction)] =
                arrival(state_after(edge)) | 1 << STEP_SHIFT | number << EDGE_SHIFT;
        }
        let mut words = Vec::new();
        for &(cell, allowed) in &states {
            words.extend(DIRECTION[usize::from(allowed) << 4..][..16].iter().map(|&direction| match direction {
                REDRAW => arrival((cell, allowed)),
                _ => along_edge[cell][usize::from(direction)],
            }));
        }

        // 3. Write the thresholds. On a line, no move takes a tile across its row or column.
        let shaped = if let ChainKind::Shaped(shaped) = &rules.kind { Some(shaped) } else { None };
        let counts_reversals = shaped.is_some_and(|shaped| shaped.landscape.has_reversals()) && !size.is_line();
        let has_strain = shaped.is_some_and(|shaped| shaped.landscape.has_strain());
        let most_pairs = if counts_reversals { size.width().max(size.height()) as u32 - 1 } else { 0 };
        let thresholds = thresholds(rules, &edges, most_pairs);
        words.extend(thresholds.iter().map(|&threshold| (threshold >> 32) as u32));
        words.extend(thresholds.iter().map(|&threshold| threshold as u32));
        if let Some(shaped) = shaped {
            words.extend(
                shaped.landscape.strain.map(|weight| ((weight * shaped.temperature.beta / LN_2) as f32).to_bits()),
            );
        }

        let variant = Variant {
            size,
            blank_home: rules.blank_home,
            is_metropolis: !matches!(rules.kind, ChainKind::Walk(_)),
            counts_reversals,
            has_strain,
            states: states.len(),
            edges: 1 + edges.len(),
            thresholds: thresholds.len(),
        };
        let onward = states.iter().map(|&(cell, allowed)| ALL_DIRECTIONS & (allowed | !rules.legal[cell])).collect();
        Self { variant, words, onward, state_numbers }
    }

    /// The kernel's form of a state.
    pub fn encode_state(&self, blank: usize, allowed: u8) -> u32 {
        u32::from(self.state_numbers[blank][usize::from(allowed)]) << 4
    }

    /// The plain engine's `onward` for a state of the kernel.
    pub fn decode_onward(&self, state: u32) -> u8 {
        self.onward[state as usize >> 4]
    }
}

/// By reversed pairs, then by edge, then by the tile's home.
fn thresholds(rules: &Rules, edges: &[Edge], most_pairs: u32) -> Vec<u64> {
    let threshold = |&Edge { blank, direction, target }: &Edge, home: usize, pairs: u32| match &rules.kind {
        ChainKind::Walk(_) | ChainKind::Replicas(_) => CERTAIN,
        ChainKind::Taxicab(acceptance) => acceptance.threshold(blank, target, direction, home),
        ChainKind::Shaped(shaped) => shaped_threshold(shaped, &rules.legal, [blank, target], home, pairs),
    };
    let cells = rules.size.cells();
    let mut table = Vec::new();
    for pairs in 0..=most_pairs {
        // The kernel accepts a redraw, and with strain does not read these.
        table.extend(std::iter::repeat_n(CERTAIN, cells));
        for edge in edges {
            table.extend((0..cells).map(|home| threshold(edge, home, pairs)));
        }
    }
    table
}

/// The threshold once cooling is over, for a tile that would be part of so many reversed pairs in its home line. With
/// strain, its high part is instead the float that the module's header describes.
fn shaped_threshold(
    shaped: &ShapedAcceptance,
    legal: &[u8],
    [blank, target]: [usize; 2],
    home: usize,
    pairs: u32,
) -> u64 {
    let ShapedAcceptance { temperature, landscape, .. } = shaped;
    let cost = temperature.beta * landscape.rise_given(blank, target, home, |_, _| pairs);
    let degrees = degrees(legal, [blank, target]);
    if landscape.has_strain() {
        let logarithm = temperature.settings.correction(degrees).log2() - cost / LN_2;
        return u64::from((logarithm as f32).to_bits()) << 32;
    }
    threshold_of(temperature.settings.chance(cost, degrees))
}
