//! One iteration of IDA*, shared among threads if it is large.
//!
//! The tree is cut at a depth into subtrees, which threads take in order. The solution is the first in the earliest
//! subtree that has one, so it does not depend on the threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread::Scope;

use taquin_core::{Budget, Metric, Move, Moves, Progress};

use super::engine::{Engine, Sink, Task};

/// A subtree should be large enough that beginning and ending it, with part-filled vectors, costs little.
const NODES_PER_SUBTREE: u64 = 1 << 18;
const MIN_SUBTREES: u64 = 8;
const MAX_SUBTREES: u64 = 1 << 14;

/// Each subtree begins with a pass over the board, which counts as a node for so many cells.
const CELLS_PER_NODE: u64 = 4;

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
    pub max_nodes: u64,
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

struct Collector<'a> {
    iteration: &'a Iteration<'a>,
    is_wanted: &'a dyn Fn() -> bool,
    first_only: bool,
    paths: Vec<Moves>,
    count: u64,
    stopped: bool,
}

impl Sink for Collector<'_> {
    fn found(&mut self, path: Vec<Move>) {
        if self.first_only {
            (self.paths, self.count) = (Vec::new(), 0);
        }
        self.count += 1;
        if self.paths.len() < MAX_LISTED {
            self.paths.push(path.into_iter().collect());
        }
    }

    fn poll(&mut self, nodes: u64) -> bool {
        let iteration = self.iteration;
        let nodes = iteration.nodes.fetch_add(nodes, Relaxed) + nodes;
        iteration.budget.report(Progress::Search { bound: iteration.bound.into(), nodes });
        self.stopped = nodes > iteration.max_nodes || iteration.budget.halt().is_some() || !(self.is_wanted)();
        !self.stopped
    }
}

/// The subtrees of a large iteration, and what has come of them.
struct Shared {
    roots: Vec<Moves>,
    next: AtomicUsize,
    /// The earliest subtree known to hold a solution, if only the first is wanted.
    earliest: AtomicUsize,
    stopped: AtomicBool,
    found: Mutex<Found>,
}

impl Iteration<'_> {
    pub fn run(&self) -> Result<Found, Stopped> {
        let subtrees = (self.expected_nodes / NODES_PER_SUBTREE.max(self.cells * CELLS_PER_NODE)).min(MAX_SUBTREES);
        let whole = self.task(&[], self.expected_nodes);
        if subtrees < MIN_SUBTREES {
            return self.explore(&whole, &|| true);
        }
        let mut roots = vec![Moves::new()];
        for depth in (2..self.bound.min(100)).step_by(2) {
            roots = self.explore(&Task { depth, first_only: false, ..whole }, &|| true)?.listed;
            if roots.is_empty() || roots.len() as u64 >= subtrees {
                break;
            }
        }
        let earliest = AtomicUsize::new(usize::MAX);
        let shared = Shared { roots, next: 0.into(), earliest, stopped: false.into(), found: Mutex::default() };
        std::thread::scope(|scope| {
            self.hire(scope, &shared, self.budget.threads() - 1, false);
            self.work(scope, &shared);
        });
        let mut found = shared.found.into_inner().expect("no worker panicked");
        if shared.stopped.into_inner() {
            return Err(Stopped);
        }
        self.sort(&mut found.listed);
        if let (Some(first), false) = (found.listed.first(), self.all) {
            // Only its first moves were recorded. The rest are found again, in a small part of one subtree.
            let (prefix, length): (Vec<Move>, _) = (first.iter().collect(), first.length(self.metric));
            found.listed.truncate(1);
            if length < self.bound as usize {
                found = self.explore(&self.task(&prefix, 0), &|| true)?;
            }
            found.count = 1;
        }
        Ok(found)
    }

    /// Puts paths in the order in which a search meets them.
    fn sort(&self, paths: &mut [Moves]) {
        match self.metric {
            Metric::Single => paths.sort_by(|a, b| a.iter().cmp(b.iter())),
            Metric::Multi => paths.sort_by(|a, b| a.runs().cmp(b.runs())),
        }
    }

    fn task<'a>(&self, prefix: &'a [Move], expected_nodes: u64) -> Task<'a> {
        Task { prefix, bound: self.bound, depth: self.bound, first_only: !self.all, record: self.bound, expected_nodes }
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
    fn hire<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        shared: &'scope Shared,
        count: usize,
        borrowed: bool,
    ) {
        for _ in 0..count {
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                self.work(scope, shared);
                self.budget.lend_threads(borrowed.into());
            });
        }
    }

    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, shared: &'scope Shared) {
        loop {
            let index = shared.next.fetch_add(1, Relaxed);
            let is_wanted = || index < shared.earliest.load(Relaxed);
            let Some(root) = shared.roots.get(index).filter(|_| is_wanted() && !shared.stopped.load(Relaxed)) else {
                return;
            };
            self.hire(scope, shared, self.budget.borrow_threads(), true);
            let prefix: Vec<Move> = root.iter().collect();
            let task = Task { record: if self.all { self.bound } else { 4 }, ..self.task(&prefix, NODES_PER_SUBTREE) };
            match self.explore(&task, &is_wanted) {
                Ok(more) if more.count > 0 => {
                    shared.earliest.fetch_min(if self.all { usize::MAX } else { index }, Relaxed);
                    let mut found = shared.found.lock().expect("no worker panicked");
                    let room = MAX_LISTED - found.listed.len();
                    found.listed.extend(more.listed.into_iter().take(room));
                    found.count += more.count;
                }
                Err(Stopped) if is_wanted() => shared.stopped.store(true, Relaxed),
                _ => {}
            }
        }
    }
}
