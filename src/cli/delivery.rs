//! A release goes to its output, unless that is up to date or may hold someone's work.

use std::path::Path;

use strlint::error::{Error, Result};
use strlint::lang::printable;
use strlint::report::Delivery;
use strlint::write::NewMap;

use super::saving::{self, IfExists};
use super::{ledger, output, overwriting, words};
use crate::host::error::{Occupant, Protected, RunError, is_refused_by_system};
use crate::host::session::Session;
use crate::host::{files, git};

#[derive(Clone, Copy)]
pub struct WriteMode<'a> {
    /// The folder of the release's `strlint.toml`.
    pub project: &'a Path,
    pub replaces: Replaces,
    pub dry_run: bool,
}

/// Says which file at the output may go.
#[derive(Clone, Copy)]
pub enum Replaces {
    Nothing,
    /// A `Known` file may go, unless it is another project's release. Two watchers would otherwise
    /// replace each other's release forever.
    Own,
    /// Nothing is lost with a file that strlint wrote, or that the project's repository has.
    Known,
    Anything,
}

pub fn deliver(
    session: &Session,
    output: &Path,
    new: &NewMap,
    mode: WriteMode,
) -> Result<Delivery> {
    let earlier = read_earlier(session, output, new)?;
    if earlier.as_ref() == Some(&new.file) {
        if !mode.dry_run {
            // A teammate may have built it. If no note can be made, the next write says so.
            let _ = ledger::record(&new.file, mode.project);
        }
        return Ok(Delivery::UpToDate);
    }

    overwriting::check_destination(output, IfExists::Replace)?;
    if let Some(earlier) = &earlier {
        check_replaceable(output, earlier, mode)?;
    }
    if mode.dry_run {
        return Ok(Delivery::WouldBeWritten);
    }

    // The note comes first, so that a run which is killed in between leaves no release unknown.
    if let Err(error) = ledger::record(&new.file, mode.project) {
        output::remark_line(&printable(&words::not_recorded(session.lang(), error)));
    }
    let if_exists = if earlier.is_some() { IfExists::Replace } else { IfExists::Refuse };
    saving::write_file(output, &new.file, if_exists).map_err(with_game_in_mind)?;
    Ok(Delivery::Written)
}

/// Says how the output stands to the release, and changes nothing.
pub fn check(session: &Session, output: &Path, new: &NewMap) -> Result<Delivery> {
    Ok(match read_earlier(session, output, new)? {
        None => Delivery::Absent,
        Some(earlier) if earlier == new.file => Delivery::UpToDate,
        Some(_) => Delivery::OutOfDate,
    })
}

/// Reads the file that is there, once the release is known to suit its output.
fn read_earlier(session: &Session, output: &Path, new: &NewMap) -> Result<Option<Vec<u8>>> {
    overwriting::check_not_config(output, &session.configs)?;
    overwriting::check_extension(output, new)?;
    if !output.is_file() {
        return Ok(None);
    }
    files::read_map(output).map(Some).map_err(with_game_in_mind)
}

fn check_replaceable(output: &Path, earlier: &[u8], mode: WriteMode) -> Result<()> {
    overwriting::check_not_text(output)?;
    match mode.replaces {
        Replaces::Anything => return Ok(()),
        Replaces::Nothing => return Err(RunError::OutputExists(Occupant::AnyFile).into()),
        Replaces::Own => check_not_from_other_project(earlier, mode.project)?,
        Replaces::Known => {}
    }
    if ledger::has(output, earlier) || git::has_committed(mode.project, output, earlier) {
        return Ok(());
    }
    Err(RunError::OutputExists(Occupant::UnknownRelease).into())
}

fn check_not_from_other_project(earlier: &[u8], project: &Path) -> Result<()> {
    let Some(other) = ledger::other_project(earlier, project) else { return Ok(()) };
    let other = Protected::OtherProject(other.to_string_lossy().into_owned());
    Err(RunError::OutputIsInput(other).into())
}

fn with_game_in_mind(error: Error) -> Error {
    if !is_refused_by_system(&error) {
        return error;
    }
    error.advising(|lang| words::game_may_hold(lang).to_owned())
}
