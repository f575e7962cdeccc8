//! What leaves the app as a file: the copy, and the text.

use serde::Serialize;

use super::workspace::Workspace;
use crate::advice::Name;
use crate::bytes::fingerprint;
use crate::chk::StringId;
use crate::document::Entry;
use crate::edits::{Anchors, EditedFile, Export, FileFormat, Key, NewText, PlacedFile, Row, Spot};
use crate::error::{Cause, Result};
use crate::lint::Severity;
use crate::release::{Release, Source};
use crate::report::{FixRun, next_step};
use crate::write::NewMap;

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

/// Gives the verified copy, as `strlint import` would write it.
pub fn copy(workspace: &Workspace) -> Result<(Download, Vec<u8>)> {
    let Workspace { source, release, map, site, .. } = workspace;
    let new = write(source, release)?;
    let run = FixRun::new(release, site, Some(&new));
    let notes = run.proofs().into_iter().chain([map.readers().words(workspace.lang)]);
    let cautions = super::verdict::cautions(workspace).into_iter().map(|(words, _)| words);
    let warnings = run.warnings().into_iter().map(|(_, words)| words).chain(cautions);
    let notes = (warnings.map(|words| (Severity::Warning, words)))
        .chain(notes.map(|note| (Severity::Note, note)))
        .collect();
    Ok((Download::new(copy_name(&map.original.name), notes, &new.file), new.file))
}

/// Gives the source with STRx, as `strlint fix --strx` would write it. The page's work stays out of
/// it, as it stays out of every save.
pub fn lifted(workspace: &Workspace) -> Result<(Download, Vec<u8>)> {
    let &Workspace { ref source, ref map, ref site, lang, .. } = workspace;
    let order = site.new_order(None, map.recipe.lifting(), workspace.document().origin.is_bare);
    let release = source.release(order, Ok(None));
    let new = write(source, &release)?;
    let run = FixRun::new(&release, site, Some(&new));

    let mut notes = vec![(Severity::Note, next_step::use_lifted(false, lang).to_owned())];
    if map.has_work() {
        notes.push((Severity::Warning, lifted_lacks_work(lang).to_owned()));
    }
    notes.extend(run.warnings().into_iter().map(|(_, words)| (Severity::Warning, words)));
    notes.extend(run.proofs().into_iter().map(|words| (Severity::Note, words)));
    Ok((Download::new(release.order.output.clone(), notes, &new.file), new.file))
}

/// The page asks only for a copy that fits.
fn write(source: &Source, release: &Release) -> Result<NewMap> {
    let new = source.write(release).map_err(|refusal| refusal.error)?;
    Ok(new.ok_or(Cause::VerificationFailed)?)
}

/// The copy of a copy gets the next number.
fn copy_name(name: &str) -> String {
    let Name { stem, extension, .. } = Name::of(name);
    let numbered = stem.rsplit_once("-fixed").and_then(|(first, rest)| {
        let number =
            if rest.is_empty() { 1 } else { rest.strip_prefix('-')?.parse::<u16>().ok()? };
        Some(format!("{first}-fixed-{}{extension}", usize::from(number) + 1))
    });
    numbered.unwrap_or_else(|| format!("{stem}-fixed{extension}"))
}

/// Gives the original's text with the edits filled in, so that it imports here and on the command
/// line. Conflicts and faulty edits are in it too, marked for review.
pub fn export(workspace: &Workspace, format: FileFormat) -> Result<(Download, Vec<u8>)> {
    let &Workspace { ref map, ref faults, work, lang, .. } = workspace;
    let (document, name) = (workspace.document(), &map.original.name);
    document.origin.require_map()?;
    let row = |key, new| Row::new(Spot::Kept, key, new);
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
    let placed = PlacedFile::new(EditedFile { rows, ..EditedFile::default() }, &anchors, None)?;
    let mut export = Export::from_file(&anchors, &placed)?;
    if format == FileFormat::Workbook {
        export.sizes_in_copy = workspace.verdict().sizes_with(export.edits());
    }
    let file = format.write(&export, name, lang)?;

    let for_review = export.carried().map(|it| it.for_review).filter(|&count| count > 0);
    let note =
        |count| (Severity::Warning, marked_for_review(lang, lang.count(count, "edit", "개")));
    let name = format!("{}.{}", Name::of(name).stem, format.extension());
    Ok((Download::new(name, for_review.map(note).into_iter().collect(), &file), file))
}

messages! {
    lifted_lacks_work:
        "It has none of your edits and ticks. Drop it here as the next save, and they go along.",
        "여기서 고친 텍스트와 체크한 항목은 들어 있지 않습니다. 이 파일을 다음 저장본으로 끌어다 놓으면 그대로 이어집니다.";
    marked_for_review(edits):
        "Marked for review in the file, as faulty or in conflict: {edits}.",
        "문제가 있거나 충돌한 {edits}는 파일에 검토 표시를 붙여 넣었습니다.";
}
