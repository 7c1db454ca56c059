//! Solves `x = b + P x` on some of a chain's states, with `x = 0` on the others.
//!
//! Every move changes the colour of the blank's square. So a Gauss-Seidel *sweep*, black from white and then white from
//! black, depends on the white half alone, and the unknowns are that half. BiCGSTAB finds the sweep's fixed point.

use taquin_core::Budget;

use super::error::{AnalysisError, check_halt};
use super::graph::Graph;
use super::limits::MAX_RESIDUAL;
use super::vectors::{add_scaled, dot};

/// The residual at which a solution is not improved further.
const FINE_RESIDUAL: f64 = 2e-8;

const MAX_RESTARTS: usize = 8;
const MAX_ITERATIONS: usize = 3000;
const MAX_SWEEPS: usize = 1_000_000;

/// A series is checked for convergence after so many sweeps.
const SWEEPS_PER_CHECK: usize = 16;

pub(super) struct LinearSystem<'a> {
    graph: &'a Graph,
    /// For each state, one over its chance of being left, or 0 if it is not among the unknowns.
    scale: Vec<f64>,
    budget: &'a Budget,
}

/// The greater, or NaN if either is.
fn max_or_nan(a: f64, b: f64) -> f64 {
    if b > a || b.is_nan() { b } else { a }
}

impl<'a> LinearSystem<'a> {
    pub fn new(graph: &'a Graph, unknown: &[bool], budget: &'a Budget) -> Self {
        let leaving = graph.nodes.iter().flat_map(|node| (0..graph.orders).map(|order| node.leave.at(order)));
        let scale = leaving.zip(unknown).map(|(leave, &unknown)| if unknown { 1.0 / leave } else { 0.0 }).collect();
        Self { graph, scale, budget }
    }

    /// Solves each state's equation for its own value, black nodes first. With no `b`, it is taken as 0. `sums` is
    /// scratch space for one block.
    fn sweep(&self, x: &mut [f64], b: Option<&[f64]>, sums: &mut [f64]) {
        let graph = self.graph;
        for &node in graph.colours[1].iter().chain(&graph.colours[0]) {
            let block = graph.block(node);
            match b {
                Some(b) => sums.copy_from_slice(&b[block.clone()]),
                None => sums.fill(0.0),
            }
            for link in &graph.nodes[node].links {
                link.add_to(sums, &x[graph.block(link.to)]);
            }
            let scaled = sums.iter().zip(&self.scale[block.clone()]).map(|(sum, scale)| sum * scale);
            x[block].iter_mut().zip(scaled).for_each(|(x, scaled)| *x = scaled);
        }
    }

    /// Sets `change` to `white` minus its values after a sweep, and leaves the swept values in `x`.
    fn change(&self, white: &[f64], b: Option<&[f64]>, x: &mut [f64], change: &mut [f64], sums: &mut [f64]) {
        let blocks =
            || self.graph.colours[0].iter().map(|&node| self.graph.block(node)).zip(white.chunks(self.graph.orders));
        for (block, white) in blocks() {
            x[block].copy_from_slice(white);
        }
        self.sweep(x, b, sums);
        for ((block, white), change) in blocks().zip(change.chunks_mut(self.graph.orders)) {
            change.iter_mut().zip(white).zip(&x[block]).for_each(|((change, before), after)| *change = before - after);
        }
    }

