//! Says what git ignores. The walker of the `ignore` crate can read those files itself, but it would
//! wait forever on a named pipe of that name. It also either skips those outside a repository, or
//! lets those above one reach into it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use strlint::limits::Limit;

use super::files;

pub struct Gitignores {
    /// Each folder has its files, the weightiest first, and whether it is the top of a repository.
    by_folder: HashMap<PathBuf, (Vec<Gitignore>, bool)>,
    global: Gitignore,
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
            let (files, is_top) =
                self.by_folder.entry(folder.into()).or_insert_with(|| Self::read(folder));
            match files.iter().find_map(verdict) {
                Some(is_hidden) => return is_hidden,
                None if *is_top => break,
                None => {}
            }
        }
        verdict(&self.global).unwrap_or(false)
    }

    fn read(folder: &Path) -> (Vec<Gitignore>, bool) {
        let text_of = |path: &Path| files::text_of(path, Limit::Config);
        let private = folder.join(".git").exists().then(|| {
            // In a worktree or a submodule, `.git` is a file that points to the folder.
            let pointer = text_of(&folder.join(".git"));
            let own = folder.join(pointer.strip_prefix("gitdir: ").map_or(".git", str::trim_end));
            own.join(text_of(&own.join("commondir")).trim_end()).join("info/exclude")
        });
        let parse = |path: &PathBuf| {
            let mut builder = GitignoreBuilder::new(folder);
            for line in text_of(path).trim_start_matches('\u{FEFF}').lines() {
                // Git too passes over a line that is no pattern.
                let _ = builder.add_line(None, line);
            }
            builder.build().ok()
        };
        let files = [folder.join(".gitignore")].iter().chain(&private).filter_map(parse).collect();
        (files, private.is_some())
    }
}
