//! Small pieces of English that messages share.

use taquin_core::Metric;

/// Digits in groups of three: `1,234,567`.
pub fn grouped(number: impl ToString) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    if digits.len() <= 3 {
        return text;
    }
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    format!("{sign}{}", groups.collect::<Vec<_>>().join(","))
}

/// `1 board`, `1,200 boards`.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(count))
}

/// `31 moves`, `24 multi-tile moves`.
pub fn counted_moves(count: u64, metric: Metric) -> String {
    match metric {
        Metric::Single => counted(count, "move"),
        Metric::Multi => counted(count, "multi-tile move"),
    }
}

/// The one of `known` that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 64;
    const LEAST_SIMILARITY: f64 = 0.75;
    let word = word.chars().take(LONGEST_COMPARED).collect::<String>().to_lowercase();
    let scored = known.into_iter().map(|known| (strsim::jaro_winkler(&word, known), known));
    let (similarity, nearest) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (similarity > LEAST_SIMILARITY).then_some(nearest)
}
