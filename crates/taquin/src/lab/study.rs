//! An experiment as a user writes it, in a file or in flags, with the defaults left out.

use std::path::Path;
use std::time::Duration;

use taquin_core::read::{self, ReadOptions};
use taquin_core::{Board, Device, Goal, Size, Task};

use super::sheet::{self, Entry, Sheet};
use super::{Arm, Experiment, Starts};
use crate::error::require;
use crate::{Error, Limit, Options, defaults, files, values};

const FORMAT_VERSION: u64 = 1;
const KEYS: [&str; 10] =
    ["format_version", "title", "size", "goal", "starts", "trials", "batches", "seed", "limits", "arms"];
const LIMIT_KEYS: [&str; 2] = ["max_steps", "time_limit"];

/// An experiment in which anything but the size or the starts may be left to its default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Study {
    /// The heading of its report.
    pub title: Option<String>,
    /// The size of its boards, where neither `starts` nor `goal` shows it.
    pub size: Option<Size>,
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
    /// Reads a study file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        sheet::read_file(path, Self::parse)
    }

    /// Reads the text of a study file. The files that it names are found from `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Self, Error> {
        let sheet = Sheet::parse(text, FORMAT_VERSION)?;
        let names: Vec<String> = Options::names().chain(["name"]).map(|name| name.replace('-', "_")).collect();
        let arm_keys: Vec<&str> = names.iter().map(String::as_str).collect();
        let places = [
            (&KEYS[..], "at the top, before any [table]"),
            (&LIMIT_KEYS, "under [limits]"),
            (&arm_keys, "under [[arms]]"),
        ];
        sheet.refuse_unknown(&KEYS, &places)?;

        let mut study = Self {
            title: sheet.read("title", |text| Ok::<_, Error>(text.to_owned()))?,
            size: sheet.read("size", str::parse::<Size>)?,
            trials: sheet.read("trials", values::count)?,
            batches: sheet.read("batches", values::count)?,
            seed: sheet.read("seed", values::count)?,
            ..Self::default()
        };
        let mut starts = sheet.read("starts", |text| read_starts(text, study.size, folder))?.unwrap_or_default();
        let size = starts.first().map(|task| task.board.size()).or(study.size);
        let read_goal = |text: &str| {
            Goal::named(text)
                .map_or_else(|| files::read_file_or_text(text.as_ref(), folder, |text| read::read_goal(text, size)), Ok)
        };
        if let Some(goal) = sheet.read("goal", read_goal)? {
            starts.iter_mut().for_each(|task| task.goal = None);
            study.goal = goal;
        }
        study.set_starts(starts)?;
        if let Some(limits) = sheet.get("limits").map(Entry::as_sheet).transpose()? {
            limits.refuse_unknown(&LIMIT_KEYS, &places)?;
            study.max_steps = limits.read("max_steps", values::count_limit)?.unwrap_or_default();
            study.time_limit = limits.read("time_limit", values::time_limit)?.unwrap_or_default();
        }
        for entry in sheet.get("arms").map(Entry::items).unwrap_or_default() {
            entry.as_sheet()?.refuse_unknown(&arm_keys, &places)?;
            read_arms(&mut study, &entry, folder)?;
        }
        Ok(study)
    }

    /// Starts the trials from these boards. Any goal that they have becomes the study's, so it must be the same for all.
    pub fn set_starts(&mut self, starts: Vec<Task>) -> Result<(), Error> {
        if let Some(first) = starts.first() {
            let goal_of = |task: &Task| task.goal.as_ref().unwrap_or(&self.goal).clone();
            let goal = goal_of(first);
            if let Some(index) = starts.iter().position(|task| !goal_of(task).is_same_on(task.board.size(), &goal)) {
                let number = index + 1;
                return Err(Error::Invalid(format!(
                    "an experiment has one goal, but that of board {number} is not the first board's; give --goal, or \
                     run them apart"
                )));
            }
            self.goal = goal;
        }
        self.starts = starts.into_iter().map(|task| task.board).collect();
        Ok(())
    }

    /// Adds an arm for each combination of the options' values. Several that are given a name share it as a prefix.
    pub fn add_arms(&mut self, name: Option<String>, options: &Options) -> Result<(), Error> {
        let mut arms = options.arms("metropolis")?;
        match (name, &mut arms[..]) {
            (Some(name), [arm]) => arm.name = name,
            (Some(name), arms) => arms.iter_mut().for_each(|arm| arm.name = format!("{name}: {}", arm.name)),
            (None, _) => {}
        }
        self.arms.extend(arms);
        require!(self.arms.len() <= Experiment::MAX_ARMS, "there are more than {} arms", Experiment::MAX_ARMS);
        Ok(())
    }

    /// Takes its arms from options that were given beside it.
    pub fn set_arms(&mut self, options: &Options) -> Result<(), Error> {
        require!(self.arms.is_empty(), "the study has its own arms; put the methods and their options there");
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

    /// The experiment, with this seed unless the study has its own.
    pub fn experiment(&self, seed: Option<u64>) -> Result<Experiment, Error> {
        let starts = match (self.starts.is_empty(), self.size.or(self.goal.size())) {
            (false, _) => Starts::Boards(self.starts.clone()),
            (true, Some(size)) => Starts::Uniform(size),
            (true, None) => return Err(Error::invalid("give --size, such as --size 3x3, or a board to start from")),
        };
        let mut arms = if self.arms.is_empty() { Options::default().arms("metropolis")? } else { self.arms.clone() };
        let has_chain = arms.iter().any(|arm| arm.is_chain());
        require!(has_chain || self.max_steps == Limit::Default, "--max-steps needs --method walk or metropolis");
        let has_step_limit =
            |arm: &Arm| arm.is_chain() && (self.max_steps, arm.request.max_steps) != (Limit::Default, Limit::Default);
        let time_limit = self.time_limit.or((!arms.iter().all(has_step_limit)).then_some(defaults::ARM_TIME));
        for arm in arms.iter_mut().filter(|arm| arm.is_chain()) {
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

fn read_starts(text: &str, size: Option<Size>, folder: &Path) -> Result<Vec<Task>, Error> {
    if text.trim().eq_ignore_ascii_case("uniform") {
        return Ok(Vec::new());
    }
    let is_word = text.chars().all(char::is_alphabetic) && !folder.join(text).is_file();
    require!(!is_word, "expected \"uniform\", a board, or a file of boards");
    files::read_file_or_text(text.as_ref(), folder, |text| {
        read::read_boards(text, &ReadOptions { size, extra: None })?.tasks().collect()
    })
}

/// Adds the arms of one `[[arms]]` table: one for each combination of its lists.
fn read_arms(study: &mut Study, table: &Entry<'_>, folder: &Path) -> Result<(), Error> {
    let (sheet, mut options) = (table.as_sheet()?, Options::reading_from(folder));
    for (key, entry) in sheet.entries.iter().filter(|(key, _)| key != "name") {
        let values = match Options::takes_numbers(key) {
            true => entry.as_text()?.lines().map(str::to_owned).collect(),
            false => entry.items().iter().map(Entry::as_text).collect::<Result<Vec<_>, _>>()?,
        };
        if values.is_empty() {
            return Err(entry.error("the list is empty"));
        }
        options.set(key, values).map_err(|error| entry.error(error))?;
    }
    let name = sheet.get("name").map(Entry::as_text).transpose()?;
    study.add_arms(name, &options).map_err(|error| table.error(error))
}
