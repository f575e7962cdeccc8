//! Says what an output may replace. Nothing that may hold someone's work is replaced by accident.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, is_separator};

use strlint::edits::text_file;
use strlint::error::{Error, Result};
use strlint::file_names;
use strlint::limits::Limit;
use strlint::mpq::MAGIC;
use strlint::write::NewMap;

use super::saving::{IfExists, is_denied};
use super::words;
use crate::host::config::Configs;
use crate::host::error::{Occupant, Protected, RunError};
use crate::host::files;
use crate::host::links::destination;

/// An archive must not get the name of a bare scenario.
pub fn check_extension(path: &Path, new: &NewMap) -> Result<()> {
    refuse_if(!new.is_bare && files::has_extension(path, &["chk"]), RunError::WrongExtension)
}

pub fn has_content(path: &Path) -> bool {
    let Some(file) = destination(path) else { return false };
    file.metadata().is_ok_and(|metadata| metadata.len() > 0)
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
pub fn check_destination(new: &Path, if_exists: IfExists) -> Result<()> {
    check_not_folder(new)?;
    refuse_if(destination(new).is_none(), RunError::NotAFile)?;
    check_new_folders(new)?;
    check_writable(new)?;
    let is_in_the_way = if_exists == IfExists::Refuse && new.symlink_metadata().is_ok();
    refuse_if(is_in_the_way, RunError::OutputExists(Occupant::AnyFile))
}

/// A path that ends in a slash names a folder, even one that does not exist yet.
pub fn check_not_folder(new: &Path) -> Result<()> {
    let ends_in_slash = new.to_string_lossy().trim_end_matches('.').ends_with(is_separator);
    if !new.is_dir() && !ends_in_slash {
        return Ok(());
    }
    Err(Error::from(RunError::NotAFile).advising(|lang| words::add_a_name(lang).to_owned()))
}

/// Refuses a folder that cannot be made, or whose name was meant to lead somewhere else.
fn check_new_folders(new: &Path) -> Result<()> {
    let existing = new.ancestors().find(|it| it.exists()).unwrap_or(Path::new(""));
    if existing != new && existing.is_file() {
        return Err(RunError::FileInPath(files::with_slashes(&files::from_here(existing))).into());
    }

    let rest = new.strip_prefix(existing).unwrap_or(new);
    if let Some(name) = files::variable_in(rest) {
        return Err(RunError::VariableInPath(name.to_owned()).into());
    }

    let first = files::folder_of(rest).iter().next().unwrap_or_default().to_string_lossy();
    let is_drive = matches!(first.as_bytes(), [letter, b':'] if letter.is_ascii_alphabetic());
    refuse_if(is_drive && !cfg!(windows), RunError::DriveInPath(first.into_owned()))
}

/// A pipe does not say which file feeds it, so only the bytes can.
pub fn is_input(path: &Path, input: &Path, input_bytes: &[u8]) -> bool {
    files::is_same(input, path)
        || (files::is_stdin(input) && files::read_map(path).is_ok_and(|held| held == input_bytes))
}

pub fn check_not_input(path: &Path, input: &Path, input_bytes: &[u8]) -> Result<()> {
    refuse_if(is_input(path, input, input_bytes), RunError::OutputIsInput(Protected::Input))
}

/// Only `export` may replace exported text, whatever `--force` says.
pub fn check_not_text_or_config(path: &Path, configs: &Configs) -> Result<()> {
    check_not_config(path, configs)?;
    check_not_text(path)
}

pub fn check_not_text(path: &Path) -> Result<()> {
    // An archive need not be read to its end.
    if starts_as_archive(path) {
        return Ok(());
    }
    let is_export =
        content(path).is_ok_and(|bytes| is_workbook(&bytes) || is_exported_text(&bytes));
    refuse_if(is_export, RunError::OutputIsInput(Protected::ExportedText))
}

pub fn check_not_config(path: &Path, configs: &Configs) -> Result<()> {
    refuse_if(configs.is_config(path), RunError::OutputIsInput(Protected::Config))
}

/// A damaged map may not look like a map at all, so only a file that is plain text may be replaced.
fn check_not_map_or_input(path: &Path, inputs: &[&Path]) -> Result<()> {
    let is_precious = files::has_map_extension(path)
        || !content(path).is_ok_and(|bytes| files::is_text(&bytes))
        || inputs.iter().any(|input| files::is_same(input, path))
        || files::holds_map(path);
    refuse_if(is_precious, RunError::OutputIsInput(Protected::Input))
}

/// A rename asks only for the folder's permission, and root needs none, so the file is asked here.
fn check_writable(path: &Path) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let is_read_only = path.metadata().is_ok_and(|metadata| metadata.permissions().readonly())
        || File::options().write(true).open(path).is_err_and(|error| is_denied(&error));
    refuse_if(is_read_only, RunError::OutputIsReadOnly)
}

fn refuse_if(is_refused: bool, error: RunError) -> Result<()> {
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

fn starts_as_archive(path: &Path) -> bool {
    files::with_map(path, |file| Ok(file.part(0..MAGIC.len()).starts_with(MAGIC))) == Ok(true)
}

/// A workbook is a ZIP archive, in which the names of the members are not compressed.
fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK") && memchr::memmem::find(bytes, b"xl/workbook").is_some()
}

fn is_exported_text(bytes: &[u8]) -> bool {
    if !files::is_text(bytes) {
        return false;
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.split(['\n', '\r']).any(is_line_of_export)
}

/// Such a line is the header, an id and a tab, or a gettext entry, and no report has one. Only ASCII
/// is looked at, since that survives a save in the wrong encoding.
fn is_line_of_export(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
    let has_id = line.split_once('\t').is_some_and(|(id, _)| id.trim_end().parse::<u32>().is_ok());
    let is_entry =
        line.strip_prefix("msgid").is_some_and(|rest| rest.trim_start().starts_with('"'));
    let is_header = line.strip_prefix(text_file::FORMAT).is_some_and(|rest| rest.starts_with(' '));
    has_id || is_entry || is_header
}
