//! `export --from` carries all that a translator has put into an earlier file over to a new one:
//! edits, edits for review, and notes.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::anchor::{Anchor, Anchors, Hash};
use super::export::{Export, ExportRow, RowStatus, Scope};
use super::placing::{Landing, Placed};
use super::suggestion::Suggestions;
use super::{EditedFile, Key, NewText, Notes, PlacedFile, Row, po};
use crate::chk::{StringId, UseKinds};
use crate::document::{Document, Entry};
use crate::error::Result;
use crate::text::notation;

impl<'a> Export<'a> {
    /// Starts from an earlier file. Every edit in it is placed, or is kept for review.
    pub fn from_file(anchors: &'a Anchors<'a>, earlier: &PlacedFile) -> Result<Self> {
        earlier.check_faults()?;
        let document = anchors.document;
        let earlier_strings = EarlierStrings::new(earlier, document);
        let mut leftovers = Leftovers::new(&earlier.file, &earlier.placed, document);

        let mut export = Self::new(anchors, &earlier.placed.edits);
        for mut own in std::mem::take(&mut export.rows) {
            let Some(entry) = own.entry else { continue };
            own.notes = Notes::merged(leftovers.notes.remove(&entry.id).unwrap_or_default());
            if own.new.is_none() && earlier_strings.lacks(entry, document) {
                own.status = RowStatus::New;
            }
            export.push_with_reviews(own, leftovers.reviews.remove(&entry.id).unwrap_or_default());
        }
        export.rows.extend(leftovers.homeless.into_iter().map(GatheredRow::into_row));
        export.take_obsolete(&earlier.file.obsolete);

        export.po_header = earlier.file.po_header.clone();
        export.is_carried = true;
        export.columns = earlier.file.columns.clone();
        Ok(export.with_scenes())
    }

    /// Adds a string's own row, and behind it the edits for review that wait beside the string.
    fn push_with_reviews(&mut self, mut own: ExportRow<'a>, reviews: Vec<GatheredRow>) {
        let mut reviews = reviews.into_iter().map(GatheredRow::into_row);
        // The first edit for review takes the row of a string that has no edit of its own.
        if own.new.is_none()
            && let Some(first) = reviews.next()
        {
            let notes = Notes::merged([&first.notes, &own.notes]);
            own = first.beside(&own);
            own.notes = notes;
        }
        self.rows.push(own.clone());
        for review in reviews {
            let mut row = review.beside(&own);
            row.is_second = true;
            self.rows.push(row);
        }
    }

    /// An obsolete translation stays at the end, until its original comes back without an edit.
    fn take_obsolete(&mut self, messages: &[po::Message]) {
        let mut unedited_rows: HashMap<Hash, usize> = HashMap::new();
        for (position, row) in self.rows.iter().enumerate() {
            if row.entry.is_some() && row.new.is_none() {
                unedited_rows.insert(Hash::of(row.text()), position);
            }
        }

        for message in messages {
            let original = notation::unescape(&message.id);
            let Some(new) = message.new_text(&original) else { continue };
            let row = match unedited_rows.remove(&Hash::of(&original)) {
                Some(position) => &mut self.rows[position],
                None => {
                    let anchor = Anchor::of_text(&original, 1, None);
                    let row = self.rows.push_mut(ExportRow::without_entry(anchor, &original));
                    row.obsolete = Some(Box::new(message.clone()));
                    row
                }
            };
            let made_for = message.previous.as_deref().map_or(original, notation::unescape);
            row.set_for_review(new, Some(made_for));
            row.notes = Notes::merged([&row.notes, &Notes::of_comments(&message.comments)]);
        }
    }

    /// Fills in, for review, the strings that are like an edited one.
    pub fn with_suggestions(mut self) -> Self {
        let edits = self.edits();
        let suggestions = Suggestions::new(self.anchors.document, &edits);
        for row in &mut self.rows {
            if row.new.is_none()
                && let Some(entry) = row.entry
                && let Some(suggestion) = suggestions.for_string(entry)
            {
                row.set_for_review(suggestion.new, Some(suggestion.made_for.to_owned()));
            }
        }
        self
    }
}

/// What an earlier file has besides the edits that were placed.
#[derive(Default)]
struct Leftovers<'a> {
    notes: HashMap<StringId, Vec<&'a Notes>>,
    reviews: BTreeMap<StringId, Vec<GatheredRow<'a>>>,
    /// The edits and notes whose string is gone.
    homeless: Vec<GatheredRow<'a>>,
    /// Each gathered row's position in its list, which is `homeless` or one of `reviews`.
    positions: HashMap<GatheringKey<'a>, usize>,
}

/// Earlier rows with one key become one row, however many saves have brought them together.
#[derive(PartialEq, Eq, Hash)]
enum GatheringKey<'a> {
    Beside { id: StringId, new_text: Option<&'a str> },
    Homeless { original: Option<&'a str>, new_text: Option<&'a str> },
}

