//! What git's ignore files hide. The walker can read them itself, but it opens whatever has the
//! name, and would wait forever on a named pipe.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use strlint::limits::Limit;

use super::files;

pub struct Gitignores {
    by_folder: HashMap<PathBuf, Rules>,
    global: Gitignore,
}

struct Rules {
    /// The weightiest first.
    files: Vec<Gitignore>,
    is_top_of_repository: bool,
}

impl Gitignores {
    pub fn new() -> Self {
        Self { by_folder: HashMap::new(), global: Gitignore::global().0 }
    }

    /// The path is absolute. The nearest rule that matches decides.
    pub fn hide(&mut self, path: &Path, is_folder: bool) -> bool {
        let verdict = |file: &Gitignore| {
            let found = file.matched(path, is_folder);
            (!found.is_none()).then(|| found.is_ignore())
        };
        for folder in path.ancestors().skip(1) {
            let rules =
                self.by_folder.entry(folder.to_owned()).or_insert_with(|| Rules::of(folder));
            if let Some(is_hidden) = rules.files.iter().find_map(verdict) {
                return is_hidden;
            }
            // As in git, a `.gitignore` above a repository does not reach into it.
            if rules.is_top_of_repository {
                break;
            }
        }
        verdict(&self.global).unwrap_or(false)
    }
}

impl Rules {
    fn of(folder: &Path) -> Self {
        let is_top_of_repository = folder.join(".git").exists();
        let private = is_top_of_repository.then(|| common_git_folder(folder).join("info/exclude"));
        let paths = [folder.join(".gitignore")].into_iter().chain(private);
        let files = paths.filter_map(|path| {
            let mut builder = GitignoreBuilder::new(folder);
            for line in text_of(&path)?.trim_start_matches('\u{FEFF}').lines() {
                // Git too passes over a line that is no pattern.
                let _ = builder.add_line(None, line);
            }
            builder.build().ok()
        });
        Self { files: files.collect(), is_top_of_repository }
    }
}

/// In a worktree or a submodule, `.git` is a file that points to the folder.
fn common_git_folder(top: &Path) -> PathBuf {
    let pointer = text_of(&top.join(".git")).unwrap_or_default();
    let own = top.join(pointer.strip_prefix("gitdir: ").map_or(".git", str::trim_end));
    own.join(text_of(&own.join("commondir")).unwrap_or_default().trim_end())
}

fn text_of(path: &Path) -> Option<String> {
    files::read(path, Limit::Config).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}
