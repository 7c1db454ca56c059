//! Flags that several commands share.

use std::fmt;

use crate::{Budget, Device, Limit, Metric, Notation, Tables, defaults};
use clap::{Args, ValueEnum};

use crate::values;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MovesOf {
    /// A letter for the way each tile slides
    Tile,
    /// A letter for the way the blank goes
    Blank,
    /// The number of each tile that slides
    Numbers,
    /// Only the length
    None,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum MetricName {
    /// Each tile that slides
    Single,
    /// Each run of tiles that slide the same way
    Multi,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MethodName {
    /// Proven shortest where that is cheap, and otherwise the best found
    Auto,
    /// A proven shortest solution
    Optimal,
    /// A short solution by beam search
    Beam,
    /// A solution of any board, in time linear in its length
    Construct,
    /// Breadth-first search, as in a textbook
    Bfs,
    /// Greedy best-first search, as in a textbook
    Greedy,
    /// A*, as in a textbook
    Astar,
    /// IDA*, as in a textbook
    Idastar,
    /// A random walk
    Walk,
    /// Metropolis-Hastings
    Metropolis,
}

impl fmt::Display for MethodName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().iter().try_for_each(|value| f.write_str(value.get_name()))
    }
}

/// How moves are written and counted.
#[derive(Args)]
pub struct MoveOptions {
    /// How moves are written
    #[arg(long, value_enum, default_value = "tile", value_name = "NOTATION")]
    moves: MovesOf,
    /// What counts as one move
    #[arg(long, value_enum, default_value = "single")]
    metric: MetricName,
}

impl MoveOptions {
    pub fn notation(&self) -> Option<Notation> {
        match self.moves {
            MovesOf::Tile => Some(Notation::Tile),
            MovesOf::Blank => Some(Notation::Blank),
            MovesOf::Numbers => Some(Notation::Numbers),
            MovesOf::None => None,
        }
    }

    pub fn metric(&self) -> Metric {
        self.metric.into()
    }
}

impl From<MetricName> for Metric {
    fn from(name: MetricName) -> Self {
        match name {
            MetricName::Single => Self::Single,
            MetricName::Multi => Self::Multi,
        }
    }
}

/// The memory for tables and searches.
#[derive(Args)]
pub struct MemoryOption {
    /// The most memory for tables and searches, from 1MB, such as 500MB or 4GiB, or none [default: half of what is free]
    #[arg(long, value_name = "BYTES", value_parser = values::memory_limit)]
    memory: Option<Limit<u64>>,
}

impl MemoryOption {
    pub fn tables(&self) -> Tables {
        Tables::new(defaults::cache(), self.bytes())
    }

    pub fn bytes(&self) -> Option<u64> {
        self.memory.map(|limit| limit.or(None).unwrap_or(u64::MAX))
    }
}

/// What runs the chains.
#[derive(Args)]
pub struct DeviceOption {
    /// What runs the walk and Metropolis: cpu, or gpu in a build with that feature; results do not depend on it
    #[arg(long, default_value = "cpu", value_parser = values::device)]
    pub device: Device,
}

/// What every command may use of the machine, and how it prints.
#[derive(Args)]
pub struct CommonOptions {
    /// How results are printed
    #[arg(long, global = true, value_enum, default_value = "text")]
    pub format: Format,
    /// The most threads to use; results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
}

impl CommonOptions {
    pub fn budget(&self) -> anyhow::Result<Budget> {
        Ok(defaults::budget_of(Budget::default().threads(), self.threads.map(usize::from))?)
    }
}
