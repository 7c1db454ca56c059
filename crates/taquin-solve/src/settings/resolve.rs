//! From the options that were given to what an operation needs. A setting that would have no effect is refused here.

use super::options::{Entry, Options};
use super::resolved::Settings;
use super::scope::Scope;
use crate::defaults;
use crate::error::{Error, Remedy, SettingError};
use crate::operation::Operation;
use crate::request::{Arm, Method, Request};
use crate::solver::Solver;
use crate::value::Value;

impl Solver {
    /// Options for a solver, to be finished with [`Options::build`].
    ///
    /// ```
    /// # use taquin_solve::{Method, Solver};
    /// use std::time::Duration;
    ///
    /// let solver = Solver::builder().method(Method::metropolis()).beta(1.2).time_limit(Duration::from_secs(5)).build()?;
    /// assert!(solver.solve(&"4 1 3/7 2 6/0 5 8".parse()?).moves.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn builder() -> Options {
        Options::default()
    }
}

impl Options {
    /// A solver with tables of its own. Keep it for as long as there are boards to solve.
    pub fn build(&self) -> Result<Solver, Error> {
        let settings = self.resolve(Operation::Solve)?;
        let budget = settings.budget()?;
        let tables = settings.tables();
        Ok(Solver::new(settings.request, tables, budget))
    }

    /// The one request that the options describe. Its method is `auto` unless another is given.
    pub fn request(&self) -> Result<Request, Error> {
        Ok(self.resolve(Operation::Solve)?.request)
    }

    /// The settings of an operation. Each must be one that it takes, apply to its method, and have one value.
    pub fn resolve(&self, operation: Operation) -> Result<Settings, Error> {
        self.check_taken_by(operation)?;
        let mut settings = self.settings_of(match operation {
            Operation::Analyze | Operation::Watch => self.implied_methods().pop().unwrap_or_else(Method::walk),
            Operation::Sample => self.implied_methods().pop().unwrap_or_else(Method::metropolis),
            Operation::Tune => Method::Metropolis(defaults::tuned_chain()),
            _ => Method::Auto,
        });
        for Entry { setting, values } in &self.entries {
            let [(_, edit)] = &values[..] else {
                let error = Error::from(SettingError::SeveralValues).at_setting(setting.name);
                let makes_arms = setting.scope.is_some() && setting.usage(Operation::Experiment).is_some();
                let remedy = Remedy::Use { operation: Operation::Experiment };
                return Err(if makes_arms { error.with_remedy(remedy) } else { error });
            };
            if let Some(scope) = setting.scope
                && !scope.includes(&settings.request.method, operation)
            {
                return Err(scope.refusal(&[&settings.request.method], operation).at_setting(setting.name));
            }
            edit(&mut settings);
        }
        settings.request.time_limit = settings.time_limit;
        settings.request.seed = settings.seed;
        if settings.all {
            settings.request.list_all().map_err(|error| error.at_setting("all"))?;
        }
        if operation == Operation::Solve {
            settings.request.validate_device(settings.device)?;
        }
        Ok(settings)
    }

    /// Refuses a setting that the operation does not take.
    pub fn check_taken_by(&self, operation: Operation) -> Result<(), Error> {
        let Some((setting, _)) = self.given().find(|(setting, _)| setting.usage(operation).is_none()) else {
            return Ok(());
        };
        let error = Error::from(SettingError::NotOfOperation(operation)).at_setting(setting.name);
        let other = [Operation::Experiment, Operation::Solve].into_iter().find(|&other| setting.usage(other).is_some());
        Err(match other {
            Some(operation) => error.with_remedy(Remedy::Use { operation }),
            None => error,
        })
    }

    /// An arm for every combination of values. With no method given, the methods are those whose own settings are, or
    /// else `default_method`. A setting that no arm would use is an error.
    pub fn arms(&self, default_method: &str) -> Result<Vec<Arm>, Error> {
        let mut entries = &self.entries[..];
        let mut arms = Vec::new();
        if let Some((methods, others)) = entries.split_first()
            && methods.setting.scope == Some(Scope::Every)
        {
            arms = varied(vec![(String::new(), self.settings_of(Method::Auto))], methods)?;
            entries = others;
        } else {
            arms.extend(self.implied_methods().into_iter().map(|method| (String::new(), self.settings_of(method))));
        }
        if arms.is_empty() {
            arms.push((String::new(), self.settings_of(Value::Text(default_method.to_owned()).read()?)));
        }
        for (name, settings) in &mut arms {
            *name = settings.request.method.name().to_owned();
        }
        for entry in entries {
            arms = varied(arms, entry)?;
        }
        Ok(arms.into_iter().map(|(name, settings)| Arm { name, request: settings.request }).collect())
    }

    fn settings_of(&self, method: Method) -> Settings {
        Settings { request: Request { goal: self.goal.clone(), method, ..Request::default() }, ..Settings::default() }
    }

    /// The methods whose own settings have been given.
    fn implied_methods(&self) -> Vec<Method> {
        let scopes = || self.given().filter_map(|(setting, _)| setting.scope);
        // Tempering takes Metropolis's settings too, so beside a ladder only the others stand for Metropolis itself.
        let tempering = Method::tempering();
        let has_ladder = scopes().any(|scope| scope.implied_method().as_ref() == Some(&tempering));
        let is_shared = |scope: &Scope| has_ladder && matches!(scope, Scope::Metropolis | Scope::Terms);
        let implied: Vec<Method> =
            scopes().filter(|scope| !is_shared(scope)).filter_map(Scope::implied_method).collect();
        Method::named().into_iter().filter(|method| implied.contains(method)).collect()
    }
}

/// Replaces each arm that a setting applies to by one for each of its values. An arm is its name and its settings.
fn varied(arms: Vec<(String, Settings)>, entry: &Entry) -> Result<Vec<(String, Settings)>, Error> {
    let Entry { setting, values } = entry;
    let refusal = |cause: SettingError| Error::from(cause).at_setting(setting.name);
    let scope = setting.scope.ok_or_else(|| refusal(SettingError::NotOfArm))?;
    let applies = |settings: &Settings| scope.includes(&settings.request.method, Operation::Experiment);
    if !arms.iter().any(|(_, settings)| applies(settings)) {
        let methods: Vec<&Method> = arms.iter().map(|(_, settings)| &settings.request.method).collect();
        return Err(scope.refusal(&methods, Operation::Experiment).at_setting(setting.name));
    }
    let is_named = setting.is_always_named || values.len() > 1;
    let mut varied: Vec<(String, Settings)> = Vec::new();
    for (name, settings) in arms {
        if !applies(&settings) {
            varied.push((name, settings));
            continue;
        }
        let first_sibling = varied.len();
        for (label, edit) in values {
            let mut settings = settings.clone();
            edit(&mut settings);
            if varied[first_sibling..].iter().any(|(_, sibling)| sibling.request == settings.request) {
                return Err(refusal(SettingError::RepeatedValue));
            }
            if varied.len() == Arm::MAX_COUNT {
                return Err(SettingError::TooManyArms { most: Arm::MAX_COUNT }.into());
            }
            let name =
                if is_named { format!("{name} {}={label}", setting.name.replace('_', "-")) } else { name.clone() };
            varied.push((name, settings));
        }
    }
    Ok(varied)
}
