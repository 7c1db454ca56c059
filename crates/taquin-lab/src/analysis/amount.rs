//! Numbers that may be too large for a float, and the counts that have closed forms.

use std::fmt;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use statrs::function::factorial::ln_factorial;
use taquin_core::{Board, Size};

/// Counts are given digit for digit on boards of up to so many cells.
const MAX_CELLS_IN_FULL: usize = 10_000;

/// A count or a mean. In JSON it is a number where a float can hold it, and otherwise a string: all the digits of a
/// count, a power of ten such as `"1.234567e400"`, or `"Infinity"`.
#[derive(Clone, Debug, PartialEq)]
pub struct Amount(Form);

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Whole(BigUint),
    Real(f64),
    PowerOfTen(f64),
}

impl From<f64> for Amount {
    fn from(value: f64) -> Self {
        Self(Form::Real(value))
    }
}

impl Amount {
    /// The nearest float, which is infinite past about 1e308.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Form::Whole(count) => count.to_string().parse().expect("digits are a number"),
            Form::Real(value) => *value,
            Form::PowerOfTen(_) => f64::INFINITY,
        }
    }

    /// Whether it is a whole number, known digit for digit.
    pub fn is_count(&self) -> bool {
        matches!(self.0, Form::Whole(_))
    }

    pub(super) fn times(&self, factor: f64) -> Self {
        let exponent = match &self.0 {
            _ if factor == 0.0 => return 0.0.into(),
            _ if (self.to_f64() * factor).is_finite() => return (self.to_f64() * factor).into(),
            Form::Whole(count) => {
                let dropped = count.bits() - 64;
                Self(Form::Whole(count >> dropped)).to_f64().log10() + dropped as f64 * std::f64::consts::LOG10_2
            }
            Form::Real(value) => value.log10(),
            Form::PowerOfTen(exponent) => *exponent,
        };
        Self(Form::PowerOfTen(exponent + factor.log10()))
    }

    /// `factor / divisor` times the orders of the tiles that can be reached with the blank in one cell.
    fn of_orders(size: Size, factor: u64, divisor: u64) -> Self {
        let (tiles, halves) = if size.is_line() { (0, 1) } else { (size.cells() as u64 - 1, 2) };
        if tiles >= MAX_CELLS_IN_FULL as u64 {
            let ratio = factor as f64 / (divisor * halves) as f64;
            return Self(Form::PowerOfTen(ln_factorial(tiles) / std::f64::consts::LN_10 + ratio.log10()));
        }
        Self(Form::Whole((1..=tiles).product::<BigUint>() * factor / (divisor * halves)))
    }
}

/// The number of boards of a size that can reach any one goal.
pub fn solvable_boards(size: Size) -> Amount {
    Amount::of_orders(size, size.cells() as u64, 1)
}

/// The mean time between the walk's visits to the goal. It visits each board in proportion to its number of moves,
/// whether or not it may undo them, and the time is the reciprocal of the goal's share (Kac's lemma).
pub(super) fn return_time(goal: &Board) -> Amount {
    let (size, degree) = (goal.size(), |cell: usize| u64::from(goal.size().legal_moves(cell).count_ones()));
    Amount::of_orders(size, (0..size.cells()).map(degree).sum(), degree(goal.blank()))
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Whole(count) => count.fmt(f),
            Form::Real(f64::INFINITY) => f.write_str("Infinity"),
            Form::Real(value) => value.fmt(f),
            Form::PowerOfTen(exponent) => {
                write!(f, "{:.1$}e{2}", 10_f64.powf(exponent.fract()), f.precision().unwrap_or(6), exponent.trunc())
            }
        }
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Form::Whole(count) if *count <= BigUint::from(1_u64 << 53) => {
                serializer.serialize_u64(self.to_f64() as u64)
            }
            Form::Real(value) if value.is_finite() => serializer.serialize_f64(*value),
            _ => serializer.collect_str(self),
        }
    }
}
