//! Maps are read from git too, since `REV:path` can stand wherever a map is read. Every command
//! here works in git 2.26.

mod changes;
mod tree;

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::OnceLock;

use strlint::error::{Error, Result};
use strlint::input;
use strlint::limits::Limit;

pub use self::changes::{Commit, FileDiff};
pub use self::tree::Tree;
use super::error::RunError;
use super::files;

/// Splits `REV:path`, unless a file has that name.
pub fn split(typed: &Path) -> Option<(&str, &str)> {
    split_revision(typed.to_str()?).filter(|_| !typed.exists())
}

/// Gives `None` if this is a file's name.
pub fn find(typed: &Path) -> Result<Option<Blob>> {
    let Some((revision, path)) = split(typed) else { return Ok(None) };
    // Where git has no say, `ch1:intro.scx` is only a file that is missing.
    let is_surely_git =
        revision.is_empty() || revision.contains("HEAD") || revision.contains([':', '~', '^', '@']);
    let repository = Repository::here()
        .map_err(|error| if is_surely_git { error } else { RunError::NotFound.into() })?;
    repository.find(revision, &files::with_slashes(Path::new(path))).map(Some)
}

/// Says where the map belongs on the disk, which decides its configuration.
pub fn on_disk(typed: &Path) -> Cow<'_, Path> {
    find(typed).ok().flatten().map_or(typed.into(), |blob| blob.path.into())
}

/// Reads from git or from the disk.
pub fn read_map(typed: &Path) -> Result<Vec<u8>> {
    find(typed)?.map_or_else(|| files::read_map(typed), |blob| blob.read())
}

/// Whether the last commit of the repository around `project` has these bytes in this file.
pub fn has_committed(project: &Path, file: &Path, bytes: &[u8]) -> bool {
    let (Ok(project), Ok(file)) = (project.canonicalize(), file.canonicalize()) else {
        return false;
    };
    let Ok(mut repository) = Repository::containing(&project) else { return false };
    repository.is_offline = true;
    let from_project = format!("./{}", files::with_slashes(&files::seen_from(&project, &file)));
    let Ok(blob) = repository.find("HEAD", &from_project) else { return false };
    Store::open(&repository).and_then(|mut store| store.read(&blob)).is_ok_and(|it| it == bytes)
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
    /// The values that replace those of [`LOCATION`] in the environment.
    location: Option<[PathBuf; 2]>,
    /// Git must fetch nothing, since a project from a stranger may bring its own remote.
    is_offline: bool,
    lfs_objects: OnceLock<Option<PathBuf>>,
}

const LOCATION: [&str; 2] = ["GIT_DIR", "GIT_WORK_TREE"];

impl Repository {
    pub fn here() -> Result<Self> {
        Self::new(Path::new("."), None)
    }

    /// Aliases and hooks set `GIT_DIR`, which makes git take any folder that it starts in for the
    /// top of the work tree. So the top is worked out first.
    pub fn containing(folder: &Path) -> Result<Self> {
        if LOCATION.iter().all(|name| std::env::var_os(name).is_none()) {
            return Self::new(folder, None);
        }
        let locate = |git: &mut Command| -> Result<[PathBuf; 2]> {
            let answer = run(git.args(["rev-parse", "--absolute-git-dir", "--show-toplevel"]))?;
            let mut lines = answer.split(|&byte| byte == b'\n').map(path_from);
            Ok([(); 2].map(|()| lines.next().unwrap_or_default()))
        };
        let own = locate(
            Command::new("git").current_dir(folder).env_remove(LOCATION[0]).env_remove(LOCATION[1]),
        );
        let location = match (own, locate(&mut Command::new("git"))) {
            // The environment wins only over another repository around the one that it names.
            (Ok(own), Ok(named)) if own[0] != named[0] && named[1].starts_with(&own[1]) => named,
            (own, named) => own.or(named)?,
        };
        Self::new(folder, Some(location))
    }

    fn new(folder: &Path, location: Option<[PathBuf; 2]>) -> Result<Self> {
        let unplaced = Self { folder: folder.to_owned(), location, ..Self::default() };
        Ok(Self { prefix: path_from(&unplaced.ask(["rev-parse", "--show-prefix"])?), ..unplaced })
    }

