//! Writes flat records as JSON lines or as CSV with a header row.

use std::io::{self, Write};

use serde::Serialize;

use super::output::Format;
use crate::files::csv_failure;

/// Records of one type, in a format other than text.
pub enum Records<W: Write> {
    Json(W),
    Csv(Box<csv::Writer<W>>),
}

impl<W: Write> Records<W> {
    /// `None` for text, which each command writes in its own way.
    pub fn new(format: Format, out: W) -> Option<Self> {
        Self::from_index(0, format, out)
    }

    /// For a part of a batch, which begins with the record of this index. Only the first part has a header row.
    pub fn from_index(index: usize, format: Format, out: W) -> Option<Self> {
        let csv = |out| csv::WriterBuilder::new().has_headers(index == 0).buffer_capacity(512).from_writer(out);
        match format {
            Format::Text => None,
            Format::Json => Some(Self::Json(out)),
            Format::Csv => Some(Self::Csv(Box::new(csv(out)))),
        }
    }

    pub fn write(&mut self, record: &impl Serialize) -> io::Result<()> {
        match self {
            Self::Json(out) => {
                serde_json::to_writer(&mut *out, record)?;
                out.write_all(b"\n")?;
                out.flush()
            }
            Self::Csv(out) => {
                out.serialize(record).map_err(csv_failure)?;
                out.flush()
            }
        }
    }
}
