//! What leaves the app as a file, and the edits that come in from a file or from an earlier save.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::proposal::{Offer, Proposal};
use super::work::{Typed, Unsettled, Work};
use super::workspace::Workspace;
use crate::bytes::fingerprint;
use crate::chk::StringId;
use crate::document::{Document, Entry};
use crate::edited::EditedMap;
use crate::edits::{
    Anchors, ConflictReason, EditedFile, Export, FileError, FileFormat, Key, Landing, NewText,
    Placed, Remark, Row, Spot, Staleness, place,
};
use crate::error::{Cause, Result};
use crate::lang::sentences;
use crate::lint::Severity;
use crate::report::{FixRun, command};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    name: String,
    notes: Vec<(Severity, String)>,
    fingerprint: String,
}

/// What the page remembers of its exports, by which an import tells what was changed in the file.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exported {
    fingerprints: Vec<String>,
    /// The edits that the last exported file held.
    edits: Typed,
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
    let (name, fingerprint) = (copy_name(&map.original.name), fingerprint(&new.file));
    Ok((Download { name, notes, fingerprint }, new.file))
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
    let download = Download {
        name: format!("{}.{}", command::stem_and_extension(name).0, format.extension()),
        notes: for_review.map(note).into_iter().collect(),
        fingerprint: fingerprint(&file),
    };
    Ok((download, file))
}

/// Places a file's edits, and adds those that have no certain string to the work's conflicts.
fn read(now: &Workspace, file: &[u8]) -> Result<(EditedFile, Placed, Work)> {
    now.map.refusal().map_or(Ok(()), Err)?;
    let anchors = Anchors::of(now.document());
    let mut read = EditedFile::read(file, &anchors, false)?;
    // The maker vouches for a bare file's ids by accepting the preview.
    if read.staleness == Some(Staleness::Bare) {
        read = EditedFile::read(file, &anchors, true)?;
        read.remarks.extend(read.staleness.is_none().then_some(Remark::ByPreview));
    }
    let file = read;
    let placed = place(&file, &anchors, None)?;
    if !placed.faults.is_empty() {
        return Err(FileError::BadEdits(placed.faults, Vec::new()).into());
    }
    let lost = placed.conflicts.iter().map(|it| Unsettled {
        reason: it.reason,
        then: it.then.clone(),
        likeliest: it.now.as_ref().map(|(id, _)| id.0),
        yours: it.new_text.clone(),
    });
    let marked = file.rows.iter().zip(&placed.landings).filter(|(row, _)| row.is_for_review);
    let marked = marked.filter_map(|(row, landing)| {
        let likeliest =
            landing.id().and_then(|id| now.document().entry(id)).map(|entry| entry.id.0);
        Some(Unsettled {
            reason: likeliest.map_or(ConflictReason::Gone, |_| ConflictReason::Ambiguous),
            then: row.then().map(str::to_owned),
            likeliest,
            yours: row.new.as_ref()?.text.clone(),
        })
    });
    let mut work = now.work.clone();
    let key = |it: &Unsettled| (it.likeliest, it.yours.clone());
    let mut known: HashSet<_> = work.conflicts.iter().map(key).collect();
    let is_settled =
        |it: &Unsettled| it.likeliest.is_some_and(|id| now.map.text(StringId(id)) == it.yours);
    work.conflicts.extend(lost.chain(marked).filter(|it| !is_settled(it) && known.insert(key(it))));
    Ok((file, placed, work))
}

