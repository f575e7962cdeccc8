//! A run reads a project from the disk, and a hook reads it as a fresh clone would have it. All
//! that decides a verdict goes through here, so the two cannot differ in their rules.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use strlint::error::Result;
use strlint::limits::Limit;

use super::error::RunError;
use super::files;
use super::git::{Blob, Tree};
use super::identity::Identity;

#[derive(Clone, Default)]
pub struct FileSystem {
    /// The commit that says which files there are. Without one, the disk does.
    tree: Option<Arc<Tree>>,
    /// The commit's files are read from the disk all the same.
    reads_disk: bool,
    /// A file on the disk counts too if git ignores it.
    takes_ignored: bool,
}

enum Storage<'a> {
    Disk,
    Git(&'a Tree, &'a Blob),
    Nowhere,
}

impl FileSystem {
    pub fn of_commit(tree: &Arc<Tree>) -> Self {
        Self { tree: Some(tree.clone()), ..Self::default() }
    }

    /// pre-commit puts aside the changes that are not staged, but leaves untracked files lying.
    pub fn of_tracked_files(tree: &Arc<Tree>) -> Self {
        Self { reads_disk: true, ..Self::of_commit(tree) }
    }

    pub fn with_ignored(&self) -> Self {
        Self { takes_ignored: true, ..self.clone() }
    }

    fn storage(&self, path: &Path) -> Storage<'_> {
        let Some(tree) = &self.tree else { return Storage::Disk };
        if let Some(blob) = tree.file(path) {
            return if self.reads_disk { Storage::Disk } else { Storage::Git(tree, blob) };
        }
        let is_beyond_git = match tree.follow(path) {
            Some(real) => self.takes_ignored && real.is_file() && tree.is_ignored(&real),
            None => true,
        };
        if is_beyond_git { Storage::Disk } else { Storage::Nowhere }
    }

    pub fn is_on_disk(&self, path: &Path) -> bool {
        matches!(self.storage(path), Storage::Disk)
    }

    pub fn is_tracked(&self, path: &Path) -> bool {
        self.tree.as_ref().is_some_and(|tree| tree.file(path).is_some())
    }

    pub fn is_file(&self, path: &Path) -> bool {
        match self.storage(path) {
            Storage::Disk => path.is_file(),
            Storage::Git(..) => true,
            Storage::Nowhere => false,
        }
    }

    pub fn read(&self, path: &Path, limit: Limit) -> Result<Vec<u8>> {
        match self.storage(path) {
            Storage::Disk => files::read(path, limit),
            Storage::Git(tree, blob) => {
                let bytes = tree.read(blob)?;
                limit.check(bytes.len())?;
                Ok(bytes)
            }
            Storage::Nowhere => Err(RunError::NotStaged.into()),
        }
    }

    /// Follows the commit's links. Gives `None` without a commit, and for a path that leaves it.
    pub fn in_commit(&self, path: &Path) -> Option<PathBuf> {
        self.tree.as_ref()?.follow(path)
    }

    pub fn identity(&self, path: &Path) -> Identity {
        match self.in_commit(path) {
            Some(real) => Identity::of_name(real),
            None => Identity::on_disk(path),
        }
    }

    /// A link in a stranger's repository must not bring a file from elsewhere into a map.
    pub fn lies_within(&self, file: &Path, folder: &Path) -> bool {
        if let Some(folder) = self.in_commit(folder) {
            return self.in_commit(file).is_some_and(|file| file.starts_with(folder));
        }
        // A file that is missing brings nothing in, and is reported when it is read.
        let Ok(file) = file.canonicalize() else { return true };
        let Ok(folder) = folder.canonicalize() else { return true };
        file.starts_with(folder)
    }
}
