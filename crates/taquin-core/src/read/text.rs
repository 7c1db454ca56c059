//! The first stage: recognises pieces of text. Nothing here keeps state from one line to the next.

pub(super) mod cell;
pub(super) mod compact;
pub(super) mod contest;
pub(super) mod encoding;
pub(super) mod lists;
pub(super) mod lookalike;
pub(super) mod marked;
pub(super) mod positions;
pub(super) mod report;
pub(super) mod role;
pub(super) mod tokens;
