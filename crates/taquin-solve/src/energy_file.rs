//! The energy file: Metropolis's settings, and how they were fitted.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use taquin_chain::{Energy, Formula, Metropolis, OwnEnergy};
use taquin_core::{Size, read};

use crate::error::{Error, RequestError};
use crate::request::require_every_method;
use crate::toml_file::{self, Entry, FormatError, Table};
use crate::value::{FromValue, Value, named_values};

const FORMAT_VERSION: u64 = 1;
const KEYS: [&str; 17] = [
    "format_version",
    "size",
    "goal",
    "formula",
    "beta",
    "hastings",
    "undo",
    "blank_weight",
    "squared",
    "misplaced",
    "reversed",
    "reversed_on_edge",
    "squeezed",
    "sheared",
    "tile_weights",
    "blank_cells",
    "fit",
];
const FIT_KEYS: [&str; 6] = ["seed", "generations", "trials", "solved", "mean_steps", "se_steps"];

/// The energies that have names.
const SHIPPED: [(&str, &str); 4] = [
    ("plain", ""),
    ("fitted", "formula = \"fitted\"\nhastings = false\nundo = false"),
    ("fitted-4x4", include_str!("energies/fitted-4x4.toml")),
    ("fitted-5x5", include_str!("energies/fitted-5x5.toml")),
];

/// The content of an energy file. It prints as one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EnergyFile {
    /// The chain.
    pub settings: Metropolis,
    /// How it was fitted, if it was.
    pub fit: Option<FitRecord>,
}

/// How an energy was fitted, and how it did on boards and steps that the fit never saw.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FitRecord {
    /// The seed of the fit and of its test.
    pub seed: u64,
    /// The generations of the fit.
    pub generations: u64,
    /// The trials of the test.
    pub trials: u64,
    /// Those that were solved.
    pub solved: u64,
    /// Their mean steps, if all were.
    pub mean_steps: Option<f64>,
    /// The standard error of that mean.
    pub se_steps: Option<f64>,
}

impl EnergyFile {
    /// The energy of this name or, if files may be read from a folder, at this path.
    pub fn find(name: &str, folder: Option<&Path>) -> Result<Self, Error> {
        Self::read(&Value::Text(name.to_owned()), folder)
    }

    /// Reads the text of an energy file.
    pub fn parse(text: &str) -> Result<Self, Error> {
        require_every_method()?;
        let table = Table::parse(text, FORMAT_VERSION)?;
        table.refuse_unknown(&KEYS, &[(&FIT_KEYS, "under [fit]")])?;
        let size = table.text("size", |text| text.parse::<Size>().map_err(Error::invalid))?;
        let goal = match (table.text("goal", |text| read::read_goal(text, size))?, size) {
            (goal, Some(size)) => Some(goal.unwrap_or_default().board(size)?),
            (Some(goal), None) if let Some(size) = goal.size() => Some(goal.board(size)?),
            (Some(_), None) => return Err(RequestError::GoalNeedsSize.into()),
            (None, None) => None,
        };
        let mut energy = Energy {
            blank_weight: table.value("blank_weight")?,
            tile_weights: table.value("tile_weights")?,
            blank_cells: table.value("blank_cells")?,
            squared: table.value("squared")?.unwrap_or(0.0),
            misplaced: table.value("misplaced")?.unwrap_or(0.0),
            reversed: table.value("reversed")?.unwrap_or(0.0),
            reversed_on_edge: table.value("reversed_on_edge")?.unwrap_or(0.0),
            squeezed: table.value("squeezed")?.unwrap_or(0.0),
            sheared: table.value("sheared")?.unwrap_or(0.0),
            goal,
            formula: Formula::Terms,
        };
        if table.value("formula")? == Some(Formula::Fitted) {
            if energy != Energy::default() {
                return Err(RequestError::FormulaAndTerms.into());
            }
            energy.formula = Formula::Fitted;
        }
        if let Some(goal) = &energy.goal {
            // Checks the lengths of the lists.
            energy.on(goal)?;
        }
        let usual = Metropolis::default();
        let settings = Metropolis {
            beta: table.value("beta")?.map_or(usual.beta, |NotNegative(beta)| beta),
            hastings: table.value("hastings")?.unwrap_or(usual.hastings),
            undo: table.value("undo")?.unwrap_or(usual.undo),
            energy,
            ..usual
        };
        Ok(Self { settings, fit: table.get("fit").map(FitRecord::read).transpose()? })
    }

    /// The file of a chain, and of how it was fitted if it was.
    pub fn new(settings: Metropolis, fit: Option<FitRecord>) -> Self {
        Self { settings, fit }
    }
}

