//! A project moves on to a new save of its map, which has other string ids. No edit is dropped on
//! the way: one that cannot land now is kept with its anchor, and is tried again on the next save.

use std::collections::BTreeMap;

use serde::Serialize;

use super::incoming::{Fate, Incoming, IncomingRow, kept_row};
use super::renumbering::Renumbering;
use super::work::{Adopted, Unsettled, Work};
use super::workspace::Workspace;
use crate::budget::Step;
use crate::chk::StringId;
use crate::edits::{Anchors, ConflictReason, Key, Landing, NewText, Row, Spot};
use crate::error::Result;
use crate::lang::sentences;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CarriedWork {
    summary: String,
    work: Work,
    /// The id of each string that is still there with its text, by its id in the earlier save.
    new_ids: BTreeMap<u32, u32>,
}

struct Saves<'a> {
    earlier: &'a Workspace<'a>,
    now: &'a Workspace<'a>,
    renumbering: &'a Renumbering<'a>,
    /// The anchors of the new save.
    anchors: &'a Anchors<'a>,
}

/// Gives the work that an earlier save's comes to on this one, together with what was done here.
pub fn carry(earlier: &Workspace, now: &Workspace) -> Result<CarriedWork> {
    let anchors = Anchors::of(now.document());
    let strings = Incoming::of_rows(rows_of_strings(earlier), &anchors)?;
    let renumbering = Renumbering::new(earlier, now, &strings);

    let mut work = with_recipe_of(earlier.work, now.work.clone());
    add_edits(&mut work, earlier, now, &strings);
    let saves = Saves { earlier, now, renumbering: &renumbering, anchors: &anchors };
    add_conflicts(&mut work, &saves)?;
    add_adopted(&mut work, &saves)?;
    work.marks = renumbering.of_values(&earlier.work.marks, &work.marks);
    work.traces = renumbering.of_values(&earlier.work.traces, &work.traces);
    work.files.clear();
    for file in &earlier.work.files {
        let contents = file.contents(earlier.document(), &earlier.work.conflicts);
        work.files.push(file.with_contents(&renumbering.of_contents(contents, &anchors)?));
    }
    work.files.extend_from_slice(&now.work.files);

    Ok(CarriedWork { summary: summary(earlier, now, &work), work, new_ids: renumbering.unchanged })
}

/// Gives a row for every string, as an export would. Those without an edit tell twins apart.
fn rows_of_strings(earlier: &Workspace) -> Vec<Row> {
    let document = earlier.document();
    let mut rows = Vec::new();
    for (entry, anchor) in document.entries().iter().zip(Anchors::of(document).all()) {
        let new = earlier.typed(entry.id).map(|typed| NewText::from_box(typed, entry.as_str()));
        let row = Row::new(Spot::Kept, Key::Anchor(anchor), new);
        rows.push(Row { original: Some(entry.as_str().to_owned()), ..row });
    }
    rows
}

fn add_edits(work: &mut Work, earlier: &Workspace, now: &Workspace, strings: &Incoming) {
    let mut landed = BTreeMap::new();
    for (&id, new) in &strings.placed.edits {
        landed.insert(id, new.in_lines(now.document().text(id)));
    }
    for (entry, IncomingRow { landing, fate, .. }) in
        earlier.document().entries().iter().zip(strings.rows())
    {
        let Some(typed) = earlier.typed(entry.id) else { continue };
        let is_faulty = earlier.faults.contains_key(&entry.id);
        // An edit keeps its spelling and even its fault, since the maker may be typing it.
        match (fate, landing) {
            (&Fate::Landed(id), _) => {
                landed.insert(id, typed.clone());
            }
            (Fate::Unsettled(_), Landing::Sure(id)) if is_faulty && !landed.contains_key(&id) => {
                landed.insert(id, typed.clone());
            }
            (Fate::Unsettled(conflict), _) => work.conflicts.push(conflict.clone()),
            (Fate::Adopted { .. } | Fate::Unedited, _) => {}
        }
    }
    strings.add_adopted_to(work);
    for (id, typed) in landed {
        add_edit(work, now, id, typed);
    }
}

/// A string that has another edit keeps it, and this one becomes a conflict.
fn add_edit(work: &mut Work, now: &Workspace, id: StringId, typed: String) {
    let original = now.document().text(id);
    let yours = NewText::from_box(&typed, original).text;
    let held = work.edits.get(&id.0).map(|held| NewText::from_box(held, original).text);
    if held.is_none_or(|held| held == original || held == yours) {
        work.edits.insert(id.0, typed);
        return;
    }
    work.conflicts.push(Unsettled {
        reason: ConflictReason::Changed,
        then: Some(original.to_owned()),
        likeliest: Some(id.0),
        yours,
        anchor: None,
        is_skipped: false,
        is_for_review: false,
    });
}

fn add_conflicts(work: &mut Work, saves: &Saves) -> Result<()> {
    let &Saves { earlier, now, renumbering, anchors } = saves;
    let mut waiting = Vec::new();
    for conflict in &earlier.work.conflicts {
        if let Some(anchor) = conflict.anchor_to_try() {
            let row = row_of(anchor, conflict.then.as_deref(), &conflict.yours);
            waiting.push(Waiting { row, is_skipped: conflict.is_skipped });
        } else {
            work.conflicts.push(renumbering.of_conflict(conflict));
        }
    }
    try_again(work, waiting, now, anchors)
}

