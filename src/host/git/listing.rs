//! Reads the `--raw` listing of changed files, which `git diff` and `git log` both print.

use std::path::PathBuf;
use std::process::Command;

use strlint::error::Result;

use super::{Blob, Repository, run};

pub struct FileDiff {
    /// The earlier version, under its old name if it was renamed, or `None` if the file was added.
    pub old: Option<Blob>,
    /// The later version, or `None` if the file was deleted.
    pub new: Option<NewVersion>,
    pub path: PathBuf,
}

pub enum NewVersion {
    Listed(Blob),
    /// Git may not have stored this version, so it is read from the file.
    OnDisk,
}

impl FileDiff {
    /// Gives `None` if the file was deleted, or if its later version is only on the disk.
    pub fn new_blob(&self) -> Option<&Blob> {
        match &self.new {
            Some(NewVersion::Listed(blob)) => Some(blob),
            Some(NewVersion::OnDisk) | None => None,
        }
    }

    pub(super) fn is_same_content(&self) -> bool {
        let Some(old) = &self.old else { return false };
        self.new_blob().is_some_and(|new| new.id == old.id)
    }
}

pub(super) struct ListedFile {
    /// In a log, this is the line of the file's commit. In a diff, it is empty.
    pub heading: String,
    pub file: FileDiff,
}

impl Repository {
    pub(super) fn raw(&self, subcommand: &str) -> Command {
        let mut command = self.git();
        command.args([subcommand, "--raw", "-z", "--no-abbrev"]);
        command
    }

    pub(super) fn log(&self) -> Command {
        let mut command = self.raw("log");
        // The user's settings could otherwise change what is printed.
        command.args(["--root", "--no-follow", "--no-renames", "--no-show-signature"]);
        command.args(["--encoding=UTF-8", "--format=%H %aI %s"]);
        command
    }

    /// Runs a [`Self::raw`] command.
    pub(super) fn list(&self, command: &mut Command) -> Result<Vec<ListedFile>> {
        let listing = run(command)?;
        let mut fields = listing.split(|&byte| byte == 0);
        let mut heading = String::new();
        let mut listed = Vec::new();
        while let Some(field) = fields.next() {
            let line = String::from_utf8_lossy(field.trim_ascii_start());
            let Some(change) = RawChange::parse(&line) else {
                if !line.is_empty() {
                    heading = line.into_owned();
                }
                continue;
            };

            let old_path = fields.next().unwrap_or_default();
            let new_path =
                if change.has_two_paths { fields.next().unwrap_or_default() } else { old_path };
            let file = FileDiff {
                old: self.blob_of(&change.old, old_path),
                new: self.blob_of(&change.new, new_path).map(NewVersion::Listed),
                path: self.relative(new_path),
            };
            if file.old.is_some() || file.new.is_some() {
                listed.push(ListedFile { heading: heading.clone(), file });
            }
        }
        Ok(listed)
    }

    /// Gives `None` for a link, a submodule, and a file that this side does not have.
    fn blob_of(&self, side: &RawSide, listed_path: &[u8]) -> Option<Blob> {
        const MODES_OF_FILES: &str = "100";
        if !side.mode.starts_with(MODES_OF_FILES) {
            return None;
        }
        Some(Blob { id: side.id.to_owned(), path: self.relative(listed_path) })
    }
}

/// The line that comes before a file's path.
struct RawChange<'a> {
    /// In a merge, this is the first parent's side.
    old: RawSide<'a>,
    new: RawSide<'a>,
    /// The file was renamed or copied.
    has_two_paths: bool,
}

struct RawSide<'a> {
    mode: &'a str,
    id: &'a str,
}

impl<'a> RawChange<'a> {
    /// The line has a colon for each parent, then each side's mode, each side's id, and the status.
    fn parse(line: &'a str) -> Option<Self> {
        let rest = line.trim_start_matches(':');
        let parents = line.len() - rest.len();
        let sides = parents + 1;
        let words: Vec<_> = rest.split(' ').collect();
        let (status, modes_and_ids) = words.split_last()?;
        if parents == 0 || modes_and_ids.len() != 2 * sides {
            return None;
        }

        let (modes, ids) = modes_and_ids.split_at(sides);
        Some(Self {
            old: RawSide { mode: modes[0], id: ids[0] },
            new: RawSide { mode: modes[parents], id: ids[parents] },
            has_two_paths: parents == 1 && status.starts_with(['R', 'C']),
        })
    }
}
