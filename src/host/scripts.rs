//! Finds the scripts that show a folder to be an EUD project.

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::files;

/// The maps of one folder share one search for a script. A search for each would take quadratic time.
pub type SharedScript = Arc<OnceLock<Option<String>>>;

pub fn first_script(folder: &Path) -> Option<String> {
    let first = names_in(folder, is_script).min()?;
    Some(first.to_string_lossy().into_owned())
}

/// Names the files of a kind that lie in the folder itself.
pub fn names_in(
    folder: &Path,
    is_wanted: fn(&Path) -> bool,
) -> impl Iterator<Item = OsString> + use<> {
    let mut names = Vec::new();
    if let Ok(entries) = std::fs::read_dir(folder) {
        for entry in entries.flatten() {
            let name = entry.file_name();
            if is_wanted(Path::new(&name)) {
                names.push(name);
            }
        }
    }
    names.into_iter()
}

pub fn is_script(path: &Path) -> bool {
    files::has_extension(path, &["eps", "lua", "eds", "edd", "e3s"])
}
