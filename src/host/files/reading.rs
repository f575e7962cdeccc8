//! Every file is read within a limit.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::fs::File;
use std::io::{BufReader, ErrorKind, Read};
use std::ops::Range;
use std::path::Path;
use std::{fs, io};

use strlint::bytes::MapFile;
use strlint::error::{Cause, Result};
use strlint::limits::Limit;

use super::is_stdin;
use crate::host::error::{RunError, cannot_read};

pub fn read_map(path: &Path) -> Result<Vec<u8>> {
    read(path, Limit::File)
}

pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    if is_stdin(path) {
        return read_stream(io::stdin(), 0, limit);
    }
    let (file, size) = open(path, limit)?;
    read_stream(file, size, limit)
}

fn read_stream(stream: impl Read, expected_size: usize, limit: Limit) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected_size);
    // One byte more shows that the stream is too long.
    let mut stream = stream.take(limit.max() as u64 + 1);
    stream.read_to_end(&mut bytes).map_err(|error| cannot_read(&error))?;
    limit.check(bytes.len())?;
    Ok(bytes)
}

/// A file that cannot be read counts as empty.
pub fn text_of(path: &Path, limit: Limit) -> String {
    String::from_utf8_lossy(&read(path, limit).unwrap_or_default()).into_owned()
}

/// Gives the file with its size. Only an ordinary file is opened, since a named pipe would wait
/// forever.
fn open(path: &Path, limit: Limit) -> Result<(File, usize)> {
    let metadata = fs::metadata(path).map_err(|error| cannot_read(&error))?;
    if !metadata.is_file() {
        return Err(RunError::NotAFile.into());
    }
    let size = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
    limit.check(size)?;
    Ok((File::open(path).map_err(|error| cannot_read(&error))?, size))
}

/// Every map has a NUL near its start, or at least the 0x1A that ends an archive's magic.
pub fn is_text(bytes: &[u8]) -> bool {
    match bytes {
        // Windows PowerShell's `>` saves text as UTF-16.
        [0xFF, 0xFE, rest @ ..] | [0xFE, 0xFF, rest @ ..] => {
            let (units, _) = rest.as_chunks();
            !units.contains(&[0, 0])
        }
        _ => memchr::memchr2(0, 0x1A, bytes).is_none() && !strlint::input::is_lfs_pointer(bytes),
    }
}

pub fn holds_map(path: &Path) -> bool {
    with_map(path, |file| strlint::input::open(file).map(drop)).is_ok()
}

/// The map stays on the disk, so that a lint never reads its sounds. If a part that `work` asked
/// for could not be read, its result is thrown away.
pub fn with_map<T>(path: &Path, work: impl FnOnce(&dyn MapFile) -> Result<T>) -> Result<T> {
    if is_stdin(path) {
        return work(&read_map(path)?.as_slice());
    }
    let (file, size) = open(path, Limit::File)?;
    let reader = RefCell::new(BufReader::new(file));
    let file = OnDisk { reader, position: Cell::new(0), size, fault: OnceCell::new() };
    let result = work(&file);
    match file.fault.get() {
        None => result,
        Some(fault) if fault.kind() == ErrorKind::UnexpectedEof => Err(Cause::CutShort.into()),
        Some(fault) => Err(cannot_read(fault)),
    }
}

struct OnDisk {
    reader: RefCell<BufReader<File>>,
    /// The reader's position is kept here, because asking for it is a system call, and a seek from
    /// the start would throw the reader's buffer away.
    position: Cell<usize>,
    size: usize,
    fault: OnceCell<io::Error>,
}

impl OnDisk {
    fn read(&self, range: Range<usize>) -> io::Result<Vec<u8>> {
        let mut reader = self.reader.borrow_mut();
        let distance = range.start as i64 - self.position.get() as i64;
        self.position.set(range.end);
        reader.seek_relative(distance)?;

        let mut bytes = vec![0; range.len()];
        reader.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

impl MapFile for OnDisk {
    fn size(&self) -> usize {
        self.size
    }

    fn part(&self, range: Range<usize>) -> Cow<'_, [u8]> {
        let range = range.start..range.end.min(self.size);
        if range.is_empty() || self.fault.get().is_some() {
            return Cow::default();
        }
        match self.read(range) {
            Ok(bytes) => Cow::Owned(bytes),
            Err(fault) => {
                self.fault.get_or_init(|| fault);
                Cow::default()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_come_in_any_order_and_a_file_that_shrinks_gives_no_result() {
        let bytes: Vec<_> = (0..100_000).map(|at| (at % 251) as u8).collect();
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &bytes).unwrap();
        let result = with_map(file.path(), |on_disk| {
            for range in [5..9, 9..20, 0..3, 70_000..99_000, 10..40_000, 99_990..200_000, 7..7] {
                assert_eq!(on_disk.part(range.clone()), bytes.as_slice().part(range));
            }
            file.as_file().set_len(1000).unwrap();
            Ok(on_disk.part(50_000..50_010).len())
        });
        assert_eq!(result, Err(Cause::CutShort.into()));
    }
}
