//! The search for a variant's cheapest solution: IDA*, with a table of the boards that it has expanded.
//!
//! With identical tiles many paths lead to one board, so the table matters more than on an ordinary puzzle. It only
//! cuts off paths that cannot be the first of the cheapest, so the solution depends neither on it nor on the heuristic.
//!
//! Prices may lie so close that raising the bound to the next one gains only a few nodes. The bound then rises in
//! larger steps, and the iteration that finds a solution goes on below that solution's price.

use std::sync::Arc;

use taquin_core::variant::HomeDistances;
use taquin_core::{Budget, Metric, Move, Moves, Progress, Variant};

use super::heuristic::{Heuristic, Tables, Tier};
use super::packed::Packed;
use super::transpositions::Transpositions;
use super::{metric_of_price, numberings};
use crate::tables::TableStore;
use crate::{MAX_LISTED, Proof, SearchOptions};

/// Seconds of one core to generate a node.
pub(super) const SECONDS_PER_NODE: f64 = 40e-9;

/// The limits are looked at after so many nodes.
const POLL_INTERVAL: u64 = 1 << 10;

/// Larger tables are built once the search has done this share of the work that they take.
const SHARE_BEFORE_TABLES: f64 = 0.7;

/// The bound's step doubles after an iteration that is less than so many times the size of the last.
const MIN_GROWTH: u64 = 2;

/// Searches a solvable variant. In the options and the result, a length is a [price](super::price), and the limit on
/// nodes also covers the building of tables.
pub fn shortest(variant: &Variant, options: SearchOptions, store: &TableStore, budget: &Budget) -> Proof {
    search(&variant.reduced(), options, true, store, budget)
}

/// The same for a variant that has been reduced. A search that its limit on nodes is likely to end must not reuse the
/// tables of another board, or its result would depend on that one.
pub(super) fn search(
    variant: &Variant,
    options: SearchOptions,
    reuses_tables: bool,
    store: &TableStore,
    budget: &Budget,
) -> Proof {
    let metric = metric_of_price(variant, options.metric);
    if reuses_tables && !options.all && numberings::are_few(variant, metric) {
        return numberings::shortest(variant, SearchOptions { metric, ..options }, store, budget);
    }
    // Half is for the tables while they are built, and a third for the transpositions. Older tables take the rest.
    let memory = store.unused_memory(budget);
    let distances = HomeDistances::round_walls(variant);
    let tiers = Tier::all(variant, metric, &distances, memory / 2);
    let cached = store.variant_tables.get(variant, metric).filter(|_| reuses_tables);
    let mut tables = cached.unwrap_or_default();
    let Some(mut search) = Search::new(variant, metric, options, memory / 3, budget) else {
        return Proof { lower_bound: 0, solutions: Vec::new(), count: 0, nodes: 0, halt: None };
    };

    let mut step = 1;
    let mut last_nodes = 0;
    let mut work_on_tables = 0;
    while search.proof.lower_bound < search.cheapest {
        // 1. Run an iteration, unless it lasts until larger tables are due.
        let as_nodes = |tier: &Tier| (tier.work() / SECONDS_PER_NODE) as u64;
        let nodes_left = options.max_nodes.unwrap_or(u64::MAX).saturating_sub(work_on_tables);
        let next_tier =
            tiers.iter().find(|tier| tier.level > tables.level).filter(|tier| as_nodes(tier) < nodes_left / 2);
        let boards = (options.boards_ahead + 1).isqrt() as f64;
        let due = next_tier.map_or(nodes_left, |tier| (as_nodes(tier) as f64 * SHARE_BEFORE_TABLES / boards) as u64);
        let nodes_before = search.proof.nodes;
        let bound = (search.proof.lower_bound + step - 1).min(search.cheapest - 1);
        let is_finished = search.iterate(bound, Heuristic::new(variant, metric, &distances, &tables), due);
        search.proof.halt = budget.halt().filter(|_| !is_finished);

        // 2. Choose the next step, or build the tables.
        let nodes = search.proof.nodes - nodes_before;
        if is_finished {
            step = if nodes < MIN_GROWTH * last_nodes { 2 * step } else { step };
            step = if nodes > 4 * MIN_GROWTH * last_nodes { step.div_ceil(2) } else { step };
            last_nodes = nodes;
        } else if let Some(tier) = next_tier
            && let Some(larger) = Tables::build(variant, metric, tier, budget)
        {
            tables = Arc::new(larger);
            if reuses_tables {
                store.variant_tables.put(variant, metric, &tables);
            }
            work_on_tables += as_nodes(tier);
            last_nodes = 0;
            step = step.div_ceil(2);
        } else {
            search.proof.halt = budget.halt();
            search.proof.solutions.clear();
            search.proof.count = 0;
            break;
        }
    }
    search.proof.lower_bound = search.proof.lower_bound.min(search.cheapest);
    search.proof
}

/// A move that waits to be made.
#[derive(Clone, Copy)]
struct Child {
    price: u64,
    hash: u64,
    /// The price and the estimate of the rest.
    total: u64,
    /// The moves before it.
    depth: u32,
    step: Move,
    tiles: u16,
}

struct Search<'a> {
    start: &'a Variant,
    board: Packed,
    /// For each cell, a bit for each legal move, and what each move adds to a cell.
    legal: Vec<u8>,
    offsets: [isize; 4],
    /// The most tiles in a move.
    longest_run: u16,
    is_multi: bool,
    wants_all: bool,
    seen: Transpositions,
    iterations: u32,
    /// The price of a solution that the caller holds, or that a finished iteration has found.
    cheapest: u64,
    proof: Proof,
    budget: &'a Budget,
}

