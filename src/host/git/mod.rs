//! Asks the `git` program about a repository. Every command here works in git 2.26.

mod changes;
mod history;
mod lfs;
mod listing;
mod renames;
mod revision_path;
mod store;
mod textconv;
mod tree;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use strlint::error::Result;

pub use self::history::Commit;
pub use self::listing::FileDiff;
pub use self::revision_path::{file_name, find, on_disk, read_map, split};
pub use self::store::Store;
pub use self::tree::Tree;
use super::error::RunError;
use super::files;

/// Whether the last commit of the repository around `project` has these bytes in this file.
pub fn has_committed(project: &Path, file: &Path, bytes: &[u8]) -> bool {
    let Ok(project) = project.canonicalize() else { return false };
    let Ok(file) = file.canonicalize() else { return false };
    let Ok(mut repository) = Repository::containing(&project) else { return false };
    repository.is_offline = true;

    let from_project = format!("./{}", files::with_slashes(&files::seen_from(&project, &file)));
    let Ok(blob) = repository.find("HEAD", &from_project) else { return false };
    let Ok(mut store) = Store::open(&repository) else { return false };
    store.read(&blob).is_ok_and(|committed| committed == bytes)
}

#[derive(Clone, PartialEq)]
pub struct Blob {
    pub id: String,
    /// The path counts from the folder that the repository is seen from.
    pub path: PathBuf,
}

impl Blob {
    pub fn read(&self) -> Result<Vec<u8>> {
        Store::open(&Repository::here()?)?.fetch(self)
    }
}

/// A repository is seen from one folder, from which its paths count.
#[derive(Clone, Default)]
pub struct Repository {
    folder: PathBuf,
    /// The path from the top of the work tree to `folder`.
    prefix: PathBuf,
    /// These replace the folders that the environment names.
    git_folders: Option<GitFolders>,
    /// Git must fetch nothing, since a project from a stranger may bring its own remote.
    is_offline: bool,
    lfs_objects: OnceLock<Option<PathBuf>>,
}

const GIT_DIR: &str = "GIT_DIR";
const GIT_WORK_TREE: &str = "GIT_WORK_TREE";

#[derive(Clone)]
struct GitFolders {
    git_dir: PathBuf,
    work_tree: PathBuf,
}

impl GitFolders {
    /// Finds the repository around the folder, whatever the environment says.
    fn around(folder: &Path) -> Result<Self> {
        Self::ask(
            Command::new("git").current_dir(folder).env_remove(GIT_DIR).env_remove(GIT_WORK_TREE),
        )
    }

    fn named_by_environment() -> Result<Self> {
        Self::ask(&mut Command::new("git"))
    }

    fn ask(git: &mut Command) -> Result<Self> {
        let answer = run(git.args(["rev-parse", "--absolute-git-dir", "--show-toplevel"]))?;
        let mut lines = answer.split(|&byte| byte == b'\n').map(path_from);
        let git_dir = lines.next().unwrap_or_default();
        let work_tree = lines.next().unwrap_or_default();
        Ok(Self { git_dir, work_tree })
    }

    fn is_nested_in(&self, outer: &Self) -> bool {
        self.git_dir != outer.git_dir && self.work_tree.starts_with(&outer.work_tree)
    }
}

/// A setting of git whose value is a path.
pub struct PathSetting {
    pub path: PathBuf,
    /// It was made for this repository alone.
    pub is_own: bool,
}

impl Repository {
    pub fn here() -> Result<Self> {
        Self::new(Path::new("."), None)
    }

    /// Aliases and hooks set `GIT_DIR`, which makes git take any folder that it starts in for the
    /// top of the work tree. So the top is worked out first.
    pub fn containing(folder: &Path) -> Result<Self> {
        if std::env::var_os(GIT_DIR).is_none() && std::env::var_os(GIT_WORK_TREE).is_none() {
            return Self::new(folder, None);
        }
        // The environment wins only over another repository around the one that it names.
        let git_folders = match (GitFolders::around(folder), GitFolders::named_by_environment()) {
            (Ok(around), Ok(named)) if named.is_nested_in(&around) => named,
            (Ok(around), _) => around,
            (Err(_), named) => named?,
        };
        Self::new(folder, Some(git_folders))
    }

