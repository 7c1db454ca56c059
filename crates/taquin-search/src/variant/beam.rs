//! Beam search on a variant. A layer is the best boards that so many moves reach, by a [`Score`].
//!
//! Walls and narrow ways make any score misleading, and a beam may never arrive. Where the goal is one board, a second
//! beam runs back from it, and any board that both have visited joins their paths.

mod score;
mod terms;
mod trail;
mod visited;

use taquin_core::{Budget, Metric, Variant};

pub(super) use self::score::Score;
use self::trail::Link;
pub(super) use self::trail::Trail;
use self::visited::Visited;

/// The most open cells that a beam serves, and the most with the walls. Its tables grow with the product.
const MAX_OPEN_CELLS: usize = 1024;
const MAX_CELLS: usize = 2048;

/// The widest beam, which [`Link`] has room for.
pub(super) const MAX_WIDTH: usize = 1 << 22;

/// The most tiles in one multi-tile move of a beam. Longer ones are not tried.
const MAX_RUN: u32 = 255;

/// Candidates are sorted into so many buckets by score.
const BUCKETS: usize = 1024;

/// A candidate's slot is prefetched so many turns before it is looked up.
const LOOKAHEAD: usize = 8;

/// A board, but for its cells.
#[derive(Clone, Copy)]
struct Node {
    hash: u64,
    score: i32,
    /// The least that its tiles must still cost, or go. It is 0 only when they are all home.
    need: i32,
    /// What its moves have cost, in single-tile moves or the score's units of cost.
    spent: i32,
    blank: u32,
    link: Link,
}

impl Node {
    /// The node after one more tile slides the link's way, on a board with these cells.
    #[inline(always)]
    fn child(&self, score: &Score, cells: &[u16], link: Link) -> Self {
        let to = self.blank as usize;
        let from = score.neighbour(to, link.step());
        let change = score.change(cells, from, to, link.step());
        Self {
            hash: self.hash ^ change.hash,
            score: self.score + change.score,
            need: self.need + change.need,
            spent: self.spent + change.cost,
            blank: from as u32,
            link,
        }
    }
}

/// What one beam is to do.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub metric: Metric,
    pub width: usize,
    /// The layers that it is expected to have.
    pub depth: usize,
    /// Only a solution below this price is of use.
    pub price: u64,
    pub memory: usize,
}

/// Whether a variant is small enough for a beam.
pub(super) fn serves(variant: &Variant) -> bool {
    variant.size().cells() <= MAX_CELLS && variant.tiles().count() < MAX_OPEN_CELLS
}

/// The bytes that a beam takes for each board of its width.
pub(super) fn bytes_per_width(variant: &Variant, metric: Metric, depth: usize) -> usize {
    let children = if metric == Metric::Single { 3 } else { variant.size().width().max(variant.size().height()) };
    4 * variant.size().cells() + (children + 2) * (size_of::<Node>() + 4) + 2 * depth * size_of::<Link>()
}

/// Runs a beam until it arrives, stops gaining, or is halted.
pub(super) fn search(variant: &Variant, score: &Score, task: Task, budget: &Budget) -> Trail {
    let mut beam = Beam::new(variant, score, task);
    let patience = 30 + variant.size().cells() * if variant.has_walls() { 2 } else { 1 };
    let mut best_score = i32::MAX;
    let mut last_gain = 0;
    while !beam.nodes.is_empty() && beam.trail.layers.len() < last_gain + patience && budget.halt().is_none() {
        beam.generate();
        beam.select();
        let Some(best) = beam.nodes.first() else { break };
        if best.score < best_score {
            best_score = best.score;
            last_gain = beam.trail.layers.len();
            beam.trail.nearest = beam.trail.layers[last_gain - 1];
        }
        if beam.trail.links.len() * 2 * size_of::<Link>() > task.memory {
            break;
        }
    }
    beam.trail.is_exhaustive &= beam.nodes.is_empty();
    beam.trail
}

struct Beam<'a> {
    variant: &'a Variant,
    score: &'a Score,
    task: Task,
    /// The layer: its nodes, best first, and the cells of each in turn.
    nodes: Vec<Node>,
    cells: Vec<u16>,
    next_cells: Vec<u16>,
    candidates: Vec<Node>,
    order: Vec<u32>,
    trail: Trail,
}

impl<'a> Beam<'a> {
    fn new(variant: &'a Variant, score: &'a Score, task: Task) -> Self {
        let cells = score.cells_of(variant);
        let (need, hash) = score.of(&cells);
        // Scores matter only by their differences.
        let root = Node { hash, score: 0, need, spent: 0, blank: variant.blank() as u32, link: Link(0) };
        let mut visited = Visited::new(task.width.saturating_mul(task.depth), task.memory / 2);
        visited.insert(hash, 0);
        let trail =
            Trail { links: vec![root.link], layers: vec![0], visited, arrival: None, nearest: 0, is_exhaustive: true };
        Self {
            variant,
            score,
            task,
            nodes: vec![root],
            cells,
            next_cells: Vec::new(),
            candidates: Vec::new(),
            order: Vec::new(),
            trail,
        }
    }

