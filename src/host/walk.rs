//! Lists the files in and below a folder, but for those that are hidden or that git ignores.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ignore::{DirEntry, WalkBuilder};
use strlint::error::Error;

use super::error::cannot_read;
use super::files;
use super::gitignores::{Gitignores, PathKind};

/// A file, or a folder that cannot be listed.
pub struct WalkedPath {
    pub path: PathBuf,
    /// This says why the folder cannot be listed.
    pub fault: Option<Error>,
}

/// Links to folders are not followed, so no loop is met.
pub fn walk(folder: &Path, is_wanted: fn(&Path) -> bool) -> Vec<WalkedPath> {
    let filter = WalkFilter::new(folder, is_wanted);
    let mut walker = WalkBuilder::new(folder);
    walker
        .standard_filters(false)
        .hidden(true)
        .filter_entry(move |entry| filter.lets_through(entry))
        .sort_by_file_name(Ord::cmp);

    let mut walked = Vec::new();
    for entry in walker.build() {
        match entry {
            Ok(entry) => {
                if is_wanted(entry.path()) && may_be_file(entry.path()) {
                    walked.push(WalkedPath { path: without_dot(entry.path()), fault: None });
                }
            }
            Err(error) => {
                let Some(cause) = error.io_error() else { continue };
                let path = match &error {
                    ignore::Error::WithPath { path, .. } => path,
                    _ => folder,
                };
                walked
                    .push(WalkedPath { path: without_dot(path), fault: Some(cannot_read(cause)) });
            }
        }
    }
    walked
}

/// Lists the files of a kind that a search for maps would come across.
pub fn files_in(folder: &Path, is_wanted: fn(&Path) -> bool) -> impl Iterator<Item = PathBuf> {
    walk(folder, is_wanted).into_iter().filter(|it| it.fault.is_none()).map(|it| it.path)
}

struct WalkFilter {
    /// The walker's paths start with the folder as it was typed.
    typed_root: PathBuf,
    /// Git's patterns are matched against paths that start here.
    real_root: PathBuf,
    is_wanted: fn(&Path) -> bool,
    /// The walker takes only a filter that threads could share.
    gitignores: Mutex<Gitignores>,
}

impl WalkFilter {
    fn new(root: &Path, is_wanted: fn(&Path) -> bool) -> Self {
        Self {
            typed_root: root.to_owned(),
            real_root: root.canonicalize().unwrap_or_else(|_| files::absolute(root)),
            is_wanted,
            gitignores: Mutex::new(Gitignores::new()),
        }
    }

    fn lets_through(&self, entry: &DirEntry) -> bool {
        let below_root = entry.path().strip_prefix(&self.typed_root).unwrap_or(entry.path());
        let path = self.real_root.join(below_root);
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        if !is_folder && !(self.is_wanted)(&path) {
            return false;
        }

        let kind = if is_folder { PathKind::Folder } else { PathKind::File };
        let Ok(mut gitignores) = self.gitignores.lock() else { return true };
        !gitignores.hide(&path, kind)
    }
}

/// `./map.scx` is shown as `map.scx`.
fn without_dot(path: &Path) -> PathBuf {
    match path.strip_prefix(".") {
        Ok(rest) if rest != Path::new("") => rest.to_owned(),
        _ => path.to_owned(),
    }
}

/// A folder that can be listed but not entered gives only names. Reading one then says why.
fn may_be_file(path: &Path) -> bool {
    match path.metadata() {
        Ok(metadata) => metadata.is_file(),
        // A link that leads nowhere is no map.
        Err(error) if path.is_symlink() => error.kind() == ErrorKind::PermissionDenied,
        Err(error) => error.kind() != ErrorKind::NotFound,
    }
}
