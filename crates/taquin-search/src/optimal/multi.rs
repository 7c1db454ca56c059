//! One iteration of IDA* in the multi-tile metric.
//!
//! Nodes go down the tree a batch at a time, and all their children's entries are prefetched before any is read. The
//! order within a batch is kept, so solutions are met in the order of their paths.

use std::sync::Arc;

use taquin_core::{Metric, Move, Moves};

use super::engine::{Engine, Sink, Task};
use crate::memory::prefetch;
use crate::position::Position;
use crate::tables::multi::{LABELLINGS, LineTable, MAX_MULTI_CELLS, Slide, transposed, views};
use crate::tables::store::LineTables;

/// The parents in a batch.
const BATCH: usize = 48;

const NODES_PER_POLL: u64 = 1 << 14;

/// A run of tiles sliding the same way.
#[derive(Clone, Copy)]
struct Run {
    step: Move,
    count: u8,
    /// The blank's cell after it. Then the same, and its row, in the view of the next move.
    blank: u8,
    next_blank: u8,
    next_row: u8,
    tiles: Slide,
    labels: [Slide; 2],
}

#[derive(Clone, Copy)]
struct Node {
    /// The home of each cell's tile, exclusive-or the blank's home, so that the blank is 0.
    tiles: u64,
    /// For each view, the board under both labellings.
    labels: [u64; 2],
    blank: u8,
    /// The view in which its next move is along a row.
    view: u8,
    /// Its parent's place in the level above, and the run from there.
    parent: u16,
    step: Move,
    count: u8,
}

pub(crate) struct MultiEngine<'a> {
    start: &'a Position,
    kit: Option<LineTables>,
    /// By view and by the blank's cell.
    runs: [[Vec<Run>; MAX_MULTI_CELLS]; 2],
    goal: u64,
}

fn packed(homes: impl DoubleEndedIterator<Item = usize>, blank_home: usize) -> u64 {
    homes.rev().fold(0, |word, home| word << 4 | (home ^ blank_home) as u64)
}

impl<'a> MultiEngine<'a> {
    pub fn new(start: &'a Position, kit: Option<LineTables>) -> Self {
        let (size, shapes) = (start.shape.size, views(start.shape));
        let seen = |view: usize, cell: usize| if view == 0 { cell } else { transposed(size, cell) };
        let runs_from = |view: usize, blank: usize| {
            let mut runs = Vec::new();
            for step in Move::ALL.into_iter().filter(|step| blank < size.cells() && step.is_vertical() == (view == 1)) {
                let targets =
                    std::iter::successors(size.blank_after(blank, step), |&cell| size.blank_after(cell, step));
                runs.extend((1..).zip(targets).map(|(count, target)| Run {
                    step,
                    count,
                    blank: target as u8,
                    next_blank: seen(1 - view, target) as u8,
                    next_row: (seen(1 - view, target) / shapes[1 - view].size.width()) as u8,
                    tiles: Slide::new(size, blank, target, 4),
                    labels: [0, 1].map(|view| Slide::new(shapes[view].size, seen(view, blank), seen(view, target), 2)),
                }));
            }
            runs
        };
        let runs = [0, 1].map(|view| std::array::from_fn(|blank| runs_from(view, blank)));
        Self { start, kit, runs, goal: packed(0..size.cells(), start.shape.home) }
    }

    fn tables(&self) -> Option<[[&LineTable; LABELLINGS]; 2]> {
        Some(self.kit.as_ref()?.each_ref().map(|tables| tables.each_ref().map(Arc::as_ref)))
    }

    fn node(&self, position: &Position, view: usize) -> Node {
        let size = position.shape.size;
        let labels_of = |view: usize, table: &LineTable| {
            let seen = |cell: usize| if view == 0 { cell } else { transposed(size, cell) };
            let label = |cell: usize| {
                (table.labelling.labels >> (2 * seen(position.homes[cell] as usize)) & 3) << (2 * seen(cell))
            };
            u64::from((0..size.cells()).map(label).sum::<u32>())
        };
        let both = |view: usize| {
            self.tables().map_or(0, |all| labels_of(view, all[view][0]) | labels_of(view, all[view][1]) << 32)
        };
        let tiles = packed(position.homes.iter().map(|&home| home as usize), position.shape.home);
        Node {
            tiles,
            labels: [0, 1].map(both),
            blank: position.blank as u8,
            view: view as u8,
            parent: 0,
            step: Move::Up,
            count: 0,
        }
    }
}

#[inline(always)]
fn entries(tables: &[&LineTable; LABELLINGS], labels: u64, blank: usize, row: usize) -> [usize; LABELLINGS] {
    [tables[0].entry(labels as u32, blank, row), tables[1].entry((labels >> 32) as u32, blank, row)]
}

