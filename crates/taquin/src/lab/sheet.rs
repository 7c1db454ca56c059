//! The TOML of study and energy files, with errors that name the line and suggest the right key.

use std::fmt::Display;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{nearest, require};
use crate::{Error, files, values};

/// The most bytes in such a file.
const MAX_BYTES: usize = 16 << 20;

/// Reads a file with `read`, which is also given the file's folder.
pub(super) fn read_file<T>(path: &Path, read: impl FnOnce(&str, &Path) -> Result<T, Error>) -> Result<T, Error> {
    let text = files::read_file(path, MAX_BYTES)?;
    read(&text, path.parent().unwrap_or(path)).map_err(|error| error.at(format_args!("{path:?}")))
}

/// One table of a file.
pub(super) struct Sheet<'a> {
    text: &'a str,
    pub entries: Vec<(String, Entry<'a>)>,
}

/// The value of one key.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    text: &'a str,
    key: String,
    value: Spanned<DeValue<'a>>,
}

fn at_line(text: &str, offset: usize, cause: impl Display) -> Error {
    Error::Invalid(format!("line {}: {cause}", text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1))
}

impl<'a> Sheet<'a> {
    /// The top table of a file of at most this format version. A file that gives none has version 1.
    pub fn parse(text: &'a str, latest_version: u64) -> Result<Self, Error> {
        let table = DeTable::parse(text).map_err(|error| {
            at_line(
                text,
                error.span().map_or(0, |span| span.start),
                format_args!("this is not TOML: {}", error.message()),
            )
        })?;
        let sheet = Self::new(text, table.into_inner())?;
        let version = sheet.read("format_version", values::count)?.unwrap_or(1);
        require!(
            (1..=latest_version).contains(&version),
            "it has format version {version}, which needs a later Taquin"
        );
        Ok(sheet)
    }

    fn new(text: &'a str, table: DeTable<'a>) -> Result<Self, Error> {
        let mut entries: Vec<(String, Entry<'a>)> = table
            .into_iter()
            .map(|(key, value)| {
                (key.get_ref().replace('-', "_"), Entry { text, key: key.get_ref().to_string(), value })
            })
            .collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(pair[1].1.error("it is given twice")),
            None => Ok(Self { text, entries }),
        }
    }

    /// Refuses a key that is not `known`. `elsewhere` lists the keys of other tables, each with how to say where.
    pub fn refuse_unknown(&self, known: &[&str], elsewhere: &[(&[&str], &str)]) -> Result<(), Error> {
        let Some((key, entry)) = self.entries.iter().find(|(key, _)| !known.contains(&key.as_str())) else {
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
        Err(at_line(self.text, entry.value.span().start, format_args!("unknown key {:?}; {hint}", entry.key)))
    }

    pub fn get(&self, key: &str) -> Option<&Entry<'a>> {
        self.entries.iter().find(|(other, _)| other == key).map(|(_, entry)| entry)
    }

    /// The value of a key, read from its text.
    pub fn read<T, E: Display>(&self, key: &str, read: impl FnOnce(&str) -> Result<T, E>) -> Result<Option<T>, Error> {
        self.get(key).map(|entry| read(&entry.as_text()?).map_err(|cause| entry.error(cause))).transpose()
    }
}

impl<'a> Entry<'a> {
    pub fn error(&self, cause: impl Display) -> Error {
        at_line(self.text, self.value.span().start, format_args!("{}: {cause}", self.key))
    }

    /// The value as it would be typed on the command line. A list has spaces between its items, and a list of lists
    /// has a line for each.
    pub fn as_text(&self) -> Result<String, Error> {
        Ok(match self.value.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) if number.radix() == 10 => number.as_str().to_owned(),
            DeValue::Float(number) => number.as_str().to_owned(),
            DeValue::Boolean(switch) => values::switch_name(*switch).to_owned(),
            DeValue::Array(items) => {
                let separator = if items.iter().all(|item| item.get_ref().is_integer() || item.get_ref().is_float()) {
                    " "
                } else {
                    "\n"
                };
                self.items().iter().map(Self::as_text).collect::<Result<Vec<_>, _>>()?.join(separator)
            }
            _ => return Err(self.error("expected text in quotes, a decimal number, true or false")),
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

    pub fn as_sheet(&self) -> Result<Sheet<'a>, Error> {
        Sheet::new(self.text, self.value.get_ref().as_table().ok_or_else(|| self.error("expected a table"))?.clone())
    }
}
