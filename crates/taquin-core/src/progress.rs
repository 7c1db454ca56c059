//! What long computations report as they go.

use serde::Serialize;

/// How far a long computation has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "stage", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Progress {
    /// A chain is looking for a solution.
    Steps {
        /// Steps taken in all tries.
        steps: u64,
    },
    /// An arm of an experiment is running.
    Trials {
        /// Trials that have ended.
        done: u64,
        /// Trials in the arm.
        total: u64,
        /// Steps taken in all of them.
        steps: u64,
    },
    /// An energy is being fitted.
    Tuning {
        /// Thousandths of the work that are done.
        done: u64,
        /// The mean steps of the latest generation's middle candidate.
        mean_steps: u64,
    },
    /// A table is being built.
    Table {
        /// Entries filled.
        done: u64,
        /// Entries in the table.
        total: u64,
    },
    /// A solution is being constructed.
    Moves {
        /// Moves made so far.
        made: u64,
    },
    /// A solution is in hand, and a shorter one is being sought.
    Improving {
        /// Its length, in the request's metric.
        length: u64,
    },
    /// A textbook search is running.
    Expanding {
        /// The `f` of a recent node, rounded down.
        f: u64,
        /// Nodes generated so far.
        nodes: u64,
    },
    /// The search for a shortest solution is running.
    Search {
        /// No solution is shorter than this.
        bound: u64,
        /// Nodes generated so far.
        nodes: u64,
    },
}