/// An adopted edit stays so while its string has its text. If its original is back as well, that
/// may be a new line, and only the maker knows.
fn add_adopted(work: &mut Work, saves: &Saves) -> Result<()> {
    let &Saves { earlier, now, renumbering, anchors } = saves;
    let mut waiting = Vec::new();
    let mut still_held = Vec::new();
    for (anchor, edit) in earlier.adopted() {
        if let Some(&id) = renumbering.unchanged.get(&edit.id) {
            still_held.push((anchor, Adopted { id, ..edit.clone() }));
        } else {
            let row = row_of(anchor, edit.then.as_deref(), &edit.yours);
            waiting.push(Waiting { row, is_skipped: false });
        }
    }
    let rows =
        still_held.iter().map(|(anchor, edit)| row_of(anchor, edit.then.as_deref(), &edit.yours));
    let fates = Incoming::of_rows(rows.collect(), anchors)?.fates;
    for ((anchor, edit), fate) in still_held.into_iter().zip(fates) {
        let Fate::Landed(id) = fate else {
            work.adopted.insert(anchor.clone(), edit);
            continue;
        };
        work.conflicts.push(Unsettled {
            reason: ConflictReason::Ambiguous,
            then: edit.then,
            likeliest: Some(id.0),
            yours: edit.yours,
            anchor: Some(anchor.clone()),
            is_skipped: false,
            is_for_review: false,
        });
    }
    try_again(work, waiting, now, anchors)
}

/// An edit that did not land in the earlier save.
struct Waiting {
    row: Row,
    is_skipped: bool,
}

fn row_of(anchor: &str, then: Option<&str>, yours: &str) -> Row {
    Row { original: then.map(str::to_owned), ..kept_row(Some(anchor), Some(NewText::plain(yours))) }
}

fn try_again(
    work: &mut Work,
    waiting: Vec<Waiting>,
    now: &Workspace,
    anchors: &Anchors,
) -> Result<()> {
    let (rows, skips): (Vec<Row>, Vec<bool>) =
        waiting.into_iter().map(|it| (it.row, it.is_skipped)).unzip();
    let incoming = Incoming::of_rows(rows, anchors)?;
    for (&id, new) in &incoming.placed.edits {
        add_edit(work, now, id, new.in_lines(now.document().text(id)));
    }
    incoming.add_adopted_to(work);
    for (fate, is_skipped) in incoming.fates.into_iter().zip(skips) {
        if let Fate::Unsettled(conflict) = fate {
            work.conflicts.push(Unsettled { is_skipped, ..conflict });
        }
    }
    Ok(())
}

/// The ticks of both count. A setting that the maker has changed on the new save stays.
fn with_recipe_of(earlier: &Work, mut work: Work) -> Work {
    fn chosen<T: Default + PartialEq>(own: T, earlier: T) -> T {
        if own == T::default() { earlier } else { own }
    }
    let more: Vec<_> =
        earlier.steps.iter().filter(|it| !work.steps.contains(it)).cloned().collect();
    work.steps.extend(more);
    let configured = if work.config.is_some() { &work } else { earlier };
    Work {
        before_config: configured.before_config.clone(),
        release: configured.release.clone(),
        other_releases: configured.other_releases.clone(),
        encoding: chosen(work.encoding, earlier.encoding),
        target: chosen(work.target, earlier.target),
        config: chosen(work.config, earlier.config.clone()),
        ..work
    }
}

fn summary(earlier: &Workspace, now: &Workspace, carried: &Work) -> String {
    let lang = now.lang;
    let made = earlier.map.edits.len()
        + earlier.faults.len()
        + earlier.work.conflicts.len()
        + earlier.adopted().count();
    let needing_a_look = carried.conflicts.len() - now.work.conflicts.len();
    let adopted = carried.adopted.len() - now.work.adopted.len();
    let mut ticks = earlier.ticked.clone();
    ticks.retain(|step| !now.ticked.contains(step));

    let mut words = Vec::new();
    if made > 0 {
        let applied = made.saturating_sub(needing_a_look + adopted);
        words.push(earlier_edits(lang, lang.edits(made), lang.edits(applied)));
    }
    if adopted > 0 {
        words.push(has_already(lang, lang.edits(adopted)));
    }
    if needing_a_look > 0 {
        words.push(need_a_look(lang, lang.edits(needing_a_look)));
    }
    if !ticks.is_empty() {
        words.push(brings_ticks(lang, Step::names(&ticks, lang)));
    }
    words.push(brings_settings(lang).to_owned());
    sentences(words)
}

messages! {
    earlier_edits(made, applied):
        "You made {made} to an earlier save. This one can take {applied}.",
        "예전 저장본에서 스트링 {made}를 고쳤습니다. 그중 {applied}는 그대로 적용할 수 있습니다.";
    has_already(edits):
        "It has the text of {edits} already, so it may be a copy and not your source.",
        "{edits}는 이미 들어 있으니, 원본이 아니라 복사본일 수도 있습니다.";
    need_a_look(edits): "{edits} will need a look.", "{edits}는 확인이 필요합니다.";
    brings_ticks(names): "These steps get ticked: {names}.", "함께 체크되는 항목: {names}.";
    brings_settings:
        "Its settings come along, unless you have changed them here.",
        "설정도 이어집니다. 여기서 바꾼 설정은 그대로 둡니다.";
}
