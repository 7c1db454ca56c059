//! Markdown's code fences, which wrap JSON that is pasted from a page or a chat.

use crate::read::options::Context;
use crate::read::scan;

/// A text with fences and braces, with the fences and the prose around them emptied so that lines keep their numbers.
pub(crate) fn unwrap_json(text: &str, context: &Context) -> Option<String> {
    if !text.contains('{') || !text.contains("```") {
        return None;
    }
    let mut is_inside = false;
    let kept = text.lines().map(|line| {
        let is_fence = line.trim_start().starts_with("```");
        if is_fence && line.contains('{') {
            return line.trim().trim_matches('`').trim_start_matches("json");
        }
        is_inside ^= is_fence;
        // Cells outside a fence stay, so that no board is lost without an error.
        let has_cells = || !scan::scan(line, 1, context).lines.is_empty();
        if !is_fence && (is_inside || has_cells()) { line } else { "" }
    });
    Some(kept.collect::<Vec<_>>().join("\n"))
}
