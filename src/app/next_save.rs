//! A project moves on to a new save of its map, which has other string ids. No edit is dropped on
//! the way: one that cannot land now is kept with its anchor, and is tried again on the next save.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::incoming::{Fate, Incoming};
use super::known_file::{Contents, KnownFile};
use super::work::{Unsettled, Work};
use super::workspace::Workspace;
use crate::budget::Step;
use crate::chk::StringId;
use crate::edits::{Anchor, Anchors, ConflictReason, Key, Landing, NewText, Row, Spot};
use crate::error::Result;
use crate::lang::sentences;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Carried {
    summary: String,
    work: Work,
    /// The id of each string that is still there with its text, by its id in the earlier save.
    new_ids: BTreeMap<u32, u32>,
}

/// Gives the work that an earlier save's comes to on this one, together with what was done here.
pub fn carry(earlier: &Workspace, now: &Workspace) -> Result<Carried> {
    let anchors = Anchors::of(now.document());
    let strings = Incoming::of_rows(rows_of_strings(earlier), &anchors)?;
    let renumbering = Renumbering::new(earlier, now, &strings);

    let mut work = with_recipe_of(earlier.work, now.work.clone());
    add_edits(&mut work, earlier, now, &strings);
    add_waiting_edits(&mut work, earlier, now, &anchors)?;
    for conflict in earlier.work.conflicts.iter().filter(|it| it.anchor.is_none()) {
        work.conflicts.push(renumbering.of_conflict(conflict));
    }
    work.marks = renumbering.of_values(&earlier.work.marks, &work.marks);
    work.traces = renumbering.of_values(&earlier.work.traces, &work.traces);
    let files = earlier.work.files.iter().map(|file| renumbering.of_file(file, earlier));
    work.files = files.chain(work.files).collect();

    Ok(Carried { summary: summary(earlier, now, &work), work, new_ids: renumbering.unchanged })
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
    for (&id, new) in &strings.text.placed.edits {
        landed.insert(id, new.in_lines(now.document().text(id)));
    }
    for (entry, (_, landing, fate)) in earlier.document().entries().iter().zip(strings.rows()) {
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
    });
}

/// An edit that did not land in the earlier save, and the row by which it is tried again.
struct Waiting {
    row: Row,
    is_skipped: bool,
}

fn waiting_edits(earlier: &Workspace) -> Vec<Waiting> {
    let row = |anchor: &str, then: &Option<String>, yours: &str| {
        let key = Anchor::parse(anchor).map_or(Key::Unproven(None), Key::Anchor);
        Row { original: then.clone(), ..Row::new(Spot::Kept, key, Some(NewText::plain(yours))) }
    };
    let mut waiting = Vec::new();
    for (anchor, edit) in earlier.adopted() {
        waiting.push(Waiting { row: row(anchor, &edit.then, &edit.yours), is_skipped: false });
    }
    for conflict in &earlier.work.conflicts {
        if let Some(anchor) = &conflict.anchor {
            let row = row(anchor, &conflict.then, &conflict.yours);
            waiting.push(Waiting { row, is_skipped: conflict.is_skipped });
        }
    }
    waiting
}

fn add_waiting_edits(
    work: &mut Work,
    earlier: &Workspace,
    now: &Workspace,
    anchors: &Anchors,
) -> Result<()> {
    let (rows, skips): (Vec<Row>, Vec<bool>) =
        waiting_edits(earlier).into_iter().map(|it| (it.row, it.is_skipped)).unzip();
    let incoming = Incoming::of_rows(rows, anchors)?;
    for (&id, new) in &incoming.text.placed.edits {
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

/// Says what has become of the earlier save's ids.
struct Renumbering<'a> {
    landings: HashMap<StringId, Landing>,
    /// The strings that are certain and have the text that they had.
    unchanged: BTreeMap<u32, u32>,
    /// The strings that an edit reaches besides its own, such as new twins.
    further: HashMap<StringId, Vec<StringId>>,
    by_text: HashMap<&'a str, StringId>,
}

impl<'a> Renumbering<'a> {
    fn new(earlier: &Workspace, now: &'a Workspace, strings: &Incoming) -> Self {
        let document = now.document();
        let mut landings = HashMap::new();
        let mut unchanged = BTreeMap::new();
        let mut without_row = strings.text.placed.edits.clone();
        let mut by_edit = HashMap::new();
        for (entry, (row, landing, _)) in earlier.document().entries().iter().zip(strings.rows()) {
            landings.insert(entry.id, landing);
            let Landing::Sure(id) = landing else { continue };
            without_row.remove(&id);
            if document.text(id) == entry.as_str() {
                unchanged.insert(entry.id.0, id.0);
            }
            if let Some(new) = &row.new {
                by_edit.insert((entry.as_str(), new.text.as_str()), entry.id);
            }
        }
        let mut further: HashMap<_, Vec<_>> = HashMap::new();
        for (&id, new) in &without_row {
            if let Some(&old_id) = by_edit.get(&(document.text(id), new.text.as_str())) {
                further.entry(old_id).or_default().push(id);
            }
        }
        let in_use = document.entries().iter().rev().filter(|it| !document.is_unused(it));
        let by_text = in_use.map(|entry| (entry.as_str(), entry.id)).collect();
        Self { landings, unchanged, further, by_text }
    }

    fn certain(&self, id: StringId) -> Option<StringId> {
        match self.landings.get(&id) {
            Some(&Landing::Sure(new_id)) => Some(new_id),
            _ => None,
        }
    }

    /// A value that is `own` to the new save stays.
    fn of_values<T: Clone>(
        &self,
        earlier: &BTreeMap<u32, T>,
        own: &BTreeMap<u32, T>,
    ) -> BTreeMap<u32, T> {
        let mut values = own.clone();
        for (&id, value) in earlier {
            if let Some(new_id) = self.certain(StringId(id)) {
                values.entry(new_id.0).or_insert_with(|| value.clone());
            }
        }
        values
    }

    /// A conflict stays beside its likeliest string, or else goes to one that has its original.
    fn of_conflict(&self, conflict: &Unsettled) -> Unsettled {
        let landing = conflict.likeliest.and_then(|id| self.landings.get(&StringId(id)));
        let with_original = conflict.then.as_deref().and_then(|then| self.by_text.get(then));
        let likeliest = landing.and_then(|it| it.id()).or(with_original.copied());
        let reason = match (likeliest, conflict.reason) {
            (None, _) => ConflictReason::Gone,
            (Some(_), ConflictReason::Gone) => ConflictReason::Ambiguous,
            (Some(_), reason) => reason,
        };
        Unsettled { reason, likeliest: likeliest.map(|id| id.0), ..conflict.clone() }
    }

    /// A row of the file whose string is no longer certain would now be a conflict.
    fn of_file(&self, file: &KnownFile, earlier: &Workspace) -> KnownFile {
        let Contents { edits, conflicts } = file.contents(earlier.document());
        let mut contents = Contents { edits: BTreeMap::new(), conflicts };
        for (id, text) in edits {
            let Some(new_id) = self.certain(id) else {
                contents.conflicts.push(text);
                continue;
            };
            contents.edits.insert(new_id, text);
            for &twin in self.further.get(&id).into_iter().flatten() {
                contents.edits.insert(twin, text);
            }
        }
        file.with_contents(&contents)
    }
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
    let count = |edits| lang.count(edits, "edit", "개");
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
        words.push(earlier_edits(lang, count(made), count(applied)));
    }
    if adopted > 0 {
        words.push(has_already(lang, count(adopted)));
    }
    if needing_a_look > 0 {
        words.push(need_a_look(lang, count(needing_a_look)));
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
