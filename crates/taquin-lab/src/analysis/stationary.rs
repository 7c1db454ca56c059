//! Where a chain spends its time in the long run.

use taquin_chain::Chain;
use taquin_core::{Board, Budget};

use super::error::AnalysisError;
use super::graph::Graph;
use super::limits::MAX_RESIDUAL;
use super::orders::TileOrders;
use super::system::LinearSystem;
use super::vectors::add_scaled;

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
        goal: &Board,
        orders: &TileOrders,
        budget: &Budget,
    ) -> Result<Option<Self>, AnalysisError> {
        let is_reversible = match chain {
            Chain::Walk(walk) => walk.history == 0,
            Chain::Metropolis(settings) => settings.undo,
        };
        if is_reversible {
            let shares = balanced(chain, goal, orders)?;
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
        for (node, shares) in graph.nodes.iter().zip(self.shares.chunks(graph.orders)) {
            add_scaled(&mut boards[graph.block(node.blank)], 1.0, shares);
        }
        boards
    }
}

fn normalised(mut weights: Vec<f64>) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight = (*weight / total).max(0.0));
    weights
}

/// The shares that detailed balance gives a reversible chain.
fn balanced(chain: &Chain, goal: &Board, orders: &TileOrders) -> Result<Vec<f64>, AnalysisError> {
    let size = goal.size();
    let degree = |cell: usize| f64::from(size.legal_moves(cell).count_ones());
    let states = (0..size.cells()).flat_map(|blank| (0..orders.count()).map(move |order| (blank, order)));
    let Chain::Metropolis(settings) = chain else {
        return Ok(normalised(states.map(|(blank, _)| degree(blank)).collect()));
    };
    let landscape = settings.energy.on(goal)?;
    let mut homes = vec![0; size.cells()];
    // A board's share is in proportion to `exp(-cost)`. Without the Hastings correction, its degree is a factor too.
    let cost = |(blank, order): (usize, usize)| {
        orders.fill_homes(blank, order, &mut homes);
        let log_degree = if settings.hastings { 0.0 } else { degree(blank).ln() };
        settings.beta * landscape.energy_of(&homes, blank) - log_degree
    };
    let costs: Vec<f64> = states.map(cost).collect();
    let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
    // No share may underflow to 0, since the relaxation time divides by their roots.
    Ok(normalised(costs.into_iter().map(|cost| (least - cost).exp().max(1e-290)).collect()))
}
