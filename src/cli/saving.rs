//! A file is written beside its destination and then renamed, so that none is left half-written.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;
use std::time::Duration;

use strlint::error::{Cause, Result};
use tempfile::{NamedTempFile, TempPath};

use crate::host::error::{Occupant, RunError, cannot_write};
use crate::host::files;
use crate::host::links::destination;

/// Says what becomes of a file that has the new one's name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfExists {
    Refuse,
    Replace,
}

impl IfExists {
    /// Gives the meaning of `--force`.
    pub fn of_flag(force: bool) -> Self {
        if force { Self::Replace } else { Self::Refuse }
    }
}

/// Writes a map or an export, and makes its folder. The name appears only for a file that is whole,
/// is on the disk, and reads back as it was written.
pub fn write_file(path: &Path, bytes: &[u8], if_exists: IfExists) -> Result<()> {
    let new = destination(path).ok_or(RunError::NotAFile)?;
    std::fs::create_dir_all(files::folder_of(&new)).map_err(cannot_write)?;

    let mut temporary = temporary_for(&new).map_err(cannot_write)?;
    temporary.as_file_mut().write_all(bytes).map_err(cannot_write)?;
    temporary.as_file().sync_all().map_err(cannot_write)?;
    if files::read_map(temporary.path())? != bytes {
        return Err(Cause::VerificationFailed.into());
    }

    rename(temporary.into_temp_path(), &new, if_exists).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => RunError::OutputExists(Occupant::AnyFile).into(),
        _ => cannot_write(error),
    })
}

/// Windows renames no file while a virus scanner or another run is reading it or the one that it
/// replaces, which is over in a moment.
fn rename(mut temporary: TempPath, new: &Path, if_exists: IfExists) -> io::Result<()> {
    const PAUSE: Duration = Duration::from_millis(50);
    const RETRIES: usize = if cfg!(windows) { 10 } else { 0 };

    let mut retries_left = RETRIES;
    loop {
        let renamed = match if_exists {
            IfExists::Replace => temporary.persist(new),
            IfExists::Refuse => temporary.persist_noclobber(new),
        };
        let Err(failed) = renamed else { return Ok(()) };
        if retries_left == 0 || failed.error.kind() == ErrorKind::AlreadyExists {
            return Err(failed.error);
        }
        temporary = failed.path;
        retries_left -= 1;
        std::thread::sleep(PAUSE);
    }
}

/// The new file gets the mode of the one that it will replace before it gets any content.
pub fn temporary_for(file: &Path) -> io::Result<NamedTempFile> {
    // `tempfile` would make the file private, and on Windows mark it as temporary. So it is opened
    // as any new file is.
    let temporary = tempfile::Builder::new()
        .prefix(".strlint-")
        .suffix(".tmp")
        .make_in(files::folder_of(file), |path| File::create_new(path))?;
    #[cfg(unix)]
    if let Ok(earlier) = file.metadata() {
        // Only root may give a file away, and some file systems have no modes.
        let _ = fchown(temporary.as_file(), Some(earlier.uid()), Some(earlier.gid()));
        let _ = temporary.as_file().set_permissions(earlier.permissions());
    }
    Ok(temporary)
}

pub fn is_denied(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
}
