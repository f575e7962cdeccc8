//! A hook compares the files of the commit that is being made with those of the last one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use strlint::error::Result;
use strlint::limits::Limit;

use crate::host::error::Failure;
use crate::host::file_system::FileSystem;
use crate::host::git::Tree;
use crate::host::identity::FileIndex;
use crate::host::session::Session;
use crate::host::{config, files};

/// The files before and after. Where git cannot tell, both are the disk.
#[derive(Default)]
pub struct NextCommit {
    pub before: FileSystem,
    pub after: FileSystem,
    /// The files and links that git would have afterwards.
    pub tracked: Vec<PathBuf>,
    /// Those that are added, changed or deleted.
    pub touched: Vec<PathBuf>,
    touched_files: FileIndex,
}

impl NextCommit {
    pub fn between(head: &Arc<Tree>, staged: &Tree, after: FileSystem) -> Self {
        let tracked = staged.paths().into_iter().map(Path::to_owned).collect();
        Self { before: FileSystem::of_commit(head), after, tracked, ..Self::default() }
    }

    /// Gives the commit that pre-commit is about to make, in which only the deleted files are
    /// touched so far.
    pub fn with_deletions(head: &Arc<Tree>, given: &[&Path]) -> Result<Self, Failure> {
        let staged = Arc::new(head.with_staged()?);
        // Whoever names an untracked file or a folder is asking about the disk.
        if given.iter().any(|path| staged.file(path).is_none()) {
            return Ok(Self::default());
        }

        let mut commit = Self::between(head, &staged, FileSystem::of_tracked_files(&staged));
        for path in head.differences(&staged) {
            if staged.file(path).is_none() {
                commit.touch(path);
            }
        }
        Ok(commit)
    }

    pub fn touch(&mut self, path: &Path) {
        self.touched_files.insert(&self.after.identity(path), self.touched.len());
        self.touched.push(path.to_owned());
    }

    /// Whether the path leads to another file than before, or to one that is touched.
    pub fn changes(&self, path: &Path) -> bool {
        self.before.in_commit(path) != self.after.in_commit(path)
            || self.touched_files.has(&self.after.identity(path))
    }

    /// Lists the configurations that are tracked, or stand above a touched file.
    pub fn configs(&self, session: &Session) -> BTreeSet<PathBuf> {
        let mut configs = BTreeSet::new();
        for path in &self.touched {
            configs.extend(session.configs.files_above(path).iter().cloned());
        }
        for path in self.tracked.iter().filter(|path| config::has_the_name(path)) {
            configs.insert(files::absolute(path));
        }
        configs.retain(|file| {
            self.after.with_ignored().is_file(file) && !session.configs.is_in_excluded_folder(file)
        });
        configs
    }

    pub fn check_config(&self, file: &Path) -> Result<()> {
        let bytes = self.after.with_ignored().read(file, Limit::Config)?;
        config::check(&bytes)
    }
}
