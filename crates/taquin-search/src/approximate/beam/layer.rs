//! A beam, one layer at a time. The same boards are kept on any number of threads.

use std::sync::Mutex;

use taquin_core::{Budget, Move, on_threads};

use super::features;
use super::geometry::{Cells, Geometry, Node};
use super::model::Model;
use super::score::{BlankBias, Scorer};
use super::trail::{Link, Trail};
use crate::memory::prefetch;
use crate::position::Position;

/// The cells that a thread copies and expands at a time, about.
const CELLS_PER_TASK: usize = 1 << 15;

/// Fewer boards than this do not repay starting a thread.
const BOARDS_PER_THREAD: usize = 1500;

/// The cut between the candidates kept and the rest is judged from about so many.
const SAMPLE: usize = 4096;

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

/// The children of a run of boards.
#[derive(Default)]
struct Children {
    children: Vec<Candidate>,
    keys: Vec<Key>,
    best: Candidate,
    nearest: Candidate,
}

pub(super) struct Beam<'a> {
    model: &'a Model,
    pub scorer: Scorer<'a>,
    /// The cells of the layer's boards, one after another, and those of the layer before.
    boards: Vec<u16>,
    old_boards: Vec<u16>,
    stride: usize,
    pub layer: Vec<Candidate>,
    broods: Vec<Children>,
    used_broods: usize,
    /// Some of the boards met, by their hashes. A newer one displaces an older.
    seen: Vec<u32>,
    /// The share of the last layer's candidates that were new.
    fresh_share: f32,
    trail: Trail,
    /// Scratch space for selection.
    sample: Vec<i32>,
    chosen: Vec<u32>,
    /// Only solutions shorter than this are sought.
    shorter_than: usize,
}

impl<'a> Beam<'a> {
    /// A beam that holds only the start, which is not the goal.
    pub fn new(geometry: &'a Geometry, model: &'a Model, start: &Position, shorter_than: usize) -> Self {
        let cells = start.homes.len();
        let mut beam = Self {
            model,
            scorer: Scorer::new(geometry, model, features::stage(start.taxicab(), cells)),
            boards: vec![0; size_of::<Cells>() / 2],
            old_boards: Vec::new(),
            stride: cells + 1,
            layer: Vec::new(),
            broods: vec![Children::default()],
            used_broods: 1,
            seen: Vec::new(),
            fresh_share: 1.0,
            trail: Trail::default(),
            sample: Vec::new(),
            chosen: Vec::new(),
            shorter_than,
        };
        beam.restart(start);
        beam
    }

    /// Begins again from a position of the same shape, at the stage reached.
    pub fn restart(&mut self, start: &Position) {
        self.boards[..self.stride].copy_from_slice(&self.scorer.geometry.pack(start));
        let cells = self.boards.first_chunk().expect("the boards are padded");
        self.broods[0].clear();
        self.broods[0].add(&self.scorer, cells, &self.scorer.node(cells), 0, 15, self.shorter_than);
        (self.used_broods, self.trail) = (1, Trail::default());
        self.seen.fill(0);
    }

    /// The bytes that a beam takes for each board of its width.
    pub fn bytes_per_board(cells: usize) -> usize {
        6 * cells + 24 * size_of::<Candidate>()
    }

    /// The number of moves to the candidates.
    pub fn depth(&self) -> usize {
        self.trail.depth() + 1
    }

    pub fn board(&self, index: usize) -> &[u16] {
        &self.boards[index * self.stride..][..self.stride]
    }

    /// The candidates with the lowest score and the lowest taxicab distance, unless there are none.
    pub fn leaders(&self) -> Option<(Candidate, Candidate)> {
        let broods = self.broods[..self.used_broods].iter().filter(|brood| !brood.children.is_empty());
        let best = broods.clone().map(|brood| brood.best).min_by_key(|best| best.node.score)?;
        Some((best, broods.map(|brood| brood.nearest).min_by_key(|nearest| nearest.node.taxicab)?))
    }

    pub fn path(&self, candidate: &Candidate) -> Vec<Move> {
        self.trail.path(candidate.link)
    }

    /// Makes about `width` of the best candidates the next layer, and scores their children.
    pub fn advance(&mut self, width: usize, bias: BlankBias, budget: &Budget) {
        let Some((best, _)) = self.leaders() else { return };
        self.select(width);
        self.trail.push(self.layer.iter().map(|candidate| candidate.link).collect());
        let stage = features::stage(best.node.taxicab as usize, self.stride - 1);
        let rescore = stage > self.scorer.stage;
        if rescore {
            self.scorer = Scorer::new(self.scorer.geometry, self.model, stage);
        }
        self.scorer.bias = bias;
        self.expand(rescore, budget);
    }

