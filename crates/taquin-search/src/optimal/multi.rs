//! One iteration of IDA* in the multi-tile metric.
//!
//! Nodes go down the tree a batch at a time, and all their children's entries are prefetched before any is read. The
//! order within a batch is kept, so solutions are met in the order of their paths.
//!
//! Moves alternate between rows and columns. A node's *view* is the one in which its next move is along a row: 0 if
//! that move is horizontal, and 1 if it is vertical.

use std::sync::Arc;

use taquin_core::{Metric, Move, Moves};

use super::engine::{Engine, Sink, Task};
use crate::memory::prefetch;
use crate::position::{Position, Shape};
use crate::tables::{LABELLINGS, LineTable, LineTables, MAX_MULTI_CELLS, Slide, cell_in_view, views};

/// The parents in a batch.
const BATCH: usize = 48;

const NODES_PER_POLL: u64 = 1 << 14;

/// The tables of one view.
type ViewTables<'a> = [&'a LineTable; LABELLINGS];

/// A multi-tile move: a run of tiles sliding the same way.
#[derive(Clone, Copy)]
struct Run {
    step: Move,
    count: u8,
    /// The blank's cell after it.
    blank: u8,
    /// The same cell, and its row, in the view of the next move.
    next_blank: u8,
    next_row: u8,
    /// What it does to [`Node::tiles`] and [`Node::labels`].
    tiles: Slide,
    labels: [Slide; 2],
}

impl Run {
    /// The moves along the rows of a view, with the blank in this cell of the board.
    fn all_from(shape: Shape, view: usize, blank: usize) -> Vec<Self> {
        let size = shape.size;
        let mut runs = Vec::new();
        if blank >= size.cells() {
            return runs;
        }
        let view_sizes = views(shape).map(|view| view.size);
        let next_view = 1 - view;
        for step in Move::ALL.into_iter().filter(|step| step.is_vertical() == (view == 1)) {
            let targets = std::iter::successors(size.blank_after(blank, step), |&cell| size.blank_after(cell, step));
            for (count, target) in (1..).zip(targets) {
                let next_blank = cell_in_view(size, next_view, target);
                let slide_in = |view: usize| {
                    Slide::of_labels(
                        view_sizes[view],
                        cell_in_view(size, view, blank),
                        cell_in_view(size, view, target),
                    )
                };
                runs.push(Self {
                    step,
                    count,
                    blank: target as u8,
                    next_blank: next_blank as u8,
                    next_row: (next_blank / view_sizes[next_view].width()) as u8,
                    tiles: Slide::of_tiles(size, blank, target),
                    labels: [0, 1].map(slide_in),
                });
            }
        }
        runs
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// The home of each cell's tile, exclusive-or the blank's home, so that the blank is 0.
    tiles: u64,
    /// For each view, the board under both labellings, one in each half.
    labels: [u64; 2],
    blank: u8,
    view: u8,
    /// Its parent's place in the level above, and the run from there. A root's mean nothing.
    parent: u16,
    step: Move,
    count: u8,
}

pub(super) struct MultiEngine<'a> {
    start: &'a Position,
    /// Without tables, only the depth bounds the search.
    tables: Option<LineTables>,
    /// By view and by the blank's cell.
    runs: [[Vec<Run>; MAX_MULTI_CELLS]; 2],
    goal: u64,
}

/// A board as [`Node::tiles`] holds it.
fn pack_tiles(homes: impl DoubleEndedIterator<Item = usize>, blank_home: usize) -> u64 {
    homes.rev().fold(0, |word, home| word << 4 | (home ^ blank_home) as u64)
}

/// A board in a view, as a table of that view labels it.
fn pack_labels(position: &Position, view: usize, table: &LineTable) -> u64 {
    let size = position.shape.size;
    let mut labels = 0;
    for (cell, &home) in position.homes.iter().enumerate() {
        let label = table.labelling.labels >> (2 * cell_in_view(size, view, home as usize)) & 3;
        labels |= label << (2 * cell_in_view(size, view, cell));
    }
    labels.into()
}

impl<'a> MultiEngine<'a> {
    pub fn new(start: &'a Position, tables: Option<LineTables>) -> Self {
        let shape = start.shape;
        let runs = [0, 1].map(|view| std::array::from_fn(|blank| Run::all_from(shape, view, blank)));
        Self { start, tables, runs, goal: pack_tiles(0..shape.size.cells(), shape.home) }
    }

    fn tables(&self) -> Option<[ViewTables<'_>; 2]> {
        let by_view = self.tables.as_ref()?;
        Some(by_view.each_ref().map(|tables| tables.each_ref().map(Arc::as_ref)))
    }

    fn root(&self, position: &Position, view: usize) -> Node {
        let mut labels = [0; 2];
        if let Some(tables) = self.tables() {
            for (view, [first, second]) in tables.into_iter().enumerate() {
                labels[view] = pack_labels(position, view, first) | pack_labels(position, view, second) << 32;
            }
        }
        let tiles = pack_tiles(position.homes.iter().map(|&home| home as usize), position.shape.home);
        Node { tiles, labels, blank: position.blank as u8, view: view as u8, parent: 0, step: Move::Up, count: 0 }
    }
}

#[inline(always)]
fn entries(tables: &ViewTables<'_>, labels: u64, blank: usize, row: usize) -> [usize; LABELLINGS] {
    [tables[0].entry(labels as u32, blank, row), tables[1].entry((labels >> 32) as u32, blank, row)]
}

