//! strlint notes a checksum of each release that it writes, so that it never replaces a file that
//! someone else has made or changed. The notes lie in the user's own folder: in the project, a
//! stranger's repository could bring forged ones, and in the map they would be a mark.
//!
//! A note is named by the checksum, and holds the project's folder. So no run can lose another's
//! note, and a release is still known after its project has moved, or when an old one is copied back.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use strlint::bytes::fingerprint;

use crate::host::files;

/// Whether strlint has written these bytes, which `output` now holds.
pub fn has(output: &Path, bytes: &[u8]) -> bool {
    let checksum = fingerprint(bytes);
    note_for(&checksum).is_ok_and(|note| note.exists())
        || noted_by_0_2(output).is_ok_and(|noted| noted == checksum)
}

/// Gives the project that has last made these bytes, if that is another one and is still there.
pub fn other_project(bytes: &[u8], project: &Path) -> Option<PathBuf> {
    let note = note_for(&fingerprint(bytes)).ok()?;
    let noted = PathBuf::from(fs::read_to_string(note).ok()?);
    let is_same = noted.canonicalize().ok()? == project.canonicalize().ok()?;
    if is_same { None } else { Some(noted) }
}

pub fn record(bytes: &[u8], project: &Path) -> io::Result<()> {
    let note = note_for(&fingerprint(bytes))?;
    let project = project.to_string_lossy();
    if fs::read_to_string(&note).is_ok_and(|noted| noted == project) {
        return Ok(());
    }
    fs::create_dir_all(files::folder_of(&note))?;
    fs::write(note, &*project)
}

fn note_for(checksum: &str) -> io::Result<PathBuf> {
    Ok(files::in_state_folder("written")?.join(checksum))
}

/// strlint 0.2 kept each output's last checksum, in a file that is named after the output's path.
fn noted_by_0_2(output: &Path) -> io::Result<String> {
    let name = fingerprint(output.canonicalize()?.as_os_str().as_encoded_bytes());
    fs::read_to_string(files::in_state_folder("releases")?.join(name))
}
