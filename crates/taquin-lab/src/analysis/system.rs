//! Solves `x = b + P x` on some of a chain's states, with `x = 0` on the others.
//!
//! Every move changes the colour of the blank's square. So a Gauss-Seidel *sweep*, black from white and then white from
//! black, depends on the white half alone, and the unknowns are that half. BiCGSTAB finds the sweep's fixed point.

use taquin_core::Budget;

use super::graph::Graph;
use super::{AnalysisError, MAX_RESIDUAL, unless_halted};

/// The residual at which a solution is not improved further.
const FINE_RESIDUAL: f64 = 2e-8;

const MAX_RESTARTS: usize = 8;
const MAX_ITERATIONS: usize = 3000;
const MAX_SWEEPS: usize = 1_000_000;

pub(super) struct System<'a> {
    graph: &'a Graph,
    /// For each state, one over its chance of being left, or 0 if it is not among the unknowns.
    scale: Vec<f64>,
    budget: &'a Budget,
}

/// A sum in several strands, so that it need not wait for each addition.
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        (0..8).for_each(|strand| sums[strand] += a[strand] * b[strand]);
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// Adds `factor` times `addend`.
pub(super) fn add_scaled(sum: &mut [f64], factor: f64, addend: &[f64]) {
    sum.iter_mut().zip(addend).for_each(|(sum, addend)| *sum += factor * addend);
}

/// The greater, or NaN if either is.
pub(super) fn worse(a: f64, b: f64) -> f64 {
    if b > a || b.is_nan() { b } else { a }
}

impl<'a> System<'a> {
    pub fn new(graph: &'a Graph, unknown: &[bool], budget: &'a Budget) -> Self {
        let leaving = graph.nodes.iter().flat_map(|node| (0..graph.orders).map(|order| node.leave.at(order)));
        let scale = leaving.zip(unknown).map(|(leave, &unknown)| if unknown { 1.0 / leave } else { 0.0 }).collect();
        Self { graph, scale, budget }
    }

    fn sweep(&self, x: &mut [f64], b: Option<&[f64]>, sums: &mut [f64]) {
        let graph = self.graph;
        for &node in graph.colours[1].iter().chain(&graph.colours[0]) {
            let block = graph.block(node);
            match b {
                Some(b) => sums.copy_from_slice(&b[block.clone()]),
                None => sums.fill(0.0),
            }
            graph.nodes[node].links.iter().for_each(|link| link.add_to(sums, &x[graph.block(link.to)]));
            let scaled = sums.iter().zip(&self.scale[block.clone()]).map(|(sum, scale)| sum * scale);
            x[block].iter_mut().zip(scaled).for_each(|(x, scaled)| *x = scaled);
        }
    }

    /// Sets `change` to what a sweep takes from `white`, and leaves the swept values in `x`.
    fn change(&self, white: &[f64], b: Option<&[f64]>, x: &mut [f64], change: &mut [f64], sums: &mut [f64]) {
        let blocks =
            || self.graph.colours[0].iter().map(|&node| self.graph.block(node)).zip(white.chunks(self.graph.orders));
        blocks().for_each(|(block, white)| x[block].copy_from_slice(white));
        self.sweep(x, b, sums);
        for ((block, white), change) in blocks().zip(change.chunks_mut(self.graph.orders)) {
            change.iter_mut().zip(white).zip(&x[block]).for_each(|((change, before), after)| *change = before - after);
        }
    }

    /// The largest error of an equation, relative to `size` of its state.
    fn residual(&self, x: &[f64], b: &[f64], size: &impl Fn(usize) -> f64) -> f64 {
        let (mut drift, mut worst) = (vec![0.0; self.graph.orders], 0.0);
        for node in 0..self.graph.nodes.len() {
            self.graph.drift(node, x, &mut drift);
            let unknown = self.graph.block(node).zip(&drift).filter(|&(state, _)| self.scale[state] != 0.0);
            worst = unknown.map(|(state, drift)| ((drift + b[state]) / size(state)).abs()).fold(worst, worse);
        }
        worst
    }

