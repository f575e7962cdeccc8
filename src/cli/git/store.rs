//! Reading any number of files out of a repository through one `git cat-file --batch`.

use std::io;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use strlint::error::{Error, Result};
use strlint::input;
use strlint::limits::Limit;

use super::lfs::Lfs;
use super::repository::{Blob, Repository, run};
use crate::cli::error::CliError;

pub struct Store {
    repository: Repository,
    lfs: Lfs,
    batch: Child,
    /// `None` once it is closed, which ends the batch.
    pipes: Option<(ChildStdin, BufReader<ChildStdout>)>,
}

impl Store {
    pub fn open(repository: &Repository) -> Result<Self> {
        let mut command = repository.git();
        command.args(["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut batch = command.stderr(Stdio::null()).spawn().map_err(|_| CliError::NoGit)?;
        let pipes = batch.stdin.take().zip(batch.stdout.take().map(BufReader::new));
        Ok(Self { repository: repository.clone(), lfs: Lfs::of(repository), batch, pipes })
    }

    /// For a Git LFS pointer, the file that it stands for, if that has been fetched.
    pub fn read(&mut self, blob: &Blob) -> Result<Vec<u8>> {
        let stored = self.stored(&blob.id).or_else(|_| {
            // Git gives up at a corrupt object, and the next may be sound.
            *self = Self::open(&self.repository)?;
            Err(CliError::LostInGit.into())
        });
        Ok(self.lfs.resolve(stored.flatten()?))
    }

    /// [`Self::read`], and if need be Git LFS asks its server.
    pub fn fetch(&mut self, blob: &Blob) -> Result<Vec<u8>> {
        let bytes = self.read(blob)?;
        if !input::is_lfs_pointer(&bytes) {
            return Ok(bytes);
        }
        let path = format!("--path={}", self.repository.path_from_top(&blob.path));
        let filtered =
            run(self.repository.git().args(["cat-file", "--filters"]).arg(path).arg(&blob.id));
        Ok(filtered.unwrap_or(bytes))
    }

    /// After the outer error, the batch cannot go on.
    fn stored(&mut self, id: &str) -> io::Result<Result<Vec<u8>>> {
        let (questions, answers) = self.pipes.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        questions.write_all(format!("{id}\n").as_bytes())?;
        let mut header = String::new();
        answers.read_line(&mut header)?;
        let [_, kind, size] = header.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(io::ErrorKind::NotFound.into());
        };
        let size: usize = size.parse().map_err(io::Error::other)?;
        let refusal = match Limit::File.check(size) {
            Ok(()) => (kind != "blob").then(|| Error::from(CliError::NotAFile)),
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
        self.pipes = None;
        // Everything that was asked for has been read, however git ends.
        let _ = self.batch.wait();
    }
}
