//! The files that a fresh clone of a commit would have.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use strlint::error::Result;

use super::{Blob, Repository, Store, path_from, run};
use crate::host::files;

const FILE_MODE: &str = "100644";
const EXECUTABLE_MODE: &str = "100755";
const LINK_MODE: &str = "120000";

#[derive(Clone)]
pub struct Tree {
    repository: Repository,
    /// The top of the work tree. It and the keys of `entries` come from [`files::comparable`].
    top: PathBuf,
    entries: HashMap<PathBuf, TreeEntry>,
}

#[derive(Clone, PartialEq)]
struct TreeEntry {
    blob: Blob,
    /// A link leads to this path.
    link: Option<PathBuf>,
}

impl Tree {
    /// Before the first commit, the tree is empty.
    pub fn at_head(repository: &Repository) -> Result<Self> {
        let top = files::comparable(&repository.top().join("."));
        let mut tree = Self { repository: repository.clone(), top, entries: HashMap::new() };
        let Some(head) = repository.resolve("HEAD") else { return Ok(tree) };
        let listed = run(repository.git().args(["ls-tree", "-r", "-z", "--full-tree", &head]))?;
        let mut store = None;
        for line in listed.split(|&byte| byte == 0) {
            let Some(tab) = memchr::memchr(b'\t', line) else { continue };
            if let [mode, _kind, id] = words(&line[..tab])[..] {
                tree.insert(&line[tab + 1..], mode, id, &mut store)?;
            }
        }
        Ok(tree)
    }

    /// Gives the tree of the next commit. Git's index also lists files that are only meant to be
    /// added, so this starts from HEAD's tree and takes the staged changes.
    pub fn with_staged(&self) -> Result<Self> {
        let listed = run(self.repository.raw("diff").args(["--cached", "--no-renames"]))?;
        let fields: Vec<_> = listed.split(|&byte| byte == 0).collect();
        let (changes, _) = fields.as_chunks();

        let mut tree = self.clone();
        // Where letter case does not count, a file may be added under the name of a deleted one.
        for [_, name] in changes {
            tree.entries.remove(&files::comparable(&self.repository.relative(name)));
        }
        let mut store = None;
        for [change, name] in changes {
            if let [_old_mode, mode, _old_id, id, _status] = words(change)[..] {
                tree.insert(name, mode, id, &mut store)?;
            }
        }
        Ok(tree)
    }

    /// `store` is opened for the first link. A submodule and a deleted file have other modes.
    fn insert(
        &mut self,
        name: &[u8],
        mode: &str,
        id: &str,
        store: &mut Option<Store>,
    ) -> Result<()> {
        let blob = Blob { id: id.to_owned(), path: self.repository.relative(name) };
        let link = match mode {
            FILE_MODE | EXECUTABLE_MODE => None,
            LINK_MODE => {
                let store = match store {
                    Some(store) => store,
                    None => store.insert(Store::open(&self.repository)?),
                };
                Some(path_from(&store.read(&blob)?))
            }
            _ => return Ok(()),
        };
        self.entries.insert(files::comparable(&blob.path), TreeEntry { blob, link });
        Ok(())
    }

    /// Lists the files and the links, in order.
    pub fn paths(&self) -> Vec<&Path> {
        let mut paths: Vec<_> = self.entries.values().map(|entry| &*entry.blob.path).collect();
        paths.sort();
        paths
    }

    /// Lists the files and the links that the two trees do not have alike.
    pub fn differences<'a>(&'a self, other: &'a Self) -> Vec<&'a Path> {
        let mut paths = Vec::new();
        for (key, entry) in &self.entries {
            if other.entries.get(key) != Some(entry) {
                paths.push(&*entry.blob.path);
            }
        }
        for (key, entry) in &other.entries {
            if !self.entries.contains_key(key) {
                paths.push(&*entry.blob.path);
            }
        }
        paths
    }

    /// Follows the tree's own links, to a file that need not exist. Gives `None` for a path that
    /// leaves the tree, since a clone lies elsewhere and has another name.
    pub fn follow(&self, path: &Path) -> Option<PathBuf> {
        let mut path = files::comparable(path);
        for _ in 0..files::MOST_LINKS {
            let from_top = path.strip_prefix(&self.top).ok()?;
            let Some(next) = self.through_first_link(from_top) else { break };
            if leads_above(&next) {
                return None;
            }
            path = files::comparable(&self.top.join(next));
        }
        Some(path)
    }

    /// Replaces the first link in the path with its target. Both paths count from the top.
    fn through_first_link(&self, path: &Path) -> Option<PathBuf> {
        let mut folder = PathBuf::new();
        let mut names = path.iter();
        while let Some(name) = names.next() {
            let entry = self.entries.get(&self.top.join(&folder).join(name));
            if let Some(target) = entry.and_then(|entry| entry.link.as_ref()) {
                return Some(folder.join(target).join(names.as_path()));
            }
            folder.push(name);
        }
        None
    }

    /// Gives the file that the path leads to.
    pub fn file(&self, path: &Path) -> Option<&Blob> {
        let entry = self.entries.get(&self.follow(path)?)?;
        entry.link.is_none().then_some(&entry.blob)
    }

    pub fn read(&self, blob: &Blob) -> Result<Vec<u8>> {
        Store::open(&self.repository)?.fetch(blob)
    }

    /// The path comes from [`Self::follow`].
    pub fn is_ignored(&self, path: &Path) -> bool {
        let Ok(from_top) = path.strip_prefix(&self.top) else { return false };
        let path = Path::new(".").join(self.repository.top()).join(from_top);
        let mut git = self.repository.git();
        // This command takes no patterns anyway, and fails if the variable is set.
        git.env("GIT_LITERAL_PATHSPECS", "0");
        run(git.args(["check-ignore", "--quiet", "--no-index", "--"]).arg(path)).is_ok()
    }
}

fn words(fields: &[u8]) -> Vec<&str> {
    str::from_utf8(fields).unwrap_or_default().split(' ').collect()
}

fn leads_above(path: &Path) -> bool {
    let mut depth = 0;
    for component in path.components() {
        match component {
            Component::Normal(_) => depth += 1,
            Component::CurDir => {}
            Component::ParentDir if depth > 0 => depth -= 1,
            _ => return true,
        }
    }
    false
}
