//! A beam, one layer at a time. The same boards are kept on any number of threads.
//!
//! Most children are never kept, so a child is only scored, as a *candidate*. Its cells are written out if it is
//! selected for the next layer.

use taquin_core::{Budget, Metric, Move, on_threads};

use super::backpointers::{Backpointers, Link, MAX_RUN};
use super::features;
use super::geometry::{Cells, Geometry, Node};
use super::model::Model;
use super::score::{BlankBias, Scorer};
use crate::bits::members;
use crate::memory::prefetch;
use crate::position::Position;
use crate::tasks::TaskQueue;

/// The cells that a thread copies and expands at a time, about, and the fewest boards.
const CELLS_PER_TASK: usize = 1 << 15;
const MIN_BOARDS_PER_TASK: usize = 128;

/// Fewer boards than this do not repay starting a thread.
const BOARDS_PER_THREAD: usize = 1500;

/// The cutoff between the candidates kept and the rest is judged from about so many.
const SAMPLE: usize = 4096;

/// The room after the last board, so that any board can be read as [`Cells`].
const PADDING: usize = size_of::<Cells>() / size_of::<u16>();

/// A bit for each of the four moves.
const ALL_MOVES: u8 = 0b1111;

/// The most boards a layer can hold in so much memory, if a move slides up to so many tiles.
pub(crate) fn max_width(cells: usize, longest_move: usize, memory: usize) -> usize {
    let most_children = longest_move.clamp(3, 2 * MAX_RUN);
    let bytes_per_board = 12 * cells + 8 * most_children * size_of::<Candidate>();
    // A ninth is kept spare, as a layer's width is only approximate.
    (memory / bytes_per_board / 9 * 8).clamp(1, 1 << 24)
}

/// The threads that share a layer of so many boards.
pub(crate) fn threads_for(boards: usize, budget: &Budget) -> usize {
    (boards / BOARDS_PER_THREAD).clamp(1, budget.threads())
}

/// What selection reads of every candidate.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Key {
    hash: u64,
    score: i32,
}

/// A child that may enter the next layer.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate {
    pub node: Node,
    pub link: Link,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Leaders {
    /// The candidate with the lowest score.
    pub best: Candidate,
    /// The one with the lowest taxicab distance.
    pub nearest: Candidate,
}

/// Which children a layer's boards have.
#[derive(Clone, Copy)]
struct Expansion {
    metric: Metric,
    /// A child that is this far from the goal cannot beat the solution in hand.
    taxicab_limit: usize,
}

/// The children of one task's boards.
#[derive(Default)]
struct Children {
    candidates: Vec<Candidate>,
    /// For each candidate.
    keys: Vec<Key>,
    /// These mean nothing while there are no candidates.
    leaders: Leaders,
}

pub(super) struct Beam<'a> {
    model: &'a Model,
    pub scorer: Scorer<'a>,
    /// The cells of the layer's boards, one after another, and those of the layer before.
    boards: Vec<u16>,
    old_boards: Vec<u16>,
    /// The length of a board there.
    stride: usize,
    pub layer: Vec<Candidate>,
    /// By task. Only the first `tasks` are in use; the rest keep their memory for a wider layer.
    children: Vec<Children>,
    tasks: usize,
    /// Some of the boards met, by their hashes. A newer one displaces an older.
    seen: Vec<u32>,
    /// Of the last layer's candidates within the cutoff, the share that were not duplicates.
    new_share: f32,
    backpointers: Backpointers,
    /// Scratch space for selection.
    sample: Vec<i32>,
    chosen: Vec<u32>,
    /// Only solutions shorter than this are sought.
    shorter_than: usize,
}

impl<'a> Beam<'a> {
    /// A beam that holds only the start, which is not the goal.
    pub fn new(geometry: &'a Geometry, model: &'a Model, start: &Position, shorter_than: Option<usize>) -> Self {
        let cells = start.homes.len();
        let mut beam = Self {
            model,
            scorer: Scorer::new(geometry, model, features::stage(start.taxicab(), cells)),
            boards: vec![0; PADDING],
            old_boards: Vec::new(),
            stride: geometry.stride(),
            layer: Vec::new(),
            children: vec![Children::default()],
            tasks: 1,
            seen: Vec::new(),
            new_share: 1.0,
            backpointers: Backpointers::default(),
            sample: Vec::new(),
            chosen: Vec::new(),
            shorter_than: shorter_than.unwrap_or(usize::MAX),
        };
        beam.restart(start);
        beam
    }

