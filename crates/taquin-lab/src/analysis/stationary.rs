//! Where a chain spends its time in the long run.

use taquin_chain::Chain;
use taquin_core::{Budget, Size};

use super::error::AnalysisError;
use super::graph::Graph;
use super::limits::MAX_RESIDUAL;
use super::system::LinearSystem;

/// A stationary distribution.
pub(super) struct Stationary {
    /// Each state's share of the steps.
    pub shares: Vec<f64>,
    /// Whether the chain looks the same run backwards.
    pub is_reversible: bool,
    /// Whether it settles among the same states from every start.
    pub is_unique: bool,
    pub residual: f64,
}

impl Stationary {
    /// `None` if the chain can stick or lose the goal, or if its boards' shares depend on where it begins.
    pub fn new(
        graph: &Graph,
        chain: &Chain,
        size: Size,
        energies: &[f64],
        budget: &Budget,
    ) -> Result<Option<Self>, AnalysisError> {
        let is_reversible = match chain {
            Chain::Walk(walk) => walk.history == 0,
            _ => chain.metropolis().is_some_and(|settings| settings.undo),
        };
        if is_reversible {
            let shares = balanced(chain, size, graph.orders, energies);
            return Ok(Some(Self { shares, is_reversible, is_unique: true, residual: 0.0 }));
        }
        let everywhere = vec![true; graph.states()];
        if graph.nodes.iter().any(|node| node.is_stuck)
            || graph.reaching(graph.set(graph.goals()), &everywhere) != everywhere
        {
            return Ok(None);
        }
        // Every state leads to the goal, so each recurrent class holds a state of the goal. Solve for each class in
        // turn, and see that they all give the boards the same shares.
        let reversed = graph.reversed();
        let mut found: Option<Self> = None;
        let mut covered = graph.set([]);
        for state in graph.goals() {
            if covered[state] {
                continue;
            }
            // A state is recurrent if all that it leads to can lead back to it. Those states are then its class.
            let ahead = reversed.reaching(graph.set([state]), &everywhere);
            let behind = graph.reaching(graph.set([state]), &everywhere);
            if ahead.iter().zip(&behind).any(|(&ahead, &behind)| ahead && !behind) {
                continue;
            }
            let zeros = vec![0.0; ahead.len()];
            let even = ahead.iter().map(|&member| f64::from(member)).collect();
            let (flows, residual) = LinearSystem::new(&reversed, &ahead, budget).solve(&zeros, even, |_| 1e-2)?;
            let class = Self { shares: normalised(flows), is_reversible, is_unique: true, residual };
            for (covered, ahead) in covered.iter_mut().zip(ahead) {
                *covered |= ahead;
            }
            match &mut found {
                None => found = Some(class),
                Some(first) => {
                    let mut pairs = first.by_board(graph).into_iter().zip(class.by_board(graph));
                    if pairs.any(|(first, other)| (first - other).abs() > first * MAX_RESIDUAL) {
                        return Ok(None);
                    }
                    first.is_unique = false;
                }
            }
        }
        Ok(found)
    }

    /// The shares of the boards, whatever the chain remembers on them.
    pub fn by_board(&self, graph: &Graph) -> Vec<f64> {
        let mut boards = vec![0.0; graph.cells * graph.orders];
        graph.add_by_board(&self.shares, &mut boards);
        boards
    }
}

fn normalised(mut weights: Vec<f64>) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight = (*weight / total).max(0.0));
    weights
}

/// The shares that detailed balance gives a reversible chain.
fn balanced(chain: &Chain, size: Size, orders: usize, energies: &[f64]) -> Vec<f64> {
    let degree = |board: usize| f64::from(size.legal_moves(board / orders).count_ones());
    let Some(settings) = chain.metropolis() else {
        return normalised((0..size.cells() * orders).map(degree).collect());
    };
    // A board's share is in proportion to `exp(-cost)`. Without the Hastings correction, its degree is a factor too.
    let cost = |(board, energy): (usize, &f64)| {
        settings.beta * energy - if settings.hastings { 0.0 } else { degree(board).ln() }
    };
    let costs: Vec<f64> = energies.iter().enumerate().map(cost).collect();
    let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
    // No share may underflow to 0, since the relaxation time divides by their roots.
    normalised(costs.into_iter().map(|cost| (least - cost).exp().max(1e-290)).collect())
}
