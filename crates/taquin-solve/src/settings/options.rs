//! The settings that a user has given, before they are checked against an operation and a method.

use std::fmt;
use std::path::PathBuf;

use taquin_chain::OwnEnergy;
use taquin_core::{Board, Goal};

use super::setting::{Edit, Setting};
use crate::energy_file::EnergyFile;
use crate::request::Limit;

/// Some settings, each with its value. It is the builder of a solver, a request, or an experiment's arms.
///
/// Each setting is a method here, and can also be [given by name](Self::set). By name it may have a list of values: an
/// experiment makes an arm of every combination, and all else requires that there be one.
///
/// ```
/// # use taquin_solve as taquin;
/// let mut options = taquin::Options::default();
/// options.set("history", ["0", "1"])?;
/// let names: Vec<String> = options.arms("metropolis")?.into_iter().map(|arm| arm.name).collect();
/// assert_eq!(names, ["walk history=0", "walk history=1"]);
/// # Ok::<(), taquin::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// In the order of the table.
    pub(super) entries: Vec<Entry>,
    pub(super) goal: Goal,
    /// Where files that values name are found. With `None`, none is read.
    pub(super) folder: Option<PathBuf>,
}

/// A setting that has been given.
#[derive(Clone)]
pub(super) struct Entry {
    pub setting: &'static Setting,
    /// One or more, each with its label for the name of an arm.
    pub values: Vec<(String, Edit)>,
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels: Vec<&str> = self.values.iter().map(|(label, _)| label.as_str()).collect();
        write!(f, "{}={}", self.setting.name, labels.join(","))
    }
}

/// What a typed method of [`Options`] takes for a setting of type `T`: a `T`, or for a [`Limit`], the limit itself.
pub trait IntoSetting<T> {
    /// The setting's value.
    fn into_setting(self) -> T;
}

impl<T> IntoSetting<T> for T {
    fn into_setting(self) -> T {
        self
    }
}

impl<T> IntoSetting<Limit<T>> for T {
    fn into_setting(self) -> Limit<T> {
        Limit::At(self)
    }
}

impl IntoSetting<EnergyFile> for OwnEnergy {
    fn into_setting(self) -> EnergyFile {
        self.into()
    }
}

/// An energy may be a closure.
impl<F: Fn(&Board) -> f64 + Send + Sync + 'static> IntoSetting<EnergyFile> for F {
    fn into_setting(self) -> EnergyFile {
        OwnEnergy::new(self).into()
    }
}

impl Options {
    /// Options in which an energy may be a file, found from this folder. The default reads no files.
    pub fn reading_from(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::default() }
    }

    /// The arrangement to reach, for every board that has no goal of its own
    #[must_use]
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Whether no setting has been given.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The settings that have been given, each with its number of values.
    pub fn given(&self) -> impl Iterator<Item = (&'static Setting, usize)> {
        self.entries.iter().map(|entry| (entry.setting, entry.values.len()))
    }

    /// Takes out the settings that are chosen, given each one and its number of values.
    #[must_use]
    pub fn split_off(&mut self, is_chosen: impl Fn(&Setting, usize) -> bool) -> Self {
        let entries = self.entries.extract_if(.., |entry| is_chosen(entry.setting, entry.values.len())).collect();
        Self { entries, goal: self.goal.clone(), folder: self.folder.clone() }
    }

    /// Gives a setting these values in place of any that it has. No values leave the default.
    pub(super) fn replace(&mut self, setting: &'static Setting, values: Vec<(String, Edit)>) {
        self.entries.retain(|entry| entry.setting.rank != setting.rank);
        if !values.is_empty() {
            let place = self.entries.partition_point(|entry| entry.setting.rank < setting.rank);
            self.entries.insert(place, Entry { setting, values });
        }
    }
}