    /// Scores every child of the layer that could still lead below the price.
    fn generate(&mut self) {
        let score = self.score;
        let is_multi = self.task.metric == Metric::Multi;
        let most = score.most_units_below(self.task.price);
        let moves_left = self.task.price.saturating_sub(self.trail.layers.len() as u64 + 1).min(1 << 16) as i32;
        let most_need = moves_left * self.task.metric.longest_move(self.variant.size()) as i32;
        let has_moves_left = self.task.price > self.trail.layers.len() as u64;
        self.candidates.clear();

        for (parent, (node, cells)) in self.nodes.iter().zip(self.cells.chunks_exact_mut(score.stride())).enumerate() {
            let blank = node.blank as usize;
            let last = node.link.step();
            let excluded = match node.link.tiles() {
                0 => 0,
                _ if is_multi => 3 << (last & 2),
                _ => 1 << (last ^ 1),
            };
            for step in crate::bits::members((score.legal(blank) & !excluded).into()).map(|step| step as u8) {
                if !is_multi {
                    let child = node.child(score, cells, Link::new(parent, step, 1));
                    if child.spent + child.need <= most {
                        self.candidates.push(child);
                    }
                    continue;
                }
                // The tiles of a run are slid in the parent's own cells, and slid back afterwards.
                let mut run = *node;
                let mut tiles = 0;
                while tiles < MAX_RUN && score.legal(run.blank as usize) >> step & 1 == 1 {
                    tiles += 1;
                    let to = run.blank as usize;
                    run = run.child(score, cells, Link::new(parent, step, tiles));
                    cells.swap(to, run.blank as usize);
                    if has_moves_left && run.need <= most_need {
                        self.candidates.push(run);
                    }
                }
                slide(score, cells, run.blank as usize, step ^ 1, tiles as usize);
            }
        }
    }

    /// Makes the next layer of the best candidates that have not been visited.
    fn select(&mut self) {
        self.sort_candidates();
        let Self { variant, score, task, nodes, cells, next_cells, candidates, order, trail } = self;
        let stride = score.stride();
        let first = trail.links.len();
        trail.layers.push(first as u32);
        next_cells.resize(task.width.min(candidates.len()) * stride, 0);
        nodes.clear();

        for (turn, &index) in order.iter().enumerate() {
            if nodes.len() == task.width {
                trail.is_exhaustive = false;
                break;
            }
            if let Some(&ahead) = order.get(turn + LOOKAHEAD) {
                let ahead = &candidates[ahead as usize];
                trail.visited.prefetch(ahead.hash);
                crate::memory::prefetch(cells, ahead.link.parent() * stride);
            }
            let node = candidates[index as usize];
            let number = (first + nodes.len()) as u32;
            if !trail.visited.insert(node.hash, number) {
                continue;
            }
            let own = &mut next_cells[nodes.len() * stride..][..stride];
            own.copy_from_slice(&cells[node.link.parent() * stride..][..stride]);
            let step = node.link.step();
            let old_blank = (0..node.link.tiles()).fold(node.blank as usize, |cell, _| score.neighbour(cell, step ^ 1));
            slide(score, own, old_blank, step, node.link.tiles());
            trail.links.push(node.link);
            nodes.push(node);

            if node.need == 0 && variant.accepts(node.blank as usize, Variant::BLANK) {
                let price =
                    if variant.has_costs() { score.least_price(node.spent) } else { trail.layers.len() as u64 - 1 };
                if price < task.price {
                    task.price = price;
                    trail.arrival = Some(number);
                }
            }
        }
        std::mem::swap(cells, next_cells);
    }

    /// Puts the candidates' indices in `order`, by a counting sort that is exact to a thousandth of their range. Of
    /// equal ones, the children of better parents come first.
    fn sort_candidates(&mut self) {
        let rank = |node: &Node| node.score + self.score.weight_of_spent * node.spent;
        let (lowest, highest) = self
            .candidates
            .iter()
            .map(rank)
            .fold((i32::MAX, i32::MIN), |(low, high), rank| (low.min(rank), high.max(rank)));
        let buckets = BUCKETS.min(4 * self.candidates.len().next_power_of_two());
        let shift = (highest.abs_diff(lowest) / buckets as u32).checked_ilog2().map_or(0, |log| log + 1);
        let bucket = |node: &Node| (rank(node).abs_diff(lowest) >> shift) as usize % BUCKETS;
        let mut starts = [0_u32; BUCKETS];
        self.candidates.iter().for_each(|node| starts[bucket(node)] += 1);
        starts[..buckets].iter_mut().fold(0, |sum, count| sum + std::mem::replace(count, sum));
        self.order.resize(self.candidates.len(), 0);
        for (index, node) in (0..).zip(&self.candidates) {
            let start = &mut starts[bucket(node)];
            self.order[*start as usize] = index;
            *start += 1;
        }
    }
}

/// Slides so many tiles one way, with the blank in a cell.
#[inline(always)]
fn slide(score: &Score, cells: &mut [u16], mut blank: usize, step: u8, tiles: usize) {
    for _ in 0..tiles {
        let from = score.neighbour(blank, step);
        cells.swap(blank, from);
        blank = from;
    }
}