/// A row, with the notes of all the earlier rows that it stands for.
struct GatheredRow<'a> {
    row: ExportRow<'static>,
    notes: Vec<&'a Notes>,
}

impl GatheredRow<'_> {
    fn into_row<'a>(mut self) -> ExportRow<'a> {
        self.row.notes = Notes::merged(self.notes);
        self.row
    }
}

impl<'a> Leftovers<'a> {
    fn new(earlier: &'a EditedFile, placed: &Placed, document: &Document) -> Self {
        let mut leftovers = Self::default();
        let conflicts: HashSet<_> = placed.conflicts.iter().map(|conflict| conflict.row).collect();
        for ((row_id, row), landing) in earlier.rows_with_ids().zip(&placed.landings) {
            let is_open = row.is_for_review || conflicts.contains(&row_id);
            let review = if is_open { row.new.as_ref() } else { None };

            let Some(id) = landing.id().filter(|&id| can_stand_beside(row, id, document)) else {
                if review.is_some() || !row.notes.is_empty() {
                    leftovers.gather(row, None, review);
                }
                continue;
            };
            let settled_text = placed.edits.get(&id).map_or(document.text(id), |edit| &edit.text);
            if review.is_some_and(|new| new.text != settled_text) {
                leftovers.gather(row, Some(id), review);
            } else {
                leftovers.notes.entry(id).or_default().push(&row.notes);
            }
        }
        leftovers
    }

    /// Keeps a row's notes and its edit for review, either `beside` a string or as homeless.
    fn gather(&mut self, row: &'a Row, beside: Option<StringId>, review: Option<&'a NewText>) {
        let new_text = review.map(|new| new.text.as_str());
        let (list, key) = match beside {
            Some(id) => {
                (self.reviews.entry(id).or_default(), GatheringKey::Beside { id, new_text })
            }
            None => {
                let original = row.original.as_deref();
                (&mut self.homeless, GatheringKey::Homeless { original, new_text })
            }
        };
        if let Some(&position) = self.positions.get(&key) {
            list[position].notes.push(&row.notes);
            return;
        }

        let mut carried = without_string(row);
        if let Some(new) = review {
            carried.set_for_review(new.clone(), row.text_made_for().map(str::to_owned));
        }
        self.positions.insert(key, list.len());
        list.push(GatheredRow { row: carried, notes: vec![&row.notes] });
    }
}

/// A text that was meant for players must not wait beside a string where it could never reach them.
fn can_stand_beside(row: &Row, id: StringId, document: &Document) -> bool {
    let Some(entry) = document.entry(id) else { return false };
    if row.new.is_none() {
        return true;
    }
    let was_in_use = matches!(&row.key, Key::Anchor(anchor) if !anchor.is_unused());
    document.is_editable(entry) && !(was_in_use && document.is_unused(entry))
}

/// A row whose string is gone keeps its anchor and the text that goes with it, so that it finds
/// the string if that comes back.
fn without_string<'a>(row: &Row) -> ExportRow<'a> {
    let text = row.original.as_deref().or(row.text_made_for()).unwrap_or_default();
    let anchor = match &row.key {
        Key::Anchor(anchor) if anchor.text == Hash::of(text) => anchor.clone(),
        _ => Anchor::of_text(text, 1, None),
    };
    ExportRow::without_entry(anchor, text)
}

impl PlacedFile {
    /// Says which strings were exported. Where the file does not tell, its rows do: `--in-game`
    /// leaves out the text that players do not see.
    pub fn scope(&self, document: &Document) -> Scope {
        if let Some(scope) = self.file.scope {
            return scope;
        }
        for (row, landing) in self.file.rows.iter().zip(&self.placed.landings) {
            let was_editor_only = matches!(
                &row.key,
                Key::Anchor(anchor) if anchor.is_dropped_with(UseKinds::EDITOR_ONLY)
            );
            let entry = landing.id().and_then(|id| document.entry(id));
            if was_editor_only || entry.is_some_and(|entry| !entry.is_shown()) {
                return Scope::All;
            }
        }
        Scope::InGame
    }
}

/// The strings that the earlier file had. The others are marked as new.
struct EarlierStrings {
    ids: HashSet<StringId>,
    scope: Scope,
}

impl EarlierStrings {
    fn new(earlier: &PlacedFile, document: &Document) -> Self {
        let mut ids = HashSet::new();
        for (row, &landing) in earlier.file.rows.iter().zip(&earlier.placed.landings) {
            let is_reworded = match (&row.key, landing) {
                (Key::Anchor(anchor), Landing::Likeliest(id)) => {
                    anchor.text != Hash::of(document.text(id))
                }
                _ => false,
            };
            if !is_reworded {
                ids.extend(landing.id());
            }
        }
        Self { ids, scope: earlier.scope(document) }
    }

    fn lacks(&self, entry: &Entry, document: &Document) -> bool {
        let is_prose = !document.is_unused(entry) && document.is_editable(entry);
        !self.ids.contains(&entry.id) && is_prose && (self.scope == Scope::All || entry.is_shown())
    }
}
