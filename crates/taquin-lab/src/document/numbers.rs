//! Numbers as reports show them.

pub use taquin_solve::words::grouped;

/// A measured value, to at least three digits: `69,011`, `21.9`, `0.0997`, `2.98e13`. A missing one is a dash.
pub fn measured(value: impl Into<Option<f64>>) -> String {
    with_digits(value, 3)
}

/// As [`measured`], to at least so many digits.
pub fn with_digits(value: impl Into<Option<f64>>, digits: usize) -> String {
    let Some(value) = value.into().filter(|value| !value.is_nan()) else { return "-".to_owned() };
    let whole_digits = value.abs().log10().floor() + 1.0;
    match value.abs() {
        0.0 => "0".to_owned(),
        f64::INFINITY => "infinite".to_owned(),
        1e-3..1e10 => {
            let text = format!("{value:.*}", (digits as f64 - whole_digits).max(0.0) as usize);
            let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
            grouped(whole) + fraction
        }
        _ => format!("{value:.*e}", digits - 1),
    }
}

/// `1.92 to 2.48`.
pub fn interval(ends: impl Into<Option<[f64; 2]>>) -> String {
    let Some([low, high]) = ends.into() else { return "-".to_owned() };
    // Enough digits to tell the ends apart.
    let digits = (3..7).find(|&digits| with_digits(low, digits) != with_digits(high, digits)).unwrap_or(3);
    format!("{} to {}", with_digits(low, digits), with_digits(high, digits))
}

/// A p-value.
pub fn p_value(p: impl Into<Option<f64>>) -> String {
    match p.into() {
        Some(..1e-300) => "<1e-300".to_owned(),
        Some(p @ ..0.001) => format!("{p:.1e}"),
        Some(p) => format!("{p:.3}"),
        None => "-".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_shown_to_a_useful_precision() {
        let shown = [69_011.4, -1234.0, 21.94, 0.099_67, -0.5, 2.98e13, 0.0].map(measured);
        assert_eq!(shown, ["69,011", "-1,234", "21.9", "0.0997", "-0.500", "2.98e13", "0"]);
        assert_eq!(interval([1.0012, 1.0041]), "1.001 to 1.004");
        assert_eq!([0.0, 2e-5, 0.25].map(p_value), ["<1e-300", "2.0e-5", "0.250"]);
    }
}
