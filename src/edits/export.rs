//! What goes into an exported file, whatever its format: the strings in the order of their uses.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Anchor, Anchors, Edits, NewText, Notes, po};
use crate::chk::{Index, StringId, TriggerList, UseKind};
use crate::document::{Document, Entry, whereabouts};
use crate::lang::Lang;

pub struct Export<'a> {
    pub anchors: &'a Anchors<'a>,
    pub rows: Vec<ExportRow<'a>>,
    pub scope: Scope,
    /// Each string's size in the copy that has the least room. Without it, sizes are as stored.
    pub sizes_in_copy: Option<HashMap<StringId, usize>>,
    /// The file starts from an earlier one.
    pub is_carried: bool,
    /// The titles of the columns that a translator has added to the earlier file.
    pub columns: Vec<Arc<str>>,
    /// The header of the earlier file, if that was a PO file.
    pub po_header: Option<po::Message>,
}

/// Which strings a file has. The file says so, in order that `--update` can keep to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Scope {
    All,
    InGame,
}

impl Scope {
    /// Whether a file is made for a translator, and not for a maker who shortens the text.
    pub fn is_for_translation(self, is_po: bool) -> bool {
        is_po || self == Self::InGame
    }
}

/// What `--from` has brought.
#[derive(Clone, Copy)]
pub struct CarriedCounts {
    pub edits: usize,
    pub for_review: usize,
    pub new_strings: usize,
}

#[derive(Clone)]
pub struct ExportRow<'a> {
    /// The row's string, or `None` for an edit or a note whose string is gone.
    pub entry: Option<&'a Entry>,
    /// The text that a string which is gone had.
    last_text: String,
    pub anchor: Anchor,
    pub new: Option<NewText>,
    pub status: RowStatus,
    pub notes: Notes,
    /// The row before this one is of the same string.
    pub is_second: bool,
    pub starts_scene: bool,
    /// The obsolete message that the row stands for, which a PO file gets back as it was.
    pub obsolete: Option<Box<po::Message>>,
}

#[derive(Clone, PartialEq)]
pub enum RowStatus {
    Plain,
    /// The earlier file did not have this string.
    New,
    /// The new text was made for other text, and is not applied while it is so marked.
    Review {
        made_for: Option<String>,
    },
}

impl<'a> ExportRow<'a> {
    pub(super) fn without_entry(anchor: Anchor, last_text: &str) -> Self {
        Self {
            entry: None,
            last_text: last_text.to_owned(),
            anchor,
            new: None,
            status: RowStatus::Plain,
            notes: Notes::default(),
            is_second: false,
            starts_scene: false,
            obsolete: None,
        }
    }

    /// Puts this row's edit and notes beside the string of the row `own`.
    pub(super) fn beside(self, own: &Self) -> Self {
        Self { entry: own.entry, anchor: own.anchor.clone(), ..self }
    }

    pub(super) fn set_for_review(&mut self, new: NewText, made_for: Option<String>) {
        self.new = Some(new);
        self.status = RowStatus::Review { made_for };
    }

    /// The text that an edit for review was made for, if that is known.
    pub fn made_for(&self) -> Option<&str> {
        match &self.status {
            RowStatus::Review { made_for } => made_for.as_deref(),
            RowStatus::Plain | RowStatus::New => None,
        }
    }

    /// Spells the new text for a cell or a `msgstr`, which is empty for a row without one.
    pub fn new_text_in_box(&self) -> String {
        self.new.as_ref().map(NewText::spelled_in_box).unwrap_or_default()
    }

    /// The text that the row's anchor stands for.
    pub fn text(&self) -> &str {
        self.entry.map_or(&self.last_text, Entry::as_str)
    }

    pub fn used_in(&self, document: &Document, lang: Lang) -> String {
        match self.entry {
            Some(entry) => uses_in_words(document, entry, lang),
            None => no_longer_there(lang).to_owned(),
        }
    }

    pub fn is_for_review(&self) -> bool {
        matches!(self.status, RowStatus::Review { .. })
    }
}

/// Files from earlier releases are matched by these words, so a change needs a migration.
pub fn uses_in_words(document: &Document, entry: &Entry, lang: Lang) -> String {
    let uses = whereabouts::uses_of_string(document, entry.id, lang);
    if document.is_editable(entry) { uses } else { file_name(lang, uses) }
}

