//! Writes a report, and the remarks beside it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};
use strlint::error::Result;
use strlint::report::{Format, View};
use tempfile::NamedTempFile;
use unicode_width::UnicodeWidthChar;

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
