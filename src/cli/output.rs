//! A file is written beside its destination and then renamed, so that none is left half-written.
//! Nothing that may hold someone's work is replaced by accident.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf, is_separator};
use std::time::Duration;

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};
use strlint::error::{Cause, Error, Result};
use strlint::file_names;
use strlint::limits::Limit;
use strlint::report::{Format, View};
use strlint::write::NewMap;
use tempfile::{NamedTempFile, TempPath};
use unicode_width::UnicodeWidthChar;

use super::config::Configs;
use super::error::{CliError, Failure, Protected, cannot_write};
use super::{files, words};

/// A report goes to standard output, or to the file that `--output` names.
pub struct Output {
    /// The stream is `None` once the reader has closed the pipe. The run goes on, so its status is true.
    stream: Option<Box<dyn Write + Send>>,
    path: PathBuf,
    /// The file that holds the report until [`Self::finish`].
    temporary: Option<NamedTempFile>,
    format: Format,
}

impl Output {
    pub fn stdout(format: Format) -> Self {
        let stream = Box::new(anstream::stdout());
        Self { stream: Some(stream), path: PathBuf::new(), temporary: None, format }
    }

    pub fn create(path: &Path, format: Format) -> Result<Self> {
        let temporary = destination(path).map(|file| match temporary_for(&file) {
            // A file may be writable in a folder that is not.
            Err(error) if is_denied(&error) && file.exists() => NamedTempFile::new(),
            temporary => temporary,
        });
        let temporary = temporary.transpose().map_err(cannot_write)?;
        let file = match &temporary {
            Some(temporary) => temporary.as_file().try_clone(),
            None => File::options().append(true).open(path),
        };
        let file: Box<dyn Write + Send> = Box::new(file.map_err(cannot_write)?);
        let color = match ColorChoice::global() {
            ColorChoice::Always => ColorChoice::AlwaysAnsi,
            _ => ColorChoice::Never,
        };
        let stream = Box::new(AutoStream::new(file, color));
        Ok(Self { stream: Some(stream), path: path.to_owned(), temporary, format })
    }

    pub fn write(&mut self, text: &str) -> Result<(), Failure> {
        const WINDOWS_PIPE_NOT_CONNECTED: i32 = 233;
        let Some(stream) = &mut self.stream else { return Ok(()) };
        // The other formats have their own escapes, which must reach their readers unchanged.
        let is_plain = matches!(self.format, Format::Human | Format::Concise | Format::Markdown);
        let text = if is_plain { Cow::from(disarm(text)) } else { text.into() };
        if let Err(error) = stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
            let is_closed_pipe = error.kind() == ErrorKind::BrokenPipe
                || cfg!(windows) && error.raw_os_error() == Some(WINDOWS_PIPE_NOT_CONNECTED);
            if !is_closed_pipe {
                return Err(Failure::about(&self.path)(cannot_write(error)));
            }
            self.stream = None;
        }
        Ok(())
    }

    pub fn is_closed(&self) -> bool {
        self.stream.is_none()
    }

    /// Puts the report in its place. Without this call, the earlier file stays as it was.
    pub fn finish(self) -> Result<(), Failure> {
        drop(self.stream);
        let Some((temporary, file)) = self.temporary.zip(destination(&self.path)) else {
            return Ok(());
        };
        let copy =
            |from: &Path| io::copy(&mut File::open(from)?, &mut File::create(&file)?).map(drop);
        #[cfg(unix)]
        let has_hard_links = file.metadata().is_ok_and(|it| it.nlink() > 1);
        #[cfg(not(unix))]
        let has_hard_links = false;
        // A rename would part a file from its other names, and a mounted file allows none.
        let result = if has_hard_links {
            copy(temporary.path())
        } else {
            temporary.into_temp_path().persist(&file).or_else(|failed| copy(&failed.path))
        };
        result.map_err(cannot_write).map_err(Failure::about(&self.path))
    }
}

