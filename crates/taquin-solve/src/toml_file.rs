//! The TOML of study and energy files, with errors that name the line and suggest the right key.

use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::Error;
use crate::files;
use crate::value::{FromValue, Value};
use crate::words::nearest;

/// The most bytes in such a file.
const MAX_BYTES: usize = 16 << 20;

/// What is wrong with the form of a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
#[non_exhaustive]
pub enum FormatError {
    #[error("it is empty")]
    Empty,
    #[error("this is not TOML: {0}")]
    NotToml(String),
    #[error("it has format version {0}, which needs a later Taquin")]
    LaterVersion(u64),
    #[error("unknown key {key:?}; {hint}")]
    UnknownKey { key: String, hint: String },
    #[error("it is given twice")]
    RepeatedKey,
    #[error("expected text in quotes, a decimal number, true or false")]
    NotAValue,
    #[error("expected a table")]
    NotATable,
}

impl From<FormatError> for Error {
    fn from(cause: FormatError) -> Self {
        Self::invalid(cause)
    }
}

/// Reads a file with `read`, which is also given the file's folder.
pub fn read_file<T>(path: &Path, read: impl FnOnce(&str, &Path) -> Result<T, Error>) -> Result<T, Error> {
    let text = files::read_file(path, MAX_BYTES)?;
    read(&text, path.parent().unwrap_or(path)).map_err(|error| error.at(format_args!("{path:?}")))
}

/// One table of a file.
#[derive(Debug)]
pub struct Table<'a> {
    /// By key, with `_` for `-`.
    entries: Vec<(String, Entry<'a>)>,
}

/// The value of one key.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    /// The whole file.
    text: &'a str,
    key: String,
    value: Spanned<DeValue<'a>>,
}

fn at_offset(error: Error, text: &str, offset: usize) -> Error {
    let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    error.at(format_args!("line {line}"))
}

impl<'a> Table<'a> {
    /// The top table of a file of at most this format version. A file that gives none has version 1.
    pub fn parse(text: &'a str, latest_version: u64) -> Result<Self, Error> {
        let parsed = DeTable::parse(text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            at_offset(FormatError::NotToml(error.message().to_owned()).into(), text, offset)
        })?;
        let table = Self::new(text, parsed.into_inner())?;
        let version = table.value("format_version")?.unwrap_or(1);
        if !(1..=latest_version).contains(&version) {
            return Err(FormatError::LaterVersion(version).into());
        }
        Ok(table)
    }

    fn new(text: &'a str, table: DeTable<'a>) -> Result<Self, Error> {
        let entries = table.into_iter().map(|(key, value)| Entry { text, key: key.get_ref().to_string(), value });
        let mut entries: Vec<(String, Entry<'a>)> = entries.map(|entry| (entry.key.replace('-', "_"), entry)).collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        match entries.array_windows().find(|[(one, _), (other, _)]| one == other) {
            Some([_, (_, repeated)]) => Err(repeated.blame(FormatError::RepeatedKey)),
            None => Ok(Self { entries }),
        }
    }

    /// Refuses a key that is not `known`. `elsewhere` lists the keys of other tables, each with how to say where.
    pub fn refuse_unknown(&self, known: &[&str], elsewhere: &[(&[&str], &str)]) -> Result<(), Error> {
        let Some((key, entry)) = self.entries().find(|(key, _)| !known.contains(key)) else {
            return Ok(());
        };
        let all = known.iter().chain(elsewhere.iter().flat_map(|(keys, _)| *keys)).copied();
        let hint = match nearest(key, all) {
            Some(near) => match elsewhere.iter().find(|(keys, _)| keys.contains(&near) && !known.contains(&near)) {
                Some((_, place)) => format!("did you mean {near}, which belongs {place}?"),
                None => format!("did you mean {near}?"),
            },
            None => format!("the keys here are {}", known.join(", ")),
        };
        Err(entry.on_its_line(FormatError::UnknownKey { key: entry.key.clone(), hint }.into()))
    }

    /// Every key, with its value.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Entry<'a>)> {
        self.entries.iter().map(|(key, entry)| (key.as_str(), entry))
    }

    /// The entry of a key.
    pub fn get(&self, key: &str) -> Option<&Entry<'a>> {
        self.entries().find(|(other, _)| *other == key).map(|(_, entry)| entry)
    }

    /// The value of a key, as a type that settings have.
    pub fn value<T: FromValue>(&self, key: &str) -> Result<Option<T>, Error> {
        let Some(entry) = self.get(key) else { return Ok(None) };
        entry.value()?.read().map(Some).map_err(|error| entry.blame(error))
    }

    /// The value of a key that is written as people write it anywhere: a size, a board, or a title.
    pub fn text<T, E: Into<Error>>(
        &self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Error> {
        let Some(entry) = self.get(key) else { return Ok(None) };
        read(&entry.as_text()?).map(Some).map_err(|error| entry.blame(error))
    }
}

impl<'a> Entry<'a> {
    /// An error, laid to this key and its line.
    pub fn blame(&self, error: impl Into<Error>) -> Error {
        self.on_its_line(error.into().at(&self.key))
    }

    /// The same for an error that names the key already.
    pub fn on_its_line(&self, error: Error) -> Error {
        at_offset(error, self.text, self.value.span().start)
    }

    /// The value.
    pub fn value(&self) -> Result<Value, Error> {
        let value = match self.value.get_ref() {
            DeValue::String(text) => Some(Value::Text(text.to_string())),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix()).ok().map(Value::Whole),
            DeValue::Float(number) => number.as_str().parse().ok().map(Value::Real),
            DeValue::Boolean(switch) => Some(Value::Switch(*switch)),
            DeValue::Array(_) => Some(Value::List(self.items().iter().map(Self::value).collect::<Result<_, _>>()?)),
            _ => None,
        };
        value.ok_or_else(|| self.blame(FormatError::NotAValue))
    }

    /// The value as it is written. A list of numbers has spaces between them, and any other list has a line for each
    /// item.
    pub fn as_text(&self) -> Result<String, Error> {
        Ok(match self.value.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) if number.radix() == 10 => number.as_str().to_owned(),
            DeValue::Float(number) => number.as_str().to_owned(),
            DeValue::Array(items) => {
                let are_numbers = items.iter().all(|item| item.get_ref().is_integer() || item.get_ref().is_float());
                let texts = self.items().iter().map(Self::as_text).collect::<Result<Vec<_>, _>>()?;
                texts.join(if are_numbers { " " } else { "\n" })
            }
            _ => self.value()?.to_string(),
        })
    }

    /// The items of a list, or else the value alone.
    pub fn items(&self) -> Vec<Self> {
        match self.value.get_ref() {
            DeValue::Array(items) => {
                items.iter().map(|item| Self { value: item.clone(), text: self.text, key: self.key.clone() }).collect()
            }
            _ => vec![self.clone()],
        }
    }

    /// The value, which must be a table.
    pub fn as_table(&self) -> Result<Table<'a>, Error> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.blame(FormatError::NotATable))?;
        Table::new(self.text, table.clone())
    }
}
