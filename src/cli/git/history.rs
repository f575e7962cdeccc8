//! The commits that changed one file. `git log --follow` leaves out merges and loses its way
//! among branches, so each of the file's names gets a log of its own.

use std::path::{Path, PathBuf};

use strlint::error::Result;

use super::changes;
use super::listing::{self, Item};
use super::repository::{Blob, Repository, run};

pub struct Logged {
    pub commit: String,
    /// The author's, in ISO 8601.
    pub date: String,
    pub subject: String,
    /// What the first parent has.
    pub old: Option<Blob>,
    /// `None` if the commit deleted the file.
    pub new: Option<Blob>,
}

/// Newest first, from this commit back.
pub fn history(repository: &Repository, commit: String, path: &Path) -> Result<Vec<Logged>> {
    let (mut all, mut next): (_, Option<(String, PathBuf)>) =
        (Vec::new(), Some((commit, path.to_owned())));
    while let Some((commit, path)) = next.take() {
        for mut logged in under_one_name(repository, &commit, &path)? {
            if logged.old.is_none() {
                let parent = format!("{}^", logged.commit);
                logged.old = before_rename(repository, &parent, &logged);
                next = logged.old.as_ref().map(|old| (parent, old.path.clone()));
            }
            all.push(logged);
            if next.is_some() {
                break;
            }
        }
    }
    Ok(all)
}

fn before_rename(repository: &Repository, parent: &str, logged: &Logged) -> Option<Blob> {
    let path = &logged.new.as_ref()?.path;
    // The first commit has no parent to compare with.
    let changes = changes::between(repository, parent, &logged.commit).ok()?;
    changes.into_iter().find(|changed| changed.path == *path)?.old
}

fn under_one_name(repository: &Repository, commit: &str, path: &Path) -> Result<Vec<Logged>> {
    // The user's settings could otherwise change what is printed.
    const PLAIN: [&str; 5] =
        ["--root", "--no-follow", "--no-renames", "--no-show-signature", "--encoding=UTF-8"];
    let mut command = repository.git();
    command.arg("log").args(listing::OPTIONS).args(PLAIN);
    // `-c` lists a merge whose file differs from that of every parent.
    command.args(["-c", "--date-order", "--format=%H %aI %s", commit, "--"]).arg(path);
    // The path may have been a folder's at one time.
    let is_the_file = |blob: &Blob| blob.path.iter().count() == path.iter().count();
    let (mut all, mut heading) = (Vec::new(), String::new());
    for item in listing::read(repository, &run(&mut command)?) {
        match item {
            Item::Heading(line) => heading = line,
            Item::File { old, new } if old.iter().chain(&new).any(is_the_file) => {
                let mut words = heading.splitn(3, ' ').map(str::to_owned);
                let [commit, date, subject] = [(); 3].map(|()| words.next().unwrap_or_default());
                all.push(Logged { commit, date, subject, old, new });
            }
            Item::File { .. } => {}
        }
    }
    Ok(all)
}