/// Writes a map or an export, and makes its folder. The name appears only for a file that is whole, on the disk, and
/// reads back as it was written.
pub fn write_file(new: &Path, bytes: &[u8], force: bool) -> Result<()> {
    let new = destination(new).ok_or(CliError::NotAFile)?;
    std::fs::create_dir_all(files::folder_of(&new)).map_err(cannot_write)?;
    let mut temporary = temporary_for(&new).map_err(cannot_write)?;
    let file = temporary.as_file_mut();
    file.write_all(bytes).and_then(|()| file.sync_all()).map_err(cannot_write)?;
    if files::read_map(temporary.path())? != bytes {
        return Err(Cause::VerificationFailed.into());
    }
    rename(temporary.into_temp_path(), &new, force).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => CliError::OutputExists(false).into(),
        _ => cannot_write(error),
    })
}

/// Windows renames no file while a virus scanner or another run is reading it or the one that it
/// replaces, which is over in a moment.
fn rename(mut temporary: TempPath, new: &Path, force: bool) -> io::Result<()> {
    const PAUSE: Duration = Duration::from_millis(50);
    let mut tries_left = if cfg!(windows) { 10 } else { 0 };
    loop {
        let renamed = if force { temporary.persist(new) } else { temporary.persist_noclobber(new) };
        let Err(failed) = renamed else { return Ok(()) };
        if tries_left == 0 || failed.error.kind() == ErrorKind::AlreadyExists {
            return Err(failed.error);
        }
        temporary = failed.path;
        tries_left -= 1;
        std::thread::sleep(PAUSE);
    }
}

