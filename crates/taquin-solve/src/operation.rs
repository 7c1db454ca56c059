//! The things that a user can ask for, whatever the front end.

use std::fmt;

use serde::Serialize;

/// A command, a Python function or an endpoint. Each takes its own share of the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Operation {
    /// Finding a solution.
    Solve,
    /// Making a solution shorter.
    Shorten,
    /// Giving a player the next move.
    Hint,
    /// Examining a board or a solution.
    Check,
    /// Drawing boards.
    Scramble,
    /// Finding the exact distances of many boards.
    Distances,
    /// Testing a heuristic.
    Audit,
    /// Building tables ahead of need.
    Tables,
    /// Drawing a picture.
    Render,
    /// Following a chain step by step.
    Watch,
    /// Running chains for a fixed number of steps, for their draws.
    Sample,
    /// Comparing methods over many trials.
    Experiment,
    /// Solving a chain's equations.
    Analyze,
    /// Fitting an energy.
    Tune,
    /// Running the local server.
    Serve,
}

impl Operation {
    /// Every operation.
    pub const ALL: [Self; 15] = [
        Self::Solve,
        Self::Shorten,
        Self::Hint,
        Self::Check,
        Self::Scramble,
        Self::Distances,
        Self::Audit,
        Self::Tables,
        Self::Render,
        Self::Watch,
        Self::Sample,
        Self::Experiment,
        Self::Analyze,
        Self::Tune,
        Self::Serve,
    ];
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
