//! Paths are compared and spelt here.

mod reading;

use std::ffi::OsStr;
use std::io;
use std::path::{Component, Path, PathBuf};

use etcetera::BaseStrategy;
use file_id::FileId;
use same_file::Handle;
use strlint::edits::FileError;
use strlint::error::Result;
use strlint::file_names;

pub use self::reading::{holds_map, is_text, read, read_map, text_of, with_map};

/// Systems give up on a path after so many links, which ends a loop.
pub const MOST_LINKS: usize = 40;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn has_map_extension(path: &Path) -> bool {
    file_names::is_map(&path.to_string_lossy())
}

pub fn has_export_extension(path: &Path) -> bool {
    file_names::is_export(&path.to_string_lossy())
}

pub fn is_other_document(path: &Path) -> bool {
    file_names::is_other_document(&path.to_string_lossy())
}

pub fn has_extension(path: &Path, known: &[&str]) -> bool {
    file_names::has_extension(&path.to_string_lossy(), known)
}

pub fn refuse_other_spreadsheet(path: &Path) -> Result<()> {
    if has_extension(path, &file_names::OTHER_SPREADSHEETS) {
        Err(FileError::NotXlsx.into())
    } else {
        Ok(())
    }
}

/// Whether a path names the file at `absolute`, which need not exist.
pub fn leads_to(absolute: &Path, path: &Path) -> bool {
    !is_stdin(path) && (absolute == self::absolute(path) || is_same(absolute, path))
}

/// A file is the same by another path too, through a link, or redirected to standard input.
pub fn is_same(input: &Path, other: &Path) -> bool {
    let Some(id) = id_of(other) else { return false };
    if is_stdin(input) {
        let Ok(stdin) = Handle::stdin() else { return false };
        return Handle::from_path(other).is_ok_and(|file| file == stdin);
    }
    id_of(input) == Some(id)
}

/// Only an ordinary file has an id here.
pub fn id_of(path: &Path) -> Option<FileId> {
    if !path.is_file() {
        return None;
    }
    file_id::get_file_id(path).ok()
}

/// Gives the absolute path, in lower case where the system's names ignore case.
pub fn comparable(path: &Path) -> PathBuf {
    let path = absolute(path);
    if cfg!(any(windows, target_os = "macos")) { in_lower_case(&path) } else { path }
}

/// Gives the rest of a path that lies in or below the folder.
pub fn below(path: &Path, folder: &Path) -> Option<PathBuf> {
    let folder = comparable(folder);
    if !comparable(path).starts_with(&folder) {
        return None;
    }
    Some(absolute(path).components().skip(folder.components().count()).collect())
}

pub fn in_lower_case(path: &Path) -> PathBuf {
    path.to_string_lossy().to_lowercase().into()
}

/// A leading `~` is the user's folder, also where no shell has seen to that.
pub fn with_home(path: &Path) -> PathBuf {
    if let Ok(rest) = path.strip_prefix("~")
        && let Some(home) = std::env::home_dir()
    {
        return home.join(rest);
    }
    path.to_owned()
}

/// Finds a folder that is named as a shell's variable is, such as `%USERPROFILE%` or `$HOME`.
pub fn variable_in(path: &Path) -> Option<&str> {
    folder_of(path).iter().filter_map(OsStr::to_str).find(|folder| is_variable(folder))
}

fn is_variable(folder: &str) -> bool {
    for (opening, closing) in [("%", "%"), ("${", "}"), ("$", "")] {
        if let Some(rest) = folder.strip_prefix(opening)
            && let Some(name) = rest.strip_suffix(closing)
            && is_name_of_variable(name)
        {
            return true;
        }
    }
    false
}

/// Windows has names such as `ProgramFiles(x86)` and `env:USERPROFILE`.
fn is_name_of_variable(name: &str) -> bool {
    name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
        && name.chars().all(|it| it.is_ascii_alphanumeric() || "_():".contains(it))
}

/// Gives a place in the user's own folder, for what strlint keeps from run to run.
pub fn in_state_folder(name: &str) -> io::Result<PathBuf> {
    let user = etcetera::choose_base_strategy().map_err(io::Error::other)?;
    Ok(user.state_dir().unwrap_or_else(|| user.data_dir()).join("strlint").join(name))
}

/// Works out `..`, so that the ancestors of the result are the folders above it.
pub fn absolute(path: &Path) -> PathBuf {
    let mut absolute = PathBuf::new();
    for component in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        // The root is its own parent, so a `..` there is dropped.
        let has_parent = absolute.has_root() || absolute.parent().is_some();
        if component == Component::ParentDir && has_parent {
            absolute.pop();
        } else {
            absolute.push(component);
        }
    }
    absolute
}

/// Gives the way from the folder to the path. Both are absolute, or both count from one folder.
pub fn seen_from(folder: &Path, path: &Path) -> PathBuf {
    pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned())
}

pub fn from_here(path: &Path) -> PathBuf {
    seen_from(&absolute(Path::new(".")), &absolute(path))
}

/// Spells the path as git and other systems do.
pub fn with_slashes(path: &Path) -> String {
    strlint::report::command::with_slashes(&path.to_string_lossy())
}

pub fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_lies_above_the_root() {
        let folder = absolute(Path::new("/texts"));
        for spelling in ["/../texts", "/../../../texts", "/maps/../../texts"] {
            assert_eq!(absolute(Path::new(spelling)), folder, "{spelling}");
        }
    }
}
