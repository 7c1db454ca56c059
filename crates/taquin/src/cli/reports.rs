//! The files that `experiment`, `sample` and `analyze` can write beside what they print.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;

use super::output::Format;
use crate::Error;
use crate::error::FileError;
use crate::files::Output;
use crate::lab::{Document, Report};

#[derive(Args)]
#[command(next_help_heading = "Files")]
pub struct ReportFiles {
    /// Also write a page (.html), the plots in one picture (.svg, .png), or what --format prints (.csv, .json); may be
    /// repeated
    #[arg(long, value_name = "FILE", visible_alias = "plot")]
    report: Vec<PathBuf>,
    /// Also write each plot as an SVG file of its own, in this new or empty folder
    #[arg(long, value_name = "FOLDER")]
    plots: Option<PathBuf>,
    /// Replace files that exist, other than the --results of a run
    #[arg(long)]
    pub overwrite: bool,
}

/// Files that have been checked, and are waiting for their content.
pub struct Outputs<'a> {
    reports: Vec<(Output<'a>, &'static str)>,
    plots: Option<&'a Path>,
    overwrite: bool,
}

impl ReportFiles {
    /// Checks every file before any work, also against the others that the command writes and reads.
    pub fn check(&self, also_written: &[PathBuf], read: &[PathBuf]) -> anyhow::Result<Outputs<'_>> {
        let mut reports = Vec::new();
        for path in &self.report {
            let output = Output::new(path, self.overwrite)?;
            reports.push((output, output.kind(&Report::KINDS)?));
        }
        let written = self.report.iter().chain(&self.plots).chain(also_written);
        let named = written.clone().chain(read).map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
        for (index, path) in named.iter().enumerate().take(written.count()) {
            ensure!(!named[index + 1..].contains(path), "{path:?} is named twice, and would be written over");
        }
        if let Some(folder) = &self.plots {
            let unwritable = |error| Error::from(FileError::Unwritable { path: folder.clone(), error });
            fs::create_dir_all(folder).map_err(unwritable)?;
            if !self.overwrite && fs::read_dir(folder).map_err(unwritable)?.next().is_some() {
                return Err(Error::from(FileError::Exists(folder.clone())).into());
            }
        }
        Ok(Outputs { reports, plots: self.plots.as_deref(), overwrite: self.overwrite })
    }
}

impl Outputs<'_> {
    /// Whether a file of this kind is among them.
    pub fn has(&self, kind: &str) -> bool {
        self.reports.iter().any(|&(_, other)| other == kind)
    }

    /// Whether one of any other kind is.
    pub fn has_more_than(&self, kind: &str) -> bool {
        self.plots.is_some() || self.reports.iter().any(|&(_, other)| other != kind)
    }

    /// Writes them all. `data` gives the content of a `csv` or a `json` file.
    pub fn write(
        &self,
        document: impl FnOnce() -> Document,
        data: impl Fn(&str) -> Result<Vec<u8>, Error>,
    ) -> Result<(), Error> {
        let document = std::cell::LazyCell::new(document);
        for &(output, kind) in &self.reports {
            output.write(if matches!(kind, "csv" | "json") { data(kind) } else { document.to_bytes(kind) }?)?;
        }
        if let Some(folder) = self.plots {
            for (stem, svg) in document.plots() {
                Output::new(&folder.join(stem + ".svg"), self.overwrite)?.write(svg)?;
            }
        }
        Ok(())
    }
}

/// What a command prints in the format of this kind of file, `csv` or `json`.
pub fn printed(kind: &str, print: impl Fn(Format, &mut dyn Write) -> anyhow::Result<()>) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    print(if kind == "csv" { Format::Csv } else { Format::Json }, &mut bytes).map_err(Error::invalid)?;
    Ok(bytes)
}