    /// The score below which about `count` of the candidates lie, from an even sample. `None` if there are no more.
    fn cut(&mut self, count: usize) -> Option<i32> {
        let broods = &self.broods[..self.used_broods];
        let total: usize = broods.iter().map(|brood| brood.keys.len()).sum();
        let gap = (total / SAMPLE) | 1;
        self.sample.clear();
        broods.iter().for_each(|brood| self.sample.extend(brood.keys.iter().step_by(gap).map(|key| key.score)));
        let rank = (count < total).then(|| count * self.sample.len() / total)?;
        Some(*self.sample.select_nth_unstable(rank).1)
    }

    fn select(&mut self, width: usize) {
        let cut = self.cut((width as f32 / self.fresh_share) as usize);
        if self.seen.len() < 2 * width {
            self.seen = vec![0; (4 * width).next_power_of_two().max(1 << 12)];
        }
        let (shift, mut offered) = (64 - self.seen.len().ilog2(), 0);
        self.layer.clear();
        for brood in &self.broods[..self.used_broods] {
            let mut count = 0;
            self.chosen.resize(self.chosen.len().max(brood.keys.len() + 1), 0);
            for (index, key) in (0..).zip(&brood.keys) {
                self.chosen[count] = index;
                count += usize::from(key.score <= cut.unwrap_or(i32::MAX));
            }
            for &index in &self.chosen[..count] {
                prefetch(&self.seen, (brood.keys[index as usize].hash >> shift) as usize);
                prefetch(&brood.children, index as usize);
            }
            for &index in &self.chosen[..count] {
                let hash = brood.keys[index as usize].hash;
                if std::mem::replace(&mut self.seen[(hash >> shift) as usize], hash as u32) != hash as u32 {
                    self.layer.push(brood.children[index as usize]);
                }
            }
            offered += count;
        }
        self.fresh_share = (self.layer.len() as f32 / offered as f32).clamp(0.25, 1.0);
        self.layer.truncate(width + width / 4 + 1);
    }

    fn expand(&mut self, rescore: bool, budget: &Budget) {
        let (stride, per_task) = (self.stride, (CELLS_PER_TASK / self.stride).max(128));
        std::mem::swap(&mut self.boards, &mut self.old_boards);
        self.boards.resize(self.boards.len().max(self.layer.len() * stride + size_of::<Cells>() / 2), 0);
        self.used_broods = self.layer.len().div_ceil(per_task);
        self.broods.resize_with(self.broods.len().max(self.used_broods), Children::default);
        let boards = self.layer.len();
        let allowance = self.shorter_than.saturating_sub(self.trail.depth());
        let tasks =
            self.layer.chunks_mut(per_task).zip(self.boards.chunks_mut(per_task * stride)).zip(&mut self.broods);
        let (tasks, scorer, old_boards) = (Mutex::new(tasks.enumerate()), &self.scorer, &self.old_boards);
        on_threads(budget.threads().min(boards / BOARDS_PER_THREAD), || {
            let next_task = || tasks.lock().expect("no worker panicked").next();
            let mut cells: Cells = [0; _];
            while let Some((task, ((layer, boards), brood))) = next_task() {
                brood.clear();
                for (candidate, board) in layer.iter().zip(boards.chunks_exact_mut(stride)) {
                    board.copy_from_slice(&old_boards[candidate.link.parent() * stride..][..stride]);
                    scorer.geometry.slide(board, candidate.node.blank, candidate.link.step());
                }
                for (index, candidate) in layer.iter_mut().enumerate() {
                    // The last boards of a task are too near its end to be read in place.
                    let cells = boards[index * stride..].first_chunk().unwrap_or_else(|| {
                        cells[..stride].copy_from_slice(&boards[index * stride..][..stride]);
                        &cells
                    });
                    if rescore {
                        candidate.node = scorer.node(cells);
                    }
                    let onward = !(1 << candidate.link.step().opposite() as u8);
                    brood.add(scorer, cells, &candidate.node, task * per_task + index, onward, allowance);
                }
            }
        });
    }
}

impl Children {
    fn clear(&mut self) {
        self.children.clear();
        self.keys.clear();
        (self.best.node.score, self.nearest.node.taxicab) = (i32::MAX, u32::MAX);
    }

    /// Adds the children that might reach the goal in under `allowance` moves from their parent.
    #[inline(always)]
    fn add(&mut self, scorer: &Scorer<'_>, cells: &Cells, node: &Node, index: usize, moves: u8, allowance: usize) {
        scorer.children(cells, node, moves & scorer.geometry.legal_moves(node.blank), |step, node| {
            if node.taxicab as usize + 1 < allowance {
                let child = Candidate { node, link: Link::new(index, step) };
                if node.score < self.best.node.score {
                    self.best = child;
                }
                if node.taxicab < self.nearest.node.taxicab {
                    self.nearest = child;
                }
                self.children.push(child);
                self.keys.push(Key {
                    hash: (node.hash ^ node.hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15),
                    score: node.score,
                });
            }
        });
    }
}
