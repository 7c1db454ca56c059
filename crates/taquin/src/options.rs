//! The settings of a method by name, as flags, study files, Python and the page give them. Each may have a list of
//! values: an experiment makes an arm of every combination, and solving requires that there be one.

mod table;

use std::path::PathBuf;

use self::table::{METHODS, SETTINGS, Setting};
use crate::error::{nearest, require};
use crate::lab::{Arm, EnergyFile, Experiment};
use crate::{Error, Request};

/// A method and its settings, as text.
///
/// ```
/// let mut options = taquin::Options::default();
/// options.set("history", ["0", "1"])?;
/// let names: Vec<String> = options.arms("metropolis")?.into_iter().map(|arm| arm.name).collect();
/// assert_eq!(names, ["walk history=0", "walk history=1"]);
/// # Ok::<(), taquin::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    methods: Vec<&'static str>,
    given: Vec<(&'static Setting, Vec<String>)>,
    energies: Energies,
}

/// Where an energy may come from, beside the shipped ones.
#[derive(Clone, Debug, Default)]
struct Energies {
    folder: Option<PathBuf>,
    /// They are called `#1`, `#2` and so on.
    given: Vec<EnergyFile>,
}

impl Energies {
    fn find(&self, name: &str) -> Result<EnergyFile, Error> {
        let given =
            name.strip_prefix('#').and_then(|number| self.given.get(number.parse::<usize>().ok()?.checked_sub(1)?));
        given.cloned().map_or_else(|| EnergyFile::find(name, self.folder.as_deref()), Ok)
    }
}

impl Options {
    /// Options in which an energy may be a file, found from this folder. The default reads no files.
    pub fn reading_from(folder: impl Into<PathBuf>) -> Self {
        Self { energies: Energies { folder: Some(folder.into()), given: Vec::new() }, ..Self::default() }
    }

    /// The name of every option.
    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        std::iter::once("method").chain(SETTINGS.iter().map(|setting| setting.name))
    }

    /// Refuses a name that is no option's, and suggests the nearest.
    pub fn recognise(name: &str) -> Result<(), Error> {
        let flag = name.replace('_', "-");
        let hint = || nearest(&flag, Self::names()).map(|near| format!("; did you mean {}?", near.replace('-', "_")));
        require!(Self::names().any(|known| known == flag), "there is no option {name:?}{}", hint().unwrap_or_default());
        Ok(())
    }

    /// Takes an energy that is in no file, and returns the value by which `energy` can name it.
    pub fn add_energy(&mut self, energy: EnergyFile) -> String {
        self.energies.given.push(energy);
        format!("#{}", self.energies.given.len())
    }

    /// Whether one value of this option is itself a list of numbers.
    pub fn takes_numbers(name: &str) -> bool {
        name.replace('_', "-") == "tile-weights"
    }

    /// Gives an option its values. `_` and `-` are the same in a name, and no values leave the default.
    pub fn set(&mut self, name: &str, values: impl IntoIterator<Item = impl ToString>) -> Result<(), Error> {
        let (name, values) = (name.replace('_', "-"), values.into_iter().map(|value| value.to_string()));
        if name == "method" {
            for value in values {
                let method = crate::values::choice(&value, &METHODS.map(|(name, _)| (name, name)));
                let method = method.map_err(|expected| Error::Invalid(format!("--method {value:?}: {expected}")))?;
                require!(!self.methods.contains(&method), "--method has the same value twice");
                self.methods.push(method);
            }
            return Ok(());
        }
        Self::recognise(&name)?;
        let setting = SETTINGS.iter().find(|setting| setting.name == name).expect("it was recognised");
        let values: Vec<String> = values.collect();
        self.given.retain(|(other, _)| other.name != name);
        self.given.extend((!values.is_empty()).then_some((setting, values)));
        Ok(())
    }

    /// Whether nothing has been set.
    pub fn is_empty(&self) -> bool {
        self.methods.is_empty() && self.given.is_empty()
    }

    /// An arm for every combination of values. With no method given, the methods are those whose own options are, or
    /// else `default_method`. An option that no arm would use is an error.
    pub fn arms(&self, default_method: &str) -> Result<Vec<Arm>, Error> {
        let is_implied = |method: &&str| self.given.iter().any(|(setting, _)| setting.implies == Some(method));
        let implied: Vec<&str> = METHODS.iter().map(|(name, _)| *name).filter(is_implied).collect();
        let methods = [&self.methods[..], &implied].into_iter().find(|methods| !methods.is_empty());
        self.arms_of(methods.unwrap_or(&[default_method]))
    }

    /// The one request that the options describe. Its method is `auto` unless another is given.
    pub fn request(&self) -> Result<Request, Error> {
        let mut arms = self.arms_of(if self.methods.is_empty() { &["auto"] } else { &self.methods })?;
        require!(arms.len() == 1, "give one value for each option; experiment compares a list");
        Ok(arms.remove(0).request)
    }

    fn arms_of(&self, methods: &[&str]) -> Result<Vec<Arm>, Error> {
        let arm = |name: &&str| {
            let (_, method) = METHODS.iter().find(|(known, _)| known == name)?;
            Some(Arm { name: name.to_string(), request: Request { method: method(), ..Request::default() } })
        };
        let mut arms: Vec<Arm> = methods.iter().filter_map(arm).collect();
        for setting in &SETTINGS {
            if let Some((_, values)) = self.given.iter().find(|(given, _)| given.name == setting.name) {
                arms = self.varied(arms, setting, values)?;
            }
        }
        Ok(arms)
    }

    /// Replaces each arm that has a setting by one for each of its values.
    fn varied(&self, arms: Vec<Arm>, setting: &Setting, values: &[String]) -> Result<Vec<Arm>, Error> {
        let (flag, mut varied) = (setting.name, Vec::new());
        require!(arms.iter().any(|arm| (setting.applies)(&arm.request.method)), "--{flag} needs {}", setting.needs);
        for arm in arms {
            if !(setting.applies)(&arm.request.method) {
                varied.push(arm);
                continue;
            }
            let first = varied.len();
            for (number, value) in (1..).zip(values) {
                let mut arm = arm.clone();
                (setting.set)(&mut arm.request, value, &self.energies)
                    .map_err(|cause| Error::Invalid(format!("--{flag} {value:?}: {cause}")))?;
                if Self::takes_numbers(flag) {
                    arm.name = format!("{} {flag}=#{number}", arm.name);
                } else if setting.always_named || values.len() > 1 {
                    arm.name = format!("{} {flag}={}", arm.name, value.trim());
                }
                require!(
                    varied[first..].iter().all(|other: &Arm| other.request != arm.request),
                    "--{flag} has the same value twice"
                );
                require!(varied.len() < Experiment::MAX_ARMS, "the lists make more than {} arms", Experiment::MAX_ARMS);
                varied.push(arm);
            }
        }
        Ok(varied)
    }
}
