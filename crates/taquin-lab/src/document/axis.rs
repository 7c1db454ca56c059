//! An axis between round numbers, linear or logarithmic, for pictures and for text alike.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

/// About the most gaps between ticks.
const GAPS: f64 = 6.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    /// The ends and the gap between ticks, as exponents if it is logarithmic.
    low: f64,
    high: f64,
    gap: f64,
    logarithmic: bool,
}

impl Axis {
    /// A linear axis includes 0, unless it `may_zoom` and the values would then take up less than half of it.
    pub fn around(values: impl Iterator<Item = f64> + Clone, logarithmic: bool, may_zoom: bool) -> Option<Self> {
        let least = values.clone().reduce(f64::min)?;
        let greatest = values.reduce(f64::max)?;
        let (low, high) = if logarithmic {
            (least.log10(), greatest.log10())
        } else if may_zoom && greatest / 2.0 <= least && least < greatest {
            (least, greatest)
        } else {
            (least.min(0.0), greatest.max(0.0))
        };
        let wanted = if logarithmic || high == low { ((high - low) / GAPS).max(1.0) } else { (high - low) / GAPS };
        let unit = 10_f64.powf(wanted.log10().floor());
        let gap = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * unit).into_iter().find(|&gap| gap >= wanted)?;
        // The ends are at ticks, or on a linear axis, half-way between.
        let snap = if logarithmic { 1.0 } else { gap / 2.0 };
        let low = (low / snap + 1e-9).floor() * snap;
        let high = (high / snap - 1e-9).ceil() * snap;
        let (low, high) = if logarithmic { (low.min(high - snap), high) } else { (low, high.max(low + snap)) };
        Some(Self { low, high, gap, logarithmic })
    }

    /// How far along a value is, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        (if self.logarithmic { value.log10() } else { value } - self.low) / (self.high - self.low)
    }

    fn value(&self, place: f64) -> f64 {
        if self.logarithmic { 10_f64.powf(place) } else { place }
    }

    pub fn ticks(&self) -> Vec<f64> {
        let numbers = (self.low / self.gap - 1e-9).ceil() as i64..=(self.high / self.gap + 1e-9).floor() as i64;
        numbers.map(|number| self.value(number as f64 * self.gap)).collect()
    }
}

/// A round number, briefly: `0.01`, `250`, `20k`, `1.5M`, `1e15`.
pub(super) fn label(tick: f64) -> String {
    let short = |value: f64| format!("{value:.6}").trim_end_matches('0').trim_end_matches('.').to_owned();
    match tick.abs() {
        0.0 => "0".to_owned(),
        1e-4..1e3 => short(tick),
        1e3..1e6 => short(tick / 1e3) + "k",
        1e6..1e9 => short(tick / 1e6) + "M",
        _ => format!("{:e}", tick as f32),
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        first + (f64::from(last - first) * self.share(*value)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks()
    }

    fn range(&self) -> Range<f64> {
        self.value(self.low)..self.value(self.high)
    }
}

impl ValueFormatter<f64> for Axis {
    fn format(value: &f64) -> String {
        label(*value)
    }
}
