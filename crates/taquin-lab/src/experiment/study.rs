//! An experiment as a user writes it, in a file or in flags, with the defaults left out.

use std::time::Duration;

use taquin_core::{Board, Device, Goal, Size, Task};
use taquin_solve::error::{Error, Remedy, RequestError, SettingError};
use taquin_solve::settings::{Operation, Settings};
use taquin_solve::{Arm, Limit, Options, defaults};

use super::design::{Experiment, Starts};
use crate::error::LabError;

/// The method of an arm that neither names nor implies one.
const DEFAULT_METHOD: &str = "metropolis";

/// An experiment in which anything but the size or the starts may be left to its default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Study {
    /// The heading of its report.
    pub title: Option<String>,
    /// The size of its boards, where neither `starts` nor `goal` shows it.
    pub size: Option<Size>,
    /// Several sizes in place of that one. Each arm is run on each of them.
    pub sizes: Vec<Size>,
    /// Where trials end.
    pub goal: Goal,
    /// The boards that trials start from in turn. With none, they start from random boards.
    pub starts: Vec<Board>,
    /// The settings to compare. With none, it is Metropolis alone.
    pub arms: Vec<Arm>,
    /// Trials in each arm.
    pub trials: Option<u64>,
    /// The parts in which each arm is run.
    pub batches: Option<u64>,
    /// The seed.
    pub seed: Option<u64>,
    /// The steps of a trial, in each chain that has no limit of its own.
    pub max_steps: Limit<u64>,
    /// The time for each arm.
    pub time_limit: Limit<Duration>,
}

impl Study {
    /// Puts these options in place of its own settings, and returns those that are not of its arms.
    pub fn amend(&mut self, options: &Options) -> Result<Settings, Error> {
        options.check_taken_by(Operation::Experiment)?;
        let mut options = options.clone();
        let of_arms = Self::take_arm_options(&mut options);
        if !of_arms.is_empty() {
            self.set_arms(&of_arms)?;
        }
        let shared_limit = options.split_off(|setting, _| setting.scope.is_some());
        if !shared_limit.is_empty() {
            self.limit_steps(shared_limit.arms(DEFAULT_METHOD)?[0].request.max_steps);
        }
        let settings = options.resolve(Operation::Experiment)?;
        self.trials = settings.trials.or(self.trials);
        self.batches = settings.batches.or(self.batches);
        self.seed = settings.seed.or(self.seed);
        if settings.time_limit != Limit::Default {
            self.time_limit = settings.time_limit;
        }
        Ok(settings)
    }

    /// Gives it one size, or several to sweep, in place of those that it has. An empty list changes nothing.
    pub fn set_sizes(&mut self, sizes: Vec<Size>) {
        if let Some(&first) = sizes.first() {
            self.size = Some(first);
            self.sizes = if sizes.len() > 1 { sizes } else { Vec::new() };
        }
    }

    /// Takes out the options that make arms. A single limit on steps makes none: it is for whatever arms there are.
    pub fn take_arm_options(options: &mut Options) -> Options {
        options.split_off(|setting, values| setting.scope.is_some() && (setting.name != "max_steps" || values > 1))
    }

    /// Starts the trials from these boards. Any goal that they have becomes the study's, so it must be the same for
    /// all.
    pub fn set_starts(&mut self, starts: Vec<Task>) -> Result<(), Error> {
        if let Some(first) = starts.first() {
            let goal_of = |task: &Task| task.goal.as_ref().unwrap_or(&self.goal).clone();
            let goal = goal_of(first);
            if let Some(index) = starts.iter().position(|task| !goal_of(task).is_same_on(task.board.size(), &goal)) {
                return Err(LabError::MixedGoals { number: index + 1 }.into());
            }
            self.goal = goal;
        }
        self.starts = starts.into_iter().map(|task| task.board).collect();
        Ok(())
    }

