//! Git runs `strlint export --for-diff MAP` on each side of a diff. Git would end the whole log at
//! a failure, so the reason is printed in place of the text.

use std::path::{Path, PathBuf};

use strlint::edits::for_diff;
use strlint::error::Cause;
use strlint::lint::Settings;
use strlint::report::Format;
use strlint::{input, lint};

use crate::cli::console;
use crate::host::error::{Failure, Misuse, Status};
use crate::host::files;
use crate::host::git::{self, Repository};
use crate::host::session::Session;

pub fn run(session: &Session, map: &Path) -> Result<Status, Failure> {
    if session.view.format != Format::Human {
        return Err(Misuse::FormatOfExport.into());
    }
    let text = match git::read_map(map) {
        Ok(bytes) => text_of(session, map, &behind_lfs_pointer(bytes)),
        Err(error) if matches!(error.reason(), Some(Cause::Limit(_))) => {
            for_diff::unreadable(&error, &[], session.lang())
        }
        Err(error) => return Err(Failure::about(map)(error)),
    };
    console::print(session, &text, &[map], Status::Pass)
}

/// Gives the map that a Git LFS pointer stands for, if it is at hand, and else the same bytes.
fn behind_lfs_pointer(bytes: Vec<u8>) -> Vec<u8> {
    if input::is_lfs_pointer(&bytes)
        && let Ok(repository) = Repository::here()
        && let Some(map) = repository.lfs_object(&bytes)
    {
        return map;
    }
    bytes
}

fn text_of(session: &Session, map: &Path, bytes: &[u8]) -> String {
    let settings = match session.settings(&original(map)) {
        Ok(settings) => settings,
        Err(failure) => {
            console::complain(session, &failure);
            Settings::default()
        }
    };
    match lint::check(&map.to_string_lossy(), bytes, &settings) {
        Ok(report) => for_diff::write(report.document(), session.lang()),
        Err(error) => for_diff::unreadable(&error, bytes, session.lang()),
    }
}

/// Git passes an old version as a temporary file. It must be read with the code page of the map
/// that it is a version of, or every line would differ.
fn original(map: &Path) -> PathBuf {
    if is_temporary(map)
        && let Ok(repository) = Repository::here()
        && let Some(original) = repository.original_of(map)
    {
        return original;
    }
    map.to_owned()
}

fn is_temporary(map: &Path) -> bool {
    let folder_name = files::folder_of(map).file_name().unwrap_or_default();
    if folder_name.as_encoded_bytes().starts_with(b"git-blob-") {
        return true;
    }
    map.is_absolute() && !map.starts_with(files::absolute(Path::new(".")))
}
