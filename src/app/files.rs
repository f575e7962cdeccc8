//! The files that leave the app, and the edited text that comes back.

use serde::Serialize;

use super::desk::Desk;
use super::replace::Proposal;
use crate::edits::{self, text_box, text_file, workbook};
use crate::error::{Cause, Result};
use crate::lint::Severity;
use crate::report::{FixRun, Paths, command};
use crate::words::terms;
use crate::write::{Fix, Original, Request};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    name: String,
    notes: Vec<(Severity, String)>,
}

/// The verified copy, as `strlint import` would write it.
pub fn copy(desk: &Desk) -> Result<(Download, Vec<u8>)> {
    let (map, lang, file) = (desk.map, desk.lang, desk.map.file.as_slice());
    let original = Original::open(&file, map.document.origin.codepage.clone())?;
    let (steps, new_texts) = (desk.steps.clone(), Some(desk.new_texts.clone()));
    let fix = Fix::new(original, Request { steps, target: desk.work.target, new_texts })?;
    let run = FixRun { fix: &fix, paths: Paths::beside(&map.name), is_dry: false, script: None };
    // The verdict has found that it fits.
    let new = fix.outcome.as_ref().map_err(|_| Cause::VerificationFailed)?;
    let notes = run.proofs(lang).into_iter().chain([terms::readers(&new.readers, lang)]);
    let warnings = run.warnings(lang).into_iter().map(|(_, words)| (Severity::Warning, words));
    let notes = notes.map(|note| (Severity::Note, note)).chain(warnings).collect();
    Ok((Download { name: command::copy_name(&map.name, 1), notes }, new.file.clone()))
}

/// The original's file with the edits filled in, so that it imports here and on the command line.
pub fn export(desk: &Desk, as_workbook: bool) -> Result<(Download, Vec<u8>)> {
    let (map, lang) = (desk.map, desk.lang);
    map.document.origin.require_map()?;
    let (extension, file) = if as_workbook {
        ("xlsx", workbook::write(&map.document, &desk.new_texts, lang)?)
    } else {
        ("txt", text_file::write(&map.document, &desk.new_texts, &map.name, lang).into_bytes())
    };
    let name = format!("{}.{extension}", command::stem_and_extension(&map.name).0);
    Ok((Download { name, notes: Vec::new() }, file))
}

pub fn import(desk: &Desk, file: &[u8]) -> Result<Proposal> {
    let document = &desk.map.document;
    document.origin.refusal.clone().map_or(Ok(()), Err)?;
    let mut texts = edits::read(file, document)?;
    texts.retain(|id, text| desk.new_texts.get(id) != Some(text));
    let edits = texts
        .iter()
        .filter_map(|(&id, text)| Some((id.0, text_box::show(text, document.entry(id)?))));
    Ok(Proposal::new(desk, edits.collect()))
}
