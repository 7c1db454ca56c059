//! The energy file: Metropolis's settings, and how they were fitted.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use taquin_chain::{Energy, Metropolis};
use taquin_core::{Goal, Size, read};

use super::sheet::{self, Entry, Sheet};
use crate::{Error, values};

const FORMAT_VERSION: u64 = 1;
const KEYS: [&str; 13] = [
    "format_version",
    "size",
    "goal",
    "beta",
    "hastings",
    "undo",
    "blank_weight",
    "squared",
    "misplaced",
    "reversed",
    "tile_weights",
    "blank_cells",
    "fit",
];
const FIT_KEYS: [&str; 6] = ["seed", "generations", "trials", "solved", "mean_steps", "se_steps"];

/// The energies that have names.
const SHIPPED: [(&str, &str); 3] = [
    ("plain", ""),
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
        match (values::choice(name, &SHIPPED), folder.map(|folder| folder.join(name))) {
            (Ok(text), _) => Self::parse(text),
            (_, Some(path)) if path.exists() => sheet::read_file(&path, |text, _| match text.trim() {
                "" => Err(Error::invalid("it is empty")),
                _ => Self::parse(text),
            }),
            (Err(expected), Some(_)) => Err(Error::Invalid(format!("there is no such file; {expected}, or a file"))),
            (Err(expected), None) => Err(Error::Invalid(expected)),
        }
    }

    /// Reads the text of an energy file.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let sheet = Sheet::parse(text, FORMAT_VERSION)?;
        sheet.refuse_unknown(&KEYS, &[(&FIT_KEYS, "under [fit]")])?;
        let (real, list) = (|key: &str| sheet.read(key, values::real), |key: &str| sheet.read(key, values::reals));
        let size = sheet.read("size", str::parse::<Size>)?;
        let goal = match (sheet.read("goal", |text| read::read_goal(text, size))?, size) {
            (goal, Some(size)) => Some(goal.unwrap_or_default().board(size)?),
            (Some(Goal::Board(board)), None) => Some(board),
            (Some(_), None) => return Err(Error::invalid("a goal that is given by name needs a size")),
            (None, None) => None,
        };
        let energy = Energy {
            blank_weight: real("blank_weight")?,
            tile_weights: list("tile_weights")?,
            blank_cells: list("blank_cells")?,
            squared: real("squared")?.unwrap_or(0.0),
            misplaced: real("misplaced")?.unwrap_or(0.0),
            reversed: real("reversed")?.unwrap_or(0.0),
            goal,
        };
        energy.goal.as_ref().map(|goal| energy.on(goal)).transpose()?;
        let (switch, usual) = (|key: &str| sheet.read(key, values::switch), Metropolis::default());
        let settings = Metropolis {
            beta: sheet.read("beta", read_beta)?.unwrap_or(usual.beta),
            hastings: switch("hastings")?.unwrap_or(usual.hastings),
            undo: switch("undo")?.unwrap_or(usual.undo),
            energy,
            ..usual
        };
        Ok(Self { settings, fit: sheet.get("fit").map(FitRecord::read).transpose()? })
    }
}

fn read_beta(text: &str) -> Result<f64, String> {
    values::real(text).and_then(|beta| if beta >= 0.0 { Ok(beta) } else { Err("expected at least 0".to_owned()) })
}

impl FitRecord {
    fn read(table: &Entry<'_>) -> Result<Self, Error> {
        let sheet = table.as_sheet()?;
        sheet.refuse_unknown(&FIT_KEYS, &[(&KEYS, "at the top, before [fit]")])?;
        let count = |key: &str| sheet.read(key, values::count).map(Option::unwrap_or_default);
        Ok(Self {
            seed: count("seed")?,
            generations: count("generations")?,
            trials: count("trials")?,
            solved: count("solved")?,
            mean_steps: sheet.read("mean_steps", values::real)?,
            se_steps: sheet.read("se_steps", values::real)?,
        })
    }
}

impl fmt::Display for EnergyFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Metropolis { beta, energy, hastings, undo, .. } = &self.settings;
        writeln!(f, "# An energy for Taquin: --method metropolis --energy FILE\nformat_version = {FORMAT_VERSION}")?;
        energy.goal.iter().try_for_each(|goal| writeln!(f, "size = \"{}\"\ngoal = \"{goal}\"", goal.size()))?;
        writeln!(f, "beta = {beta:?}\nhastings = {hastings}\nundo = {undo}")?;
        energy.blank_weight.iter().try_for_each(|weight| writeln!(f, "blank_weight = {weight:?}"))?;
        writeln!(
            f,
            "squared = {:?}\nmisplaced = {:?}\nreversed = {:?}",
            energy.squared, energy.misplaced, energy.reversed
        )?;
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
        mean_steps
            .zip(*se_steps)
            .iter()
            .try_for_each(|(mean, error)| writeln!(f, "mean_steps = {mean:.1}\nse_steps = {error:.1}"))
    }
}
