//! Writes a report, and the remarks beside it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};
use strlint::error::Result;
use strlint::report::{Format, View};
use tempfile::NamedTempFile;

use super::disarming::disarm;
use super::saving::{is_denied, temporary_for};
use crate::host::error::{Failure, cannot_write};
use crate::host::links::destination;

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
        // A pipe or a device has no destination, and is written directly.
        let temporary = match destination(path) {
            Some(file) => Some(temporary_for_report(&file).map_err(cannot_write)?),
            None => None,
        };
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
        let Some(stream) = &mut self.stream else { return Ok(()) };
        // The other formats have their own escapes, which must reach their readers unchanged.
        let is_plain = matches!(self.format, Format::Human | Format::Concise | Format::Markdown);
        let text = if is_plain { Cow::from(disarm(text)) } else { text.into() };

        match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
            Ok(()) => {}
            Err(error) if is_closed_pipe(&error) => self.stream = None,
            Err(error) => return Err(Failure::about(&self.path)(cannot_write(error))),
        }
        Ok(())
    }

    pub fn is_closed(&self) -> bool {
        self.stream.is_none()
    }

    /// Puts the report in its place. Without this call, the earlier file stays as it was.
    pub fn finish(self) -> Result<(), Failure> {
        drop(self.stream);
        let Some(temporary) = self.temporary else { return Ok(()) };
        let Some(file) = destination(&self.path) else { return Ok(()) };
        put_in_place(temporary, &file).map_err(cannot_write).map_err(Failure::about(&self.path))
    }
}

fn temporary_for_report(file: &Path) -> io::Result<NamedTempFile> {
    match temporary_for(file) {
        // A file may be writable in a folder that is not.
        Err(error) if is_denied(&error) && file.exists() => NamedTempFile::new(),
        temporary => temporary,
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    const WINDOWS_PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == ErrorKind::BrokenPipe
        || (cfg!(windows) && error.raw_os_error() == Some(WINDOWS_PIPE_NOT_CONNECTED))
}

fn put_in_place(temporary: NamedTempFile, file: &Path) -> io::Result<()> {
    // A rename would part the file from its other names.
    if has_hard_links(file) {
        return copy_content(temporary.path(), file);
    }
    match temporary.into_temp_path().persist(file) {
        Ok(()) => Ok(()),
        // A mounted file allows no rename.
        Err(failed) => copy_content(&failed.path, file),
    }
}

#[cfg(unix)]
fn has_hard_links(file: &Path) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.nlink() > 1)
}

#[cfg(not(unix))]
fn has_hard_links(_: &Path) -> bool {
    false
}

/// Unlike `fs::copy`, this leaves the permissions of `to` as they are.
fn copy_content(from: &Path, to: &Path) -> io::Result<()> {
    io::copy(&mut File::open(from)?, &mut File::create(to)?)?;
    Ok(())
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

pub fn remark_line(line: &str) {
    remark(&format!("{line}\n"));
}

/// The bar draws on standard error, and only if that is a terminal.
pub fn progress_bar(steps: usize, view: &View) -> ProgressBar {
    let bar = if view.quiet { ProgressBar::hidden() } else { ProgressBar::new(steps as u64) };
    bar.with_style(ProgressStyle::default_bar().progress_chars("█░"))
}
