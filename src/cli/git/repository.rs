//! A repository as seen from one folder, and the `git` command that answers for it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use strlint::error::Result;

use crate::cli::error::CliError;
use crate::cli::files;

#[derive(Clone)]
pub struct Repository {
    folder: PathBuf,
    /// The way from the top of the work tree to `folder`.
    prefix: PathBuf,
}

/// A file's content in the repository.
#[derive(Clone)]
pub struct Blob {
    pub id: String,
    /// From the folder that the repository is seen from.
    pub path: PathBuf,
}

impl Repository {
    pub fn here() -> Result<Self> {
        Self::seen_from(Path::new("."))
    }

    pub fn seen_from(folder: &Path) -> Result<Self> {
        let unplaced = Self { folder: folder.to_owned(), prefix: PathBuf::new() };
        Ok(Self { prefix: unplaced.ask_path(&["--show-prefix"])?, ..unplaced })
    }

    /// The file at `REV:path`. Git counts the path from the top; where it is not there, it counts
    /// from here.
    pub fn find(&self, revision: &str, path: &str) -> Result<Blob> {
        let is_from_here = path.starts_with("./") || path.starts_with("../");
        if let Some(id) = self.resolve(&format!("{revision}:{path}")).filter(|_| !is_from_here) {
            return Ok(Blob { id, path: self.relative(path.as_bytes()) });
        }
        let path = path.trim_start_matches("./");
        let id = self.resolve(&format!("{revision}:./{path}")).ok_or(CliError::NotInGit)?;
        Ok(Blob { id, path: path.into() })
    }

    pub fn commit(&self, revision: &str) -> Result<String> {
        let object = self.resolve(revision);
        let commit = object.and_then(|id| self.resolve(&format!("{id}^{{commit}}")));
        commit.ok_or_else(|| CliError::NoRevision(revision.to_owned()).into())
    }

    fn resolve(&self, name: &str) -> Option<String> {
        let id = line(self.git().args(["rev-parse", "--verify", "--end-of-options", name])).ok()?;
        String::from_utf8(id).ok()
    }

    /// The first file of this name that git tracks.
    pub fn namesake(&self, name: &OsStr) -> Option<PathBuf> {
        let listing = run(self.git().args(["ls-files", "-z"])).ok()?;
        listing.split(|&byte| byte == 0).map(path_from).find(|it| it.file_name() == Some(name))
    }

    pub fn is_shallow(&self) -> bool {
        line(self.git().args(["rev-parse", "--is-shallow-repository"]))
            .is_ok_and(|it| it == b"true")
    }

    /// A path inside git's own folder, which honours `core.hooksPath` and worktrees.
    pub fn own_path(&self, name: &str) -> Result<PathBuf> {
        self.ask_path(&["--git-path", name])
    }

    /// The folder that all worktrees share.
    pub(super) fn common_folder(&self) -> Result<PathBuf> {
        Ok(self.folder.join(self.ask_path(&["--git-common-dir"])?))
    }

    /// A setting that is a path, and whether it was made for this repository alone.
    pub fn path_setting(&self, key: &str) -> Option<(PathBuf, bool)> {
        let answer =
            line(self.git().args(["config", "--show-scope", "--path", "--get", key])).ok()?;
        let (scope, value) = answer.split_at(memchr::memchr(b'\t', &answer)?);
        Some((path_from(&value[1..]), scope == b"local" || scope == b"worktree"))
    }

    pub fn set(&self, key: &str, value: &str) -> Result<()> {
        run(self.git().args(["config", "--local", "--replace-all", key, value])).map(drop)
    }

    /// A path as git lists it, which is from the top.
    pub(super) fn relative(&self, listed: &[u8]) -> PathBuf {
        files::seen_from(&self.prefix, &path_from(listed))
    }

    pub(super) fn path_from_top(&self, path: &Path) -> String {
        let top = files::absolute(&self.folder.join(self.relative(b"")));
        files::with_slashes(&files::seen_from(&top, &files::absolute(&self.folder.join(path))))
    }

    /// Names of maps are full of brackets, which git would take for patterns.
    pub(super) fn git(&self) -> Command {
        let mut command = Command::new("git");
        command.current_dir(&self.folder).arg("--literal-pathspecs");
        command
    }

    fn ask_path(&self, question: &[&str]) -> Result<PathBuf> {
        Ok(path_from(&line(self.git().arg("rev-parse").args(question))?))
    }
}

fn path_from(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

fn line(command: &mut Command) -> Result<Vec<u8>> {
    let mut output = run(command)?;
    output.pop_if(|last| *last == b'\n');
    Ok(output)
}

pub(super) fn run(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stdin(Stdio::null()).output().map_err(|_| CliError::NoGit)?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let said =
        String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default().to_owned();
    Err(CliError::Git(said).into())
}