    fn new(folder: &Path, git_folders: Option<GitFolders>) -> Result<Self> {
        let mut repository = Self { folder: folder.to_owned(), git_folders, ..Self::default() };
        repository.prefix = path_from(&repository.ask(["rev-parse", "--show-prefix"])?);
        Ok(repository)
    }

    /// The path counts from the top, as git has it. If no file is there, it counts from here.
    fn find(&self, revision: &str, path: &str) -> Result<Blob> {
        let is_from_here = path.starts_with("./") || path.starts_with("../");
        if !is_from_here && let Some(id) = self.resolve(&format!("{revision}:{path}")) {
            return Ok(Blob { id, path: self.relative(path.as_bytes()) });
        }
        let path = path.trim_start_matches("./");
        let id = self.resolve(&format!("{revision}:./{path}")).ok_or(RunError::NotInGit)?;
        Ok(Blob { id, path: path.into() })
    }

    pub fn commit(&self, revision: &str) -> Result<String> {
        if let Some(object) = self.resolve(revision)
            && let Some(commit) = self.resolve(&format!("{object}^{{commit}}"))
        {
            return Ok(commit);
        }
        Err(RunError::NoRevision(revision.to_owned()).into())
    }

    /// Gives the id of the object that has this name.
    fn resolve(&self, name: &str) -> Option<String> {
        // A name must not act as an option, and `rev-parse` has `--end-of-options` only since 2.30.
        if name.starts_with('-') {
            return None;
        }
        let id = self.ask(["rev-parse", "--verify", name]).ok()?;
        String::from_utf8(id).ok()
    }

    pub fn is_shallow(&self) -> bool {
        self.ask(["rev-parse", "--is-shallow-repository"]).is_ok_and(|it| it == b"true")
    }

    /// Finds a path inside git's own folder, and honours `core.hooksPath` and worktrees.
    pub fn own_path(&self, name: &str) -> Result<PathBuf> {
        Ok(path_from(&self.ask(["rev-parse", "--git-path", name])?))
    }

    pub fn path_setting(&self, key: &str) -> Option<PathSetting> {
        let answer = self.ask(["config", "--show-scope", "--path", "--get", key]).ok()?;
        let tab = memchr::memchr(b'\t', &answer)?;
        let scope = &answer[..tab];
        Some(PathSetting {
            path: path_from(&answer[tab + 1..]),
            is_own: scope == b"local" || scope == b"worktree",
        })
    }

    pub fn set(&self, key: &str, value: &str) -> Result<()> {
        self.ask(["config", "--local", "--replace-all", key, value])?;
        Ok(())
    }

    /// Gives the way from `folder` to the top of the work tree. At the top, that is empty.
    fn top(&self) -> PathBuf {
        self.relative(b"")
    }

    /// Git lists paths from the top, and this makes one count from `folder`.
    fn relative(&self, listed: &[u8]) -> PathBuf {
        files::seen_from(&self.prefix, &path_from(listed))
    }

    fn git(&self) -> Command {
        let mut command = Command::new("git");
        // Names of maps are full of brackets, which git would take for patterns.
        command.current_dir(&self.folder).env("GIT_LITERAL_PATHSPECS", "1");
        if let Some(GitFolders { git_dir, work_tree }) = &self.git_folders {
            command.env(GIT_DIR, git_dir).env(GIT_WORK_TREE, work_tree);
        }
        if self.is_offline {
            command.env("GIT_ALLOW_PROTOCOL", "none");
        }
        command.args(["-c", "diff.relative=false"]);
        command
    }

    /// Gives git's answer without its last line feed.
    fn ask<const N: usize>(&self, arguments: [&str; N]) -> Result<Vec<u8>> {
        let mut answer = run(self.git().args(arguments))?;
        answer.pop_if(|last| *last == b'\n');
        Ok(answer)
    }
}

fn path_from(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

fn run(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stdin(Stdio::null()).output().map_err(|_| RunError::NoGit)?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let said = String::from_utf8_lossy(&output.stderr);
    Err(RunError::Git(said.lines().next().unwrap_or_default().to_owned()).into())
}