/// The fewest moves from a board that is not the goal.
#[inline(always)]
fn moves_left(tables: &[&LineTable; LABELLINGS], entries: [usize; LABELLINGS]) -> u32 {
    1 + u32::from(tables[0].distances[entries[0]].max(tables[1].distances[entries[1]]))
}

struct Descent<'a> {
    engine: &'a MultiEngine<'a>,
    tables: Option<[[&'a LineTable; LABELLINGS]; 2]>,
    task: &'a Task<'a>,
    sink: &'a mut dyn Sink,
    first_depth: u32,
    levels: Vec<Vec<Node>>,
    entries: Vec<[usize; LABELLINGS]>,
    nodes: u64,
}

impl Descent<'_> {
    /// Searches below all the nodes of a level. Returns whether to go on.
    fn below(&mut self, level: usize) -> bool {
        let depth = self.first_depth + level as u32 + 1;
        for first in (0..self.levels[level].len()).step_by(BATCH) {
            self.generate(level, first, self.task.bound - depth);
            if self.nodes > NODES_PER_POLL && !self.sink.poll(std::mem::take(&mut self.nodes)) {
                return false;
            }
            if !if depth == self.task.depth { self.report(level + 1) } else { self.below(level + 1) } {
                return false;
            }
        }
        true
    }

    /// Fills the next level with the children of one batch that may reach the goal in `left` moves.
    fn generate(&mut self, level: usize, first: usize, left: u32) {
        let [parents, children] =
            self.levels.get_disjoint_mut([level, level + 1]).expect("there is a level for each depth");
        children.clear();
        self.entries.clear();
        for (place, parent) in parents.iter().enumerate().skip(first).take(BATCH) {
            let view = usize::from(1 - parent.view) % 2;
            for run in &self.engine.runs[1 - view][usize::from(parent.blank) % MAX_MULTI_CELLS] {
                let labels = [run.labels[0].apply(parent.labels[0]), run.labels[1].apply(parent.labels[1])];
                let (tiles, Run { step, count, blank, .. }) = (run.tiles.apply(parent.tiles), *run);
                children.push(Node { tiles, labels, blank, view: view as u8, parent: place as u16, step, count });
                if let Some(tables) = &self.tables {
                    let entries = entries(&tables[view], labels[view], run.next_blank.into(), run.next_row.into());
                    (0..LABELLINGS).for_each(|which| prefetch(&tables[view][which].distances, entries[which]));
                    self.entries.push(entries);
                }
            }
        }
        self.nodes += children.len() as u64;
        if left == 0 {
            children.retain(|child| child.tiles == self.engine.goal);
        } else if let Some(tables) = &self.tables {
            let mut kept = 0;
            for (index, &entries) in self.entries.iter().enumerate() {
                children[kept] = children[index];
                kept += usize::from(moves_left(&tables[usize::from(children[index].view) % 2], entries) <= left);
            }
            children.truncate(kept);
        }
    }

    /// Hands on the paths to a level's nodes. Returns whether to go on.
    fn report(&mut self, level: usize) -> bool {
        for mut place in 0..self.levels[level].len() {
            let mut path = Vec::new();
            for nodes in self.levels[1..=level].iter().rev() {
                path.extend(std::iter::repeat_n(nodes[place].step, nodes[place].count.into()));
                place = nodes[place].parent.into();
            }
            self.sink.found(self.task.prefix.iter().chain(path.iter().rev()).copied().collect());
            if self.task.first_only {
                return false;
            }
        }
        true
    }
}

impl Engine for MultiEngine<'_> {
    fn lower_bound(&self) -> u32 {
        let Some(tables) = self.tables() else { return 1 };
        let in_view = |view: usize| {
            let blank = if view == 0 { self.start.blank } else { transposed(self.start.shape.size, self.start.blank) };
            let (labels, row) =
                (self.node(self.start, view).labels[view], blank / tables[view][0].labelling.view.size.width());
            moves_left(&tables[view], entries(&tables[view], labels, blank, row))
        };
        in_view(0).min(in_view(1))
    }

    fn explore(&self, task: &Task<'_>, sink: &mut dyn Sink) {
        let (position, first_depth) =
            (self.start.after(task.prefix), Moves::from_iter(task.prefix.iter().copied()).length(Metric::Multi) as u32);
        let may_follow = |&view: &usize| task.prefix.last().is_none_or(|last| last.is_vertical() == (view == 0));
        let mut levels = vec![Vec::new(); (task.depth - first_depth) as usize + 1];
        levels[0].extend([1, 0].iter().filter(|view| may_follow(view)).map(|&view| self.node(&position, view)));
        let mut descent = Descent {
            engine: self,
            tables: self.tables(),
            task,
            sink,
            first_depth,
            levels,
            entries: Vec::new(),
            nodes: 0,
        };
        descent.below(0);
        descent.sink.poll(descent.nodes);
    }
}
