//! The results file: JSON lines, the first with the experiment, and each other with trials that have ended.
//!
//! Lines are only ever added, so a kill can damage the last alone. That one is known by its missing end, and dropped.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::results::Chunk;
use super::{Ending, Experiment, Results};
use crate::Error;
use crate::error::require;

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

fn failure(path: &Path, error: &io::Error) -> Error {
    Error::File(format!("{path:?}: {error}"))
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
    /// The whole of a results file.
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
        let add = |earlier: Option<Self>, path: &PathBuf| {
            let file = File::open(path).map_err(|error| failure(path, &error))?;
            Self::read(file, earlier).map(Some).map_err(|error| error.at(format_args!("{path:?}")))
        };
        let results = paths.iter().try_fold(None, add)?.ok_or_else(|| Error::invalid("give a results file"))?;
        let (ended, all) = (results.ended(), results.trials.len() * results.experiment.trials);
        require!(
            ended == all,
            "the files hold {ended} of the {all} trials; add the other shards, or run a shard's command again to finish it"
        );
        Ok(results)
    }

    /// Also returns the bytes in the lines that were whole.
    fn read_whole_lines(source: impl Read, earlier: Option<Self>) -> Result<(Self, u64), Error> {
        let (mut source, mut line) = (BufReader::new(source), Vec::new());
        let unreadable = |error: io::Error| Error::File(error.to_string());
        source.by_ref().take(OPENING.len() as u64).read_to_end(&mut line).map_err(unreadable)?;
        require!(line == OPENING, "it is not a results file");
        source.read_until(b'\n', &mut line).map_err(unreadable)?;
        let damaged = |error: serde_json::Error| Error::Invalid(format!("it is damaged: {error}"));
        let version = serde_json::from_slice::<Header<serde::de::IgnoredAny>>(&line).map_err(damaged)?.format_version;
        require!(version == FORMAT_VERSION, "it has format version {version}, which needs a later Taquin");
        require!(line.ends_with(b"\n"), "it is damaged: its first line is cut short");
        let experiment = serde_json::from_slice::<Header<Experiment>>(&line).map_err(damaged)?.experiment;
        let mut results = match earlier {
            Some(earlier) if earlier.experiment.is_same_as(&experiment) => earlier,
            Some(_) => {
                return Err(Error::invalid(
                    "it holds another experiment: its starts, goal, arms, trials, batches or seed differ",
                ));
            }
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
        let failed = |error: io::Error| failure(path, &error);
        let refused = |cause: &dyn std::fmt::Display| {
            Error::Invalid(format!("{path:?}: {cause}; name another file, or give --start-over to discard its trials"))
        };
        let mut opening = Vec::new();
        let has_content = File::open(path)
            .and_then(|file| file.take(OPENING.len() as u64).read_to_end(&mut opening))
            .is_ok_and(|bytes| bytes > 0);
        require!(!has_content || opening == OPENING, "{path:?} is not a results file; name another");
        let open = |create: bool| {
            let file =
                File::options().read(true).write(true).create(create).truncate(false).open(path).map_err(failed)?;
            if is_held_elsewhere(&file.try_lock()) {
                return Err(Error::File(format!("{path:?} is in use by another run")));
            }
            Ok::<_, Error>(file)
        };
        let old = (has_content && !start_over).then(|| open(false)).transpose()?;
        let (mut file, results, kept) = if let Some(file) = old {
            let (mut results, whole) = Results::read_whole_lines(&file, None).map_err(|error| refused(&error))?;
            let experiment = design(Some(results.experiment.seed))?;
            if !experiment.is_same_as(&results.experiment) {
                return Err(refused(&"it holds another experiment"));
            }
            results.experiment = experiment;
            (file, results, whole)
        } else {
            let results = Results::new(design(None)?)?;
            (open(true)?, results, 0)
        };
        file.set_len(kept).and_then(|()| file.seek(io::SeekFrom::End(0))).map_err(failed)?;
        if kept == 0 {
            file.write_all(&results.to_bytes()).map_err(failed)?;
        }
        Ok((Self { file, path: path.to_owned(), pending: Chunk::default(), last_write: Instant::now() }, results))
    }

    /// Takes some trials of the batch in hand.
    pub(super) fn append(&mut self, chunk: Chunk) -> Result<(), Error> {
        (self.pending.arm, self.pending.batch) = (chunk.arm, chunk.batch);
        self.pending.cpu_seconds += chunk.cpu_seconds;
        self.pending.trials.extend(chunk.trials.into_iter().filter(|row| row.1 != Ending::CutShort));
        if self.last_write.elapsed() > WRITE_TIME && !self.pending.trials.is_empty() { self.flush() } else { Ok(()) }
    }

    /// Writes what is waiting. It must be called between batches.
    pub(super) fn flush(&mut self) -> Result<(), Error> {
        let chunk = std::mem::take(&mut self.pending);
        self.last_write = Instant::now();
        if chunk.trials.is_empty() {
            return Ok(());
        }
        self.file.write_all(&line_of(&chunk)).map_err(|error| failure(&self.path, &error))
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
