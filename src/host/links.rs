//! Finds the file that a write to a path would reach.

use std::path::{Path, PathBuf};

use super::files;

/// Follows links to the name that a rename must replace. A device, a pipe and an open stream such
/// as `/dev/stdout` have none.
pub fn destination(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..files::MOST_LINKS {
        let folder = files::folder_of(&path);
        let holds_streams = |it: PathBuf| it.starts_with("/proc") || it == Path::new("/dev/fd");
        if folder.canonicalize().is_ok_and(holds_streams) {
            return None;
        }
        match path.read_link() {
            Ok(target) => path = folder.join(target),
            Err(_) => {
                let is_device =
                    cfg!(windows) && files::absolute(&path).to_string_lossy().starts_with(r"\\.\");
                return (!is_device && (path.is_file() || !path.exists())).then_some(path);
            }
        }
    }
    None
}

/// Gives the file that writing to this path would make or replace, with every link followed, even
/// if its folder is still to be made.
pub fn real_destination(path: &Path) -> Option<PathBuf> {
    let file = destination(path)?;
    let real = |folder: &Path| {
        let (real, rest) = (folder.canonicalize().ok()?, file.strip_prefix(folder).ok()?);
        Some(real.iter().chain(rest).collect())
    };
    file.ancestors().find_map(real).or(Some(files::absolute(&file)))
}
