//! Giving a setting by its name, as front ends and files do.

use super::options::Options;
use super::setting::{Form, Setting};
use super::table;
use crate::error::{Error, SettingError};
use crate::value::Value;
use crate::words::nearest;

/// A value, and how its user wrote it.
#[derive(Clone, Debug, PartialEq)]
pub struct Given {
    /// The value.
    pub value: Value,
    /// The same in the name of an arm: `1e6` or `1/8` stays as it was written.
    pub label: String,
}

impl From<Value> for Given {
    fn from(value: Value) -> Self {
        Self { label: value.to_string(), value }
    }
}

/// The setting of this name, in which `-` may stand for `_`. The error suggests the nearest.
pub fn find(name: &str) -> Result<&'static Setting, Error> {
    let wanted = name.replace('-', "_");
    table::all().iter().find(|setting| setting.name == wanted).ok_or_else(|| {
        let nearest = nearest(&wanted, table::all().iter().map(|setting| setting.name));
        SettingError::Unknown { name: name.to_owned(), nearest }.into()
    })
}

impl Options {
    /// Gives a setting its values as text, as the command line does. No values leave the default.
    pub fn set(&mut self, name: &str, values: impl IntoIterator<Item = impl ToString>) -> Result<(), Error> {
        let given = values.into_iter().map(|value| Value::Text(value.to_string()).into());
        self.give(find(name)?, given.collect())
    }

    /// Gives a setting the items of a list: so many values or, for a setting that takes numbers, one. A list of lists
    /// is then several.
    pub fn give_list(&mut self, setting: &'static Setting, items: Vec<Given>) -> Result<(), Error> {
        if items.is_empty() {
            return Err(Error::from(SettingError::EmptyList).at_setting(setting.name));
        }
        // In a list of tiles, letters stand for numbers.
        let is_letter = |item: &Given| matches!(&item.value, Value::Text(text) if text.parse::<char>().is_ok());
        let is_number = |item: &Given| item.value.read::<f64>().is_ok() || is_letter(item);
        if matches!(setting.form, Form::Numbers(_)) && items.iter().all(is_number) {
            let list = Value::List(items.into_iter().map(|item| item.value).collect());
            return self.give(setting, vec![list.into()]);
        }
        self.give(setting, items)
    }

    /// Gives a setting so many values, each of which must be of its type.
    pub fn give(&mut self, setting: &'static Setting, values: Vec<Given>) -> Result<(), Error> {
        let mut edits = Vec::with_capacity(values.len());
        let mut unnamed_values = 0;
        for Given { value, mut label } in values {
            let edit =
                (setting.read)(&value, self.folder.as_deref()).map_err(|error| error.at_setting(setting.name))?;
            // A list of numbers or a whole file is too long for a name, and a function may have none. Those are
            // numbered.
            if matches!(setting.form, Form::Numbers(_)) || matches!(value, Value::FileContent(_)) || label.is_empty() {
                unnamed_values += 1;
                label = format!("#{unnamed_values}");
            }
            edits.push((label, edit));
        }
        self.replace(setting, edits);
        Ok(())
    }
}
