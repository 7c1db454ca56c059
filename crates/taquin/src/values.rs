//! Numbers, durations and limits as they are typed and shown. An error says what was expected.

use std::num::NonZeroU64;
use std::time::Duration;

use taquin_core::{Device, Metric, Notation};

use crate::Limit;

/// A whole number: `1000000`, `1_000_000` or `1e6`.
pub fn count(text: &str) -> Result<u64, String> {
    let digits = text.trim().replace('_', "");
    let whole = |number: &f64| number.fract() == 0.0 && (0.0..u64::MAX as f64).contains(number);
    let from_float = || digits.parse::<f64>().ok().filter(whole).map(|number| number as u64);
    digits.parse().ok().or_else(from_float).ok_or_else(|| "expected a whole number, such as 1000000 or 1e6".to_owned())
}

/// A number, which may be a fraction such as `1/8`.
pub fn real(text: &str) -> Result<f64, String> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    match (above.trim().parse::<f64>(), below.trim().parse::<f64>()) {
        (Ok(above), Ok(below)) => Ok(above / below),
        _ => Err("expected a number, such as 0.125 or 1/8".to_owned()),
    }
}

/// Numbers, with commas or spaces between them.
pub fn reals(text: &str) -> Result<Vec<f64>, String> {
    text.split([',', ' ', '\n']).filter(|word| !word.is_empty()).map(real).collect()
}

/// The value that has this name, in either case.
pub fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())).map(|&(_, value)| value);
    chosen.ok_or_else(|| {
        format!("expected one of {}", choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", "))
    })
}

/// `on` or `off`.
pub fn switch(text: &str) -> Result<bool, String> {
    choice(text, &[("on", true), ("off", false)])
}

/// A switch as it is typed.
pub fn switch_name(switch: bool) -> &'static str {
    if switch { "on" } else { "off" }
}

/// `single` or `multi`.
pub fn metric(text: &str) -> Result<Metric, String> {
    choice(text, &[("single", Metric::Single), ("multi", Metric::Multi)])
}

/// `cpu` or `gpu`.
pub fn device(text: &str) -> Result<Device, String> {
    choice(text, &[("cpu", Device::Cpu), ("gpu", Device::Gpu)])
}

/// Whose way a letter names: `tile` or `blank`.
pub fn notation(text: &str) -> Result<Notation, String> {
    choice(text, &[("tile", Notation::Tile), ("blank", Notation::Blank)])
}

fn limit<T>(text: &str, parse: impl Fn(&str) -> Result<T, String>) -> Result<Limit<T>, String> {
    if text.trim().eq_ignore_ascii_case("none") {
        return Ok(Limit::Lifted);
    }
    parse(text).map(Limit::At).map_err(|expected| format!("{expected}, or none"))
}

/// A try's number, with room to count on from it.
pub fn try_number(text: &str) -> Result<u64, String> {
    count(text).and_then(|number| if number < 1 << 63 { Ok(number) } else { Err("expected less than 2^63".to_owned()) })
}

/// A whole number, or `none`.
pub fn count_limit(text: &str) -> Result<Limit<u64>, String> {
    limit(text, count)
}

/// A whole number above 0, or `none`.
pub fn positive_limit(text: &str) -> Result<Limit<NonZeroU64>, String> {
    limit(text, |text| NonZeroU64::new(count(text)?).ok_or_else(|| "expected at least 1".to_owned()))
}

/// A duration with its unit, or a number of seconds.
pub fn time_limit(text: &str) -> Result<Limit<Duration>, String> {
    limit(text, |text| {
        let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let duration = seconds.or_else(|| humantime::parse_duration(text).ok());
        duration.ok_or_else(|| "expected a duration, such as 500ms, 2s or 1h".to_owned())
    })
}

/// A number of bytes, with or without a unit.
pub fn memory_limit(text: &str) -> Result<Limit<u64>, String> {
    limit(text, |text| {
        let bytes = text.trim().parse::<bytesize::ByteSize>().ok().map(|bytes| bytes.as_u64());
        bytes
            .filter(|&bytes| bytes >= 1_000_000)
            .ok_or_else(|| "expected at least 1MB, such as 500MB or 4GiB".to_owned())
    })
}

/// `1 move`, `1,200 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", taquin_lab::document::numbers::grouped(count), if count == 1 { "" } else { "s" })
}
