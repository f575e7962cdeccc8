//! Lists the commits that changed a file, under whatever name it had.

use std::path::{Path, PathBuf};

use strlint::error::Result;

use super::listing::ListedFile;
use super::{Blob, FileDiff, Repository};

pub struct Commit {
    pub id: String,
    /// The author's date, in ISO 8601.
    pub date: String,
    pub subject: String,
    /// The old side is the first parent's.
    pub file: FileDiff,
}

impl Commit {
    fn new(ListedFile { heading, file }: ListedFile) -> Self {
        let mut words = heading.splitn(3, ' ');
        let id = words.next().unwrap_or_default().to_owned();
        let date = words.next().unwrap_or_default().to_owned();
        let subject = words.next().unwrap_or_default().to_owned();
        Self { id, date, subject, file }
    }
}

/// The file had this path in this revision, from which a log goes back.
struct LogStart {
    revision: String,
    path: PathBuf,
}

impl Repository {
    /// Lists the commits that changed a file, from `start` back. `git log --follow` leaves out
    /// merges and loses its way among branches, so each of the file's names gets a log of its own.
    pub fn history(&self, start: String, path: &Path) -> Result<Vec<Commit>> {
        let mut commits = Vec::new();
        let mut start = LogStart { revision: start, path: path.to_owned() };
        while let Some(before_rename) = self.log_until_rename(&start, &mut commits)? {
            start = before_rename;
        }
        Ok(commits)
    }

    /// Adds the commits under one name. If the last of them renamed the file, this says where the
    /// history goes on.
    fn log_until_rename(
        &self,
        start: &LogStart,
        commits: &mut Vec<Commit>,
    ) -> Result<Option<LogStart>> {
        let mut log = self.log();
        // `-c` lists a merge whose file differs from that of every parent.
        log.args(["-c", "--date-order", &start.revision, "--"]).arg(&start.path);

        let depth = start.path.iter().count();
        for listed in self.list(&mut log)? {
            // The path may have been a folder's at one time.
            if listed.file.path.iter().count() != depth {
                continue;
            }
            let mut commit = Commit::new(listed);
            let parent = format!("{}^", commit.id);
            if commit.file.old.is_none()
                && let Some(old) = self.version_before_rename(&parent, &commit)
            {
                let before_rename = LogStart { revision: parent, path: old.path.clone() };
                commit.file.old = Some(old);
                commits.push(commit);
                return Ok(Some(before_rename));
            }
            commits.push(commit);
        }
        Ok(None)
    }

    fn version_before_rename(&self, parent: &str, commit: &Commit) -> Option<Blob> {
        let path = &commit.file.path;
        // The first commit has no parent to compare with.
        let changes = self.between(parent, &commit.id, &|it| it == path).ok()?;
        changes.into_iter().find(|change| change.path == *path)?.old
    }
}