    /// Git counts the path from the top. Where it is not there, it counts from here.
    fn find(&self, revision: &str, path: &str) -> Result<Blob> {
        let is_from_here = path.starts_with("./") || path.starts_with("../");
        if let Some(id) = self.resolve(&format!("{revision}:{path}")).filter(|_| !is_from_here) {
            return Ok(Blob { id, path: self.relative(path.as_bytes()) });
        }
        let path = path.trim_start_matches("./");
        let id = self.resolve(&format!("{revision}:./{path}")).ok_or(RunError::NotInGit)?;
        Ok(Blob { id, path: path.into() })
    }

    pub fn commit(&self, revision: &str) -> Result<String> {
        let object = self.resolve(revision);
        let commit = object.and_then(|id| self.resolve(&format!("{id}^{{commit}}")));
        commit.ok_or_else(|| RunError::NoRevision(revision.to_owned()).into())
    }

    /// A name must not act as an option, and `rev-parse` has `--end-of-options` only since 2.30.
    fn resolve(&self, name: &str) -> Option<String> {
        let name = Some(name).filter(|name| !name.starts_with('-'))?;
        String::from_utf8(self.ask(["rev-parse", "--verify", name]).ok()?).ok()
    }

    pub fn is_shallow(&self) -> bool {
        self.ask(["rev-parse", "--is-shallow-repository"]).is_ok_and(|it| it == b"true")
    }

    /// Finds a path inside git's own folder, and honours `core.hooksPath` and worktrees.
    pub fn own_path(&self, name: &str) -> Result<PathBuf> {
        Ok(path_from(&self.ask(["rev-parse", "--git-path", name])?))
    }

    /// Reads a setting that is a path, and says whether it was made for this repository alone.
    pub fn path_setting(&self, key: &str) -> Option<(PathBuf, bool)> {
        let answer = self.ask(["config", "--show-scope", "--path", "--get", key]).ok()?;
        let (scope, value) = answer.split_at(memchr::memchr(b'\t', &answer)?);
        Some((path_from(&value[1..]), scope == b"local" || scope == b"worktree"))
    }

    pub fn set(&self, key: &str, value: &str) -> Result<()> {
        self.ask(["config", "--local", "--replace-all", key, value]).map(drop)
    }

    /// Reads the file that a Git LFS pointer stands for, if that has been fetched. This never asks
    /// a server, or for a password in the middle of a commit.
    pub fn lfs_object(&self, pointer: &[u8]) -> Option<Vec<u8>> {
        let pointer = Some(pointer).filter(|it| input::is_lfs_pointer(it))?;
        let id =
            str::from_utf8(pointer).ok()?.lines().find_map(|it| it.strip_prefix("oid sha256:"));
        let id = id.filter(|id| id.len() == 64 && id.bytes().all(|it| it.is_ascii_hexdigit()))?;
        let objects = self.lfs_objects.get_or_init(|| {
            let common = path_from(&self.ask(["rev-parse", "--git-common-dir"]).ok()?);
            let storage = self.path_setting("lfs.storage").map_or("lfs".into(), |(path, _)| path);
            Some(self.folder.join(common).join(storage).join("objects"))
        });
        files::read_map(&objects.as_ref()?.join(&id[..2]).join(&id[2..4]).join(id)).ok()
    }

    /// Git lists paths from the top.
    fn relative(&self, listed: &[u8]) -> PathBuf {
        files::seen_from(&self.prefix, &path_from(listed))
    }

    fn git(&self) -> Command {
        let mut command = Command::new("git");
        // Names of maps are full of brackets, which git would take for patterns.
        command.current_dir(&self.folder).env("GIT_LITERAL_PATHSPECS", "1");
        command.envs(LOCATION.iter().zip(self.location.iter().flatten()));
        if self.is_offline {
            command.env("GIT_ALLOW_PROTOCOL", "none");
        }
        command.args(["-c", "diff.relative=false"]);
        command
    }

