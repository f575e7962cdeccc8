//! `REV:path` names a version in git, and can stand wherever a map is read.

use std::borrow::Cow;
use std::path::Path;

use strlint::error::Result;

use super::{Blob, Repository};
use crate::host::error::RunError;
use crate::host::files;

/// Splits `REV:path`, unless a file has that name.
pub fn split(typed: &Path) -> Option<(&str, &str)> {
    let parts = split_revision(typed.to_str()?)?;
    if typed.exists() { None } else { Some(parts) }
}

/// Gives `None` if this is a file's name.
pub fn find(typed: &Path) -> Result<Option<Blob>> {
    let Some((revision, path)) = split(typed) else { return Ok(None) };
    let repository = match Repository::here() {
        Ok(repository) => repository,
        Err(error) if is_surely_revision(revision) => return Err(error),
        // Outside a repository, `ch1:intro.scx` is only a file that is missing.
        Err(_) => return Err(RunError::NotFound.into()),
    };
    let blob = repository.find(revision, &files::with_slashes(Path::new(path)))?;
    Ok(Some(blob))
}

fn is_surely_revision(name: &str) -> bool {
    name.is_empty() || name.contains("HEAD") || name.contains([':', '~', '^', '@'])
}

/// Says where the map belongs on the disk, which decides its configuration.
pub fn on_disk(typed: &Path) -> Cow<'_, Path> {
    match find(typed) {
        Ok(Some(blob)) => Cow::Owned(blob.path),
        Ok(None) | Err(_) => Cow::Borrowed(typed),
    }
}

/// Reads from git or from the disk.
pub fn read_map(typed: &Path) -> Result<Vec<u8>> {
    match find(typed)? {
        Some(blob) => blob.read(),
        None => files::read_map(typed),
    }
}

/// Files that are made from this map are named after this.
pub fn file_name(typed: &Path) -> String {
    if let Some((_, path)) = split(typed)
        && let Some(name) = Path::new(path).file_name()
    {
        return name.to_string_lossy().into_owned();
    }
    typed.to_string_lossy().into_owned()
}

/// Splits `REV:path` by its spelling alone.
fn split_revision(name: &str) -> Option<(&str, &str)> {
    let search_from = match name.as_bytes() {
        [b'/' | b'\\', ..] | [b'.', b'/' | b'\\', ..] => return None,
        // This names a side of a merge conflict.
        [b':', b'0'..=b'3', b':', ..] => 2,
        _ => end_of_braces(name).unwrap_or(0),
    };
    let colon = search_from + name[search_from..].find(':')?;
    let revision = &name[..colon];
    let path = &name[colon + 1..];

    let is_letter = matches!(revision.as_bytes(), [letter] if letter.is_ascii_alphabetic());
    let is_drive = is_letter && (cfg!(windows) || path.starts_with(['\\', '/']));
    // `Part 1: Dawn.scx` is a title.
    let is_title = path.starts_with(' ');
    if is_drive || is_title {
        return None;
    }
    Some((revision, path))
}

/// Finds the closing brace of a revision such as `HEAD@{10:30}`, which has a colon of its own.
fn end_of_braces(name: &str) -> Option<usize> {
    let end = name.find("}:")?;
    let first_colon = name.find(':')?;
    match name[..end].find('{') {
        Some(start) if first_colon < start => None,
        _ => Some(end),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_revision_is_told_from_a_path() {
        for (revision, path) in [("HEAD~1", "a/b:c"), ("", "a"), (":2", "a"), ("@{10:30}", "a")] {
            assert_eq!(split_revision(&format!("{revision}:{path}")), Some((revision, path)));
        }
        for name in ["a.scx", r"C:\a.scx", "/a:b.scx", "./a:b.scx", "Part 1: Dawn.scx"] {
            assert_eq!(split_revision(name), None);
        }
    }
}
