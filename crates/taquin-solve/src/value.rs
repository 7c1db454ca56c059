//! A value as a front end has it, and the types that settings read from one.
//!
//! Python, JSON and TOML have numbers, switches and lists of their own, which arrive as such. The command line has only
//! text, so every type can also be read from that.

use std::fmt::{self, Debug};
use std::num::NonZeroU64;
use std::path::Path;
use std::time::Duration;

use taquin_chain::{CoolingShape, HistoryOf, OwnEnergy, WhenStuck};
use taquin_core::{Costs, Device, Label, Metric, Notation, Part};
use taquin_search::textbook::Heuristic;

use crate::error::{Error, SettingError};
use crate::request::{Limit, Method};

/// One value from a user, before it is known to suit its setting.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Switch(bool),
    /// An integer.
    Whole(i128),
    /// Any other number.
    Real(f64),
    /// A word, or any value as it would be typed.
    Text(String),
    /// Several values.
    List(Vec<Value>),
    /// The content of a file, where a setting would otherwise take its path.
    FileContent(String),
    /// A function, as an energy.
    Energy(OwnEnergy),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(switch) => f.write_str(&switch.label()),
            Self::Whole(number) => write!(f, "{number}"),
            Self::Real(number) => write!(f, "{number:?}"),
            Self::Text(text) => f.write_str(text.trim()),
            Self::List(_) => f.write_str("a list"),
            Self::FileContent(_) => f.write_str("a file"),
            Self::Energy(_) => f.write_str("a function"),
        }
    }
}

impl Value {
    /// The value as this type. No file is read.
    pub fn read<T: FromValue>(&self) -> Result<T, Error> {
        T::read(self, None)
    }

    /// The error for a value that is not what was expected.
    pub(crate) fn is_not(&self, expected: String) -> Error {
        let found = match self {
            Self::Text(text) => format!("{:?}", text.trim()),
            _ => self.to_string(),
        };
        SettingError::BadValue { expected, found }.into()
    }

    /// The one of these choices that the value names, in either case.
    pub(crate) fn choice<T>(&self, choices: impl IntoIterator<Item = (&'static str, T)>) -> Option<T> {
        let Self::Text(text) = self else { return None };
        choices.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())).map(|(_, choice)| choice)
    }
}

/// A type that a setting can have.
pub trait FromValue: Sized + Debug {
    /// The value as this type, if it is one.
    fn from_value(value: &Value) -> Option<Self>;

    /// The same, with the reason if it is not. A type that can be given as a path finds the file from `folder`.
    fn read(value: &Value, _folder: Option<&Path>) -> Result<Self, Error> {
        Self::from_value(value).ok_or_else(|| value.is_not(Self::expected()))
    }

    /// The names of all its values, if it has only a few.
    fn choices() -> Vec<&'static str> {
        Vec::new()
    }

    /// What a value must be, to follow the word "expected".
    fn expected() -> String {
        format!("one of {}", Self::choices().join(", "))
    }

    /// The value in the name of an arm.
    fn label(&self) -> String {
        format!("{self:?}")
    }
}

/// Implements [`FromValue`] for a type whose every value has a name.
macro_rules! named_values {
    ($type:ty, $names_and_values:expr) => {
        impl $crate::value::FromValue for $type {
            fn from_value(value: &$crate::value::Value) -> Option<Self> {
                value.choice($names_and_values)
            }

            fn choices() -> Vec<&'static str> {
                $names_and_values.map(|(name, _)| name).into()
            }

            fn label(&self) -> String {
                $names_and_values.into_iter().filter(|(_, value)| value == self).map(|(name, _)| name).collect()
            }
        }
    };
}
pub(crate) use named_values;

named_values!(Metric, [("single", Metric::Single), ("multi", Metric::Multi)]);
named_values!(Device, [("cpu", Device::Cpu), ("gpu", Device::Gpu)]);
named_values!(Notation, [("tile", Notation::Tile), ("blank", Notation::Blank)]);
named_values!(Heuristic, Heuristic::ALL);
named_values!(HistoryOf, [("cells", HistoryOf::Cells), ("boards", HistoryOf::Boards)]);
named_values!(WhenStuck, [("stop", WhenStuck::Stop), ("restart", WhenStuck::Restart), ("forget", WhenStuck::Forget)]);
named_values!(
    Option<CoolingShape>,
    [
        ("none", None),
        ("linear", Some(CoolingShape::Linear)),
        ("geometric", Some(CoolingShape::Geometric)),
        ("logarithmic", Some(CoolingShape::Logarithmic)),
    ]
);

impl FromValue for Method {
    fn from_value(value: &Value) -> Option<Self> {
        value.choice(Self::named().map(|method| (method.name(), method)))
    }

    fn choices() -> Vec<&'static str> {
        Self::named().iter().map(Self::name).collect()
    }

    fn label(&self) -> String {
        self.name().to_owned()
    }
}

impl FromValue for bool {
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Switch(switch) => Some(*switch),
            _ => value.choice([("on", true), ("off", false)]),
        }
    }

    fn choices() -> Vec<&'static str> {
        vec!["on", "off"]
    }

    fn expected() -> String {
        "a switch: on or off".to_owned()
    }

    fn label(&self) -> String {
        if *self { "on" } else { "off" }.to_owned()
    }
}

impl FromValue for u64 {
    fn from_value(value: &Value) -> Option<Self> {
        let if_whole = |number: f64| {
            let is_whole = number.fract() == 0.0 && (0.0..Self::MAX as f64).contains(&number);
            is_whole.then_some(number as Self)
        };
        match value {
            Value::Whole(number) => (*number).try_into().ok(),
            Value::Real(number) => if_whole(*number),
            Value::Text(text) => {
                let digits = text.trim().replace('_', "");
                digits.parse().ok().or_else(|| if_whole(digits.parse().ok()?))
            }
            _ => None,
        }
    }