/// Offers every difference between the file and the work. It ticks those that were made in the
/// file, and not those that were made here since the file was last seen.
pub fn import(
    now: &Workspace,
    (name, content): (&str, &[u8]),
    exported: &Exported,
    toggled: &BTreeSet<u32>,
) -> Result<Proposal> {
    let (document, lang) = (now.document(), now.lang);
    let (file, placed, mut work) = read(now, content)?;
    let typed = |(&id, new): (&StringId, &NewText)| (id.0, new.in_lines(document.text(id)));
    let seen = work.imported.insert(name.to_owned(), placed.edits.iter().map(typed).collect());
    let seen = seen.as_ref().unwrap_or(&exported.edits);
    let is_untouched = exported.fingerprints.contains(&fingerprint(content));

    let certain =
        file.rows.iter().zip(&placed.landings).filter_map(|(row, &landing)| match landing {
            Landing::Sure(id) if !row.is_for_review => Some(id),
            _ => None,
        });
    let ids: BTreeSet<_> = certain.chain(placed.edits.keys().copied()).collect();
    let offer = |id: StringId| {
        let (original, new) = (document.text(id), placed.edits.get(&id));
        let text = new.map_or(original, |new| &new.text);
        let before = seen.get(&id.0).map(|typed| NewText::from_box(typed, original).text);
        let is_older = is_untouched || text == before.as_deref().unwrap_or(original);
        let doubt = is_older.then(|| changed_here(lang));
        (text != now.map.text(id)).then(|| Offer { id, new: new.cloned(), doubt })
    };
    let offers: Vec<_> = ids.into_iter().filter_map(offer).collect();
    let mut proposal = Proposal::new(now, work, &offers, toggled);
    proposal.remarks.extend(file.remarks.iter().map(|remark| remark.words(lang)));
    Ok(proposal)
}

/// A few hashes of the strings that players see, by which another save of the map is known. The
/// least are taken, so that they come from all over the map.
pub fn sketch(document: &Document) -> Vec<u32> {
    const HASHES: usize = 64;
    hashes(document).into_iter().take(HASHES).collect()
}

/// Says of each sketch whether this map has at least half of its strings.
pub fn recognise(document: &Document, sketches: &[Vec<u32>]) -> Vec<bool> {
    let own = hashes(document);
    let shared = |sketch: &[u32]| sketch.iter().filter(|hash| own.contains(hash)).count();
    sketches.iter().map(|it| !it.is_empty() && 2 * shared(it) >= it.len()).collect()
}

/// Stored work holds these, so the function never changes.
fn hashes(document: &Document) -> BTreeSet<u32> {
    let shown = document.entries().iter().filter(|entry| entry.is_shown());
    shown.map(|entry| crc32fast::hash(entry.as_str().as_bytes())).collect()
}

/// Offers the work on an earlier save, unless this save has all of its edits already.
pub fn carry(earlier: &Workspace, now: &Workspace) -> Result<Option<Proposal>> {
    let (_, placed, work) = read(now, &export(earlier, FileFormat::Text)?.1)?;
    let needing_a_look = work.conflicts.len() - now.work.conflicts.len();
    let offer = |(id, new)| Offer { id, new: Some(new), doubt: None };
    let offers: Vec<_> = placed.edits.into_iter().map(offer).collect();
    let Work { steps, encoding, target, .. } = earlier.work.clone();
    let config = work.config.clone().or(earlier.work.config.clone());
    let work = Work { steps, encoding, target, config, ..work };
    let made = earlier.map.edits.len() + earlier.faults.len() + earlier.work.conflicts.len();
    let count = |edits| now.lang.count(edits, "edit", "개");
    let summary = sentences(
        [
            Some(earlier_edits(now.lang, count(made), count(offers.len()))),
            (needing_a_look > 0).then(|| need_a_look(now.lang, count(needing_a_look))),
        ]
        .into_iter()
        .flatten(),
    );
    let proposal = Proposal { summary, ..Proposal::new(now, work, &offers, &BTreeSet::new()) };
    Ok(proposal.work.is_some().then_some(proposal))
}

messages! {
    changed_here: "what you have here is newer", "여기서 고친 내용이 더 최근 것";
    marked_for_review(edits):
        "Marked for review in the file, as faulty or in conflict: {edits}.",
        "문제가 있거나 충돌한 {edits}는 파일에 검토 표시를 붙여 넣었습니다.";
    earlier_edits(made, applied):
        "You made {made} to an earlier save. This one can take {applied}.",
        "예전 저장본에서 스트링 {made}를 고쳤습니다. 그중 {applied}는 그대로 적용할 수 있습니다.";
    need_a_look(edits): "{edits} will need a look.", "{edits}는 확인이 필요합니다.";
}
