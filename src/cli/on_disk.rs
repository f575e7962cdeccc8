//! A map that stays on the disk, so that a lint never reads its sounds.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::ops::Range;
use std::path::Path;

use strlint::bytes::MapFile;
use strlint::error::{Cause, Result};
use strlint::limits::Limit;
use strlint::lint::{self, Report, Settings};

use super::files;

pub fn check(path: &Path, settings: &Settings) -> Result<Report> {
    check_as(path, path, settings)
}

/// `name` is what the report calls it.
pub fn check_as(path: &Path, name: &Path, settings: &Settings) -> Result<Report> {
    with_map(path, |file| lint::check_file(&name.to_string_lossy(), file, settings))
}

pub fn holds_map(path: &Path) -> bool {
    with_map(path, |file| strlint::input::open(file).map(drop)).is_ok()
}

/// What `work` makes of the file, unless a part that it asked for could not be read.
pub fn with_map<T>(path: &Path, work: impl FnOnce(&dyn MapFile) -> Result<T>) -> Result<T> {
    if files::is_stdin(path) {
        return work(&files::read_map(path)?.as_slice());
    }
    let (file, size) = files::open(path, Limit::File)?;
    let reader = RefCell::new(BufReader::new(file));
    let file = OnDisk { reader, position: Cell::new(0), size, fault: OnceCell::new() };
    let result = work(&file);
    match file.fault.get() {
        None => result,
        Some(fault) if fault.kind() == ErrorKind::UnexpectedEof => Err(Cause::CutShort.into()),
        Some(fault) => Err(files::cannot_read(fault)),
    }
}

struct OnDisk {
    reader: RefCell<BufReader<File>>,
    /// Kept here because asking the reader is a system call, and a seek from the start would
    /// throw its buffer away.
    position: Cell<usize>,
    size: usize,
    fault: OnceCell<io::Error>,
}

impl OnDisk {
    fn read(&self, range: Range<usize>) -> io::Result<Vec<u8>> {
        let mut reader = self.reader.borrow_mut();
        reader.seek_relative(range.start as i64 - self.position.replace(range.end) as i64)?;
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
        self.read(range).map(Cow::from).unwrap_or_else(|fault| {
            self.fault.get_or_init(|| fault);
            Cow::default()
        })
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
