//! JSON and tables, whose fields have names. A field that holds a board is then read as plain text.

pub(super) mod fence;
pub(super) mod json;
mod json_syntax;
pub(super) mod record;
pub(super) mod table;
