//! Where a report goes: standard output, or the file named by `--output`.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use strlint::report::Format;

use super::files;
use super::outcome::Failure;
use super::workflow_commands::disarm;

pub struct Output {
    /// `None` once the reader has closed the pipe. The run goes on, so that its status is true.
    stream: Option<Box<dyn Write + Send>>,
    name: String,
    /// The other formats have their own escapes, which must reach their readers unchanged.
    is_plain_text: bool,
}

impl Output {
    pub fn stdout(format: Format) -> Self {
        Self::new(Box::new(anstream::stdout()), String::new(), format)
    }

    fn new(stream: Box<dyn Write + Send>, name: String, format: Format) -> Self {
        let is_plain_text = matches!(format, Format::Human | Format::Concise | Format::Markdown);
        Self { stream: Some(stream), name, is_plain_text }
    }

    pub fn create(path: &Path, format: Format) -> Result<Self, Failure> {
        let name = path.to_string_lossy().into_owned();
        let file = File::create(path)
            .map_err(|error| Failure::about(&name)(files::cannot_write(&error)))?;
        let color = if ColorChoice::global() == ColorChoice::Always {
            ColorChoice::AlwaysAnsi
        } else {
            ColorChoice::Never
        };
        let stream: Box<dyn Write + Send> = Box::new(file);
        Ok(Self::new(Box::new(AutoStream::new(stream, color)), name, format))
    }

    pub fn write(&mut self, text: &str) -> Result<(), Failure> {
        let Some(stream) = &mut self.stream else { return Ok(()) };
        let disarmed = self.is_plain_text.then(|| disarm(text));
        let text = disarmed.as_deref().unwrap_or(text);
        match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
            Err(error) if is_closed_pipe(&error) => self.stream = None,
            result => {
                result.map_err(|error| Failure::about(&self.name)(files::cannot_write(&error)))?
            }
        }
        Ok(())
    }

    pub fn is_closed(&self) -> bool {
        self.stream.is_none()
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

fn is_closed_pipe(error: &io::Error) -> bool {
    const WINDOWS_PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == ErrorKind::BrokenPipe
        || cfg!(windows) && error.raw_os_error() == Some(WINDOWS_PIPE_NOT_CONNECTED)
}
