//! Where a chain spends its time in the long run.

use taquin_chain::Chain;
use taquin_core::{Board, Budget};

use super::graph::Graph;
use super::orders::Orders;
use super::system::System;
use super::{AnalysisError, MAX_RESIDUAL};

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
        orders: &Orders,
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
        // Every state leads to the goal, so each set of states that is never left holds a state of the goal.
        let (reversed, mut found) = (graph.reversed(), None::<Self>);
        let mut covered = graph.set([]);
        for state in graph.goals() {
            if covered[state] {
                continue;
            }
            let [ahead, behind] = [&reversed, graph].map(|graph| graph.reaching(graph.set([state]), &everywhere));
            if ahead.iter().zip(&behind).any(|(&ahead, &behind)| ahead && !behind) {
                continue;
            }
            let (zeros, even) = (vec![0.0; ahead.len()], ahead.iter().map(|&member| f64::from(member)).collect());
            let (flows, residual) = System::new(&reversed, &ahead, budget).solve(&zeros, even, |_| 1e-2)?;
            let class = Self { shares: normalised(flows), is_reversible, is_unique: true, residual };
            covered.iter_mut().zip(ahead).for_each(|(covered, ahead)| *covered |= ahead);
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

    /// The shares of the boards, whatever the mind.
    pub fn by_board(&self, graph: &Graph) -> Vec<f64> {
        let mut boards = vec![0.0; graph.cells * graph.orders];
        for (node, shares) in graph.nodes.iter().zip(self.shares.chunks(graph.orders)) {
            super::system::add_scaled(&mut boards[graph.block(node.blank)], 1.0, shares);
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
fn balanced(chain: &Chain, goal: &Board, orders: &Orders) -> Result<Vec<f64>, AnalysisError> {
    let size = goal.size();
    let degree = |cell: usize| f64::from(size.legal_moves(cell).count_ones());
    let states = (0..size.cells()).flat_map(|blank| (0..orders.count()).map(move |order| (blank, order)));
    let Chain::Metropolis(settings) = chain else {
        return Ok(normalised(states.map(|(blank, _)| degree(blank)).collect()));
    };
    let (landscape, mut homes) = (settings.energy.on(goal)?, vec![0; size.cells()]);
    let cost = |(blank, order): (usize, usize)| {
        orders.fill_homes(blank, order, &mut homes);
        settings.beta * landscape.energy_of(&homes, blank) - if settings.hastings { 0.0 } else { degree(blank).ln() }
    };
    let costs: Vec<f64> = states.map(cost).collect();
    let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
    Ok(normalised(costs.into_iter().map(|cost| (least - cost).exp().max(1e-290)).collect()))
}
