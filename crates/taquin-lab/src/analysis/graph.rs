//! A chain's transitions, without a matrix.
//!
//! A *state* is a [`Mind`] and an order of the tiles, and a vector holds a *block* of orders for each mind. A move takes
//! a whole block to another, through a shuffle that few moves need and many minds share.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use taquin_chain::{Chain, ChainError, Mind};
use taquin_core::Board;

use super::orders::Orders;

/// A chance that is the same for a whole block, or one for each order.
#[derive(Clone)]
pub(super) enum Chance {
    Same(f64),
    Each(Arc<[f64]>),
}

#[derive(Clone)]
pub(super) struct Link {
    pub to: usize,
    /// The order after the move, and the order before it, by rank.
    shuffles: Option<[Arc<[u32]>; 2]>,
    chance: Chance,
}

#[derive(Clone)]
pub(super) struct Node {
    pub blank: usize,
    pub links: Vec<Link>,
    /// The chance of not staying in the same state.
    pub leave: Chance,
    pub is_stuck: bool,
}

pub(super) struct Graph {
    pub orders: usize,
    pub nodes: Vec<Node>,
    pub cells: usize,
    pub blank_home: usize,
    /// The nodes with the blank on a white square, and those on a black one. A node links only to the other colour, or
    /// to a node before it in its own list.
    pub colours: [Vec<usize>; 2],
}

impl Chance {
    pub fn at(&self, order: usize) -> f64 {
        match self {
            Self::Same(chance) => *chance,
            Self::Each(chances) => chances[order],
        }
    }
}

impl Link {
    /// Adds to each of `sums` the link's chance times the value where it leads. `values` is that node's block.
    #[inline]
    pub fn add_to(&self, sums: &mut [f64], values: &[f64]) {
        match &self.shuffles {
            None => self.add_values(sums, values.iter().copied()),
            Some([ranks, _]) => self.add_values(sums, ranks.iter().map(|&rank| values[rank as usize])),
        }
    }

    #[inline(always)]
    fn add_values(&self, sums: &mut [f64], values: impl Iterator<Item = f64>) {
        let pairs = sums.iter_mut().zip(values);
        match &self.chance {
            Chance::Same(chance) => pairs.for_each(|(sum, value)| *sum += chance * value),
            Chance::Each(chances) => pairs.zip(&chances[..]).for_each(|((sum, value), chance)| *sum += chance * value),
        }
    }
}

impl Graph {
    pub fn new(chain: &Chain, goal: &Board, minds: &[Mind], orders: &Orders) -> Result<Self, ChainError> {
        let size = goal.size();
        let steps = || (0..size.cells()).flat_map(|blank| size.moves_from(blank).map(move |(_, next)| (blank, next)));
        let shuffles: HashMap<_, Arc<[u32]>> =
            steps().filter_map(|step| Some((step, orders.shuffle(step.0, step.1)?.into()))).collect();
        let acceptances = acceptances(chain, goal, orders)?;
        let node = |(number, mind): (usize, &Mind)| {
            let (blank, choice) = (mind.blank, 1.0 / mind.after.iter().flatten().count() as f64);
            let link = |(&to, step): (&usize, usize)| {
                let both = [(blank, minds[to].blank), (minds[to].blank, blank)];
                let chance = acceptances.as_ref().map_or(Chance::Same(choice), |all| {
                    Chance::Each(all[blank][step].iter().map(|accepted| accepted * choice).collect())
                });
                Link {
                    to,
                    shuffles: shuffles.contains_key(&both[0]).then(|| both.map(|step| shuffles[&step].clone())),
                    chance,
                }
            };
            let mut links: Vec<Link> =
                mind.after.iter().zip(0..).filter_map(|(to, step)| Some((to.as_ref()?, step))).map(link).collect();
            let (mut leave, is_stuck) = (Chance::Same(1.0), links.is_empty());
            if acceptances.is_some() {
                let moves =
                    (0..orders.count()).map(|order| links.iter().map(|link| link.chance.at(order)).sum::<f64>());
                // A rejection leads to the empty mind, which is this one unless it forbids undoing.
                if number == blank {
                    leave = Chance::Each(moves.collect());
                } else {
                    let chance = Chance::Each(moves.map(|moves| (1.0 - moves).max(0.0)).collect());
                    links.push(Link { to: blank, shuffles: None, chance });
                }
            }
            Node { blank, links, leave, is_stuck }
        };
        let nodes: Vec<Node> = minds.iter().enumerate().map(node).collect();
        let colours = [0, 1]
            .map(|colour| (0..nodes.len()).filter(|&node| size.taxicab(nodes[node].blank, 0) % 2 == colour).collect());
        Ok(Self { orders: orders.count(), nodes, cells: size.cells(), blank_home: goal.blank(), colours })
    }

