//! What the driver asks of a depth-first search.

use taquin_core::Move;

/// A subtree of one iteration.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    /// The moves from the start to its root. They are within the bound.
    pub prefix: &'a [Move],
    /// Nodes whose depth and lower bound add up to more than this are cut off.
    pub bound: u32,
    /// The depth of the nodes sought, which is past the prefix. At the bound itself, they are solutions.
    pub depth: u32,
    /// Whether only the first of them, in the order of their paths, is wanted.
    pub first_only: bool,
    /// How many moves past the prefix must be reported. Each that a node carries slows the search a little.
    pub moves_to_record: u32,
    /// A low guess at its size.
    pub expected_nodes: u64,
}

impl Task<'_> {
    /// How many moves past the prefix are reported.
    pub fn recorded_moves(&self) -> usize {
        let moves_past_prefix = self.depth as usize - self.prefix.len();
        moves_past_prefix.min(self.moves_to_record as usize)
    }
}

/// Where an engine sends what it finds.
pub(super) trait Sink {
    /// Receives the prefix and the recorded moves of a node sought. Nodes come in no set order; if only the first is
    /// wanted, later ones may come too, but before it.
    fn found(&mut self, path: Vec<Move>);

    /// Receives the number of nodes generated since the last call, and says whether to go on.
    fn poll(&mut self, nodes: u64) -> bool;
}

/// A search from one start. Every engine finds the same first shortest solution.
pub(super) trait Engine: Sync {
    /// No solution is shorter than this. In single-tile moves, all have its parity.
    fn lower_bound(&self) -> u32;

    /// Searches a subtree, until it is done or the sink says to stop.
    fn explore(&self, task: &Task<'_>, sink: &mut dyn Sink);
}
