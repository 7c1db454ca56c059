//! The results file: JSON lines, the first with the experiment, and each other with trials that have ended.
//!
//! Lines are only ever added, so a kill can damage the last alone. That one is known by its missing end, and dropped.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use taquin_solve::error::{Error, FileError, Remedy};
use taquin_solve::toml_file::FormatError;

use super::design::Experiment;
use super::results::{Chunk, Ending, Results};
use crate::error::LabError;

const FORMAT_VERSION: u64 = 1;
const KIND: &str = "taquin results";

/// How every results file begins, by which another file is refused without reading it.
const OPENING: &[u8] = br#"{"kind":"taquin results""#;

/// The longest that a trial which has ended waits to be written.
const WRITE_TIME: Duration = Duration::from_millis(100);

#[derive(Serialize, Deserialize)]
struct Header<E> {
    kind: String,
    format_version: u64,
    experiment: E,
}

/// A results file that is open for more trials. Where files can be locked, no other run can open it meanwhile.
#[derive(Debug)]
pub struct Journal {
    file: File,
    path: PathBuf,
    pending: Chunk,
    last_write: Instant,
}

fn line_of(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("results are plain data");
    line.push(b'\n');
    line
}

fn unwritable(path: &Path, error: io::Error) -> Error {
    FileError::Unwritable { path: path.to_owned(), error }.into()
}

/// Opens a file to be added to, and locks it.
fn open_locked(path: &Path) -> Result<File, Error> {
    let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = opened.map_err(|error| unwritable(path, error))?;
    if is_held_elsewhere(&file.try_lock()) {
        return Err(LabError::InUse(path.to_owned()).into());
    }
    Ok(file)
}

/// Any other failure means that the file system has no locks, as on some clusters. The run then goes on without one.
fn is_held_elsewhere(locking: &Result<(), TryLockError>) -> bool {
    matches!(locking, Err(TryLockError::WouldBlock))
}

impl Experiment {
    /// Whether both would give the same trials, under the same names.
    fn is_same_as(&self, other: &Self) -> bool {
        *self == Self { title: self.title.clone(), time_limit: self.time_limit, ..other.clone() }
    }
}

impl Results {
    /// The whole of a results file. It panics unless the experiment [can be stored](Experiment::check_storable).
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = Header { kind: KIND.to_owned(), format_version: FORMAT_VERSION, experiment: &self.experiment };
        std::iter::once(line_of(&header)).chain(self.chunks().map(|chunk| line_of(&chunk))).flatten().collect()
    }

    /// Reads a results file, and adds its trials to `earlier`, which must be of the same experiment.
    pub fn read(source: impl Read, earlier: Option<Self>) -> Result<Self, Error> {
        Self::read_whole_lines(source, earlier).map(|(results, _)| results)
    }

    /// The trials of several files of one experiment, which between them must have them all.
    pub fn merge(paths: &[PathBuf]) -> Result<Self, Error> {
        let mut results = None;
        for path in paths {
            let file = File::open(path).map_err(|error| FileError::Unreadable { path: path.clone(), error })?;
            results = Some(Self::read(file, results).map_err(|error| error.at(format_args!("{path:?}")))?);
        }
        let results = results.ok_or(LabError::NothingToMerge)?;
        let ended = results.ended();
        let all = results.trials.len() * results.experiment.trials;
        if ended < all {
            return Err(LabError::MissingTrials { ended, all }.into());
        }
        Ok(results)
    }

    /// Also returns the bytes in the lines that were whole.
    fn read_whole_lines(source: impl Read, earlier: Option<Self>) -> Result<(Self, u64), Error> {
        let mut source = BufReader::new(source);
        let mut line = Vec::new();
        let unreadable = |error: io::Error| Error::file(error);
        let damaged = |error: serde_json::Error| Error::from(LabError::Damaged(error.to_string()));
        source.by_ref().take(OPENING.len() as u64).read_to_end(&mut line).map_err(unreadable)?;
        if line != OPENING {
            return Err(LabError::NotResults.into());
        }
        source.read_until(b'\n', &mut line).map_err(unreadable)?;
        // The version is read alone, since a later one may have an experiment that this release cannot read.
        let version = serde_json::from_slice::<Header<serde::de::IgnoredAny>>(&line).map_err(damaged)?.format_version;
        if version != FORMAT_VERSION {
            return Err(FormatError::LaterVersion(version).into());
        }
        if !line.ends_with(b"\n") {
            return Err(LabError::Damaged("its first line is cut short".to_owned()).into());
        }
        let experiment = serde_json::from_slice::<Header<Experiment>>(&line).map_err(damaged)?.experiment;
        let mut results = match earlier {
            Some(earlier) if earlier.experiment.is_same_as(&experiment) => earlier,
            Some(_) => return Err(LabError::OtherExperiment.into()),
            None => Self::new(experiment)?,
        };
        let mut whole = 0;
        for number in 2.. {
            whole += std::mem::take(&mut line).len() as u64;
            source.read_until(b'\n', &mut line).map_err(unreadable)?;
            if !line.ends_with(b"\n") {
                break;
            }
            let added = serde_json::from_slice(&line).map_err(damaged).and_then(|chunk| results.add(&chunk));
            added.map_err(|error| error.at(format_args!("line {number}")))?;
        }
        Ok((results, whole))
    }
}