/// Gives the uses that a row states. The row of a string that was gone states none.
pub fn known_uses(used_in: &str) -> String {
    let is_gone = Lang::ALL.into_iter().any(|lang| used_in == no_longer_there(lang));
    if is_gone { String::new() } else { used_in.to_owned() }
}

impl<'a> Export<'a> {
    pub fn new(anchors: &'a Anchors<'a>, edits: &Edits) -> Self {
        let mut strings: Vec<_> = anchors.document.entries().iter().zip(anchors.all()).collect();
        strings.sort_by_cached_key(|(entry, _)| {
            let first_use = entry.uses.first().map(|usage| (usage.index, usage.field_at));
            (Scene::of(entry), first_use)
        });
        let mut rows = Vec::with_capacity(strings.len());
        for (entry, anchor) in strings {
            rows.push(ExportRow {
                entry: Some(entry),
                new: edits.get(&entry.id).cloned(),
                ..ExportRow::without_entry(anchor, "")
            });
        }
        let export = Self {
            anchors,
            rows,
            scope: Scope::All,
            sizes_in_copy: None,
            is_carried: false,
            columns: Vec::new(),
            po_header: None,
        };
        export.with_scenes()
    }

    /// Gives the edits that an import of the file would apply.
    pub fn edits(&self) -> Edits {
        let mut edits = Edits::new();
        for row in self.rows.iter().filter(|row| !row.is_for_review()) {
            if let (Some(entry), Some(new)) = (row.entry, &row.new) {
                edits.insert(entry.id, new.clone());
            }
        }
        edits
    }

    /// Gives the size that a workbook shows for a string, which leaves out its NUL.
    pub fn size_of(&self, entry: &Entry) -> usize {
        match &self.sizes_in_copy {
            Some(sizes) => sizes.get(&entry.id).copied().unwrap_or(0),
            None => entry.stored_len(),
        }
    }

    /// Leaves out what no player sees, unless it has an edit or a note, which would be lost.
    pub fn in_game(mut self) -> Self {
        self.scope = Scope::InGame;
        self.rows.retain(|row| {
            row.entry.is_some_and(Entry::is_shown) || row.new.is_some() || !row.notes.is_empty()
        });
        self.with_scenes()
    }

    /// Marks the first row of each scene. The rows whose strings are gone count as one scene.
    pub(super) fn with_scenes(mut self) -> Self {
        let mut scene_before = None;
        for (position, row) in self.rows.iter_mut().enumerate() {
            let scene = row.entry.map(Scene::of);
            row.starts_scene = position == 0 || scene != scene_before;
            scene_before = scene;
        }
        self
    }

    pub fn strings(&self) -> usize {
        self.count(|row| row.entry.is_some() && !row.is_second)
    }

    /// Gives `None` unless the file starts from an earlier one.
    pub fn carried(&self) -> Option<CarriedCounts> {
        if !self.is_carried {
            return None;
        }
        Some(CarriedCounts {
            edits: self.count(|row| row.new.is_some() && !row.is_for_review()),
            for_review: self.count(|row| row.is_for_review()),
            new_strings: self.count(|row| row.status == RowStatus::New),
        })
    }

    fn count(&self, counts: impl Fn(&ExportRow) -> bool) -> usize {
        self.rows.iter().filter(|row| counts(row)).count()
    }
}

/// Strings that belong together, in the order in which they are written out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scene {
    Lobby(UseKind),
    Briefing(Index),
    Trigger(Index),
    Names(UseKind),
    Unused,
}

impl Scene {
    fn of(entry: &Entry) -> Self {
        let Some(usage) = entry.uses.first() else { return Self::Unused };
        match usage.action.map(|action| action.list) {
            Some(TriggerList::Briefings) => Self::Briefing(usage.index),
            Some(TriggerList::Triggers) => Self::Trigger(usage.index),
            None if usage.kind <= UseKind::ForceName => Self::Lobby(usage.kind),
            None => Self::Names(usage.kind),
        }
    }
}

messages! {
    file_name(uses): "{uses} (a file name: leave it)", "{uses} (파일 이름이라 고칠 수 없음)";
    no_longer_there: "no longer in the map", "맵에 더는 없음";
}