    /// Begins again from a position of the same shape, at the stage reached.
    pub fn restart(&mut self, start: &Position) {
        self.boards[..self.stride].copy_from_slice(&self.scorer.geometry.pack(start));
        self.backpointers = Backpointers::default();
        let rules = self.expansion();
        let cells = self.boards.first_chunk_mut().expect("the boards are padded");
        let root = self.scorer.node(cells);
        self.children[0].clear();
        self.children[0].add(&self.scorer, rules, cells, &root, 0, ALL_MOVES);
        self.tasks = 1;
        self.seen.fill(0);
    }

    fn expansion(&self) -> Expansion {
        let metric = self.model.kind.metric();
        let moves_to_spare = self.shorter_than.checked_sub(self.depth() + 1);
        let longest_move = metric.longest_move(self.scorer.geometry.shape.size);
        let taxicab_limit = moves_to_spare.map_or(0, |moves| moves.saturating_mul(longest_move).saturating_add(1));
        Expansion { metric, taxicab_limit }
    }

    /// The number of moves to the candidates.
    pub fn depth(&self) -> usize {
        self.backpointers.depth() + 1
    }

    pub fn board(&self, index: usize) -> &[u16] {
        &self.boards[index * self.stride..][..self.stride]
    }

    /// `None` if there are no candidates.
    pub fn leaders(&self) -> Option<Leaders> {
        let by_task = self.children[..self.tasks].iter().filter(|children| !children.candidates.is_empty());
        let best = by_task.clone().map(|children| children.leaders.best).min_by_key(|best| best.node.score)?;
        let nearest = by_task.map(|children| children.leaders.nearest).min_by_key(|nearest| nearest.node.taxicab)?;
        Some(Leaders { best, nearest })
    }

    pub fn path(&self, candidate: &Candidate) -> Vec<Move> {
        self.backpointers.path(candidate.link)
    }

    /// Makes about `width` of the best candidates the next layer, and scores their children.
    pub fn advance(&mut self, width: usize, bias: BlankBias, budget: &Budget) {
        let Some(Leaders { best, .. }) = self.leaders() else { return };
        self.select(width);
        self.backpointers.push(self.layer.iter().map(|candidate| candidate.link).collect());
        let stage = features::stage(best.node.taxicab as usize, self.scorer.geometry.cells.len());
        let is_new_stage = stage > self.scorer.stage;
        if is_new_stage {
            self.scorer = Scorer::new(self.scorer.geometry, self.model, stage);
        }
        self.scorer.bias = bias;
        self.expand(is_new_stage, budget);
    }

    /// The score below which about `count` of the candidates lie, from an even sample. `None` if there are no more.
    fn cutoff(&mut self, count: usize) -> Option<i32> {
        let by_task = &self.children[..self.tasks];
        let total: usize = by_task.iter().map(|children| children.keys.len()).sum();
        if count >= total {
            return None;
        }
        let odd_gap = (total / SAMPLE) | 1;
        self.sample.clear();
        for children in by_task {
            self.sample.extend(children.keys.iter().step_by(odd_gap).map(|key| key.score));
        }
        let rank = count * self.sample.len() / total;
        let (_, &mut score, _) = self.sample.select_nth_unstable(rank);
        Some(score)
    }

    /// Fills the layer with about `width` of the best candidates that have not been seen, in their order.
    fn select(&mut self, width: usize) {
        // 1. Find a cutoff that leaves enough once duplicates are dropped.
        let with_duplicates = (width as f32 / self.new_share) as usize;
        let cutoff = self.cutoff(with_duplicates).unwrap_or(i32::MAX);
        if self.seen.len() < 2 * width {
            self.seen = vec![0; (4 * width).next_power_of_two().max(1 << 12)];
        }
        // A hash's highest bits choose its slot, and its lowest are stored there.
        let shift = 64 - self.seen.len().ilog2();
        let mut within_cutoff = 0;
        self.layer.clear();
        for children in &self.children[..self.tasks] {
            // 2. List the candidates within it. Each is written, and kept by counting it, to spare a branch.
            let mut count = 0;
            self.chosen.resize(self.chosen.len().max(children.keys.len() + 1), 0);
            for (index, key) in (0..).zip(&children.keys) {
                self.chosen[count] = index;
                count += usize::from(key.score <= cutoff);
            }
            within_cutoff += count;

            // 3. Prefetch them and their slots.
            for &index in &self.chosen[..count] {
                prefetch(&self.seen, (children.keys[index as usize].hash >> shift) as usize);
                prefetch(&children.candidates, index as usize);
            }

            // 4. Keep those that their slots do not already hold.
            for &index in &self.chosen[..count] {
                let hash = children.keys[index as usize].hash;
                let displaced = std::mem::replace(&mut self.seen[(hash >> shift) as usize], hash as u32);
                if displaced != hash as u32 {
                    self.layer.push(children.candidates[index as usize]);
                }
            }
        }
        self.new_share = (self.layer.len() as f32 / within_cutoff as f32).clamp(0.25, 1.0);
        self.layer.truncate(width + width / 4 + 1);
    }

