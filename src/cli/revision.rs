//! `REV:path`, which can stand wherever a map is read.

use std::borrow::Cow;
use std::path::Path;

use strlint::error::Result;
use strlint::lint::{self, Report, Settings};
use strlint::report::command::split_revision;

use super::git::{Blob, Repository, Store};
use super::{files, on_disk};

/// The revision and the path. A file that exists wins.
pub fn split(typed: &Path) -> Option<(&str, &str)> {
    split_revision(typed.to_str()?).filter(|_| !typed.exists())
}

/// `None` if this is a file's name.
pub fn find(typed: &Path) -> Option<Result<Blob>> {
    let (revision, path) = split(typed)?;
    let path = files::with_slashes(Path::new(path));
    Some(Repository::here().and_then(|repository| repository.find(revision, &path)))
}

/// Where the map belongs on the disk, which decides its configuration.
pub fn place(typed: &Path) -> Cow<'_, Path> {
    find(typed).and_then(Result::ok).map_or(typed.into(), |blob| blob.path.into())
}

pub fn read(blob: &Blob) -> Result<Vec<u8>> {
    Store::open(&Repository::here()?)?.fetch(blob)
}

/// From git or from the disk.
pub fn read_map(typed: &Path) -> Result<Vec<u8>> {
    find(typed).map_or_else(|| files::read_map(typed), |blob| read(&blob?))
}

/// The engine gets the file's own name, and the report gets `name`.
pub fn check(name: &str, blob: &Blob, bytes: &[u8], settings: &Settings) -> Result<Report> {
    let mut report = lint::check(&blob.path.to_string_lossy(), bytes, settings)?;
    name.clone_into(&mut report.name);
    Ok(report)
}

/// From git or from the disk.
pub fn check_map(typed: &Path, settings: &Settings) -> Result<Report> {
    let Some(blob) = find(typed).transpose()? else { return on_disk::check(typed, settings) };
    check(&typed.to_string_lossy(), &blob, &read(&blob)?, settings)
}
