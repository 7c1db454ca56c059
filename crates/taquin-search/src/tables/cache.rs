//! Tables in a folder on disk. A file is written under another name, and renamed when whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::storage::{SUFFIX, Storage, VERSION, file_name, verified};
use crate::memory::{HUGE_PAGE, Pages};

const PARTIAL_SUFFIX: &str = ".taquin-partial";

/// A partial file this old was left by a process that died.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// A folder of tables. It need not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    folder: PathBuf,
}

/// A file of ours in the cache.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CachedFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its length.
    pub bytes: u64,
    /// Whether it is still being written, or was abandoned.
    pub is_partial: bool,
}

/// The name of the table in a file and its format's version, if the file's name is one that we could have given it.
fn name_and_version(file_name: &str) -> Option<(&str, u32)> {
    let (name, rest) = file_name.split_once(".v")?;
    let (width, height) = name.split_once('-')?.0.split_once('x')?;
    let (version, _) = rest.split_once('.')?;
    let begins_with_size = width.parse::<u32>().is_ok() && height.parse::<u32>().is_ok();
    let has_our_suffix = rest.ends_with(SUFFIX) || rest.ends_with(PARTIAL_SUFFIX);
    if !begins_with_size || !has_our_suffix {
        return None;
    }
    Some((name, version.parse().ok()?))
}

impl Cache {
    /// The cache in this folder.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Its folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Removes abandoned partial files. Failing to is no reason not to go on.
    fn remove_abandoned(&self) {
        let Ok(files) = self.list() else { return };
        for file in files.iter().filter(|file| file.is_partial) {
            if age(&file.path).is_some_and(|age| age > ABANDONED_AFTER) {
                let _ = fs::remove_file(&file.path);
            }
        }
    }

    /// Our files, by name.
    pub fn list(&self) -> io::Result<Vec<CachedFile>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut files = Vec::new();
        for entry in entries {
            let entry = entry?;
            let file_name = entry.file_name().to_string_lossy().into_owned();
            if name_and_version(&file_name).is_none() {
                continue;
            }
            // Another process may have renamed the file since the folder was read.
            let Ok(metadata) = entry.metadata() else { continue };
            if metadata.is_file() {
                files.push(CachedFile {
                    path: entry.path(),
                    bytes: metadata.len(),
                    is_partial: file_name.ends_with(PARTIAL_SUFFIX),
                });
            }
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(files)
    }

    /// Removes our files and no others, and returns them.
    pub fn clear(&self) -> io::Result<Vec<CachedFile>> {
        let files = self.list()?;
        for file in &files {
            // It is no error if another process removed the file first.
            if let Err(error) = fs::remove_file(&file.path)
                && file.path.exists()
            {
                return Err(error);
            }
        }
        Ok(files)
    }
}

impl Storage for Cache {
    fn has(&self, file: &str) -> bool {
        self.folder.join(file).is_file()
    }

    fn read(&self, file: &str) -> Option<Pages> {
        open(&self.folder.join(file))
    }

    fn write(&self, file: &str, header: &[u8], table: &[u8]) -> io::Result<()> {
        let (name, version) = name_and_version(file).ok_or(io::ErrorKind::InvalidFilename)?;
        fs::create_dir_all(&self.folder)?;
        self.remove_abandoned();
        let prefix = format!("{name}.v{version}.");
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default, but a cache may be built by one user for others.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o644));
        let mut partial = builder.prefix(&prefix).suffix(PARTIAL_SUFFIX).tempfile_in(&self.folder)?;
        // Writes that begin and end on huge pages let the system keep the file on them.
        let (first, rest) = table.split_at(table.len().min(HUGE_PAGE.saturating_sub(header.len())));
        partial.write_all(&[header, first].concat())?;
        partial.write_all(rest)?;
        // There is no sync: it would take longer than building, and the checksum exposes a file cut by a power failure.
        partial.persist(self.folder.join(file))?;
        // The table replaces any in an older format. Failing to remove those costs only their space.
        for older in 1..version {
            let _ = fs::remove_file(self.folder.join(file_name(name, older)));
        }
        Ok(())
    }
}

impl CachedFile {
    /// Reads the whole file, and says whether this version of Taquin would use it.
    pub fn is_sound(&self) -> bool {
        self.name_and_version().and_then(|(name, _)| verified(open(&self.path)?, name, || true)).is_some()
    }

    /// Whether it is in another release's format, which this one does not read.
    pub fn is_other_version(&self) -> bool {
        self.name_and_version().is_some_and(|(_, version)| version != VERSION)
    }

    fn name_and_version(&self) -> Option<(&str, u32)> {
        name_and_version(self.path.file_name()?.to_str()?)
    }
}

/// The time since a file was last written, if the system tells.
fn age(path: &Path) -> Option<Duration> {
    let modified = fs::metadata(path).ok()?.modified().ok()?;
    modified.elapsed().ok()
}

fn open(path: &Path) -> Option<Pages> {
    // Opening something else, such as a named pipe, could block.
    if !path.is_file() {
        return None;
    }
    Pages::of_file(&File::open(path).ok()?).ok()
}
