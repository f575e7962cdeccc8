//! What goes into an exported file, whatever its format: the strings in the order of their uses,
//! and the edits that are carried over from an earlier file or from an edited copy of the map.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::anchor::Hash;
use super::{
    Anchor, Anchors, EditedFile, Edits, FileError, Key, NewText, Remark, Row, Spot, place,
};
use crate::chk::{List, StringId, TriggerId, UseKind, UseKinds};
use crate::document::{Document, Entry, place as places};
use crate::error::Result;
use crate::lang::Lang;

pub struct Export<'a> {
    pub anchors: &'a Anchors<'a>,
    pub rows: Vec<ExportRow<'a>>,
    /// This is `None` unless the file starts from an earlier one.
    pub carried: Option<Carried>,
}

#[derive(Clone, Copy, Default)]
pub struct Carried {
    pub edits: usize,
    pub for_review: usize,
    pub new_strings: usize,
}

#[derive(Clone)]
pub struct ExportRow<'a> {
    /// This is `None` for an edit whose string is gone.
    pub entry: Option<&'a Entry>,
    pub anchor: Option<Anchor>,
    pub new: Option<NewText>,
    pub status: Status,
    pub notes: Vec<(Arc<str>, String)>,
    /// The row before it is of the same string, and has an edit of its own.
    pub is_second: bool,
    pub starts_scene: bool,
}

#[derive(Clone, PartialEq)]
pub enum Status {
    Plain,
    /// The earlier file did not have this text.
    New,
    /// The new text was made for other text, and is not applied while it is so marked.
    Review {
        then: Option<String>,
    },
}

impl ExportRow<'_> {
    /// The string's text, or for one that is gone, what it was.
    pub fn text(&self) -> &str {
        match (self.entry, &self.status) {
            (Some(entry), _) => entry.as_str(),
            (None, Status::Review { then: Some(then) }) => then,
            (None, _) => "",
        }
    }

    pub fn place(&self, document: &Document, lang: Lang) -> String {
        self.entry.map_or_else(
            || no_longer_there(lang).to_owned(),
            |entry| place_of(document, entry, lang),
        )
    }
}

/// Workbooks from before anchors are matched by these words, so a change needs a migration.
pub fn place_of(document: &Document, entry: &Entry, lang: Lang) -> String {
    let uses = places::uses_of_string(document, entry.id, lang);
    if entry.is_file_name() { file_name(lang, uses) } else { uses }
}

impl<'a> Export<'a> {
    pub fn new(anchors: &'a Anchors<'a>, edits: &Edits) -> Self {
        let row = |(entry, anchor): (&'a Entry, _)| ExportRow {
            entry: Some(entry),
            anchor: Some(anchor),
            new: edits.get(&entry.id).cloned(),
            status: Status::Plain,
            notes: Vec::new(),
            is_second: false,
            starts_scene: false,
        };
        let mut rows: Vec<_> =
            anchors.document.entries().iter().zip(anchors.all()).map(row).collect();
        rows.sort_by_cached_key(|row| {
            row.entry.map(|it| (Scene::of(it), it.uses.first().map(|it| (it.index, it.field_at))))
        });
        Self { anchors, rows, carried: None }.with_scenes()
    }