/// Follows links to the name that a rename must replace. A device, a pipe and an open stream such
/// as `/dev/stdout` have none.
fn destination(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..files::MOST_LINKS {
        let folder = files::folder_of(&path);
        let holds_streams = |it: PathBuf| it.starts_with("/proc") || it == Path::new("/dev/fd");
        if folder.canonicalize().is_ok_and(holds_streams) {
            return None;
        }
        match path.read_link() {
            Ok(target) => path = folder.join(target),
            Err(_) => {
                let is_device =
                    cfg!(windows) && files::absolute(&path).to_string_lossy().starts_with(r"\\.\");
                return (!is_device && (path.is_file() || !path.exists())).then_some(path);
            }
        }
    }
    None
}

/// Gives the file that writing to this path would make or replace, with every link followed, even
/// if its folder is still to be made.
pub fn real_destination(path: &Path) -> Option<PathBuf> {
    let file = destination(path)?;
    let real = |folder: &Path| {
        let (real, rest) = (folder.canonicalize().ok()?, file.strip_prefix(folder).ok()?);
        Some(real.iter().chain(rest).collect())
    };
    file.ancestors().find_map(real).or(Some(files::absolute(&file)))
}

/// An archive must not get the name of a bare scenario.
pub fn check_extension(path: &Path, new: &NewMap) -> Result<()> {
    refuse_if(!new.is_bare && files::has_extension(path, &["chk"]), CliError::WrongExtension)
}

/// The new file gets the mode of the one that it will replace before it gets any content.
fn temporary_for(file: &Path) -> io::Result<NamedTempFile> {
    // It is opened as any new file is, since a temporary one is private, and on Windows marked so.
    let temporary = tempfile::Builder::new()
        .prefix(".strlint-")
        .suffix(".tmp")
        .make_in(files::folder_of(file), |path| File::create_new(path))?;
    #[cfg(unix)]
    if let Ok(earlier) = file.metadata() {
        // Only root may give a file away, and some file systems have no modes.
        let _ = fchown(temporary.as_file(), Some(earlier.uid()), Some(earlier.gid()));
        let _ = temporary.as_file().set_permissions(earlier.permissions());
    }
    Ok(temporary)
}

pub fn has_content(path: &Path) -> bool {
    destination(path).is_some_and(|file| file.metadata().is_ok_and(|it| it.len() > 0))
}

/// A report replaces only plain text that is neither an input nor an export.
pub fn check_report(path: &Path, inputs: &[&Path], configs: &Configs) -> Result<()> {
    check_not_folder(path)?;
    check_not_text_or_config(path, configs)?;
    check_not_map_or_input(path, inputs)?;
    check_writable(path)
}

/// An export may replace another, though a workbook is no plain text.
pub fn check_export(path: &Path, map: &Path, configs: &Configs) -> Result<()> {
    check_not_config(path, configs)?;
    if files::has_extension(path, &file_names::WORKBOOKS)
        && !files::is_same(map, path)
        && !files::holds_map(path)
    {
        return Ok(());
    }
    check_not_map_or_input(path, &[map])
}

/// Refuses a map's or an export's destination before any work is spent on it.
pub fn check_destination(new: &Path, force: bool) -> Result<()> {
    check_not_folder(new)?;
    destination(new).ok_or(CliError::NotAFile)?;
    check_new_folders(new)?;
    check_writable(new)?;
    refuse_if(!force && new.symlink_metadata().is_ok(), CliError::OutputExists(false))
}

/// A path that ends in a slash names a folder, even one that does not exist yet.
pub fn check_not_folder(new: &Path) -> Result<()> {
    if !new.is_dir() && !new.to_string_lossy().trim_end_matches('.').ends_with(is_separator) {
        return Ok(());
    }
    Err(Error::from(CliError::NotAFile).advising(|lang| words::add_a_name(lang).to_owned()))
}

/// Refuses a folder that cannot be made, or whose name was meant to lead somewhere else.
fn check_new_folders(new: &Path) -> Result<()> {
    let existing = new.ancestors().find(|it| it.exists()).unwrap_or(Path::new(""));
    if existing != new && existing.is_file() {
        return Err(CliError::FileInPath(files::with_slashes(&files::from_here(existing))).into());
    }
    let rest = new.strip_prefix(existing).unwrap_or(new);
    if let Some(name) = files::variable_in(rest) {
        return Err(CliError::VariableInPath(name.to_owned()).into());
    }
    let first = files::folder_of(rest).iter().next().unwrap_or_default().to_string_lossy();
    let is_drive = matches!(first.as_bytes(), [letter, b':'] if letter.is_ascii_alphabetic());
    refuse_if(is_drive && !cfg!(windows), CliError::DriveInPath(first.into_owned()))
}

/// A pipe does not say which file feeds it, so only the bytes can.
pub fn is_input(path: &Path, input: &Path, input_bytes: &[u8]) -> bool {
    files::is_same(input, path)
        || files::is_stdin(input) && files::read_map(path).is_ok_and(|held| held == input_bytes)
}

pub fn check_not_input(path: &Path, input: &Path, input_bytes: &[u8]) -> Result<()> {
    refuse_if(is_input(path, input, input_bytes), CliError::OutputIsInput(Protected::Input))
}

/// Only `export` may replace exported text, whatever `--force` says.
pub fn check_not_text_or_config(path: &Path, configs: &Configs) -> Result<()> {
    check_not_config(path, configs)?;
    check_not_text(path)
}

pub fn check_not_text(path: &Path) -> Result<()> {
    // An archive need not be read to its end.
    if files::with_map(path, |file| Ok(file.part(0..4).starts_with(b"MPQ\x1A"))) == Ok(true) {
        return Ok(());
    }
    let is_export = |bytes: Vec<u8>| {
        let is_workbook =
            bytes.starts_with(b"PK") && memchr::memmem::find(&bytes, b"xl/workbook").is_some();
        is_workbook || files::is_text(&bytes) && is_exported_text(&bytes)
    };
    refuse_if(content(path).is_ok_and(is_export), CliError::OutputIsInput(Protected::ExportedText))
}

pub fn check_not_config(path: &Path, configs: &Configs) -> Result<()> {
    refuse_if(configs.is_config(path), CliError::OutputIsInput(Protected::Config))
}

/// A damaged map may have lost every mark of one, so only what is seen to be text is let go.
fn check_not_map_or_input(path: &Path, inputs: &[&Path]) -> Result<()> {
    let is_precious = files::has_map_extension(path)
        || !content(path).is_ok_and(|bytes| files::is_text(&bytes))
        || inputs.iter().any(|input| files::is_same(input, path))
        || files::holds_map(path);
    refuse_if(is_precious, CliError::OutputIsInput(Protected::Input))
}

/// A rename asks only for the folder's permission, and root needs none, so the file is asked here.
fn check_writable(path: &Path) -> Result<()> {
    let is_read_only = path.is_file()
        && (path.metadata().is_ok_and(|it| it.permissions().readonly())
            || File::options().write(true).open(path).is_err_and(|it| is_denied(&it)));
    refuse_if(is_read_only, CliError::OutputIsReadOnly)
}

fn is_denied(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
}

fn refuse_if(is_refused: bool, error: CliError) -> Result<()> {
    if is_refused { Err(error.into()) } else { Ok(()) }
}

/// Reads as much as `import` would. What is no ordinary file has nothing to lose.
fn content(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path.is_file() {
        File::open(path)?.take(Limit::Edited.max() as u64).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// One line is enough: the header, an id and a tab, or a gettext entry. No report has such a line.
/// Only ASCII is looked at, since that survives a save in the wrong encoding.
fn is_exported_text(bytes: &[u8]) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.split(['\n', '\r']).any(|line| {
        let line = line.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
        let has_id =
            line.split_once('\t').is_some_and(|(id, _)| id.trim_end().parse::<u32>().is_ok());
        let is_entry =
            line.strip_prefix("msgid").is_some_and(|it| it.trim_start().starts_with('"'));
        has_id || is_entry || line.starts_with("strlint text ")
    })
}

pub fn choose_color(flag: Option<clap::ColorChoice>) {
    match flag {
        Some(clap::ColorChoice::Always) => ColorChoice::Always.write_global(),
        Some(clap::ColorChoice::Never) => ColorChoice::Never.write_global(),
        Some(clap::ColorChoice::Auto) | None => {}
    }
}

/// Writes to standard error.
pub fn remark(text: &str) {
    // With standard error gone there is nobody left to tell.
    let _ = anstream::stderr().write_all(disarm(text).as_bytes());
}

/// The bar draws on standard error, and only if that is a terminal.
pub fn progress_bar(steps: usize, view: &View) -> ProgressBar {
    let bar = if view.quiet { ProgressBar::hidden() } else { ProgressBar::new(steps as u64) };
    bar.with_style(ProgressStyle::default_bar().progress_chars("█░"))
}

/// GitHub's runner obeys a line that starts with `::`, even after white space, and `##[` anywhere.
/// This keeps a file's name or a map's text from giving it orders. The text is whole lines.
fn disarm(text: &str) -> String {
    text.split_inclusive(['\n', '\r']).map(disarm_line).collect()
}

fn disarm_line(line: &str) -> Cow<'_, str> {
    // Styles may be stripped on the way out, which joins what they stand between.
    let plain = strip_str(line).to_string();
    let rest = plain.trim_start_matches(|c: char| c.is_whitespace() || c.width() == Some(0));
    let starts_command = rest.starts_with("::");
    if !starts_command && !plain.contains("##[") {
        return line.into();
    }
    // Behind `./`, a name still leads to its file.
    let (indent, guard) =
        (&plain[..plain.len() - rest.len()], if starts_command { "./" } else { "" });
    format!("{indent}{guard}{rest}").replace("##[", "## [").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_found_behind_white_space_and_styles() {
        let text = "a::b\n \u{3000}\x1B[1m:\x1B[0m:error::x\n\x1B[1mkept\x1B[0m\nx #\x1B[0m##[y]\n";
        assert_eq!(disarm(text), "a::b\n \u{3000}./::error::x\n\x1B[1mkept\x1B[0m\nx ### [y]\n");
    }
}