/// A lower bound for a board that is not the goal: one move along a row, and what the tables say is left after it.
#[inline(always)]
fn moves_left(tables: &ViewTables<'_>, entries: [usize; LABELLINGS]) -> u32 {
    1 + u32::from(tables[0].distances[entries[0]].max(tables[1].distances[entries[1]]))
}

/// The search of one subtree.
struct Search<'a> {
    engine: &'a MultiEngine<'a>,
    tables: Option<[ViewTables<'a>; 2]>,
    task: &'a Task<'a>,
    sink: &'a mut dyn Sink,
    root_depth: u32,
    /// For each depth from the root's, the children of the current batch of the level above.
    levels: Vec<Vec<Node>>,
    /// The entries of the children just generated.
    entries: Vec<[usize; LABELLINGS]>,
    /// Nodes generated since the last poll.
    nodes: u64,
}

impl Search<'_> {
    /// Searches below all the nodes of a level. Returns whether to go on.
    fn search_below(&mut self, level: usize) -> bool {
        let child_depth = self.root_depth + level as u32 + 1;
        for first in (0..self.levels[level].len()).step_by(BATCH) {
            self.generate(level, first, self.task.bound - child_depth);
            if self.nodes > NODES_PER_POLL {
                let nodes = std::mem::take(&mut self.nodes);
                if !self.sink.poll(nodes) {
                    return false;
                }
            }
            let go_on =
                if child_depth == self.task.depth { self.report(level + 1) } else { self.search_below(level + 1) };
            if !go_on {
                return false;
            }
        }
        true
    }

    /// Fills the next level with the children of one batch that may reach the goal in `allowance` moves.
    fn generate(&mut self, level: usize, first: usize, allowance: u32) {
        let [parents, children] =
            self.levels.get_disjoint_mut([level, level + 1]).expect("there is a level for each depth");
        children.clear();
        self.entries.clear();

        // 1. Make every child, and prefetch its entries. The remainders change nothing, and spare bounds checks.
        for (place, parent) in parents.iter().enumerate().skip(first).take(BATCH) {
            let view = usize::from(1 - parent.view) % 2;
            let parent_view = 1 - view;
            for run in &self.engine.runs[parent_view][usize::from(parent.blank) % MAX_MULTI_CELLS] {
                let Run { step, count, blank, .. } = *run;
                let labels = [run.labels[0].apply(parent.labels[0]), run.labels[1].apply(parent.labels[1])];
                let tiles = run.tiles.apply(parent.tiles);
                children.push(Node { tiles, labels, blank, view: view as u8, parent: place as u16, step, count });
                if let Some(tables) = &self.tables {
                    let entries = entries(&tables[view], labels[view], run.next_blank.into(), run.next_row.into());
                    prefetch(&tables[view][0].distances, entries[0]);
                    prefetch(&tables[view][1].distances, entries[1]);
                    self.entries.push(entries);
                }
            }
        }
        self.nodes += children.len() as u64;

        // 2. Keep those within the bound. Each is copied down, and kept by counting it, to spare a branch.
        if allowance == 0 {
            children.retain(|child| child.tiles == self.engine.goal);
        } else if let Some(tables) = &self.tables {
            let mut kept = 0;
            for (index, &entries) in self.entries.iter().enumerate() {
                children[kept] = children[index];
                let view = usize::from(children[index].view) % 2;
                kept += usize::from(moves_left(&tables[view], entries) <= allowance);
            }
            children.truncate(kept);
        }
    }

    /// Hands on the paths to a level's nodes. Returns whether to go on.
    fn report(&mut self, level: usize) -> bool {
        for mut place in 0..self.levels[level].len() {
            let mut last_to_first = Vec::new();
            for nodes in self.levels[1..=level].iter().rev() {
                let node = &nodes[place];
                last_to_first.extend(std::iter::repeat_n(node.step, node.count.into()));
                place = node.parent.into();
            }
            self.sink.found(self.task.prefix.iter().chain(last_to_first.iter().rev()).copied().collect());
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
        let bound_in = |view: usize| {
            let labels = self.root(self.start, view).labels[view];
            let blank = cell_in_view(self.start.shape.size, view, self.start.blank);
            let row = blank / tables[view][0].labelling.view.size.width();
            moves_left(&tables[view], entries(&tables[view], labels, blank, row))
        };
        bound_in(0).min(bound_in(1))
    }

    fn explore(&self, task: &Task<'_>, sink: &mut dyn Sink) {
        let position = self.start.after(task.prefix);
        let root_depth = Moves::from_iter(task.prefix.iter().copied()).length(Metric::Multi) as u32;
        // The first move may go either way, and vertical moves come first in the order.
        let root_views: &[usize] = match task.prefix.last() {
            None => &[1, 0],
            Some(last) if last.is_vertical() => &[0],
            Some(_) => &[1],
        };
        let mut levels = vec![Vec::new(); (task.depth - root_depth) as usize + 1];
        levels[0].extend(root_views.iter().map(|&view| self.root(&position, view)));
        let tables = self.tables();
        let mut search = Search { engine: self, tables, task, sink, root_depth, levels, entries: Vec::new(), nodes: 0 };
        search.search_below(0);
        search.sink.poll(search.nodes);
    }
}
