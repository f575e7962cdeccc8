//! Paths are compared and spelt here, and every file is read within a limit.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufReader, ErrorKind, Read};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use etcetera::BaseStrategy;
use file_id::FileId;
use same_file::Handle;
use strlint::bytes::MapFile;
use strlint::edits::FileError;
use strlint::error::{Cause, Result};
use strlint::file_names;
use strlint::limits::Limit;

use super::error::{RunError, cannot_read};

/// Systems give up on a path after so many links, which ends a loop.
pub const MOST_LINKS: usize = 40;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn has_map_extension(path: &Path) -> bool {
    file_names::is_map(&path.to_string_lossy())
}

pub fn has_export_extension(path: &Path) -> bool {
    file_names::is_export(&path.to_string_lossy())
}

pub fn is_other_document(path: &Path) -> bool {
    file_names::is_other_document(&path.to_string_lossy())
}

pub fn has_extension(path: &Path, known: &[&str]) -> bool {
    file_names::has_extension(&path.to_string_lossy(), known)
}

pub fn refuse_other_spreadsheet(path: &Path) -> Result<()> {
    if has_extension(path, &file_names::OTHER_SPREADSHEETS) {
        Err(FileError::NotXlsx.into())
    } else {
        Ok(())
    }
}

/// Whether a path names the file at `absolute`, which need not exist.
pub fn leads_to(absolute: &Path, path: &Path) -> bool {
    !is_stdin(path) && (absolute == self::absolute(path) || is_same(absolute, path))
}

/// A file is the same by another path too, through a link, or redirected to standard input.
pub fn is_same(input: &Path, other: &Path) -> bool {
    let Some(id) = id_of(other) else { return false };
    if is_stdin(input) {
        return Handle::stdin()
            .is_ok_and(|stdin| Handle::from_path(other).is_ok_and(|it| it == stdin));
    }
    id_of(input) == Some(id)
}

/// Only an ordinary file has an id here.
pub fn id_of(path: &Path) -> Option<FileId> {
    if !path.is_file() {
        return None;
    }
    file_id::get_file_id(path).ok()
}

/// Gives the absolute path, in lower case where the system's names ignore case.
pub fn comparable(path: &Path) -> PathBuf {
    let path = absolute(path);
    if cfg!(any(windows, target_os = "macos")) { in_lower_case(&path) } else { path }
}

/// Gives the rest of a path that lies in or below the folder.
pub fn below(path: &Path, folder: &Path) -> Option<PathBuf> {
    let folder = comparable(folder);
    if !comparable(path).starts_with(&folder) {
        return None;
    }
    Some(absolute(path).components().skip(folder.components().count()).collect())
}

pub fn in_lower_case(path: &Path) -> PathBuf {
    path.to_string_lossy().to_lowercase().into()
}

/// A leading `~` is the user's folder, also where no shell has seen to that.
pub fn with_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// Finds a folder that is named as a shell's variable is, such as `%USERPROFILE%` or `$HOME`.
pub fn variable_in(path: &Path) -> Option<&str> {
    let is_name = |name: &str| {
        name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
            && name.chars().all(|it| it.is_ascii_alphanumeric() || "_():".contains(it))
    };
    let is_variable = |folder: &&str| {
        [("%", "%"), ("${", "}"), ("$", "")].into_iter().any(|(start, end)| {
            folder.strip_prefix(start).and_then(|it| it.strip_suffix(end)).is_some_and(is_name)
        })
    };
    folder_of(path).iter().filter_map(OsStr::to_str).find(is_variable)
}

/// Gives a place in the user's own folder, for what strlint keeps from run to run.
pub fn in_state_folder(name: &str) -> io::Result<PathBuf> {
    let user = etcetera::choose_base_strategy().map_err(io::Error::other)?;
    Ok(user.state_dir().unwrap_or_else(|| user.data_dir()).join("strlint").join(name))
}

/// Works out `..`, so that the ancestors of the result are the folders above it.
pub fn absolute(path: &Path) -> PathBuf {
    let mut absolute = PathBuf::new();
    for component in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        if component != Component::ParentDir || !absolute.pop() {
            absolute.push(component);
        }
    }
    absolute
}

/// Both are absolute, or both count from one folder.
pub fn seen_from(folder: &Path, path: &Path) -> PathBuf {
    pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned())
}

pub fn from_here(path: &Path) -> PathBuf {
    seen_from(&absolute(Path::new(".")), &absolute(path))
}

/// Spells the path as git and other systems do.
pub fn with_slashes(path: &Path) -> String {
    let path = path.to_string_lossy();
    if cfg!(windows) { path.replace('\\', "/") } else { path.into_owned() }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn read_map(path: &Path) -> Result<Vec<u8>> {
    read(path, Limit::File)
}

pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let (stream, size): (Box<dyn Read>, _) = if is_stdin(path) {
        (Box::new(io::stdin()), 0)
    } else {
        open(path, limit).map(|(file, size)| (Box::new(file) as _, size))?
    };
    let mut bytes = Vec::with_capacity(size);
    stream.take(limit.max() as u64 + 1).read_to_end(&mut bytes).map_err(|it| cannot_read(&it))?;
    limit.check(bytes.len())?;
    Ok(bytes)
}

/// A file that cannot be read counts as empty.
pub fn text_of(path: &Path, limit: Limit) -> String {
    String::from_utf8_lossy(&read(path, limit).unwrap_or_default()).into_owned()
}

/// Only an ordinary file is opened, since a named pipe would wait forever.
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
        [0xFF, 0xFE, rest @ ..] | [0xFE, 0xFF, rest @ ..] => !rest.as_chunks().0.contains(&[0, 0]),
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
