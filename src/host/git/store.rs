//! Reads the content of files that git has stored.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use strlint::error::Result;
use strlint::input;
use strlint::limits::Limit;

use super::{Blob, Repository};
use crate::host::error::RunError;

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
        let bytes = stored?;
        Ok(self.repository.lfs_object(&bytes).unwrap_or(bytes))
    }

    /// Unlike [`Self::read`], this lets Git LFS ask its server.
    pub fn fetch(&mut self, blob: &Blob) -> Result<Vec<u8>> {
        let bytes = self.read(blob)?;
        if !input::is_lfs_pointer(&bytes) {
            return Ok(bytes);
        }
        Ok(self.repository.read_through_filters(blob).unwrap_or(bytes))
    }

    /// After the outer error, the batch cannot go on. The inner one refuses only this object.
    fn stored(&mut self, id: &str) -> io::Result<Result<Vec<u8>>> {
        let questions = self.batch.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        let answers = self.answers.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        questions.write_all(format!("{id}\n").as_bytes())?;

        let mut header = String::new();
        answers.read_line(&mut header)?;
        let words: Vec<_> = header.split_whitespace().collect();
        let [_id, kind, size] = words[..] else {
            return Err(io::ErrorKind::NotFound.into());
        };
        let size: usize = size.parse().map_err(io::Error::other)?;

        // A line feed follows the content.
        if let Err(refusal) = check_object(kind, size) {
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

fn check_object(kind: &str, size: usize) -> Result<()> {
    Limit::File.check(size)?;
    if kind != "blob" {
        return Err(RunError::NotAFile.into());
    }
    Ok(())
}
