//! Reading files within a limit, and saying what the system refused.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use same_file::Handle;
use strlint::error::{Error, Result};
use strlint::limits::Limit;
use strlint::tbl;

use crate::cli::error::CliError;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub const MAP_EXTENSIONS: [&str; 3] = ["scx", "scm", "chk"];

pub fn has_map_extension(path: &Path) -> bool {
    has_extension(path, &MAP_EXTENSIONS)
}

pub fn is_tbl(path: &Path) -> bool {
    tbl::has_extension(&path.to_string_lossy())
}

pub fn is_other_spreadsheet(path: &Path) -> bool {
    has_extension(path, &["csv", "xls", "ods"])
}

pub fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|own| known.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// Also by another path, through a link, or redirected to standard input.
pub fn is_same(input: &Path, other: &Path) -> bool {
    // Comparing opens both, which would wait forever on a named pipe.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if is_stdin(input) { Handle::stdin().ok() } else { handle(input) };
    input.is_some() && input == handle(other)
}

/// With `..` worked out, so that its ancestors are the folders above it.
pub fn absolute(path: &Path) -> PathBuf {
    let mut absolute = PathBuf::new();
    for component in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        if component != Component::ParentDir || !absolute.pop() {
            absolute.push(component);
        }
    }
    absolute
}

/// Both are absolute, or both count from one folder.
pub fn seen_from(folder: &Path, path: &Path) -> PathBuf {
    let shared = folder.iter().zip(path).take_while(|(one, other)| one == other).count();
    folder.iter().skip(shared).map(|_| OsStr::new("..")).chain(path.iter().skip(shared)).collect()
}

/// As git and other systems spell it.
pub fn with_slashes(path: &Path) -> String {
    let path = path.to_string_lossy();
    if cfg!(windows) { path.replace('\\', "/") } else { path.into_owned() }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn read_map(path: &Path) -> Result<Vec<u8>> {
    read(path, Limit::File)
}

pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    if is_stdin(path) {
        return read_stream(io::stdin().lock(), 0, limit);
    }
    let (file, size) = open(path, limit)?;
    read_stream(file, size, limit)
}

/// An ordinary file and its size. Opening a named pipe would wait forever.
pub fn open(path: &Path, limit: Limit) -> Result<(File, usize)> {
    let metadata = fs::metadata(path).map_err(|error| cannot_read(&error))?;
    if !metadata.is_file() {
        return Err(not_a_file());
    }
    let size = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
    limit.check(size)?;
    Ok((File::open(path).map_err(|error| cannot_read(&error))?, size))
}

fn read_stream(stream: impl Read, expected_len: usize, limit: Limit) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected_len);
    stream
        .take(limit.max() as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| cannot_read(&error))?;
    limit.check(bytes.len())?;
    Ok(bytes)
}

pub fn not_a_file() -> Error {
    CliError::NotAFile.into()
}

pub fn cannot_read(error: &io::Error) -> Error {
    if error.kind() == ErrorKind::NotFound {
        return CliError::NotFound.into();
    }
    CliError::CannotRead(error.to_string()).into()
}

pub fn cannot_write(error: &io::Error) -> Error {
    CliError::CannotWrite(error.to_string()).into()
}
