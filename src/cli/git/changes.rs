//! The files that differ between two states of a repository.

use std::path::PathBuf;

use strlint::error::Result;

use super::listing::{self, Item};
use super::repository::{Blob, Repository, run};

pub struct Changed {
    /// Under the old name if the file was renamed. `None` if it was added.
    pub old: Option<Blob>,
    /// `None` if it was deleted.
    pub new: Option<Blob>,
    /// The latest name.
    pub path: PathBuf,
}

/// From HEAD to the index, among `paths` if any are given.
pub fn staged(repository: &Repository, paths: &[PathBuf]) -> Result<Vec<Changed>> {
    diff(repository, &["--cached", "--diff-filter=ACDMRT"], paths)
}

pub fn between(repository: &Repository, old: &str, new: &str) -> Result<Vec<Changed>> {
    diff(repository, &[old, new], &[])
}

/// From a commit to the disk, where a file counts before it is added to git. A new side has no id.
pub fn since(repository: &Repository, commit: &str, paths: &[PathBuf]) -> Result<Vec<Changed>> {
    let mut changes = diff(repository, &[commit], paths)?;
    let top = [repository.relative(b"").join(".")];
    let untracked = run(repository
        .git()
        .args(["ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--"])
        .args(if paths.is_empty() { &top } else { paths }))?;
    for listed in untracked.split(|&byte| byte == 0).filter(|listed| !listed.is_empty()) {
        let path = repository.relative(listed);
        let new = Some(Blob { id: String::new(), path: path.clone() });
        changes.push(Changed { old: None, new, path });
    }
    changes.sort_by(|one, other| one.path.cmp(&other.path));
    // After `git rm --cached`, a file is listed as deleted and again as untracked.
    changes.dedup_by(|untracked, deleted| {
        let is_same = untracked.path == deleted.path;
        if is_same {
            deleted.new = untracked.new.take();
        }
        is_same
    });
    Ok(changes)
}

fn diff(repository: &Repository, states: &[&str], paths: &[PathBuf]) -> Result<Vec<Changed>> {
    let mut command = repository.git();
    command.arg("diff").args(listing::OPTIONS).arg("--find-renames").args(states);
    let listing = run(command.arg("--").args(paths))?;
    let changed = |item| {
        let Item::File { old, new } = item else { return None };
        Some(Changed { path: new.as_ref().or(old.as_ref())?.path.clone(), old, new })
    };
    Ok(listing::read(repository, &listing).into_iter().filter_map(changed).collect())
}
