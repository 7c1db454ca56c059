//! A chain's transitions, without a matrix.
//!
//! A *state* of the chain is a [`MemoryState`] and an order of the tiles. The graph has a *node* for each memory state,
//! and a vector over all states holds a *block* of orders for each node. A move takes a whole block to another, through
//! a *shuffle* of the orders' ranks. That depends only on the blank's two cells, so many nodes share it, and a move
//! that keeps the order needs none.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use taquin_chain::{Chain, MemoryState};
use taquin_core::{Board, Size};

use super::orders::TileOrders;
use super::vectors::add_scaled;

/// By the blank's cells before and after a move.
type Shuffles = HashMap<(usize, usize), Arc<[u32]>>;

/// A chance that is the same for a whole block, or one for each order.
#[derive(Clone)]
pub(super) enum Chance {
    Same(f64),
    Each(Arc<[f64]>),
}

/// The transitions from each state of one node to a state of another.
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
    /// The length of a block.
    pub orders: usize,
    pub nodes: Vec<Node>,
    pub cells: usize,
    pub blank_home: usize,
    /// Whether no move is ever rejected, so that the blank changes colour at every step.
    pub is_periodic: bool,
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
    /// `energies` has one for each board.
    pub fn new(chain: &Chain, goal: &Board, automaton: &[MemoryState], orders: &TileOrders, energies: &[f64]) -> Self {
        let size = goal.size();
        let mut shuffles = Shuffles::new();
        for blank in 0..size.cells() {
            for (_, target) in size.moves_from(blank) {
                if let Some(shuffle) = orders.shuffle(blank, target) {
                    shuffles.insert((blank, target), shuffle.into());
                }
            }
        }
        let acceptances = acceptances(chain, goal.size(), energies, &shuffles);
        let is_periodic = acceptances.iter().flatten().flatten().flatten().all(|&chance| chance == 1.0);

        let node = |(number, state): (usize, &MemoryState)| {
            // 1. Link each move that may be chosen, with the chance that it is chosen and accepted.
            let blank = state.blank;
            let chosen = 1.0 / state.successors.iter().flatten().count() as f64;
            let mut links = Vec::new();
            for (step, &successor) in state.successors.iter().enumerate() {
                let Some(to) = successor else { continue };
                let target = automaton[to].blank;
                let chance = match &acceptances {
                    Some(all) => Chance::Each(all[blank][step].iter().map(|accepted| accepted * chosen).collect()),
                    None => Chance::Same(chosen),
                };
                let both_ways = |forward: &Arc<[u32]>| [forward.clone(), shuffles[&(target, blank)].clone()];
                links.push(Link { to, shuffles: shuffles.get(&(blank, target)).map(both_ways), chance });
            }
            let is_stuck = links.is_empty();

            // 2. A rejection leads to the node that remembers nothing, whose number is the blank's cell. That is this
            //    node itself, unless this one forbids undoing a move.
            let mut leave = Chance::Same(1.0);
            if acceptances.is_some() {
                let chance_of_moving = |order: usize| links.iter().map(|link| link.chance.at(order)).sum::<f64>();
                let moving = (0..orders.count()).map(chance_of_moving);
                if number == blank {
                    leave = Chance::Each(moving.collect());
                } else {
                    let chance = Chance::Each(moving.map(|moving| (1.0 - moving).max(0.0)).collect());
                    links.push(Link { to: blank, shuffles: None, chance });
                }
            }
            Node { blank, links, leave, is_stuck }
        };
        let nodes: Vec<Node> = automaton.iter().enumerate().map(node).collect();

        let colour_of = |node: usize| size.taxicab(nodes[node].blank, 0) % 2;
        let colours = [0, 1].map(|colour| (0..nodes.len()).filter(|&node| colour_of(node) == colour).collect());
        Self { orders: orders.count(), nodes, cells: size.cells(), blank_home: goal.blank(), is_periodic, colours }
    }

    /// The same links, each pointing the other way: the transposed matrix.
    pub fn reversed(&self) -> Self {
        let mut nodes: Vec<Node> = self.nodes.iter().map(|node| Node { links: Vec::new(), ..node.clone() }).collect();
        for (from, node) in self.nodes.iter().enumerate() {
            for link in &node.links {
                let shuffles = link.shuffles.clone().map(|[after, before]| [before, after]);
                let chance = match (&link.chance, &shuffles) {
                    (Chance::Each(chances), Some([before, _])) => {
                        Chance::Each(before.iter().map(|&rank| chances[rank as usize]).collect())
                    }
                    (chance, _) => chance.clone(),
                };
                nodes[link.to].links.push(Link { to: from, shuffles, chance });
            }
        }
        let colours = self.colours.each_ref().map(|nodes| nodes.iter().rev().copied().collect());
        Self { nodes, colours, ..*self }
    }

    pub fn states(&self) -> usize {
        self.nodes.len() * self.orders
    }

    /// The states of a node.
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
                // 1. Find the node's states that lead to a target in one step.
                block.fill(false);
                for link in &self.nodes[node].links {
                    let ahead = &targets[self.block(link.to)];
                    match &link.shuffles {
                        None => block.iter_mut().zip(ahead).for_each(|(reaches, &ahead)| *reaches |= ahead),
                        Some([ranks, _]) => {
                            for (reaches, &rank) in block.iter_mut().zip(&ranks[..]) {
                                *reaches |= ahead[rank as usize];
                            }
                        }
                    }
                }
                // 2. Those that are open become targets too.
                let known = &mut targets[self.block(node)];
                for ((known, &reaches), &open) in known.iter_mut().zip(&block).zip(&open[self.block(node)]) {
                    grew |= reaches & open & !*known;
                    *known |= reaches & open;
                }
            }
            if !grew {
                return targets;
            }
        }
    }

    /// Adds each state's value to that of its board, whatever the chain remembers there.
    pub fn add_by_board(&self, values: &[f64], boards: &mut [f64]) {
        for (node, values) in self.nodes.iter().zip(values.chunks(self.orders)) {
            add_scaled(&mut boards[self.block(node.blank)], 1.0, values);
        }
    }

    /// The set of these states, as a flag for every state.
    pub fn set(&self, states: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut set = vec![false; self.states()];
        for state in states {
            set[state] = true;
        }
        set
    }

    /// Sets `drift` to the mean change of `values` over one step, from each state of a node.
    pub fn drift(&self, node: usize, values: &[f64], drift: &mut [f64]) {
        let pairs = drift.iter_mut().zip(&values[self.block(node)]);
        match &self.nodes[node].leave {
            Chance::Same(leave) => pairs.for_each(|(drift, value)| *drift = -leave * value),
            Chance::Each(leave) => pairs.zip(&leave[..]).for_each(|((drift, value), leave)| *drift = -leave * value),
        }
        for link in &self.nodes[node].links {
            link.add_to(drift, &values[self.block(link.to)]);
        }
    }
}

/// For Metropolis, by the blank's cell, the move and the order: the chance that the move is accepted.
fn acceptances(chain: &Chain, size: Size, energies: &[f64], shuffles: &Shuffles) -> Option<Vec<[Vec<f64>; 4]>> {
    let settings = chain.metropolis()?;
    let orders = energies.len() / size.cells();
    let degree = |cell: usize| size.legal_moves(cell).count_ones();
    let of_cell = |blank: usize| {
        let mut chances: [Vec<f64>; 4] = Default::default();
        for (step, target) in size.moves_from(blank) {
            let shuffle = shuffles.get(&(blank, target));
            let degrees = [degree(blank), degree(target)];
            let chance = |order: usize| {
                let order_after = shuffle.map_or(order, |ranks| ranks[order] as usize);
                let rise = energies[target * orders + order_after] - energies[blank * orders + order];
                settings.chance(settings.beta * rise, degrees)
            };
            chances[step as usize] = (0..orders).map(chance).collect();
        }
        chances
    };
    Some((0..size.cells()).map(of_cell).collect())
}