    fn ask<const N: usize>(&self, arguments: [&str; N]) -> Result<Vec<u8>> {
        run(self.git().args(arguments)).map(|mut line| {
            line.pop_if(|last| *last == b'\n');
            line
        })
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

/// A store reads any number of files through one `git cat-file --batch`.
pub struct Store {
    repository: Repository,
    batch: Child,
    answers: Option<BufReader<ChildStdout>>,
}

impl Store {
    pub fn open(repository: &Repository) -> Result<Self> {
        let mut command = repository.git();
        command.args(["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut batch = command.stderr(Stdio::null()).spawn().map_err(|_| RunError::NoGit)?;
        let answers = batch.stdout.take().map(BufReader::new);
        Ok(Self { repository: repository.clone(), batch, answers })
    }

    pub fn read(&mut self, blob: &Blob) -> Result<Vec<u8>> {
        let Ok(stored) = self.stored(&blob.id) else {
            // Git gives up at a corrupt object, and the next may be sound.
            *self = Self::open(&self.repository)?;
            return Err(RunError::LostInGit.into());
        };
        stored.map(|bytes| self.repository.lfs_object(&bytes).unwrap_or(bytes))
    }

    /// Unlike [`Self::read`], this lets Git LFS ask its server.
    pub fn fetch(&mut self, blob: &Blob) -> Result<Vec<u8>> {
        let (bytes, repository) = (self.read(blob)?, &self.repository);
        if !input::is_lfs_pointer(&bytes) {
            return Ok(bytes);
        }
        let [top, file] = [&repository.relative(b""), &blob.path]
            .map(|it| files::absolute(&repository.folder.join(it)));
        let path = format!("--path={}", files::with_slashes(&files::seen_from(&top, &file)));
        Ok(run(repository.git().args(["cat-file", "--filters", &path, &blob.id])).unwrap_or(bytes))
    }

    /// After the outer error, the batch cannot go on.
    fn stored(&mut self, id: &str) -> io::Result<Result<Vec<u8>>> {
        let pipes = self.batch.stdin.as_mut().zip(self.answers.as_mut());
        let (questions, answers) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        questions.write_all(format!("{id}\n").as_bytes())?;
        let mut header = String::new();
        answers.read_line(&mut header)?;
        let [_, kind, size] = header.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(io::ErrorKind::NotFound.into());
        };
        let size: usize = size.parse().map_err(io::Error::other)?;
        let refusal = match Limit::File.check(size) {
            Ok(()) => (kind != "blob").then(|| Error::from(RunError::NotAFile)),
            Err(limit) => Some(limit.into()),
        };
        // A line feed follows the content.
        if let Some(refusal) = refusal {
            io::copy(&mut answers.take(size as u64 + 1), &mut io::sink())?;
            return Ok(Err(refusal));
        }
        let mut bytes = vec![0; size + 1];
        answers.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(Ok(bytes))
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        // With both pipes closed git ends, and how it ends no longer matters.
        self.answers = None;
        let _ = self.batch.wait();
    }
}

/// Splits `REV:path`. A drive is no revision.
fn split_revision(name: &str) -> Option<(&str, &str)> {
    let from = match name.as_bytes() {
        [b'/' | b'\\', ..] | [b'.', b'/' | b'\\', ..] => return None,
        // This names a side of a merge conflict.
        [b':', b'0'..=b'3', b':', ..] => 2,
        // `HEAD@{10:30}` has a colon of its own.
        _ => name.find("}:").filter(|&end| name[..end].find('{') < name.find(':')).unwrap_or(0),
    };
    let colon = from + name[from..].find(':')?;
    let (revision, path) = (&name[..colon], &name[colon + 1..]);
    let is_letter = matches!(revision.as_bytes(), [letter] if letter.is_ascii_alphabetic());
    let is_drive = is_letter && (cfg!(windows) || path.starts_with(['\\', '/']));
    // `Part 1: Dawn.scx` is a title.
    (!is_drive && !path.starts_with(' ')).then_some((revision, path))
}

/// Files that are made from this map are named after this.
pub fn file_name(typed: &Path) -> String {
    let path =
        split(typed).and_then(|(_, path)| Path::new(path).file_name()).unwrap_or(typed.as_os_str());
    path.to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_revision_is_told_from_a_path() {
        for (revision, path) in [("HEAD~1", "a/b:c"), ("", "a"), (":2", "a"), ("@{10:30}", "a")] {
            assert_eq!(split_revision(&format!("{revision}:{path}")), Some((revision, path)));
        }
        for name in ["a.scx", r"C:\a.scx", "/a:b.scx", "./a:b.scx", "Part 1: Dawn.scx"] {
            assert_eq!(split_revision(name), None);
        }
    }
}