impl Journal {
    /// Opens a results file, and returns it with the trials that it has. `design` gives the experiment, given the
    /// file's seed if there is one. A file of another experiment is refused, unless the run is to `start_over`, which
    /// discards any trials. A file of any other kind is always refused.
    pub fn open(
        path: &Path,
        start_over: bool,
        design: impl FnOnce(Option<u64>) -> Result<Experiment, Error>,
    ) -> Result<(Self, Results), Error> {
        let refused = |error: Error| error.at(format_args!("{path:?}")).with_remedy(Remedy::NameAnotherFile);
        let mut opening = Vec::new();
        let has_content = File::open(path)
            .and_then(|file| file.take(OPENING.len() as u64).read_to_end(&mut opening))
            .is_ok_and(|bytes| bytes > 0);
        if has_content && opening != OPENING {
            return Err(refused(LabError::NotResults.into()));
        }
        let (mut file, results, kept_bytes) = if has_content && !start_over {
            let refused = |error: Error| refused(error).with_remedy(Remedy::StartOver);
            let file = open_locked(path)?;
            let (mut results, whole_bytes) = Results::read_whole_lines(&file, None).map_err(refused)?;
            let experiment = design(Some(results.experiment.seed))?;
            if !experiment.is_same_as(&results.experiment) {
                return Err(refused(LabError::OtherExperiment.into()));
            }
            results.experiment = experiment;
            (file, results, whole_bytes)
        } else {
            // The design is checked first, so that a bad one makes no file and empties none.
            let results = Results::new(design(None)?)?;
            results.experiment.check_storable()?;
            (open_locked(path)?, results, 0)
        };
        let failed = |error: io::Error| unwritable(path, error);
        file.set_len(kept_bytes).map_err(failed)?;
        file.seek(io::SeekFrom::End(0)).map_err(failed)?;
        if kept_bytes == 0 {
            file.write_all(&results.to_bytes()).map_err(failed)?;
        }
        Ok((Self { file, path: path.to_owned(), pending: Chunk::default(), last_write: Instant::now() }, results))
    }

    /// Takes some trials of the batch in hand.
    pub(crate) fn append(&mut self, chunk: Chunk) -> Result<(), Error> {
        self.pending.arm = chunk.arm;
        self.pending.batch = chunk.batch;
        self.pending.cpu_seconds += chunk.cpu_seconds;
        self.pending.trials.extend(chunk.trials.into_iter().filter(|row| row.1 != Ending::CutShort));
        if self.last_write.elapsed() > WRITE_TIME && !self.pending.trials.is_empty() { self.flush() } else { Ok(()) }
    }

    /// Writes what is waiting. It must be called between batches.
    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        let chunk = std::mem::take(&mut self.pending);
        self.last_write = Instant::now();
        if chunk.trials.is_empty() {
            return Ok(());
        }
        self.file.write_all(&line_of(&chunk)).map_err(|error| unwritable(&self.path, error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lock_that_is_held_means_that_a_file_is_in_use() {
        let file = tempfile::NamedTempFile::new().unwrap();
        assert!(!is_held_elsewhere(&file.as_file().try_lock()));
        assert!(is_held_elsewhere(&file.reopen().unwrap().try_lock()));
        // ENOLCK and ENOSYS on Linux.
        for code in [37, 38] {
            assert!(!is_held_elsewhere(&Err(TryLockError::Error(io::Error::from_raw_os_error(code)))));
        }
    }
}