    /// Starts from an earlier file. Every edit in it is placed, or is kept for review.
    pub fn from_file(anchors: &'a Anchors<'a>, earlier: &EditedFile) -> Result<Self> {
        let placed = place(earlier, anchors, None)?;
        if !placed.faults.is_empty() {
            return Err(FileError::BadEdits(placed.faults, Vec::new()).into());
        }
        let conflicts: HashSet<_> = placed.conflicts.iter().map(|conflict| conflict.row).collect();
        let (mut reviews, mut notes) = (BTreeMap::<_, Vec<_>>::new(), HashMap::new());
        let (mut known_ids, mut known_texts) = (HashSet::new(), HashSet::new());
        for (number, (row, &id)) in earlier.rows.iter().zip(&placed.strings).enumerate() {
            let is_settled = |new: &NewText| {
                id.is_some_and(|id| {
                    new.text
                        == placed.edits.get(&id).map_or(anchors.document.text(id), |it| &it.text)
                })
            };
            if (row.is_for_review || conflicts.contains(&number))
                && row.new.as_ref().is_some_and(|it| !is_settled(it))
            {
                reviews
                    .entry(id.filter(|&id| anchors.document.entry(id).is_some()))
                    .or_default()
                    .push(row);
            } else if !row.notes.is_empty() {
                notes.extend(id.map(|id| (id, &row.notes)));
            }
            known_ids.extend(id);
            known_texts.extend(if let Key::Anchor(anchor) = &row.key {
                Some(anchor.text)
            } else {
                None
            });
        }

        // What a file from `--in-game` has left out is not new.
        let is_editor_only = |row: &Row| matches!(&row.key, Key::Anchor(it) if it.is_dropped_with(UseKinds::EDITOR_ONLY));
        let had_all_kinds = earlier.rows.iter().any(is_editor_only);
        let mut export = Self::new(anchors, &placed.edits);
        let mut carried = Carried {
            edits: placed.edits.len(),
            for_review: reviews.values().map(Vec::len).sum(),
            new_strings: 0,
        };
        for mut own in std::mem::take(&mut export.rows) {
            let Some(entry) = own.entry else { continue };
            own.notes = notes.get(&entry.id).map(|&notes| notes.clone()).unwrap_or_default();
            let is_known =
                known_ids.contains(&entry.id) || known_texts.contains(&Hash::of(entry.as_str()));
            let is_prose = !anchors.document.is_unused(entry) && !entry.is_file_name();
            if !is_known && is_prose && (had_all_kinds || entry.is_shown()) {
                own.status = Status::New;
                carried.new_strings += 1;
            }
            let reviews = reviews.remove(&Some(entry.id)).unwrap_or_default();
            let keeps_own = own.new.is_some() || reviews.is_empty();
            export.rows.extend(keeps_own.then(|| own.clone()));
            for (index, row) in reviews.into_iter().enumerate() {
                let is_second = keeps_own || index > 0;
                let mut review = for_review(row, Some(entry), own.anchor.clone(), is_second);
                review.notes.extend(own.notes.iter().filter(|_| !is_second).cloned());
                export.rows.push(review);
            }
        }
        for row in reviews.into_values().flatten() {
            let anchor =
                if let Key::Anchor(anchor) = &row.key { Some(anchor.clone()) } else { None };
            export.rows.push(for_review(row, None, anchor, false));
        }
        Ok(Self { carried: Some(carried), ..export }.with_scenes())
    }

    /// Leaves out what no player sees, unless it has an edit or a note, which would be lost.
    pub fn in_game(mut self) -> Self {
        self.rows.retain(|row| {
            row.entry.is_some_and(Entry::is_shown) || row.new.is_some() || !row.notes.is_empty()
        });
        if let Some(carried) = &mut self.carried {
            carried.new_strings = self.rows.iter().filter(|row| row.status == Status::New).count();
        }
        self.with_scenes()
    }

    fn with_scenes(mut self) -> Self {
        let mut last = None;
        for row in &mut self.rows {
            let scene = Some(row.entry.map(Scene::of));
            row.starts_scene = std::mem::replace(&mut last, scene) != scene;
        }
        self
    }

    pub fn strings(&self) -> usize {
        self.rows.iter().filter(|row| row.entry.is_some() && !row.is_second).count()
    }
}

fn for_review<'a>(
    row: &Row,
    entry: Option<&'a Entry>,
    anchor: Option<Anchor>,
    is_second: bool,
) -> ExportRow<'a> {
    let (new, status, notes) =
        (row.new.clone(), Status::Review { then: row.then.clone() }, row.notes.clone());
    ExportRow { entry, anchor, new, status, notes, is_second, starts_scene: false }
}

/// Strings that belong together, in the order in which they are written out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scene {
    Lobby(UseKind),
    Briefing(u32),
    Trigger(u32),
    Names(UseKind),
    Unused,
}

impl Scene {
    fn of(entry: &Entry) -> Self {
        let Some(usage) = entry.uses.first() else { return Self::Unused };
        match usage.action.map(|action| action.list) {
            Some(List::Briefings) => Self::Briefing(usage.index.0),
            Some(List::Triggers) => Self::Trigger(usage.index.0),
            None if usage.kind <= UseKind::ForceName => Self::Lobby(usage.kind),
            None => Self::Names(usage.kind),
        }
    }
}

