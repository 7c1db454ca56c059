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
    /// Ten to this power, for a number beyond the range of a float.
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

    /// The product, as a float if one can hold it, and otherwise as a power of ten.
    pub(super) fn times(&self, factor: f64) -> Self {
        if factor == 0.0 {
            return 0.0.into();
        }
        let product = self.to_f64() * factor;
        if product.is_finite() {
            return product.into();
        }
        let exponent = match &self.0 {
            Form::Whole(count) => {
                // The top 64 bits hold all the precision that a float has.
                let dropped = count.bits() - 64;
                let top = Self(Form::Whole(count >> dropped)).to_f64();
                top.log10() + dropped as f64 * std::f64::consts::LOG10_2
            }
            Form::Real(value) => value.log10(),
            Form::PowerOfTen(exponent) => *exponent,
        };
        Self(Form::PowerOfTen(exponent + factor.log10()))
    }

    /// `factor / divisor` times the orders of the tiles that can be reached with the blank in one cell.
    fn of_orders(size: Size, factor: u64, divisor: u64) -> Self {
        // Half of all permutations can be reached on a grid, and only one on a line.
        let tiles = if size.is_line() { 0 } else { size.cells() as u64 - 1 };
        let divisor = if size.is_line() { divisor } else { divisor * 2 };
        if tiles >= MAX_CELLS_IN_FULL as u64 {
            let ratio = factor as f64 / divisor as f64;
            return Self(Form::PowerOfTen(ln_factorial(tiles) / std::f64::consts::LN_10 + ratio.log10()));
        }
        Self(Form::Whole((1..=tiles).product::<BigUint>() * factor / divisor))
    }
}

/// The number of boards of a size that can reach any one goal.
pub fn solvable_boards(size: Size) -> Amount {
    Amount::of_orders(size, size.cells() as u64, 1)
}

/// The mean time between the walk's visits to the goal. It visits each board in proportion to its number of moves,
/// whether or not it may undo them, and the time is the reciprocal of the goal's share (Kac's lemma).
pub(super) fn return_time(goal: &Board) -> Amount {
    let size = goal.size();
    let degree = |cell: usize| u64::from(size.legal_moves(cell).count_ones());
    Amount::of_orders(size, (0..size.cells()).map(degree).sum(), degree(goal.blank()))
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Whole(count) => count.fmt(f),
            Form::Real(f64::INFINITY) => f.write_str("Infinity"),
            Form::Real(value) => value.fmt(f),
            Form::PowerOfTen(exponent) => {
                let mantissa = 10_f64.powf(exponent.fract());
                let precision = f.precision().unwrap_or(6);
                write!(f, "{mantissa:.precision$}e{}", exponent.trunc())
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
