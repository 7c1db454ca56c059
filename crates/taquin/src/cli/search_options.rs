//! The flags of the textbook searches. Each takes a list, which the library reads.

use crate::heuristics::Heuristic;
use crate::{Error, Options};
use clap::Args;

#[derive(Args)]
#[command(next_help_heading = "Textbook searches")]
pub struct SearchOptions {
    /// The estimate h of greedy, astar and idastar [default: manhattan]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = Heuristic::ALL.map(|(name, _)| name))]
    heuristic: Vec<String>,
    /// The W of f = g + W h, for astar and idastar; above 1, the solution may not be shortest [default: 1]
    #[arg(long, value_name = "W", value_delimiter = ',')]
    weight: Vec<String>,
}

impl SearchOptions {
    pub fn add_to(&self, options: &mut Options) -> Result<(), Error> {
        options.set("heuristic", &self.heuristic).and(options.set("weight", &self.weight))
    }
}