    /// The same links, each pointing the other way: the transposed matrix.
    pub fn reversed(&self) -> Self {
        let mut nodes: Vec<Node> = self.nodes.iter().map(|node| Node { links: Vec::new(), ..node.clone() }).collect();
        for (from, link) in
            self.nodes.iter().enumerate().flat_map(|(from, node)| node.links.iter().map(move |link| (from, link)))
        {
            let shuffles = link.shuffles.clone().map(|[after, before]| [before, after]);
            let chance = match (&link.chance, &shuffles) {
                (Chance::Each(chances), Some([before, _])) => {
                    Chance::Each(before.iter().map(|&rank| chances[rank as usize]).collect())
                }
                (chance, _) => chance.clone(),
            };
            nodes[link.to].links.push(Link { to: from, shuffles, chance });
        }
        Self { nodes, colours: self.colours.each_ref().map(|nodes| nodes.iter().rev().copied().collect()), ..*self }
    }

    pub fn states(&self) -> usize {
        self.nodes.len() * self.orders
    }

    pub fn block(&self, node: usize) -> Range<usize> {
        node * self.orders..(node + 1) * self.orders
    }

    /// The states whose board is the goal.
    pub fn goals(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.nodes.len()).filter(|&node| self.nodes[node].blank == self.blank_home).map(|node| node * self.orders)
    }

    /// The states from which one of `targets` can be reached, by way of `open` states alone.
    pub fn reaching(&self, mut targets: Vec<bool>, open: &[bool]) -> Vec<bool> {
        let mut block = vec![false; self.orders];
        loop {
            let mut grew = false;
            for &node in self.colours.iter().flatten() {
                block.fill(false);
                for link in &self.nodes[node].links {
                    let ahead = &targets[self.block(link.to)];
                    match &link.shuffles {
                        None => block.iter_mut().zip(ahead).for_each(|(reaches, &ahead)| *reaches |= ahead),
                        Some([ranks, _]) => block
                            .iter_mut()
                            .zip(&ranks[..])
                            .for_each(|(reaches, &rank)| *reaches |= ahead[rank as usize]),
                    }
                }
                for ((known, &reaches), &open) in
                    targets[self.block(node)].iter_mut().zip(&block).zip(&open[self.block(node)])
                {
                    grew |= reaches & open & !*known;
                    *known |= reaches & open;
                }
            }
            if !grew {
                return targets;
            }
        }
    }

    /// The set of these states.
    pub fn set(&self, states: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut set = vec![false; self.states()];
        states.into_iter().for_each(|state| set[state] = true);
        set
    }

    /// Sets `drift` to the mean change of `values` over one step, from each state of a node.
    pub fn drift(&self, node: usize, values: &[f64], drift: &mut [f64]) {
        let pairs = drift.iter_mut().zip(&values[self.block(node)]);
        match &self.nodes[node].leave {
            Chance::Same(leave) => pairs.for_each(|(drift, value)| *drift = -leave * value),
            Chance::Each(leave) => pairs.zip(&leave[..]).for_each(|((drift, value), leave)| *drift = -leave * value),
        }
        self.nodes[node].links.iter().for_each(|link| link.add_to(drift, &values[self.block(link.to)]));
    }
}

/// For Metropolis, by the blank's cell, the move and the order: the chance that the move is accepted.
fn acceptances(chain: &Chain, goal: &Board, orders: &Orders) -> Result<Option<Vec<[Vec<f64>; 4]>>, ChainError> {
    let Chain::Metropolis(settings) = chain else { return Ok(None) };
    let (size, landscape) = (goal.size(), settings.energy.on(goal)?);
    let mut homes = vec![0; size.cells()];
    let of_cell = |blank: usize| {
        let degree = |cell: usize| size.legal_moves(cell).count_ones();
        let moves: Vec<_> =
            size.moves_from(blank).map(|(step, target)| (step, target, [degree(blank), degree(target)])).collect();
        let mut chances: [Vec<f64>; 4] = Default::default();
        for order in 0..orders.count() {
            orders.fill_homes(blank, order, &mut homes);
            for &(step, target, degrees) in &moves {
                chances[step as usize]
                    .push(settings.chance(settings.beta * landscape.rise(&homes, blank, target), degrees));
            }
        }
        chances
    };
    Ok(Some((0..size.cells()).map(of_cell).collect()))
}
