//! Writes flat records as JSON lines or as CSV with a header row.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::options::Format;

/// Records of one type, in a format other than text.
pub enum Records<W: Write> {
    Json(W),
    Csv(Box<csv::Writer<W>>),
}

impl<W: Write> Records<W> {
    /// `None` for text, which each command writes in its own way.
    pub fn new(format: Format, out: W) -> Option<Self> {
        match format {
            Format::Text => None,
            Format::Json => Some(Self::Json(out)),
            Format::Csv => Some(Self::Csv(Box::new(csv::Writer::from_writer(out)))),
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
                out.serialize(record).map_err(|error| match error.into_kind() {
                    csv::ErrorKind::Io(error) => error,
                    other => io::Error::other(format!("{other:?}")),
                })?;
                out.flush()
            }
        }
    }
}
