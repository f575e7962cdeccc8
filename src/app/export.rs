//! The map's text leaves the app as a file to edit elsewhere.

use super::exchange::Download;
use super::known_file::{Contents, Direction, KnownFile, Unplaced};
use super::work::hash;
use super::workspace::Workspace;
use crate::advice::PathParts;
use crate::chk::StringId;
use crate::edits::{Anchors, EditedFile, Export, FileFormat, Key, NewText, PlacedFile, Row, Spot};
use crate::error::Result;
use crate::lint::Severity;

/// Gives the original's text with the edits filled in, so that it imports here and on the command
/// line. Conflicts and faulty edits are in it too, marked for review.
pub fn export(workspace: &Workspace, format: FileFormat, time: u64) -> Result<(Download, Vec<u8>)> {
    let lang = workspace.lang;
    let map_name = &workspace.map.original.name;
    workspace.document().origin.require_map()?;

    let anchors = Anchors::of(workspace.document());
    let work = EditedFile { rows: rows_of_work(workspace), ..EditedFile::default() };
    let mut export = Export::from_file(&anchors, &PlacedFile::new(work, &anchors, None)?)?;
    if format == FileFormat::Workbook {
        export.sizes_in_copy = workspace.verdict().sizes_with(export.edits());
    }
    let file = format.write(&export, map_name, lang)?;

    let mut notes = Vec::new();
    if let Some(carried) = export.carried()
        && carried.for_review > 0
    {
        let edits = lang.edits(carried.for_review);
        notes.push((Severity::Warning, marked_for_review(lang, edits)));
    }
    let name = format!("{}.{}", PathParts::of(map_name).stem, format.extension());
    let mut download = Download::new(name.clone(), notes, &file);
    let contents = contents_of(workspace);
    if !contents.is_empty() {
        download.known = Some(KnownFile::new(&name, time, Direction::Exported, &contents));
    }
    Ok((download, file))
}

/// Gives a row for each string, and one for review for each faulty edit and each conflict.
fn rows_of_work(workspace: &Workspace) -> Vec<Row> {
    let &Workspace { ref map, ref faults, work, .. } = workspace;
    let document = workspace.document();
    let mut rows = Vec::new();
    for entry in document.entries() {
        rows.push(Row::new(Spot::Kept, Key::Id(entry.id), map.edits.get(&entry.id).cloned()));
    }
    for &id in faults.keys() {
        let new = NewText::from_box(&work.edits[&id.0], document.text(id));
        rows.push(Row { is_for_review: true, ..Row::new(Spot::Kept, Key::Id(id), Some(new)) });
    }
    for conflict in &work.conflicts {
        let key = Key::Unproven(conflict.likeliest.map(StringId));
        let row = Row::new(Spot::Kept, key, Some(NewText::plain(&conflict.yours)));
        rows.push(Row { made_for: conflict.then.clone(), is_for_review: true, ..row });
    }
    rows
}

fn contents_of(workspace: &Workspace) -> Contents {
    let mut contents = Contents::default();
    for (&id, new) in workspace.map.edits.iter() {
        contents.edits.insert(id, hash(&new.text));
    }
    for conflict in &workspace.work.conflicts {
        contents.unplaced.push(Unplaced { key: conflict.row_key(), anchor: None });
    }
    contents
}

messages! {
    marked_for_review(edits):
        "Marked for review in the file, as faulty or in conflict: {edits}.",
        "문제가 있거나 충돌한 {edits}는 파일에 검토 표시를 붙여 넣었습니다.";
}
