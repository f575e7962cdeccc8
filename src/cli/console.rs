//! Sends a session's report and remarks where its flags ask for them.

use std::path::Path;

use strlint::lang::{Lang, printable};
use strlint::report::{Format, human};

use super::output::{self, Output};
use super::{overwriting, words};
use crate::host::error::{Failure, Misuse, Status};
use crate::host::files;
use crate::host::session::Session;

/// Most commands have no format for machines but JSON.
pub fn wants_json(session: &Session) -> Result<bool, Failure> {
    match session.view.format {
        Format::Human => Ok(false),
        Format::Json => Ok(true),
        _ => Err(Misuse::NoSuchFormat.into()),
    }
}

/// `-o -` means standard output, and so names no file.
pub fn output_file(session: &Session) -> Option<&Path> {
    session.flags.output.as_deref().filter(|path| !files::is_stdin(path))
}

/// Opens standard output, or `--output` if nothing of worth is lost by that.
pub fn open_report(session: &Session, inputs: &[&Path]) -> Result<Output, Failure> {
    let Some(path) = output_file(session) else { return Ok(Output::stdout(session.view.format)) };
    overwriting::check_report(path, inputs, &session.configs).map_err(Failure::about(path))?;
    Output::create(path, session.view.format).map_err(Failure::about(path))
}

/// Prints a command's whole result. A failure goes to standard output rather than over an
/// earlier report.
pub fn print(
    session: &Session,
    text: &str,
    inputs: &[&Path],
    status: Status,
) -> Result<Status, Failure> {
    let mut output = open_report(session, inputs)?;
    if status == Status::Error && keeps_earlier_report(session) {
        output = Output::stdout(session.view.format);
    }
    output.write(text)?;
    output.finish()?;
    Ok(status)
}

/// Prints the report of a run that could read only some of its inputs. That is a result, and so
/// replaces an earlier report, though the run has failed.
pub fn print_partial(session: &Session, text: &str, inputs: &[&Path]) -> Result<Status, Failure> {
    let mut output = open_report(session, inputs)?;
    output.write(text)?;
    output.finish()?;
    Ok(Status::Error)
}

/// Says whether a run that has failed leaves an earlier report in place, and tells the user if so.
pub fn keeps_earlier_report(session: &Session) -> bool {
    let Some(file) = output_file(session) else { return false };
    if !overwriting::has_content(file) {
        return false;
    }
    let name = printable(&file.to_string_lossy());
    output::remark_line(&words::kept_earlier(session.lang(), name));
    true
}

pub fn say(session: &Session, words: fn(Lang) -> &'static str) {
    output::remark_line(words(session.lang()));
}

pub fn complain(session: &Session, failure: &Failure) {
    output::remark(&human::error(&failure.name, &failure.error, session.lang()));
}
