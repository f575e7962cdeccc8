//! Lists the files that differ between two states of a repository.

use std::path::{Path, PathBuf};

use strlint::error::Result;

use super::listing::NewVersion;
use super::{FileDiff, Repository, run};

/// Only a map that passes this is paired by its strings, so that a backup is not taken for the
/// next version.
pub(super) type Filter<'a> = &'a dyn Fn(&Path) -> bool;

impl Repository {
    /// Compares HEAD with the index, among `paths` if any are given.
    pub fn staged(&self, paths: &[PathBuf], is_wanted: Filter) -> Result<Vec<FileDiff>> {
        let changes = self.diff(&["--cached", "--diff-filter=ACDMRT"], paths)?;
        self.pair_renamed_maps(&["--cached"], changes, is_wanted)
    }

    pub fn between(&self, old: &str, new: &str, is_wanted: Filter) -> Result<Vec<FileDiff>> {
        let changes = self.diff(&[old, new], &[])?;
        self.pair_renamed_maps(&[old, new], changes, is_wanted)
    }

    /// Compares a commit with the disk, where a file counts before it is added to git.
    pub fn since(
        &self,
        commit: &str,
        paths: &[PathBuf],
        is_wanted: Filter,
    ) -> Result<Vec<FileDiff>> {
        let mut listed = self.diff(&[commit], paths)?;
        listed.extend(self.untracked(paths)?);
        listed.sort_by(|one, other| one.path.cmp(&other.path));

        // After `git rm --cached`, a file is listed as deleted and again as untracked.
        let mut changes: Vec<FileDiff> = Vec::new();
        for change in listed {
            match changes.last_mut() {
                Some(deleted) if deleted.path == change.path => deleted.new = change.new,
                _ => changes.push(change),
            }
        }

        // Git may list the id of a version that it has not stored.
        for change in &mut changes {
            if change.new.is_some() && !change.is_same_content() {
                change.new = Some(NewVersion::OnDisk);
            }
        }
        self.pair_renamed_maps(&[commit], changes, is_wanted)
    }

    /// Lists as added each file that git neither tracks nor ignores.
    fn untracked(&self, paths: &[PathBuf]) -> Result<Vec<FileDiff>> {
        let mut command = self.git();
        command.args(["ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--"]);
        if paths.is_empty() {
            command.arg(self.top().join("."));
        } else {
            command.args(paths);
        }

        let mut added = Vec::new();
        for name in run(&mut command)?.split(|&byte| byte == 0) {
            if name.is_empty() {
                continue;
            }
            let path = self.relative(name);
            added.push(FileDiff { old: None, new: Some(NewVersion::OnDisk), path });
        }
        Ok(added)
    }

    pub(super) fn diff(&self, options: &[&str], paths: &[PathBuf]) -> Result<Vec<FileDiff>> {
        let mut command = self.raw("diff");
        command.arg("--find-renames").args(options).arg("--").args(paths);
        Ok(self.list(&mut command)?.into_iter().map(|listed| listed.file).collect())
    }
}
