//! Whole numbers that survive JSON, for `#[serde(with = "json_number")]`.
//!
//! JavaScript and jq hold every number as a double, and would round a large seed to another. So a number of 2^53 or
//! more is written as a string of digits. Either form is read.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A number that is written in this way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JsonNumber(#[serde(with = "self")] pub u64);

/// Writes a number, or a string if a double could not hold it.
pub fn serialize<S: Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    if *number < 1 << f64::MANTISSA_DIGITS { serializer.serialize_u64(*number) } else { serializer.collect_str(number) }
}

/// The same for a number that may be null.
pub fn serialize_option<S: Serializer>(number: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
    number.map(JsonNumber).serialize(serializer)
}

/// Reads either form.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a whole number, or a string of its digits")]
    enum Written {
        Number(u64),
        Digits(String),
    }
    match Written::deserialize(deserializer)? {
        Written::Number(number) => Ok(number),
        Written::Digits(digits) => digits.parse().map_err(serde::de::Error::custom),
    }
}
