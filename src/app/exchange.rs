//! What leaves the app as a file: the copy, and the text.

use serde::Serialize;

use super::workspace::Workspace;
use crate::bytes::fingerprint;
use crate::chk::StringId;
use crate::document::Entry;
use crate::edited::EditedMap;
use crate::edits::{Anchors, EditedFile, Export, FileFormat, Key, NewText, Row, Spot};
use crate::error::{Cause, Result};
use crate::lint::Severity;
use crate::report::{FixRun, command};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    name: String,
    notes: Vec<(Severity, String)>,
    fingerprint: String,
}

impl Download {
    pub fn new(name: String, notes: Vec<(Severity, String)>, file: &[u8]) -> Self {
        Self { name, notes, fingerprint: fingerprint(file) }
    }
}

/// Gives the verified copy of the map's `file`, as `strlint import` would write it.
pub fn copy(workspace: &Workspace, file: &[u8]) -> Result<(Download, Vec<u8>)> {
    // An edit that is not in the copy must not be counted among those that were checked.
    let (left_out, mut edits) = (workspace.left_out(), workspace.map.edits.clone());
    edits.retain(|id, _| !left_out.contains(id));
    let map = EditedMap::new(workspace.map.original.clone(), edits, &workspace.map.steps);
    // The verdict has found that it fits.
    let new = map.write(file)?.ok_or(Cause::VerificationFailed)?;
    let run = FixRun::of(&map, Some(&new));
    let notes = run.proofs().into_iter().chain([map.readers().words(workspace.lang)]);
    let cautions = super::verdict::cautions(workspace).into_iter().map(|(words, _)| words);
    let warnings = run.warnings().into_iter().map(|(_, words)| words).chain(cautions);
    let notes = (warnings.map(|words| (Severity::Warning, words)))
        .chain(notes.map(|note| (Severity::Note, note)))
        .collect();
    Ok((Download::new(copy_name(&map.original.name), notes, &new.file), new.file))
}

/// The copy of a copy gets the next number.
fn copy_name(name: &str) -> String {
    let (stem, extension) = command::stem_and_extension(name);
    let earlier = stem.rsplit_once("-fixed").and_then(|(first, rest)| {
        let number =
            if rest.is_empty() { 1 } else { rest.strip_prefix('-')?.parse::<u16>().ok()? };
        Some(command::copy_name(&format!("{first}{extension}"), usize::from(number) + 1))
    });
    earlier.unwrap_or_else(|| command::copy_name(name, 1))
}

/// Gives the original's text with the edits filled in, so that it imports here and on the command
/// line. Conflicts and faulty edits are in it too, marked for review.
pub fn export(workspace: &Workspace, format: FileFormat) -> Result<(Download, Vec<u8>)> {
    let &Workspace { ref map, ref faults, work, lang, .. } = workspace;
    let (document, name) = (workspace.document(), &map.original.name);
    document.origin.require_map()?;
    let row = |key, new| Row::new(Spot::Line(0), key, new);
    let own = |entry: &Entry| row(Key::Id(entry.id), map.edits.get(&entry.id).cloned());
    let faulty = faults.keys().map(|&id| {
        let new = NewText::from_box(&work.edits[&id.0], document.text(id));
        Row { is_for_review: true, ..row(Key::Id(id), Some(new)) }
    });
    let unsettled = work.conflicts.iter().map(|it| {
        let (key, new) = (Key::Unproven(it.likeliest.map(StringId)), NewText::plain(&it.yours));
        Row { made_for: it.then.clone(), is_for_review: true, ..row(key, Some(new)) }
    });
    let rows = document.entries().iter().map(own).chain(faulty).chain(unsettled).collect();
    let anchors = Anchors::of(document);
    let export = Export::from_file(&anchors, &EditedFile { rows, ..EditedFile::default() })?;
    let file = format.write(&export, name, lang)?;

    let for_review = export.carried().map(|it| it.for_review).filter(|&count| count > 0);
    let note =
        |count| (Severity::Warning, marked_for_review(lang, lang.count(count, "edit", "개")));
    let name = format!("{}.{}", command::stem_and_extension(name).0, format.extension());
    Ok((Download::new(name, for_review.map(note).into_iter().collect(), &file), file))
}

messages! {
    marked_for_review(edits):
        "Marked for review in the file, as faulty or in conflict: {edits}.",
        "문제가 있거나 충돌한 {edits}는 파일에 검토 표시를 붙여 넣었습니다.";
}
