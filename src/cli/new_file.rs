//! Writing a file so that none is lost or left half-written.

use std::io;
use std::io::{ErrorKind, Write};
use std::path::Path;

use strlint::error::Result;

use super::files;
use crate::cli::error::CliError;

/// Before any work is spent on it.
pub fn check_destination(new: &Path, force: bool) -> Result<()> {
    if new.exists() && !new.is_file() {
        Err(files::not_a_file())
    } else if !force && new.symlink_metadata().is_ok() {
        Err(CliError::OutputExists.into())
    } else {
        Ok(())
    }
}

/// The name appears only for a file that is whole, on the disk, and verified as it reads back.
pub fn write(
    new: &Path,
    bytes: &[u8],
    force: bool,
    verify: impl Fn(&[u8]) -> Result<()>,
) -> Result<()> {
    let cannot_write = |error: io::Error| files::cannot_write(&error);
    // Opened as any new file is: a temporary one would be private, and on Windows marked so.
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut temporary = tempfile::Builder::new()
        .prefix(".strlint-")
        .suffix(".tmp")
        .make_in(files::folder_of(new), create)
        .map_err(cannot_write)?;
    temporary
        .as_file_mut()
        .write_all(bytes)
        .and_then(|()| temporary.as_file().sync_all())
        .map_err(cannot_write)?;
    verify(&files::read_map(temporary.path())?)?;
    let temporary = temporary.into_temp_path();
    let renamed = if force { temporary.persist(new) } else { temporary.persist_noclobber(new) };
    renamed.map_err(|failed| {
        if failed.error.kind() == ErrorKind::AlreadyExists {
            CliError::OutputExists.into()
        } else {
            cannot_write(failed.error)
        }
    })
}
