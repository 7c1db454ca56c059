//! The flags of the two chains. Each takes a list: `experiment` makes an arm of every combination, and `solve`
//! requires that there be one.

use std::num::NonZeroU64;

use anyhow::{bail, ensure};
use clap::{Args, ValueEnum};
use taquin::Limit;
use taquin::chain::{Chain, HistoryOf, Metropolis, Tries, Walk, WhenStuck};
use taquin::lab::{Arm, Experiment};

use crate::values;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ChainName {
    /// The random walk
    Walk,
    /// Metropolis-Hastings
    Metropolis,
}

#[derive(Clone, Copy, ValueEnum)]
enum HistoryOfName {
    Cells,
    Boards,
}

#[derive(Clone, Copy, ValueEnum)]
enum WhenStuckName {
    /// End as stuck
    Stop,
    /// Begin the next try from the start board
    Restart,
    /// Drop the oldest entries until a move is allowed
    Forget,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Switch {
    On,
    Off,
}

#[derive(Clone)]
struct Weights(Vec<f64>);

fn weights(text: &str) -> Result<Weights, String> {
    text.split([',', ' ']).filter(|word| !word.is_empty()).map(values::real).collect::<Result<_, _>>().map(Weights)
}

#[derive(Args)]
#[command(next_help_heading = "Chains")]
pub struct ChainOptions {
    /// Walk: how many of the positions left last may not be entered; 1 never undoes a move [default: 0]
    #[arg(long, value_name = "H", value_delimiter = ',', value_parser = values::count)]
    history: Vec<u64>,
    /// Walk: whether the history holds cells of the blank or whole boards [default: cells]
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    history_of: Vec<HistoryOfName>,
    /// Walk: what to do when the history forbids every move [default: stop]
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    when_stuck: Vec<WhenStuckName>,
    /// Metropolis: the inverse temperature [default: 1]
    #[arg(long, value_name = "B", value_delimiter = ',', value_parser = values::real)]
    beta: Vec<f64>,
    /// Metropolis: the blank's weight in the energy [default: 1/(width+height)]
    #[arg(long, value_name = "W", value_delimiter = ',', value_parser = values::real)]
    blank_weight: Vec<f64>,
    /// Metropolis: the weights of tiles 1, 2, 3 and so on; repeat the flag for another arm [default: 1 each]
    #[arg(long, value_name = "W1,W2,...", value_parser = weights)]
    tile_weights: Vec<Weights>,
    /// Metropolis: leave out the Hastings correction; the same as --hastings off
    #[arg(long, conflicts_with = "hastings")]
    no_hastings: bool,
    /// Metropolis: whether to make the Hastings correction [default: on]
    #[arg(long, value_name = "SWITCH", value_delimiter = ',')]
    hastings: Vec<Switch>,
    /// Abandon a try after N steps, and begin the next from the start board [default: none]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = values::positive_limit)]
    restart_after: Vec<Limit<NonZeroU64>>,
    /// The number of the first try; the lowest-numbered try that arrives wins [default: 0]
    #[arg(long, value_name = "K", value_parser = values::try_number)]
    first_try: Option<u64>,
}

/// Replaces each arm by one for each of a flag's values. `set` applies a value and returns how it is named.
fn vary<T>(
    arms: &mut Vec<Arm>,
    flag: &str,
    values: &[T],
    set: impl Fn(&mut Arm, &T) -> Option<String>,
) -> anyhow::Result<()> {
    if values.is_empty() {
        return Ok(());
    }
    let mut varied = Vec::new();
    for arm in arms.drain(..) {
        for value in values {
            let mut arm = arm.clone();
            let shown = set(&mut arm, value);
            if let Some(shown) = &shown {
                arm.name = format!("{} {flag}={shown}", arm.name);
            }
            ensure!(varied.iter().all(|other: &Arm| other.name != arm.name), "--{flag} has the same value twice");
            ensure!(varied.len() < Experiment::MAX_ARMS, "the lists make more than {} arms", Experiment::MAX_ARMS);
            varied.push(arm);
            if shown.is_none() {
                break;
            }
        }
    }
    *arms = varied;
    Ok(())
}

fn on_walk<T>(set: impl Fn(&mut Walk, &T) -> String) -> impl Fn(&mut Arm, &T) -> Option<String> {
    move |arm, value| if let Chain::Walk(walk) = &mut arm.chain { Some(set(walk, value)) } else { None }
}

fn on_metropolis<T>(set: impl Fn(&mut Metropolis, &T) -> String) -> impl Fn(&mut Arm, &T) -> Option<String> {
    move |arm, value| if let Chain::Metropolis(settings) = &mut arm.chain { Some(set(settings, value)) } else { None }
}

fn name_of(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

impl ChainOptions {
    /// The first flag given that belongs to this chain alone.
    pub fn flag_of(&self, chain: ChainName) -> Option<&'static str> {
        let flags: &[(&str, usize)] = match chain {
            ChainName::Walk => &[
                ("--history", self.history.len()),
                ("--history-of", self.history_of.len()),
                ("--when-stuck", self.when_stuck.len()),
            ],
            ChainName::Metropolis => &[
                ("--beta", self.beta.len()),
                ("--blank-weight", self.blank_weight.len()),
                ("--tile-weights", self.tile_weights.len()),
                ("--no-hastings", self.no_hastings.into()),
                ("--hastings", self.hastings.len()),
            ],
        };
        flags.iter().find(|(_, values)| *values > 0).map(|(flag, _)| *flag)
    }

    /// An arm for every combination of these chains and the flags' values. A flag that no arm would use is an error.
    pub fn arms(&self, chains: &[ChainName], max_steps: Option<u64>) -> anyhow::Result<Vec<Arm>> {
        let tries = Tries { first: self.first_try.unwrap_or(0), restart_after: None, max_steps };
        let mut arms = Vec::new();
        for (name, chain) in [
            (ChainName::Walk, Chain::Walk(Walk::default())),
            (ChainName::Metropolis, Chain::Metropolis(Metropolis::default())),
        ] {
            match (chains.iter().position(|&chosen| chosen == name), self.flag_of(name)) {
                (Some(place), _) => arms.insert(place.min(arms.len()), Arm { name: name_of(&name), chain, tries }),
                (None, Some(flag)) => bail!("{flag} needs --method {}", name_of(&name)),
                (None, None) => {}
            }
        }
        if arms.is_empty() {
            ensure!(self.restart_after.is_empty(), "--restart-after needs --method walk or metropolis");
            ensure!(self.first_try.is_none(), "--first-try needs --method walk or metropolis");
        }
        self.vary_walk(&mut arms)?;
        self.vary_metropolis(&mut arms)?;
        vary(&mut arms, "restart-after", &self.restart_after, |arm, limit| {
            arm.tries.restart_after = limit.or(None);
            Some(limit.or(None).map_or_else(|| "none".to_owned(), |steps| steps.to_string()))
        })?;
        Ok(arms)
    }

    fn vary_walk(&self, arms: &mut Vec<Arm>) -> anyhow::Result<()> {
        let set_history = |walk: &mut Walk, &history: &u64| {
            walk.history = history;
            history.to_string()
        };
        let set_history_of = |walk: &mut Walk, name: &HistoryOfName| {
            walk.history_of = match name {
                HistoryOfName::Cells => HistoryOf::Cells,
                HistoryOfName::Boards => HistoryOf::Boards,
            };
            name_of(name)
        };
        let set_when_stuck = |walk: &mut Walk, name: &WhenStuckName| {
            walk.when_stuck = match name {
                WhenStuckName::Stop => WhenStuck::Stop,
                WhenStuckName::Restart => WhenStuck::Restart,
                WhenStuckName::Forget => WhenStuck::Forget,
            };
            name_of(name)
        };
        vary(arms, "history", &self.history, on_walk(set_history))?;
        vary(arms, "history-of", &self.history_of, on_walk(set_history_of))?;
        vary(arms, "when-stuck", &self.when_stuck, on_walk(set_when_stuck))
    }

    fn vary_metropolis(&self, arms: &mut Vec<Arm>) -> anyhow::Result<()> {
        let set_beta = |settings: &mut Metropolis, &beta: &f64| {
            settings.beta = beta;
            beta.to_string()
        };
        let set_blank_weight =
            |settings: &mut Metropolis, &weight: &f64| settings.blank_weight.insert(weight).to_string();
        let set_tile_weights = |settings: &mut Metropolis, (number, weights): &(usize, &Weights)| {
            settings.tile_weights = Some(weights.0.clone());
            format!("#{number}")
        };
        let set_hastings = |settings: &mut Metropolis, switch: &Switch| {
            settings.hastings = *switch == Switch::On;
            name_of(switch)
        };
        vary(arms, "beta", &self.beta, on_metropolis(set_beta))?;
        vary(arms, "blank-weight", &self.blank_weight, on_metropolis(set_blank_weight))?;
        vary(
            arms,
            "tile-weights",
            &(1..).zip(&self.tile_weights).collect::<Vec<_>>(),
            on_metropolis(set_tile_weights),
        )?;
        vary(
            arms,
            "hastings",
            if self.no_hastings { &[Switch::Off] } else { &self.hastings },
            on_metropolis(set_hastings),
        )
    }
}
