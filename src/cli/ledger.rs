//! strlint notes a checksum of each release that it writes, so that it never replaces a file that
//! someone else has made or changed. The notes lie in the user's own folder: in the project, a
//! stranger's repository could bring forged ones, and in the map they would be a mark.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use strlint::bytes::fingerprint;

use super::files;

/// Whether the file is byte for byte what strlint last wrote there.
pub fn wrote(output: &Path) -> bool {
    let noted = note_for(output).and_then(fs::read_to_string);
    noted.is_ok_and(|noted| files::read_map(output).is_ok_and(|bytes| fingerprint(&bytes) == noted))
}

pub fn record(output: &Path, bytes: &[u8]) -> io::Result<()> {
    let (note, checksum) = (note_for(output)?, fingerprint(bytes));
    if fs::read_to_string(&note).is_ok_and(|noted| noted == checksum) {
        return Ok(());
    }
    fs::create_dir_all(files::folder_of(&note))?;
    fs::write(note, checksum)
}

/// Each output has a note of its own, so that two runs at once cannot lose each other's.
fn note_for(output: &Path) -> io::Result<PathBuf> {
    let user = etcetera::choose_base_strategy().map_err(io::Error::other)?;
    let name = fingerprint(output.canonicalize()?.as_os_str().as_encoded_bytes());
    Ok(user.state_dir().unwrap_or_else(|| user.data_dir()).join("strlint/releases").join(name))
}
