//! Turns bytes into the plain text that every later stage assumes.

use std::borrow::Cow;

use crate::read::error::{Cause, ReadError};

/// The most bytes that one input may have. Whoever reads the file enforces it.
pub const MAX_INPUT_BYTES: usize = 1 << 30;

/// Bytes as text: UTF-8, or UTF-16 after a byte-order mark. A malformed sequence becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Refuses binary files, makes sure that `\n` ends every line, and narrows the full-width forms of East Asian
/// keyboards.
pub(crate) fn plain_text(text: &str) -> Result<Cow<'_, str>, ReadError> {
    if text.starts_with("PK\u{3}\u{4}") {
        return Err(Cause::Workbook.into());
    }
    if text.contains('\0') {
        return Err(Cause::Binary.into());
    }
    let text = text.trim_start_matches('\u{feff}');
    let has_bare_return = text.match_indices('\r').any(|(at, _)| !text[at + 1..].starts_with(['\r', '\n']));
    let text: Cow<'_, str> =
        if has_bare_return { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() };
    let has_wide_forms = !text.is_ascii() && text.chars().any(|c| narrowed(c) != c);
    Ok(if has_wide_forms { text.chars().map(narrowed).collect() } else { text })
}

/// The ASCII character that a full-width one stands for.
fn narrowed(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        '\u{3000}' => ' ',
        '、' => ',',
        _ => c,
    }
}