    /// Adds an arm for each combination of the options' values. Several that are given a name share it as a prefix.
    pub fn add_arms(&mut self, name: Option<String>, options: &Options) -> Result<(), Error> {
        let mut arms = options.arms(DEFAULT_METHOD)?;
        match (name, &mut arms[..]) {
            (Some(name), [arm]) => arm.name = name,
            (Some(name), arms) => arms.iter_mut().for_each(|arm| arm.name = format!("{name}: {}", arm.name)),
            (None, _) => {}
        }
        self.arms.extend(arms);
        if self.arms.len() > Experiment::MAX_ARMS {
            return Err(SettingError::TooManyArms { most: Experiment::MAX_ARMS }.into());
        }
        Ok(())
    }

    /// Takes its arms from options that were given beside it.
    pub fn set_arms(&mut self, options: &Options) -> Result<(), Error> {
        if !self.arms.is_empty() {
            return Err(LabError::HasOwnArms.into());
        }
        self.add_arms(None, options)
    }

    /// Gives every chain this limit, in place of any that it has.
    pub fn limit_steps(&mut self, steps: Limit<u64>) {
        self.arms.iter_mut().for_each(|arm| arm.request.max_steps = Limit::Default);
        self.max_steps = steps;
    }

    /// As [`Self::experiment`], if the device can run it. That must be known before a results file is written over.
    pub fn experiment_on(&self, seed: Option<u64>, device: Device) -> Result<Experiment, Error> {
        let experiment = self.experiment(seed)?;
        experiment.prepare(device)?;
        Ok(experiment)
    }

    /// Its boards, or random ones of its first size.
    pub(crate) fn first_starts(&self) -> Result<Starts, Error> {
        if !self.starts.is_empty() {
            return Ok(Starts::Boards(self.starts.clone()));
        }
        Ok(Starts::Uniform(self.size.or(self.goal.size()).or(self.sizes.first().copied()).ok_or(RequestError::NoSize)?))
    }

    /// The experiment, with this seed unless the study has its own.
    pub fn experiment(&self, seed: Option<u64>) -> Result<Experiment, Error> {
        let mut starts = self.first_starts()?;
        let mut arms = if self.arms.is_empty() { Options::default().arms(DEFAULT_METHOD)? } else { self.arms.clone() };
        if !self.sizes.is_empty() {
            if !self.starts.is_empty() {
                return Err(LabError::SizesAndStarts.into());
            }
            if arms.len() * self.sizes.len() > Experiment::MAX_ARMS {
                return Err(SettingError::TooManyArms { most: Experiment::MAX_ARMS }.into());
            }
            let on_size = |arm: &Arm, size: &Size| Arm { name: format!("{} size={size}", arm.name), ..arm.clone() };
            starts = Starts::Sizes(self.sizes.repeat(arms.len()));
            arms = arms.iter().flat_map(|arm| self.sizes.iter().map(move |size| on_size(arm, size))).collect();
        }
        let is_chain = |arm: &Arm| arm.request.method.is_chain();
        if self.max_steps != Limit::Default && !arms.iter().any(is_chain) {
            let error = Error::from(SettingError::NotOfMethod(arms[0].request.method.name().to_owned()));
            return Err(error.at_setting("max_steps").with_remedy(Remedy::choose("method", ["walk", "metropolis"])));
        }
        // A limit on steps that the user has chosen is meant to be the one that counts.
        let has_step_limit =
            |arm: &Arm| is_chain(arm) && (self.max_steps != Limit::Default || arm.request.max_steps != Limit::Default);
        let default_time = if arms.iter().all(has_step_limit) { None } else { Some(defaults::ARM_TIME) };
        let time_limit = self.time_limit.or(default_time);
        for arm in arms.iter_mut().filter(|arm| is_chain(arm)) {
            let max_steps = arm.request.max_steps.or(self.max_steps.or(Some(defaults::TRIAL_STEPS)));
            arm.request.max_steps = max_steps.map_or(Limit::Lifted, Limit::At);
        }
        let whole = |count: u64| count.try_into().unwrap_or(usize::MAX);
        Ok(Experiment {
            title: self.title.clone(),
            starts,
            goal: self.goal.clone(),
            arms,
            trials: self.trials.map_or(defaults::TRIALS, whole),
            batches: self.batches.map_or(1, whole),
            seed: self.seed.or(seed).unwrap_or_else(defaults::fresh_seed),
            time_limit,
        })
    }
}
