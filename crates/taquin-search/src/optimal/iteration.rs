//! One iteration of IDA*, shared among threads if it is large.
//!
//! The tree is cut at a depth into subtrees, which threads take in order. The solution is the first in the earliest
//! subtree that has one, so it does not depend on the threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread::Scope;

use taquin_core::sort::sort_by;
use taquin_core::{Budget, Metric, Move, Moves, Progress};

use super::engine::{Engine, Sink, Task};

/// A subtree should be large enough that beginning and ending it, with part-filled vectors, costs little.
const NODES_PER_SUBTREE: u64 = 1 << 18;
const MIN_SUBTREES: u64 = 8;
const MAX_SUBTREES: u64 = 1 << 14;

/// Each subtree begins with a pass over the board, which counts as a node for so many cells.
const CELLS_PER_NODE: u64 = 4;

/// The tree is cut above this depth, even if that gives fewer subtrees than were wanted.
const MAX_CUT_DEPTH: u32 = 100;

/// When only the first solution is wanted, a subtree reports just so many of its moves: one byte of a node.
const MOVES_RECORDED_IN_SUBTREE: u32 = 4;

/// The value of [`Subtrees::earliest_solved`] until there is one. It is after every subtree.
const NONE_SOLVED: usize = usize::MAX;

/// The most solutions that are listed. More are only counted.
pub const MAX_LISTED: usize = 1_000_000;

pub(super) struct Iteration<'a> {
    pub engine: &'a dyn Engine,
    pub metric: Metric,
    pub budget: &'a Budget,
    pub bound: u32,
    pub cells: u64,
    pub all: bool,
    pub expected_nodes: u64,
    /// All nodes generated for this board, and the most that may be.
    pub nodes: &'a AtomicU64,
    pub max_nodes: Option<u64>,
}

/// The solutions of an iteration, in order: the first, or all up to [`MAX_LISTED`].
#[derive(Default)]
pub(super) struct Found {
    pub listed: Vec<Moves>,
    pub count: u64,
}

impl Found {
    pub fn only(moves: Moves) -> Self {
        Self { listed: vec![moves], count: 1 }
    }
}

/// The work was stopped before it was done.
pub(super) struct Stopped;

/// The sink of one task.
struct Collector<'a> {
    iteration: &'a Iteration<'a>,
    /// Whether the task's result could still matter.
    is_wanted: &'a dyn Fn() -> bool,
    first_only: bool,
    paths: Vec<Moves>,
    count: u64,
    stopped: bool,
}

impl Sink for Collector<'_> {
    fn found(&mut self, path: Vec<Move>) {
        if self.first_only {
            // An engine reports another only if it comes earlier in the order.
            self.paths.clear();
            self.count = 0;
        }
        self.count += 1;
        if self.paths.len() < MAX_LISTED {
            self.paths.push(path.into_iter().collect());
        }
    }

    fn poll(&mut self, nodes: u64) -> bool {
        let iteration = self.iteration;
        let total = iteration.nodes.fetch_add(nodes, Relaxed) + nodes;
        iteration.budget.report(Progress::Search { bound: iteration.bound.into(), nodes: total });
        let is_past_limit = iteration.max_nodes.is_some_and(|limit| total > limit);
        self.stopped = is_past_limit || iteration.budget.halt().is_some() || !(self.is_wanted)();
        !self.stopped
    }
}

/// The subtrees of a large iteration, and what has come of them.
struct Subtrees {
    roots: Vec<Moves>,
    /// The first that no thread has taken.
    next: AtomicUsize,
    /// The earliest known to hold a solution, if only the first is wanted.
    earliest_solved: AtomicUsize,
    stopped: AtomicBool,
    found: Mutex<Found>,
}

/// Whose a thread is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    ThisSearch,
    /// It was idle in a batch, and goes back there.
    Batch,
}