    /// The solution, improved from the guess `x`, and its residual relative to `size`.
    pub fn solve(
        &self,
        b: &[f64],
        mut x: Vec<f64>,
        size: impl Fn(usize) -> f64,
    ) -> Result<(Vec<f64>, f64), AnalysisError> {
        let mut white: Vec<f64> =
            self.graph.colours[0].iter().flat_map(|&node| &x[self.graph.block(node)]).copied().collect();
        let (mut left, mut sums) = (vec![0.0; white.len()], vec![0.0; self.graph.orders]);
        let mut before = f64::INFINITY;
        // Rounding makes BiCGSTAB's own residual drift from the true one, so it is restarted from the true one.
        for _ in 0..MAX_RESTARTS {
            self.change(&white, Some(b), &mut x, &mut left, &mut sums);
            let residual = self.residual(&x, b, &size);
            if residual < FINE_RESIDUAL || (residual < MAX_RESIDUAL && residual > before / 2.0) {
                return Ok((x, residual));
            } else if !residual.is_finite() {
                break;
            }
            let shrink = (FINE_RESIDUAL / residual / 8.0).max(1e-11);
            self.bicgstab(&mut white, &mut left, shrink, &mut x, &mut sums)?;
            before = residual;
        }
        Err(AnalysisError::IllConditioned)
    }

    /// Moves `white` until `left`, what a sweep would take from it, has shrunk by this factor (van der Vorst, 1992).
    fn bicgstab(
        &self,
        white: &mut [f64],
        left: &mut [f64],
        shrink: f64,
        x: &mut [f64],
        sums: &mut [f64],
    ) -> Result<(), AnalysisError> {
        let (shadow, mut direction) = (left.to_vec(), left.to_vec());
        let (mut image, mut left_image) = (vec![0.0; left.len()], vec![0.0; left.len()]);
        let mut overlap = dot(left, left);
        let enough = overlap * shrink * shrink;
        for _ in 0..MAX_ITERATIONS {
            unless_halted(self.budget)?;
            self.change(&direction, None, x, &mut image, sums);
            let alpha = overlap / dot(&shadow, &image);
            if !alpha.is_normal() {
                break;
            }
            add_scaled(white, -alpha, &direction);
            add_scaled(left, -alpha, &image);
            self.change(left, None, x, &mut left_image, sums);
            let omega = dot(&left_image, left) / dot(&left_image, &left_image);
            if !omega.is_normal() {
                break;
            }
            add_scaled(white, -omega, left);
            add_scaled(left, -omega, &left_image);
            if dot(left, left) < enough {
                break;
            }
            let last = std::mem::replace(&mut overlap, dot(&shadow, left));
            let beta = overlap / last * alpha / omega;
            for ((direction, left), image) in direction.iter_mut().zip(&*left).zip(&image) {
                *direction = left + beta * (*direction - omega * image);
            }
        }
        Ok(())
    }

    /// The solution by sweeps alone, for a chain that soon ends. They only add positive terms, so even a tiny chance
    /// comes out to many digits. The residual is relative to the solution.
    pub fn sum_series(&self, b: &[f64]) -> Result<(Vec<f64>, f64), AnalysisError> {
        let (mut x, mut sums) = (vec![0.0; b.len()], vec![0.0; self.graph.orders]);
        for _ in 0..MAX_SWEEPS / 16 {
            unless_halted(self.budget)?;
            (0..16).for_each(|_| self.sweep(&mut x, Some(b), &mut sums));
            let residual = self.residual(&x, b, &|state| x[state].max(f64::MIN_POSITIVE));
            if residual < FINE_RESIDUAL / 10.0 {
                return Ok((x, residual));
            }
        }
        Err(AnalysisError::IllConditioned)
    }
}
