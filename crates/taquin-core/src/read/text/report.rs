//! The text that Taquin itself prints about boards that it has solved or checked. Only its frame is relied on, because
//! the wording of a verdict may change between releases.

use super::tokens::sides;

/// A line of a batch, such as `Board 1 (1 2/0 3). Solved in 1 move.`
pub(crate) struct Entry<'a> {
    /// An invalid board is not shown, and a large one only by its size.
    pub board: Option<&'a str>,
    pub verdict: &'a str,
}

/// The entry on the line above `below`, if that line is one.
pub(crate) fn entry<'a>(line: &'a str, below: &str) -> Option<Entry<'a>> {
    let numbered = line.trim_ascii().strip_prefix("Board ")?.strip_prefix(|c: char| c.is_ascii_digit())?;
    let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    if let Some(verdict) = rest.strip_prefix(". ") {
        return if verdict.starts_with("Invalid") { Some(Entry { board: None, verdict }) } else { None };
    }
    let (shown, verdict) = rest.strip_prefix(" (")?.split_once("). ")?;
    if !verdict.starts_with(char::is_alphabetic) {
        return None;
    }
    if sides(shown).is_some() {
        let is_title_of_grid = below.trim_start().starts_with(|c: char| !c.is_alphabetic());
        return if is_title_of_grid { None } else { Some(Entry { board: None, verdict }) };
    }
    let is_numbered = shown.bytes().all(|byte| byte.is_ascii_digit() || b" /=".contains(&byte))
        && (shown.contains([' ', '/']) || shown == "0");
    let is_lettered = shown.contains('_') && shown.chars().all(|c| c.is_alphabetic() || "_/=".contains(c));
    let is_printed_board = is_numbered || is_lettered;
    if is_printed_board { Some(Entry { board: Some(shown), verdict }) } else { None }
}

/// Whether a line is a sentence right below a drawn grid. However many numbers it has, they are no cells.
pub(crate) fn is_verdict(above: &str, line: &str) -> bool {
    if !above.trim_ascii().strip_prefix('|').is_some_and(|row| row.ends_with('|')) {
        return false;
    }
    let line = line.trim();
    // A full stop that stands alone is a blank.
    let has_full_stop = line.strip_suffix('.').is_some_and(|words| !words.ends_with([' ', ',', '/']));
    line.starts_with(char::is_alphabetic) && has_full_stop
}

/// The goal that a verdict names. The default one is left unsaid.
pub(crate) fn goal_in(verdict: &str) -> Option<&str> {
    let (_, rest) = verdict.split_once(". Goal: ")?;
    let (goal, _) = rest.split_once('.')?;
    Some(goal)
}

/// The entries of a text and the verdicts below its drawn grids, each with its line.
pub(crate) fn entries(text: &str) -> impl Iterator<Item = (usize, Entry<'_>)> {
    let above = std::iter::once("").chain(text.lines());
    text.lines().zip(above).zip(1..).filter_map(|((line, above), number)| match entry(line, "") {
        Some(entry) => Some((number, entry)),
        None if is_verdict(above, line) => Some((number, Entry { board: None, verdict: line.trim() })),
        None => None,
    })
}
