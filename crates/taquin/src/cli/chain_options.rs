//! The flags of the two chains. Each takes a list, which the library reads.

use crate::{Error, Options};
use clap::Args;

#[derive(Args)]
#[command(next_help_heading = "Chains")]
pub struct ChainOptions {
    /// Walk: how many of the positions left last may not be entered; 1 never undoes a move [default: 0]
    #[arg(long, value_name = "H", value_delimiter = ',')]
    history: Vec<String>,
    /// Walk: whether the history holds cells of the blank or whole boards [default: cells]
    #[arg(long, value_name = "WHAT", value_delimiter = ',', value_parser = ["cells", "boards"])]
    history_of: Vec<String>,
    /// Walk: when the history forbids every move, end as stuck, begin the next try, or drop the oldest entries
    /// [default: stop]
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = ["stop", "restart", "forget"])]
    when_stuck: Vec<String>,
    /// Metropolis: plain, fitted-4x4, fitted-5x5, or a file from `taquin tune` [default: plain]
    #[arg(long, value_name = "NAME|FILE", value_delimiter = ',')]
    energy: Vec<String>,
    /// Metropolis: the inverse temperature [default: 1]
    #[arg(long, value_name = "B", value_delimiter = ',')]
    beta: Vec<String>,
    /// Metropolis: the blank's weight in the energy [default: 1/(width+height)]
    #[arg(long, value_name = "W", value_delimiter = ',')]
    blank_weight: Vec<String>,
    /// Metropolis: the weights of tiles 1, 2, 3 and so on; repeat the flag for another arm [default: 1 each]
    #[arg(long, value_name = "W1,W2,...")]
    tile_weights: Vec<String>,
    /// Metropolis: the weight of each tile's squared distance [default: 0]
    #[arg(long, value_name = "W", value_delimiter = ',')]
    squared: Vec<String>,
    /// Metropolis: the weight of each tile that is not at home [default: 0]
    #[arg(long, value_name = "W", value_delimiter = ',')]
    misplaced: Vec<String>,
    /// Metropolis: the weight of each reversed pair of tiles in their home row or column [default: 0]
    #[arg(long, value_name = "W", value_delimiter = ',')]
    reversed: Vec<String>,
    /// Metropolis: leave out the Hastings correction; the same as --hastings off
    #[arg(long, conflicts_with = "hastings")]
    no_hastings: bool,
    /// Metropolis: whether to make the Hastings correction [default: on]
    #[arg(long, value_name = "SWITCH", value_delimiter = ',', value_parser = ["on", "off"])]
    hastings: Vec<String>,
    /// Metropolis: whether a proposal may undo the move of the step before [default: on]
    #[arg(long, value_name = "SWITCH", value_delimiter = ',', value_parser = ["on", "off"])]
    undo: Vec<String>,
    /// Metropolis: the curve by which each try goes from --start-beta to --beta [default: none]
    #[arg(long, value_name = "CURVE", value_delimiter = ',', value_parser = ["none", "linear", "geometric", "logarithmic"])]
    cooling: Vec<String>,
    /// Metropolis: beta at the first step of cooling [default: half of --beta]
    #[arg(long, value_name = "B", value_delimiter = ',')]
    start_beta: Vec<String>,
    /// Metropolis: the steps that cooling takes [default: 10000]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    cooling_steps: Vec<String>,
    /// Abandon a try after N steps, and begin the next from the start board [default: none]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    restart_after: Vec<String>,
    /// The number of the first try; the lowest-numbered try that arrives wins [default: 0]
    #[arg(long, value_name = "K", value_delimiter = ',')]
    first_try: Vec<String>,
}

impl ChainOptions {
    /// These flags, for these methods.
    pub fn options(&self, methods: impl IntoIterator<Item = impl ToString>) -> Result<Options, Error> {
        let (mut options, off) = (Options::reading_from(""), vec!["off".to_owned()]);
        options.set("method", methods)?;
        for (name, values) in [
            ("history", &self.history),
            ("history-of", &self.history_of),
            ("when-stuck", &self.when_stuck),
            ("energy", &self.energy),
            ("beta", &self.beta),
            ("blank-weight", &self.blank_weight),
            ("tile-weights", &self.tile_weights),
            ("squared", &self.squared),
            ("misplaced", &self.misplaced),
            ("reversed", &self.reversed),
            ("hastings", if self.no_hastings { &off } else { &self.hastings }),
            ("undo", &self.undo),
            ("cooling", &self.cooling),
            ("start-beta", &self.start_beta),
            ("cooling-steps", &self.cooling_steps),
            ("restart-after", &self.restart_after),
            ("first-try", &self.first_try),
        ] {
            // A negative number was shielded by a space, which is not part of it.
            options.set(name, values.iter().map(|value| value.trim_start()))?;
        }
        Ok(options)
    }
}
