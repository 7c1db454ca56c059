//! Reads a study from its TOML file.

use std::path::Path;

use taquin_core::read::{self, ReadOptions};
use taquin_core::{Goal, Size, Task};
use taquin_solve::settings::{self, Form, Given, Value};
use taquin_solve::toml_file::{self, Entry, Table};
use taquin_solve::{Error, Options, files};

use super::study::Study;
use crate::error::LabError;

const FORMAT_VERSION: u64 = 1;
const KEYS: [&str; 10] =
    ["format_version", "title", "size", "goal", "starts", "trials", "batches", "seed", "limits", "arms"];
const LIMIT_KEYS: [&str; 2] = ["max_steps", "time_limit"];

impl Study {
    /// Reads a study file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        toml_file::read_file(path, Self::parse)
    }

    /// Reads the text of a study file. The files that it names are found from `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Self, Error> {
        let table = Table::parse(text, FORMAT_VERSION)?;
        // These include `trace`, which no report shows, because files of version 1 may have it.
        let of_methods = settings::all().iter().filter(|setting| setting.scope.is_some());
        let arm_keys: Vec<&str> = of_methods.map(|setting| setting.name).chain(["name"]).collect();
        let places = [
            (&KEYS[..], "at the top, before any [table]"),
            (&LIMIT_KEYS, "under [limits]"),
            (&arm_keys, "under [[arms]]"),
        ];
        table.refuse_unknown(&KEYS, &places)?;

        let mut study = Self {
            title: table.get("title").map(Entry::as_text).transpose()?,
            trials: table.value("trials")?,
            batches: table.value("batches")?,
            seed: table.value("seed")?,
            ..Self::default()
        };
        study.set_sizes(table.text("size", read_sizes)?.unwrap_or_default());
        let mut starts = table.text("starts", |text| read_starts(text, study.size, folder))?.unwrap_or_default();
        let size = starts.first().map(|task| task.board.size()).or(study.size);
        if let Some(goal) = table.text("goal", |text| read_goal(text, size, folder))? {
            for task in &mut starts {
                task.goal = None;
            }
            study.goal = goal;
        }
        study.set_starts(starts)?;
        if let Some(limits) = table.get("limits").map(Entry::as_table).transpose()? {
            limits.refuse_unknown(&LIMIT_KEYS, &places)?;
            study.max_steps = limits.value("max_steps")?.unwrap_or_default();
            study.time_limit = limits.value("time_limit")?.unwrap_or_default();
        }
        for entry in table.get("arms").map(Entry::items).unwrap_or_default() {
            let arms = entry.as_table()?;
            arms.refuse_unknown(&arm_keys, &places)?;
            let name = arms.get("name").map(Entry::as_text).transpose()?;
            study.add_arms(name, &read_options(&arms, folder)?).map_err(|error| entry.blame(error))?;
        }
        Ok(study)
    }
}

/// The items of a list come a line each.
fn read_sizes(text: &str) -> Result<Vec<Size>, Error> {
    text.split('\n').map(|size| size.parse().map_err(Error::invalid)).collect()
}

fn read_starts(text: &str, size: Option<Size>, folder: &Path) -> Result<Vec<Task>, Error> {
    if text.trim().eq_ignore_ascii_case("uniform") {
        return Ok(Vec::new());
    }
    if text.chars().all(char::is_alphabetic) && !folder.join(text).is_file() {
        return Err(LabError::BadStarts.into());
    }
    files::read_file_or_text(text.as_ref(), folder, |text| {
        read::read_boards(text, &ReadOptions { size, extra: None })?.tasks().collect()
    })
}

fn read_goal(text: &str, size: Option<Size>, folder: &Path) -> Result<Goal, Error> {
    match Goal::named(text) {
        Some(goal) => Ok(goal),
        None => files::read_file_or_text(text.as_ref(), folder, |text| read::read_goal(text, size)),
    }
}

/// The settings in one `[[arms]]` table.
fn read_options(arms: &Table<'_>, folder: &Path) -> Result<Options, Error> {
    let mut options = Options::reading_from(folder);
    for (key, entry) in arms.entries().filter(|&(key, _)| key != "name") {
        let setting = settings::find(key)?;
        let given = match entry.value()? {
            // Text holds a list of numbers on each of its lines.
            Value::Text(lists) if matches!(setting.form, Form::Numbers(_)) => options.set(key, lists.lines()),
            _ => options.give_list(setting, entry.items().iter().map(as_given).collect::<Result<_, _>>()?),
        };
        given.map_err(|error| entry.on_its_line(error))?;
    }
    Ok(options)
}

fn as_given(entry: &Entry<'_>) -> Result<Given, Error> {
    Ok(Given { value: entry.value()?, label: entry.as_text()?.trim().to_owned() })
}