    fn expected() -> String {
        "a whole number, such as 1000000 or 1e6".to_owned()
    }
}

impl FromValue for usize {
    /// A count past what this machine can hold is past every limit too, and is refused there.
    fn from_value(value: &Value) -> Option<Self> {
        u64::from_value(value).map(|count| count.try_into().unwrap_or(Self::MAX))
    }

    fn expected() -> String {
        u64::expected()
    }
}

impl FromValue for NonZeroU64 {
    fn from_value(value: &Value) -> Option<Self> {
        Self::new(u64::from_value(value)?)
    }

    fn expected() -> String {
        "a whole number of at least 1".to_owned()
    }
}

impl FromValue for f64 {
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Whole(number) => Some(*number as Self),
            Value::Real(number) => Some(*number),
            Value::Text(text) => {
                let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
                Some(numerator.trim().parse::<Self>().ok()? / denominator.trim().parse::<Self>().ok()?)
            }
            _ => None,
        }
    }

    fn expected() -> String {
        "a number, such as 0.125 or 1/8".to_owned()
    }
}

impl FromValue for Vec<f64> {
    /// The rows of a nested list are joined, so that a value for each cell can be written as a grid.
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::List(items) => Some(items.iter().map(Self::from_value).collect::<Option<Vec<_>>>()?.concat()),
            Value::Text(text) => {
                let words = text.split([',', ' ', '\n']).filter(|word| !word.is_empty());
                words.map(|word| f64::from_value(&Value::Text(word.to_owned()))).collect()
            }
            _ => Some(vec![f64::from_value(value)?]),
        }
    }

    fn expected() -> String {
        "a list of numbers".to_owned()
    }
}

/// A list of whole numbers, or of what else `other` makes of a word.
fn whole_numbers(value: &Value, other: fn(&str) -> Option<u32>) -> Option<Vec<u32>> {
    let of_item = |item: &Value| u64::from_value(item).map(|number| number.min(Label::MAX_NUMBER.into()) as u32);
    let numbers: Vec<u32> = match value {
        Value::List(items) => items.iter().map(|item| whole_numbers(item, other)).collect::<Option<Vec<_>>>()?.concat(),
        Value::Text(text) => {
            let words = text.split([',', ' ', '\n']).filter(|word| !word.is_empty());
            words.map(|word| of_item(&Value::Text(word.to_owned())).or_else(|| other(word))).collect::<Option<_>>()?
        }
        _ => vec![of_item(value)?],
    };
    (!numbers.is_empty()).then_some(numbers)
}

const NAMED_PARTS: [(&str, Part); 4] = [
    ("first-row", Part::FirstRow),
    ("first-column", Part::FirstColumn),
    ("fringe", Part::Fringe),
    ("last-two-rows", Part::LastTwoRows),
];

impl FromValue for Part {
    fn from_value(value: &Value) -> Option<Self> {
        let letter =
            |word: &str| Label::of_char(word.parse().ok()?).filter(|label| label.is_letter()).map(|label| label.0);
        value.choice(NAMED_PARTS).or_else(|| whole_numbers(value, letter).map(Self::Tiles))
    }

    fn choices() -> Vec<&'static str> {
        NAMED_PARTS.map(|(name, _)| name).into()
    }

    fn expected() -> String {
        format!("{}, or a list of tiles", Self::choices().join(", "))
    }
}

impl FromValue for Costs {
    fn from_value(value: &Value) -> Option<Self> {
        value.choice([("tile", Self::Tile)]).or_else(|| whole_numbers(value, |_| None).map(Self::List))
    }

    fn choices() -> Vec<&'static str> {
        vec!["tile"]
    }

    fn expected() -> String {
        "tile, or a list of whole numbers".to_owned()
    }
}

impl FromValue for Duration {
    /// A number is in seconds.
    fn from_value(value: &Value) -> Option<Self> {
        let seconds = match value {
            Value::Text(text) => match text.trim().parse() {
                Ok(seconds) => seconds,
                Err(_) => return humantime::parse_duration(text).ok(),
            },
            _ => f64::from_value(value)?,
        };
        Self::try_from_secs_f64(seconds).ok()
    }

    fn expected() -> String {
        "a duration, such as 500ms, 2s or 1h".to_owned()
    }
}

/// An amount of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes(pub u64);

impl FromValue for Bytes {
    fn from_value(value: &Value) -> Option<Self> {
        // A smaller number was surely meant to have a unit.
        const LEAST: u64 = 1_000_000;
        let bytes = match value {
            Value::Text(text) => text.trim().parse::<bytesize::ByteSize>().ok()?.as_u64(),
            _ => f64::from_value(value)? as u64,
        };
        (bytes >= LEAST).then_some(Self(bytes))
    }

    fn expected() -> String {
        "at least 1MB, such as 500MB or 4GiB".to_owned()
    }
}

impl<T: FromValue> FromValue for Limit<T> {
    fn from_value(value: &Value) -> Option<Self> {
        value.choice([("none", Self::Lifted)]).or_else(|| T::from_value(value).map(Self::At))
    }

    fn expected() -> String {
        format!("{}, or none", T::expected())
    }

    fn label(&self) -> String {
        match self {
            Self::Default => "default".to_owned(),
            Self::At(limit) => limit.label(),
            Self::Lifted => "none".to_owned(),
        }
    }
}