impl<'a> Search<'a> {
    fn new(
        start: &'a Variant,
        metric: Metric,
        options: SearchOptions,
        memory: usize,
        budget: &'a Budget,
    ) -> Option<Self> {
        let board = Packed::new(start);
        let size = start.size();
        Some(Self {
            start,
            seen: Transpositions::new(board.words.len(), memory)?,
            board,
            legal: (0..size.cells()).map(|cell| start.legal_moves(cell)).collect(),
            offsets: Move::ALL.map(|step| size.blank_offset(step)),
            longest_run: metric.longest_move(size) as u16,
            is_multi: metric == Metric::Multi,
            wants_all: options.all,
            iterations: 0,
            cheapest: options.known_length.unwrap_or(u64::MAX),
            proof: Proof {
                lower_bound: start.lower_bound(metric),
                solutions: Vec::new(),
                count: 0,
                nodes: 0,
                halt: None,
            },
            budget,
        })
    }

    /// Searches all within a bound, and says whether it finished before the budget halted it or `most_nodes` had been
    /// generated in all.
    fn iterate(&mut self, mut bound: u64, mut heuristic: Heuristic<'_>, most_nodes: u64) -> bool {
        self.board = Packed::new(self.start);
        self.iterations += 1;
        self.proof.solutions.clear();
        self.proof.count = 0;
        let mut found = u64::MAX;
        let mut next_bound = u64::MAX;
        let mut next_poll = self.proof.nodes;
        let mut path: Vec<Child> = Vec::new();
        let mut waiting =
            vec![Child { price: 0, hash: self.board.hash(), total: 0, depth: 0, step: Move::Up, tiles: 0 }];

        while let Some(node) = waiting.pop() {
            if self.proof.nodes >= next_poll {
                if self.proof.nodes >= most_nodes || self.budget.halt().is_some() {
                    return false;
                }
                next_poll = self.proof.nodes + POLL_INTERVAL;
                self.seen.grow(|words| self.board.hash_of(words));
                self.budget.report(Progress::Search { bound: self.proof.lower_bound, nodes: self.proof.nodes });
            }
            if node.total > bound {
                continue;
            }

            // 1. Go back to the node's parent, and on to the node.
            while path.len() > node.depth as usize
                && let Some(undone) = path.pop()
            {
                self.play(undone.step.opposite(), undone.tiles, &mut heuristic);
            }
            self.play(node.step, node.tiles, &mut heuristic);
            path.push(node);

            // 2. A solution lowers the bound, and if nothing can be cheaper, ends the search.
            if node.total == node.price && self.board.is_solved(self.start) {
                self.record(&path, node.price < found);
                found = node.price;
                if !self.wants_all && found <= self.proof.lower_bound {
                    break;
                }
                bound = found - u64::from(!self.wants_all);
            } else if self.seen.visit(&self.board.words, node.hash, node.price, self.iterations, self.wants_all) {
                next_bound = next_bound.min(self.expand(node, bound, &mut heuristic, &mut waiting));
            }
        }
        self.cheapest = self.cheapest.min(found);
        self.proof.lower_bound = if found == u64::MAX { next_bound } else { found };
        true
    }

    #[inline(always)]
    fn play(&mut self, step: Move, tiles: u16, heuristic: &mut Heuristic<'_>) {
        for _ in 0..tiles {
            let to = self.board.blank;
            let from = to.wrapping_add_signed(self.offsets[step as usize]);
            heuristic.slide(self.board.slide(from), from, to);
        }
    }

    /// Adds the children within the bound, the first on top. Returns the least total of the others.
    #[inline(always)]
    fn expand(&mut self, node: Child, bound: u64, heuristic: &mut Heuristic<'_>, waiting: &mut Vec<Child>) -> u64 {
        // A multi-tile move is followed by one across it. The start, which no move led to, may be followed by any.
        let excluded = match node.tiles {
            0 => 0,
            _ if self.is_multi => 3 << (node.step as u8 & 2),
            _ => 1 << node.step.opposite() as u8,
        };
        let blank = self.board.blank;
        let mut least_beyond = u64::MAX;
        for step in Move::ALL.into_iter().rev().filter(|&step| (self.legal[blank] & !excluded) >> step as u8 & 1 == 1) {
            let offset = self.offsets[step as usize];
            let mut child = Child { depth: node.depth + 1, step, tiles: 0, ..node };
            let mut to = blank;
            while child.tiles < self.longest_run && self.legal[to] >> step as u8 & 1 == 1 {
                let from = to.wrapping_add_signed(offset);
                let kind = self.board.kinds[from];
                heuristic.slide(kind, from, to);
                child.tiles += 1;
                child.price = node.price + u64::from(self.start.cost(kind));
                child.hash = child.hash.wrapping_add(self.board.change_in_hash(kind, from, to));
                child.total = child.price + heuristic.value(from);
                self.proof.nodes += 1;
                if child.total <= bound {
                    self.seen.prefetch(child.hash);
                    waiting.push(child);
                } else {
                    least_beyond = least_beyond.min(child.total);
                }
                to = from;
            }
            while to != blank {
                let before = to.wrapping_add_signed(-offset);
                heuristic.slide(self.board.kinds[to], before, to);
                to = before;
            }
        }
        least_beyond
    }

    #[cold]
    fn record(&mut self, path: &[Child], is_cheaper: bool) {
        if is_cheaper {
            self.proof.solutions.clear();
            self.proof.count = 0;
        }
        self.proof.count += 1;
        if self.proof.solutions.len() < MAX_LISTED {
            let moves: Moves =
                path.iter().flat_map(|child| std::iter::repeat_n(child.step, child.tiles.into())).collect();
            self.proof.solutions.push(moves);
        }
    }
}
