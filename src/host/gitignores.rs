//! Says what git ignores. The `ignore` crate parses and matches the patterns, but their files are
//! found and read here. Its `WalkBuilder`, and the matchers that this builds, cannot do that:
//!
//! - They wait forever on a named pipe called `.gitignore`, and read a file of any size.
//! - With `require_git`, they skip a `.gitignore` outside a repository. Without it, one above a
//!   repository hides the files in it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use strlint::limits::Limit;

use super::files;

pub struct Gitignores {
    by_folder: HashMap<PathBuf, FolderIgnores>,
    global: Gitignore,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PathKind {
    File,
    Folder,
}

impl Gitignores {
    pub fn new() -> Self {
        let (global, _bad_lines) = Gitignore::global();
        Self { by_folder: HashMap::new(), global }
    }

    /// The path is absolute. The nearest rule that matches decides.
    pub fn hide(&mut self, path: &Path, kind: PathKind) -> bool {
        let is_folder = kind == PathKind::Folder;
        for folder in path.ancestors().skip(1) {
            let ignores =
                self.by_folder.entry(folder.into()).or_insert_with(|| FolderIgnores::read(folder));
            for file in &ignores.files {
                let found = file.matched(path, is_folder);
                if !found.is_none() {
                    return found.is_ignore();
                }
            }
            if ignores.is_top_of_repository {
                break;
            }
        }
        self.global.matched(path, is_folder).is_ignore()
    }
}

struct FolderIgnores {
    /// An earlier file overrules a later one.
    files: Vec<Gitignore>,
    is_top_of_repository: bool,
}

impl FolderIgnores {
    fn read(folder: &Path) -> Self {
        let is_top_of_repository = folder.join(".git").exists();
        let mut files = vec![parse(&folder.join(".gitignore"), folder)];
        if is_top_of_repository {
            files.push(parse(&exclude_file(folder), folder));
        }
        Self { files, is_top_of_repository }
    }
}

/// Finds the `info/exclude` of the repository that has this top.
fn exclude_file(top: &Path) -> PathBuf {
    // In a worktree or a submodule, `.git` is a file that points to the folder.
    let pointer = files::text_of(&top.join(".git"), Limit::Config);
    let git_folder = match pointer.strip_prefix("gitdir: ") {
        Some(target) => top.join(target.trim_end()),
        None => top.join(".git"),
    };
    let common_folder = files::text_of(&git_folder.join("commondir"), Limit::Config);
    git_folder.join(common_folder.trim_end()).join("info/exclude")
}

/// The file's patterns count from `folder`.
fn parse(file: &Path, folder: &Path) -> Gitignore {
    let mut builder = GitignoreBuilder::new(folder);
    for line in files::text_of(file, Limit::Config).trim_start_matches('\u{FEFF}').lines() {
        // Git too passes over a line that is no pattern.
        let _ = builder.add_line(None, line);
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}