    /// The largest error of an equation, relative to `size` of its state.
    fn residual(&self, x: &[f64], b: &[f64], size: &impl Fn(usize) -> f64) -> f64 {
        let mut drift = vec![0.0; self.graph.orders];
        let mut worst = 0.0;
        for node in 0..self.graph.nodes.len() {
            self.graph.drift(node, x, &mut drift);
            let unknown = self.graph.block(node).zip(&drift).filter(|&(state, _)| self.scale[state] != 0.0);
            worst = unknown.map(|(state, drift)| ((drift + b[state]) / size(state)).abs()).fold(worst, max_or_nan);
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
        let mut sweep_residual = vec![0.0; white.len()];
        let mut sums = vec![0.0; self.graph.orders];
        let mut before = f64::INFINITY;
        // Rounding makes BiCGSTAB's own residual drift from the true one, so it is restarted from the true one.
        for _ in 0..MAX_RESTARTS {
            self.change(&white, Some(b), &mut x, &mut sweep_residual, &mut sums);
            let residual = self.residual(&x, b, &size);
            let has_stalled = residual > before / 2.0;
            if residual < FINE_RESIDUAL || (residual < MAX_RESIDUAL && has_stalled) {
                return Ok((x, residual));
            }
            if !residual.is_finite() {
                break;
            }
            let shrink = (FINE_RESIDUAL / residual / 8.0).max(1e-11);
            self.bicgstab(&mut white, &mut sweep_residual, shrink, &mut x, &mut sums)?;
            before = residual;
        }
        Err(AnalysisError::IllConditioned)
    }

    /// Moves `white` until `sweep_residual`, its change under a sweep, has shrunk by this factor (van der Vorst, 1992).
    /// It stops early if the method breaks down, and the caller then restarts it.
    fn bicgstab(
        &self,
        white: &mut [f64],
        sweep_residual: &mut [f64],
        shrink: f64,
        x: &mut [f64],
        sums: &mut [f64],
    ) -> Result<(), AnalysisError> {
        let shadow = sweep_residual.to_vec();
        let mut direction = sweep_residual.to_vec();
        // The operator applied to `direction`, and to `sweep_residual`.
        let mut image = vec![0.0; sweep_residual.len()];
        let mut residual_image = vec![0.0; sweep_residual.len()];
        let mut rho = dot(sweep_residual, sweep_residual);
        let enough = rho * shrink * shrink;
        for _ in 0..MAX_ITERATIONS {
            check_halt(self.budget)?;
            // 1. The biconjugate gradient step.
            self.change(&direction, None, x, &mut image, sums);
            let alpha = rho / dot(&shadow, &image);
            if !alpha.is_normal() {
                break;
            }
            add_scaled(white, -alpha, &direction);
            add_scaled(sweep_residual, -alpha, &image);
            // 2. The stabilising step, whose length `omega` leaves the least residual.
            self.change(sweep_residual, None, x, &mut residual_image, sums);
            let omega = dot(&residual_image, sweep_residual) / dot(&residual_image, &residual_image);
            if !omega.is_normal() {
                break;
            }
            add_scaled(white, -omega, sweep_residual);
            add_scaled(sweep_residual, -omega, &residual_image);
            if dot(sweep_residual, sweep_residual) < enough {
                break;
            }
            // 3. The next direction.
            let last_rho = std::mem::replace(&mut rho, dot(&shadow, sweep_residual));
            let beta = rho / last_rho * alpha / omega;
            for ((direction, sweep_residual), image) in direction.iter_mut().zip(&*sweep_residual).zip(&image) {
                *direction = sweep_residual + beta * (*direction - omega * image);
            }
        }
        Ok(())
    }

    /// The solution by sweeps alone, for a chain that soon ends. They only add positive terms, so even a tiny chance
    /// comes out to many digits. The residual is relative to the solution.
    pub fn sum_series(&self, b: &[f64]) -> Result<(Vec<f64>, f64), AnalysisError> {
        let mut x = vec![0.0; b.len()];
        let mut sums = vec![0.0; self.graph.orders];
        for _ in 0..MAX_SWEEPS / SWEEPS_PER_CHECK {
            check_halt(self.budget)?;
            for _ in 0..SWEEPS_PER_CHECK {
                self.sweep(&mut x, Some(b), &mut sums);
            }
            let residual = self.residual(&x, b, &|state| x[state].max(f64::MIN_POSITIVE));
            if residual < FINE_RESIDUAL / 10.0 {
                return Ok((x, residual));
            }
        }
        Err(AnalysisError::IllConditioned)
    }
}
