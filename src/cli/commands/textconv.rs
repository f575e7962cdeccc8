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
    let (name, lang) = (map.to_string_lossy(), session.lang());
    let mut bytes = match git::read_map(map) {
        Err(error) if matches!(error.reason(), Some(Cause::Limit(_))) => {
            return console::print(
                session,
                &for_diff::unreadable(&error, &[], lang),
                &[map],
                Status::Pass,
            );
        }
        bytes => bytes.map_err(Failure::about(map))?,
    };
    if let Some(Ok(repository)) = input::is_lfs_pointer(&bytes).then(Repository::here) {
        bytes = repository.lfs_object(&bytes).unwrap_or(bytes);
    }
    let settings = session.settings(&original(map)).unwrap_or_else(|failure| {
        console::complain(session, &failure);
        Settings::default()
    });
    let text = match lint::check(&name, &bytes, &settings) {
        Ok(report) => for_diff::write(report.document(), lang),
        Err(error) => for_diff::unreadable(&error, &bytes, lang),
    };
    console::print(session, &text, &[map], Status::Pass)
}

/// Git passes an old version as a temporary file. It must be read with the code page of the map
/// that it is a version of, or every line would differ.
fn original(map: &Path) -> PathBuf {
    let folder = files::folder_of(map);
    let is_temporary =
        folder.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"git-blob-"))
            || map.is_absolute() && !map.starts_with(files::absolute(Path::new(".")));
    let original = is_temporary.then(|| Repository::here().ok()?.original_of(map));
    original.flatten().unwrap_or_else(|| map.to_owned())
}
