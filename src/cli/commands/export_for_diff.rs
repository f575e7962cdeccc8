//! `strlint export --for-diff MAP`, which git runs on each side of a diff. Git would end the
//! whole log at a failure, so the reason is printed in place of the text.

use std::path::{Path, PathBuf};

use strlint::edits::for_diff;
use strlint::error::Cause;
use strlint::lint::Settings;
use strlint::report::Format;
use strlint::{input, lint};

use crate::cli::error::Misuse;
use crate::cli::git::{Lfs, Repository};
use crate::cli::outcome::{Failure, Status};
use crate::cli::session::Session;
use crate::cli::{files, revision};

pub fn run(session: &Session, map: &Path) -> Result<Status, Failure> {
    if session.view.format != Format::Human {
        return Err(Misuse::FormatOfExport.into());
    }
    let (name, lang) = (map.to_string_lossy(), session.lang());
    let mut bytes = match revision::read_map(map) {
        Err(error) if matches!(error.reason(), Some(Cause::Limit(_))) => {
            return session.print(&for_diff::unreadable(&error, &[], lang), &[map], Status::Pass);
        }
        bytes => bytes.map_err(Failure::about(&*name))?,
    };
    if let Some(Ok(repository)) = input::is_lfs_pointer(&bytes).then(Repository::here) {
        bytes = Lfs::of(&repository).resolve(bytes);
    }
    let settings = session.settings(&original(map)).unwrap_or_else(|failure| {
        session.complain(&failure);
        Settings::default()
    });
    let text = match lint::check(&name, &bytes, &settings) {
        Ok(report) => for_diff::write(report.document(), lang),
        Err(error) => for_diff::unreadable(&error, &bytes, lang),
    };
    session.print(&text, &[map], Status::Pass)
}

/// Git passes an old version as a temporary file of the same name. Both sides must be read with
/// one code page, or every line would differ.
fn original(map: &Path) -> PathBuf {
    let is_elsewhere = map.is_absolute() && !map.starts_with(files::absolute(Path::new(".")));
    let in_repository = || {
        let name = map.file_name().filter(|_| is_elsewhere)?;
        Some(Repository::here().ok()?.namesake(name).unwrap_or_else(|| name.into()))
    };
    in_repository().unwrap_or_else(|| map.to_owned())
}