impl From<OwnEnergy> for EnergyFile {
    fn from(own: OwnEnergy) -> Self {
        Self::new(Metropolis { energy: Formula::Own(own).into(), ..Metropolis::default() }, None)
    }
}

named_values!(Formula, [("terms", Formula::Terms), ("fitted", Formula::Fitted)]);

impl FromValue for EnergyFile {
    fn from_value(value: &Value) -> Option<Self> {
        Self::read(value, None).ok()
    }

    fn read(value: &Value, folder: Option<&Path>) -> Result<Self, Error> {
        if let Some(shipped) = value.choice(SHIPPED) {
            return Self::parse(shipped);
        }
        match (value, folder) {
            (Value::FileContent(text), _) => Self::parse(text),
            (Value::Energy(own), _) => Ok(own.clone().into()),
            (Value::Text(name), Some(folder)) if folder.join(name).exists() => {
                toml_file::read_file(&folder.join(name), |text, _| {
                    // Every key has a default, so a file that was never written would pass for the plain energy.
                    if text.trim().is_empty() { Err(FormatError::Empty.into()) } else { Self::parse(text) }
                })
            }
            (_, Some(_)) => Err(value.is_not(format!("{}, or a file that exists", Self::expected()))),
            (_, None) => Err(value.is_not(Self::expected())),
        }
    }

    fn expected() -> String {
        format!("one of {}", SHIPPED.map(|(name, _)| name).join(", "))
    }

    fn label(&self) -> String {
        if self.settings.energy.own().is_some() { "own" } else { "#1" }.to_owned()
    }
}

#[derive(Debug)]
struct NotNegative(f64);

impl FromValue for NotNegative {
    fn from_value(value: &Value) -> Option<Self> {
        f64::from_value(value).filter(|&number| number >= 0.0).map(Self)
    }

    fn expected() -> String {
        "a number of at least 0".to_owned()
    }
}

impl FitRecord {
    fn read(entry: &Entry<'_>) -> Result<Self, Error> {
        let table = entry.as_table()?;
        table.refuse_unknown(&FIT_KEYS, &[(&KEYS, "at the top, before [fit]")])?;
        Ok(Self {
            seed: table.value("seed")?.unwrap_or(0),
            generations: table.value("generations")?.unwrap_or(0),
            trials: table.value("trials")?.unwrap_or(0),
            solved: table.value("solved")?.unwrap_or(0),
            mean_steps: table.value("mean_steps")?,
            se_steps: table.value("se_steps")?,
        })
    }
}

impl fmt::Display for EnergyFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Metropolis { beta, energy, hastings, undo, .. } = &self.settings;
        writeln!(f, "# An energy for Taquin's Metropolis solver\nformat_version = {FORMAT_VERSION}")?;
        if let Some(goal) = &energy.goal {
            writeln!(f, "size = \"{}\"\ngoal = \"{goal}\"", goal.size())?;
        }
        writeln!(f, "beta = {beta:?}\nhastings = {hastings}\nundo = {undo}")?;
        if let Some(weight) = energy.blank_weight {
            writeln!(f, "blank_weight = {weight:?}")?;
        }
        match energy.formula {
            Formula::Terms => energy.terms().iter().try_for_each(|(key, term)| writeln!(f, "{key} = {term:?}"))?,
            Formula::Fitted => writeln!(f, "formula = \"fitted\"")?,
            // No file can hold a function. This makes one that is refused, and not taken for the plain energy.
            _ => writeln!(f, "formula = \"a function\"")?,
        }
        for (key, list) in [("tile_weights", &energy.tile_weights), ("blank_cells", &energy.blank_cells)] {
            let Some(list) = list else { continue };
            writeln!(f, "{key} = [")?;
            for row in list.chunks(energy.goal.as_ref().map_or(10, |goal| goal.size().width())) {
                writeln!(f, "   {}", row.iter().map(|number| format!(" {number:?},")).collect::<String>())?;
            }
            writeln!(f, "]")?;
        }
        let Some(FitRecord { seed, generations, trials, solved, mean_steps, se_steps }) = &self.fit else {
            return Ok(());
        };
        // TOML's integers stop at 2^63, so the seed is text.
        writeln!(f, "\n[fit]\nseed = \"{seed}\"\ngenerations = {generations}\ntrials = {trials}\nsolved = {solved}")?;
        if let (Some(mean), Some(error)) = (mean_steps, se_steps) {
            writeln!(f, "mean_steps = {mean:.1}\nse_steps = {error:.1}")?;
        }
        Ok(())
    }
}