/// A use, apart from its string: its kind, its trigger, unit or force, and its action.
type Slot = (UseKind, Result<TriggerId, u32>, Option<u8>);

impl EditedFile {
    /// Takes the edits from a copy of the map whose text was changed in an editor. A remark counts
    /// the triggers with text that have no sure counterpart there.
    pub fn from_map(original: &Document, edited: &Document) -> Self {
        let [ours, theirs] = [original, edited].map(texts_by_slot);
        let [our_triggers, their_triggers] =
            [(original, &ours), (edited, &theirs)].map(triggers_by_logic);
        let (mut partners, mut left) = (HashMap::new(), 0);
        for (logic, own) in &our_triggers {
            match their_triggers.get(logic).filter(|other| are_in_step(own, other)) {
                Some(other) => {
                    partners.extend(own.iter().zip(other).map(|(own, other)| (own.0, other.0)))
                }
                None => left += own.len(),
            }
        }

        let mut found = BTreeMap::<StringId, Vec<&Entry>>::new();
        for (&(kind, holder, action), entry) in ours.iter().filter(|(_, it)| !it.is_file_name()) {
            let holder = match holder {
                Ok(trigger) => partners.get(&trigger).map(|&partner| Ok(partner)),
                name => Some(name),
            };
            found
                .entry(entry.id)
                .or_default()
                .extend(holder.and_then(|it| theirs.get(&(kind, it, action))).copied());
        }
        let mut file = Self::default();
        for (id, mut others) in found {
            others.sort_by_key(|other| other.as_str());
            others.dedup_by(|a, b| a.as_str() == b.as_str());
            // Where the uses of one string were given different texts, somebody must choose.
            let is_for_review = others.len() > 1;
            file.rows.extend(others.iter().map(|other| Row {
                then: Some(original.text(id).to_owned()),
                is_for_review,
                ..Row::new(
                    Spot::Line(id.0 as usize),
                    Key::Id(id),
                    Some(NewText::plain(other.as_str())),
                )
            }));
        }
        file.remarks.extend((left > 0).then_some(Remark::UnpairedTriggers(left)));
        file
    }
}

fn texts_by_slot(document: &Document) -> BTreeMap<Slot, &Entry> {
    let mut texts = BTreeMap::new();
    for entry in document.entries() {
        // Of two unit sections, the one that the game reads comes first.
        for usage in entry.uses.iter() {
            let slot =
                (usage.kind, usage.trigger().ok_or(usage.index.0), usage.action.map(|it| it.slot));
            if usage.in_game || !texts.contains_key(&slot) {
                texts.insert(slot, entry);
            }
        }
    }
    texts
}

type TriggerTexts<'a> = (TriggerId, Vec<&'a str>);

/// Groups the triggers that have text by all that is not their text, each group in order.
fn triggers_by_logic<'a>(
    (document, texts): (&Document, &BTreeMap<Slot, &'a Entry>),
) -> HashMap<[u32; 2], Vec<TriggerTexts<'a>>> {
    let mut triggers = BTreeMap::<_, Vec<_>>::new();
    for (&(_, holder, _), entry) in texts.iter().filter(|(_, it)| !it.is_file_name()) {
        holder
            .iter()
            .for_each(|&trigger| triggers.entry(trigger).or_default().push(entry.as_str()));
    }
    let mut groups = HashMap::<_, Vec<_>>::new();
    for trigger in triggers {
        groups.entry(document.origin.triggers.get(trigger.0).logic).or_default().push(trigger);
    }
    groups
}

/// Triggers that are equal but for their text pair up in order, unless one was added or deleted,
/// or untranslated text shows that they were moved.
fn are_in_step(ours: &[TriggerTexts], theirs: &[TriggerTexts]) -> bool {
    let known: HashSet<_> = ours.iter().map(|(_, texts)| texts).collect();
    let has_moved = |((_, own), (_, other)): (&TriggerTexts, &TriggerTexts)| {
        own != other && known.contains(other)
    };
    ours.len() == theirs.len() && !ours.iter().zip(theirs).any(has_moved)
}

messages! {
    file_name(uses): "{uses} (a file name: leave it)", "{uses} (파일 이름이라 고칠 수 없음)";
    no_longer_there: "no longer in the map", "맵에 더는 없음";
}
