//! What leaves the app as a file: the copy, and the text.

use serde::Serialize;

use super::cautions::{self, About};
use super::configuration;
use super::known_file::{Contents, Direction, KnownFile, Unplaced};
use super::verdict::VerdictView;
use super::work::hash;
use super::workspace::Workspace;
use crate::advice::Name;
use crate::bytes::fingerprint;
use crate::chk::StringId;
use crate::document::Entry;
use crate::edits::{Anchors, EditedFile, Export, FileFormat, Key, NewText, PlacedFile, Row, Spot};
use crate::error::{Cause, Result};
use crate::lint::{Severity, Standing};
use crate::release::{Release, Source};
use crate::report::{FixRun, next_step};
use crate::write::NewMap;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    name: String,
    notes: Vec<(Severity, String)>,
    /// What was checked of a map.
    proofs: Vec<String>,
    fingerprint: String,
    /// What the project is to remember of an export that has edits.
    known: Option<KnownFile>,
    /// The output of the configured release that the file is.
    release: Option<String>,
}

impl Download {
    pub fn new(name: String, notes: Vec<(Severity, String)>, file: &[u8]) -> Self {
        Self {
            name,
            notes,
            proofs: Vec::new(),
            fingerprint: fingerprint(file),
            known: None,
            release: None,
        }
    }
}

pub enum Made {
    Copy(Box<Download>, Vec<u8>),
    /// The lines say why there is no copy.
    Objection(Vec<String>),
}

/// Gives the verified copy, as `strlint import` would write it.
pub fn copy(workspace: &Workspace) -> Result<Made> {
    if !workspace.can_download() {
        return Ok(Made::Objection(VerdictView::new(workspace, &workspace.verdict()).objection()));
    }
    let (download, file) = verified_copy(workspace)?;
    Ok(Made::Copy(Box::new(download), file))
}

fn verified_copy(workspace: &Workspace) -> Result<(Download, Vec<u8>)> {
    let &Workspace { ref source, ref release, ref map, ref site, lang, .. } = workspace;
    let new = write(source, release)?;
    let run = FixRun::new(release, site, Some(&new));

    let mut notes = Vec::new();
    for caution in cautions::all(workspace) {
        let severity = match caution.about {
            About::Changes | About::MissingText => Severity::Error,
            About::Strings(_) => Severity::Warning,
        };
        notes.push((severity, caution.words));
    }
    for (_, words) in run.warnings() {
        notes.push((Severity::Warning, words));
    }
    let severity = if map.fails_its_target() { Severity::Error } else { Severity::Note };
    notes.push((severity, map.readers().words(lang)));
    let download = Download::new(copy_name(&map.original.name), notes, &new.file);
    Ok((Download { proofs: run.proofs(), ..download }, new.file))
}

/// Gives the copy only if `strlint build` would write it, since nobody looks at it first.
pub fn release(workspace: &Workspace) -> Result<Made> {
    let &Workspace { ref release, lang, .. } = workspace;
    if !workspace.can_download() || !release.passes() {
        let verdict = VerdictView::new(workspace, &workspace.verdict_on_copy());
        return Ok(Made::Objection(verdict.objection()));
    }
    if let Some(caution) = cautions::of_text_file(workspace) {
        return Ok(Made::Objection(vec![caution.words]));
    }
    if workspace.open_conflicts() > 0 {
        let edits = lang.count(workspace.open_conflicts(), "edit", "개");
        return Ok(Made::Objection(vec![waits_for_conflicts(lang, edits)]));
    }
    let (mut download, file) = verified_copy(workspace)?;
    if release.order.standing == Standing::Configured {
        download.name = configuration::file_name(&release.order.output).to_owned();
        download.release = Some(release.order.output.clone());
    }
    Ok(Made::Copy(Box::new(download), file))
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
    let download = Download::new(release.order.output.clone(), notes, &new.file);
    Ok((Download { proofs: run.proofs(), ..download }, new.file))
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
pub fn export(workspace: &Workspace, format: FileFormat, time: u64) -> Result<(Download, Vec<u8>)> {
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
    let contents = contents_of(workspace);
    let known =
        (!contents.is_empty()).then(|| KnownFile::new(&name, time, Direction::Exported, &contents));
    let download = Download::new(name, for_review.map(note).into_iter().collect(), &file);
    Ok((Download { known, ..download }, file))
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
    waits_for_conflicts(edits):
        "It waits for {edits} in conflict, under “Changes”.",
        "‘바꾼 내용’ 탭에 아직 정하지 않은 충돌이 {edits} 있습니다.";
    lifted_lacks_work:
        "It has none of your edits and ticks. Drop it here as the next save, and they go along.",
        "여기서 고친 텍스트와 체크한 항목은 들어 있지 않습니다. 이 파일을 다음 저장본으로 끌어다 놓으면 그대로 이어집니다.";
    marked_for_review(edits):
        "Marked for review in the file, as faulty or in conflict: {edits}.",
        "문제가 있거나 충돌한 {edits}는 파일에 검토 표시를 붙여 넣었습니다.";
}