    /// Writes out the layer's boards and scores their children. If the weights have changed, it must `rescore` the
    /// boards first.
    fn expand(&mut self, rescore: bool, budget: &Budget) {
        let stride = self.stride;
        let board_count = self.layer.len();
        let per_task = (CELLS_PER_TASK / stride).max(MIN_BOARDS_PER_TASK);
        let rules = self.expansion();
        std::mem::swap(&mut self.boards, &mut self.old_boards);
        self.boards.resize(self.boards.len().max(board_count * stride + PADDING), 0);
        self.tasks = board_count.div_ceil(per_task);
        self.children.resize_with(self.children.len().max(self.tasks), Children::default);

        let scorer = &self.scorer;
        let old_boards = &self.old_boards;
        let layers = self.layer.chunks_mut(per_task);
        let boards = self.boards.chunks_mut(per_task * stride);
        let tasks = TaskQueue::new(layers.zip(boards).zip(&mut self.children).enumerate());
        on_threads(threads_for(board_count, budget), || {
            let mut copy: Cells = [0; _];
            while let Some((task, ((layer, boards), children))) = tasks.next() {
                // 1. Copy each board from its parent, and make its move.
                for (candidate, board) in layer.iter().zip(boards.chunks_exact_mut(stride)) {
                    board.copy_from_slice(&old_boards[candidate.link.parent() * stride..][..stride]);
                    scorer.geometry.slide_run(
                        board,
                        candidate.node.blank,
                        candidate.link.step(),
                        candidate.link.tiles(),
                    );
                }

                // 2. Score its children, but for those that could be part of that move or undo it.
                children.clear();
                for (index, candidate) in layer.iter_mut().enumerate() {
                    // The last boards of a task are too near its end to be read in place.
                    let rest = &mut boards[index * stride..];
                    let cells = if rest.len() >= PADDING {
                        rest.first_chunk_mut().expect("it is long enough")
                    } else {
                        copy[..stride].copy_from_slice(&rest[..stride]);
                        &mut copy
                    };
                    if rescore {
                        candidate.node = scorer.node(cells);
                    }
                    let step = candidate.link.step();
                    let mut onward = !(1 << step.opposite() as u8);
                    if rules.metric == Metric::Multi {
                        onward &= !(1 << step as u8);
                    }
                    children.add(scorer, rules, cells, &candidate.node, task * per_task + index, onward);
                }
            }
        });
    }
}

impl Children {
    fn clear(&mut self) {
        self.candidates.clear();
        self.keys.clear();
        // Any candidate beats these.
        self.leaders.best.node.score = i32::MAX;
        self.leaders.nearest.node.taxicab = u32::MAX;
    }

    /// Adds the children of the layer's board `index`, whose tiles slide in some ways, given as a bit for each.
    #[inline(always)]
    fn add(&mut self, scorer: &Scorer<'_>, rules: Expansion, cells: &mut Cells, parent: &Node, index: usize, ways: u8) {
        let ways = ways & scorer.geometry.legal_moves(parent.blank);
        match rules.metric {
            Metric::Single => scorer.for_each_child(cells, parent, ways, |step, node| {
                self.push(Candidate { node, link: Link::new(index, step, 1) }, rules);
            }),
            Metric::Multi => {
                for step in members(ways.into()).map(|step| Move::from_bits(step as u8)) {
                    scorer.for_each_run(cells, parent, step, |tiles, node| {
                        self.push(Candidate { node, link: Link::new(index, step, tiles) }, rules);
                    });
                }
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, child: Candidate, rules: Expansion) {
        let node = child.node;
        if node.taxicab as usize >= rules.taxicab_limit {
            return;
        }
        if node.score < self.leaders.best.node.score {
            self.leaders.best = child;
        }
        if node.taxicab < self.leaders.nearest.node.taxicab {
            self.leaders.nearest = child;
        }
        self.candidates.push(child);
        // A node's hash is a sum of products, whose low bits are weak until they are mixed.
        let mixed = (node.hash ^ node.hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.keys.push(Key { hash: mixed, score: node.score });
    }
}
