//! Finds the file that a write to a path would reach.

use std::path::{Path, PathBuf};

use super::files;

/// Follows links to the name that a rename must replace. A device, a pipe and an open stream such
/// as `/dev/stdout` have none.
pub fn destination(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..files::MOST_LINKS {
        let folder = files::folder_of(&path);
        if holds_open_streams(folder) {
            return None;
        }
        let Ok(target) = path.read_link() else {
            return is_file_or_missing(&path).then_some(path);
        };
        path = folder.join(target);
    }
    None
}

fn holds_open_streams(folder: &Path) -> bool {
    let Ok(real) = folder.canonicalize() else { return false };
    real.starts_with("/proc") || real == Path::new("/dev/fd")
}

fn is_file_or_missing(path: &Path) -> bool {
    let is_device = cfg!(windows) && files::absolute(path).to_string_lossy().starts_with(r"\\.\");
    !is_device && (path.is_file() || !path.exists())
}

/// Gives the file that writing to this path would make or replace, with every link followed, even
/// if its folder is still to be made.
pub fn real_destination(path: &Path) -> Option<PathBuf> {
    let file = destination(path)?;
    for ancestor in file.ancestors() {
        if let Ok(real) = ancestor.canonicalize()
            && let Ok(rest) = file.strip_prefix(ancestor)
        {
            // `join` would end the path with a separator where the rest is empty.
            return Some(real.iter().chain(rest).collect());
        }
    }
    Some(files::absolute(&file))
}
