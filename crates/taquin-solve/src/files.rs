//! Reading the text that a user names, and writing results without losing earlier ones.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use taquin_core::read::{self, MAX_INPUT_BYTES};
use tempfile::NamedTempFile;

use crate::error::{Error, FileError};

fn too_large(limit: usize) -> io::Error {
    io::Error::other(format!("it is larger than the limit of {:.0}", bytesize::ByteSize(limit as u64)))
}

/// The text of a stream of at most `limit` bytes.
pub fn read_stream(source: impl Read, limit: usize) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(too_large(limit)) } else { Ok(read::decode(&bytes).into_owned()) }
}

/// The text of a file of at most `limit` bytes.
pub fn read_file(path: &Path, limit: usize) -> Result<String, Error> {
    let text = File::open(path).and_then(|file| {
        if file.metadata()?.len() > limit as u64 { Err(too_large(limit)) } else { read_stream(file, limit) }
    });
    text.map_err(|error| FileError::Unreadable { path: path.to_owned(), error }.into())
}

/// Reads the file that `argument` names from `folder`, or if there is none, the argument itself.
pub fn read_file_or_text<T, E: Into<Error>>(
    argument: &OsStr,
    folder: &Path,
    read: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, Error> {
    let path = folder.join(argument);
    if !argument.is_empty() && path.exists() {
        return read(&read_file(&path, MAX_INPUT_BYTES)?).map_err(|error| error.into().at(format_args!("{path:?}")));
    }
    read(&argument.to_string_lossy()).or_else(|error| refuse_missing_file(argument).and(Err(error.into())))
}

/// Called on text that could not be read: if it looks like the name of a file, the cause is that there is none.
pub fn refuse_missing_file(argument: &OsStr) -> Result<(), Error> {
    let path = Path::new(argument);
    let is_word = |part: &OsStr| {
        part.to_str().is_some_and(|part| part.starts_with(char::is_alphabetic) && part.len() > 1 && !part.contains(' '))
    };
    // Words in capitals are rows of letters.
    let is_folder = |part: &OsStr| is_word(part) && part.to_string_lossy().contains(char::is_lowercase);
    let looks_like_path = path.extension().is_some_and(is_word) || path.parent().into_iter().flatten().any(is_folder);
    if looks_like_path && !path.exists() {
        return Err(FileError::NeitherFileNorText(path.to_owned()).into());
    }
    Ok(())
}

/// A failure to write CSV as the failure of the stream, whose kind tells a closed pipe from a full disk.
pub fn csv_failure(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// A file that is to be written once the work is done.
#[derive(Clone, Copy, Debug)]
pub struct Output<'a> {
    path: &'a Path,
    overwrite: bool,
}

impl<'a> Output<'a> {
    /// Checks, before any work, that the file can be made and that nothing would be lost unasked.
    pub fn new(path: &'a Path, overwrite: bool) -> Result<Self, Error> {
        let output = Self { path, overwrite };
        let trial = match File::create_new(path) {
            Ok(_) => fs::remove_file(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists && overwrite => output.check_replaceable(),
            Err(error) => Err(error),
        };
        trial.map_err(|error| output.failure(error))?;
        Ok(output)
    }

    /// The extension of its name, in lower case, which must be one of these.
    pub fn kind(&self, kinds: &[&'static str]) -> Result<&'static str, Error> {
        let extension = self.path.extension().unwrap_or_default();
        let kind = kinds.iter().find(|kind| extension.eq_ignore_ascii_case(kind));
        kind.copied()
            .ok_or_else(|| FileError::WrongExtension { path: self.path.to_owned(), kinds: kinds.to_vec() }.into())
    }

    /// Writes it whole or not at all: under another name, which it gives up only once the disk has every byte.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        self.try_write(bytes.as_ref()).map_err(|error| self.failure(error))
    }

    fn try_write(&self, bytes: &[u8]) -> io::Result<()> {
        if self.overwrite && self.is_stream() {
            return fs::write(self.path, bytes);
        }
        let (mut draft, target) = self.draft()?;
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        if let Ok(old) = target.metadata() {
            // A file system that has no permissions may refuse this, and then loses none.
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        if self.overwrite { draft.persist(target) } else { draft.persist_noclobber(target) }?;
        Ok(())
    }

    fn check_replaceable(&self) -> io::Result<()> {
        File::options().write(true).open(self.path)?;
        if self.is_stream() { Ok(()) } else { self.draft().map(drop) }
    }

    /// Whether it is a pipe or a device, which has nothing to lose and must not be replaced.
    fn is_stream(&self) -> bool {
        self.path.metadata().is_ok_and(|metadata| !metadata.is_file())
    }

    /// An empty file beside the one that is meant, and that one's path, past any link.
    fn draft(&self) -> io::Result<(NamedTempFile, PathBuf)> {
        let target = fs::canonicalize(self.path).or_else(|_| std::path::absolute(self.path))?;
        let folder = target.parent().unwrap_or(&target);
        let draft = tempfile::Builder::new().prefix(".taquin-").make_in(folder, |path| File::create_new(path))?;
        Ok((draft, target))
    }

    fn failure(&self, error: io::Error) -> Error {
        let path = self.path.to_owned();
        match error.kind() {
            io::ErrorKind::AlreadyExists => FileError::Exists(path).into(),
            _ => FileError::Unwritable { path, error }.into(),
        }
    }
}