impl Iteration<'_> {
    pub fn run(&self) -> Result<Found, Stopped> {
        // 1. A small iteration is one task.
        let nodes_per_subtree = NODES_PER_SUBTREE.max(self.cells * CELLS_PER_NODE);
        let wanted_subtrees = (self.expected_nodes / nodes_per_subtree).min(MAX_SUBTREES);
        let whole = self.task(&[], self.expected_nodes);
        if wanted_subtrees < MIN_SUBTREES {
            return self.explore(&whole, &|| true);
        }

        // 2. Cut the tree at the first even depth that has enough nodes.
        let mut roots = vec![Moves::new()];
        for depth in (2..self.bound.min(MAX_CUT_DEPTH)).step_by(2) {
            roots = self.explore(&Task { depth, first_only: false, ..whole }, &|| true)?.listed;
            if roots.is_empty() || roots.len() as u64 >= wanted_subtrees {
                break;
            }
        }

        // 3. Search the subtrees on all threads.
        let subtrees = Subtrees {
            roots,
            next: AtomicUsize::new(0),
            earliest_solved: AtomicUsize::new(NONE_SOLVED),
            stopped: AtomicBool::new(false),
            found: Mutex::default(),
        };
        std::thread::scope(|scope| {
            self.spawn_workers(scope, &subtrees, self.budget.threads() - 1, Owner::ThisSearch);
            self.work(scope, &subtrees);
        });
        if subtrees.stopped.into_inner() {
            return Err(Stopped);
        }
        let mut found = subtrees.found.into_inner().expect("no worker panicked");
        self.sort(&mut found.listed);
        if self.all || found.listed.is_empty() {
            return Ok(found);
        }

        // 4. Only the beginning of the first solution was recorded. Find the rest again, in a small part of its subtree.
        found.listed.truncate(1);
        let beginning = &found.listed[0];
        if beginning.length(self.metric) < self.bound as usize {
            let prefix: Vec<Move> = beginning.iter().collect();
            found = self.explore(&self.task(&prefix, 0), &|| true)?;
        }
        found.count = 1;
        Ok(found)
    }

    /// Puts paths in the order in which a search meets them.
    fn sort(&self, paths: &mut [Moves]) {
        match self.metric {
            Metric::Single => sort_by(paths, |a, b| a.iter().cmp(b.iter())),
            Metric::Multi => sort_by(paths, |a, b| a.runs().cmp(b.runs())),
        }
    }

    /// The task of finding the solutions that begin with `prefix`.
    fn task<'a>(&self, prefix: &'a [Move], expected_nodes: u64) -> Task<'a> {
        Task {
            prefix,
            bound: self.bound,
            depth: self.bound,
            first_only: !self.all,
            moves_to_record: self.bound,
            expected_nodes,
        }
    }

    fn explore(&self, task: &Task<'_>, is_wanted: &dyn Fn() -> bool) -> Result<Found, Stopped> {
        let first_only = task.first_only;
        let mut sink =
            Collector { iteration: self, is_wanted, first_only, paths: Vec::new(), count: 0, stopped: false };
        self.engine.explore(task, &mut sink);
        self.sort(&mut sink.paths);
        if sink.stopped { Err(Stopped) } else { Ok(Found { listed: sink.paths, count: sink.count }) }
    }

    /// Starts more threads on the subtrees. If the system refuses one, the others do its share.
    fn spawn_workers<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        subtrees: &'scope Subtrees,
        count: usize,
        owner: Owner,
    ) {
        for _ in 0..count {
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                self.work(scope, subtrees);
                if owner == Owner::Batch {
                    self.budget.lend_threads(1);
                }
            });
        }
    }

    /// Takes subtrees in order, until none is left that could matter.
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, subtrees: &'scope Subtrees) {
        loop {
            let index = subtrees.next.fetch_add(1, Relaxed);
            let Some(root) = subtrees.roots.get(index) else { return };
            let is_wanted = || index < subtrees.earliest_solved.load(Relaxed);
            if !is_wanted() || subtrees.stopped.load(Relaxed) {
                return;
            }
            self.spawn_workers(scope, subtrees, self.budget.borrow_threads(), Owner::Batch);

            let prefix: Vec<Move> = root.iter().collect();
            let mut task = self.task(&prefix, NODES_PER_SUBTREE);
            if !self.all {
                task.moves_to_record = MOVES_RECORDED_IN_SUBTREE;
            }
            match self.explore(&task, &is_wanted) {
                Ok(more) if more.count > 0 => {
                    if !self.all {
                        subtrees.earliest_solved.fetch_min(index, Relaxed);
                    }
                    let mut found = subtrees.found.lock().expect("no worker panicked");
                    let room = MAX_LISTED - found.listed.len();
                    found.listed.extend(more.listed.into_iter().take(room));
                    found.count += more.count;
                }
                Err(Stopped) if is_wanted() => subtrees.stopped.store(true, Relaxed),
                // It has no solution, or was given up because an earlier subtree has one.
                Ok(_) | Err(Stopped) => {}
            }
        }
    }
}
