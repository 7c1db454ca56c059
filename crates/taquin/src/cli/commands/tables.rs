//! `taquin tables`.

use std::io::Write;

use anyhow::Context;
use clap::{Args, Subcommand};
use indicatif::DecimalBytes;
use serde::Serialize;

use crate::cli::console::Console;
use crate::cli::exit::Exit;
use crate::cli::input::ShapeOptions;
use crate::cli::output::{Format, FormatOption};
use crate::cli::records::Records;
use crate::lab::Table;
use crate::settings::Operation;
use crate::words::counted;
use crate::{CachedFile, Error, Options, PrepareError, defaults};

#[derive(Args)]
#[command(after_help = "Tables are built when the work repays them, so none of this is required. \
                        TAQUIN_CACHE_DIR moves the cache.")]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    output: FormatOption,
}

#[derive(Subcommand)]
enum Action {
    /// Show the files in the cache
    List,
    /// Build the fastest tables for a size and goal that fit in memory
    #[command(mut_arg("size", |size| size.help("The boards' size, such as 4x4")))]
    Build {
        #[command(flatten)]
        shape: ShapeOptions,
    },
    /// Check every file against its checksum; exit with 1 if any is damaged
    Verify,
    /// Remove Taquin's files from the cache, and no others
    Clear,
}

#[derive(Serialize)]
struct Record {
    file: String,
    bytes: u64,
    status: &'static str,
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<Exit> {
    let settings = options.resolve(Operation::Tables)?;
    let cache = defaults::cache().context("there is no home folder to keep tables in; set TAQUIN_CACHE_DIR")?;
    let in_cache = || format!("in {:?}", cache.folder());
    Console::run(settings.budget()?, |console, budget| {
        if let Action::Build { shape } = &arguments.action {
            match settings.tables().prepare(&shape.goal_board()?, settings.request.metric, &budget) {
                Err(PrepareError::Unfinished) if budget.cancel().is_cancelled() => return Ok(Exit::Interrupted),
                Err(error @ PrepareError::Store(_)) => return Err(error).with_context(in_cache),
                other => other.map_err(Error::from)?,
            }
        }
        let files = if matches!(arguments.action, Action::Clear) { cache.clear() } else { cache.list() };
        let record = |file: &CachedFile| {
            let status = match arguments.action {
                Action::Clear => "removed",
                _ if file.is_partial => "partial",
                _ if file.is_other_version() => "unused",
                Action::Verify if file.is_sound() => "sound",
                Action::Verify => "damaged",
                _ => "present",
            };
            Record {
                file: file.path.file_name().unwrap_or_default().to_string_lossy().into(),
                bytes: file.bytes,
                status,
            }
        };
        let files = files.with_context(in_cache)?;
        let records: Vec<Record> = files.iter().take_while(|_| !budget.cancel().is_cancelled()).map(record).collect();
        print(&records, arguments.output.format, &in_cache(), console.out())?;
        if records.is_empty() && matches!(arguments.action, Action::Build { .. }) {
            console.note("The tables for this size are built in a moment, and need no files.");
        }
        if records.iter().any(|record| record.status == "damaged") {
            console.note("A damaged file is never used. It is replaced when it is next needed, or by `tables build`.");
            return Ok(Exit::No);
        }
        Ok(Exit::Done)
    })
}

fn print(records: &[Record], format: Format, place: &str, mut out: impl Write) -> std::io::Result<()> {
    if let Some(mut out) = Records::new(format, &mut out) {
        return records.iter().try_for_each(|record| out.write(record));
    }
    if !records.is_empty() {
        let row =
            |record: &Record| [record.file.clone(), record.status.to_owned(), DecimalBytes(record.bytes).to_string()];
        write!(out, "{}", Table::new(2, &["file", "status", "size"], records.iter().map(row)))?;
    }
    let bytes = DecimalBytes(records.iter().map(|record| record.bytes).sum());
    writeln!(out, "{}, {bytes}, {place}", counted(records.len() as u64, "file"))?;
    out.flush()
}
