//! Finds the scripts that show a folder to be an EUD project.

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::files;

/// The maps of one folder share the search for a script, which would otherwise grow with their square.
pub type Script = Arc<OnceLock<Option<String>>>;

pub fn first_script(folder: &Path) -> Option<String> {
    Some(names_in(folder, is_script).min()?.to_string_lossy().into_owned())
}

/// Names the files of a kind that lie in the folder itself.
pub fn names_in(
    folder: &Path,
    is_wanted: fn(&Path) -> bool,
) -> impl Iterator<Item = OsString> + use<> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name()).filter(move |name| is_wanted(Path::new(name)))
}

pub fn is_script(path: &Path) -> bool {
    files::has_extension(path, &["eps", "lua", "eds", "edd", "e3s"])
}
