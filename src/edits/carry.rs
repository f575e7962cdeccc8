//! `export --from` carries all that a translator has put into an earlier file over to a new one:
//! edits, edits for review, and notes.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::anchor::{Anchor, Anchors, Hash};
use super::export::{Export, ExportRow, Scope, Status};
use super::placing::{Landing, Placed};
use super::suggestion::{Suggestion, Suggestions};
use super::{EditedFile, Key, Notes, PlacedFile, Row, po};
use crate::chk::{StringId, UseKinds};
use crate::document::{Document, Entry};
use crate::error::Result;
use crate::text::notation;

impl<'a> Export<'a> {
    /// Starts from an earlier file. Every edit in it is placed, or is kept for review.
    pub fn from_file(anchors: &'a Anchors<'a>, earlier: &PlacedFile) -> Result<Self> {
        earlier.check_faults()?;
        let known = Known::new(earlier, anchors.document);
        let PlacedFile { file: earlier, placed } = earlier;
        let mut luggage = Luggage::new(earlier, placed, anchors.document);
        let mut export = Self::new(anchors, &placed.edits);
        for mut own in std::mem::take(&mut export.rows) {
            let Some(entry) = own.entry else { continue };
            own.notes = Notes::merged(luggage.notes.remove(&entry.id).unwrap_or_default());
            let reviews = luggage.reviews.remove(&entry.id).unwrap_or_default();
            if own.new.is_none() && known.lacks(entry, anchors.document) {
                own.status = Status::New;
            }
            // The first edit for review takes the row of a string that has no edit of its own.
            let keeps_own = own.new.is_some() || reviews.is_empty();
            export.rows.extend(keeps_own.then(|| own.clone()));
            for (index, review) in reviews.into_iter().enumerate() {
                let mut review = review.into_row();
                let is_second = keeps_own || index > 0;
                if !is_second {
                    review.notes = Notes::merged([&review.notes, &own.notes]);
                }
                export.rows.push(review.beside(&own, is_second));
            }
        }
        export.rows.extend(luggage.homeless.into_iter().map(Gathered::into_row));
        export.take_obsolete(&earlier.obsolete);
        export.po_header = earlier.po_header.clone();
        export.is_carried = true;
        export.columns = earlier.columns.clone();
        Ok(export.with_scenes())
    }

    /// An obsolete translation stays at the end, until its original comes back without an edit.
    fn take_obsolete(&mut self, messages: &[po::Message]) {
        let open = self
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.entry.is_some() && row.new.is_none());
        let mut open: HashMap<_, _> = open.map(|(at, row)| (Hash::of(row.text()), at)).collect();
        for message in messages {
            let original = notation::unescape(&message.id);
            let Some(new) = message.new_text(&original) else { continue };
            let at = open.remove(&Hash::of(&original)).unwrap_or_else(|| {
                let mut row =
                    ExportRow::without_entry(Anchor::of_text(&original, 1, None), &original);
                row.obsolete = Some(Box::new(message.clone()));
                self.rows.push(row);
                self.rows.len() - 1
            });
            let row = &mut self.rows[at];
            let then = message.previous.as_deref().map_or(original, notation::unescape);
            (row.new, row.status) = (Some(new), Status::Review { then: Some(then) });
            row.notes = Notes::merged([&row.notes, &Notes::of_comments(&message.comments)]);
        }
    }

    /// Fills in, for review, the strings that are like an edited one.
    pub fn with_suggestions(mut self) -> Self {
        let edits = self.edits();
        let suggestions = Suggestions::new(self.anchors.document, &edits);
        for row in self.rows.iter_mut().filter(|row| row.new.is_none()) {
            if let Some(Suggestion { new, made_for, .. }) =
                row.entry.and_then(|it| suggestions.for_string(it))
            {
                (row.new, row.status) =
                    (Some(new), Status::Review { then: Some(made_for.to_owned()) });
            }
        }
        self
    }
}

/// What comes along besides the edits that were placed.
#[derive(Default)]
struct Luggage<'a> {
    notes: HashMap<StringId, Vec<&'a Notes>>,
    reviews: BTreeMap<StringId, Vec<Gathered<'a>>>,
    /// The edits and notes whose string is gone.
    homeless: Vec<Gathered<'a>>,
}

/// A row, with the notes of all the earlier rows that it stands for.
struct Gathered<'a> {
    row: ExportRow<'static>,
    notes: Vec<&'a Notes>,
}

impl Gathered<'_> {
    fn into_row<'a>(mut self) -> ExportRow<'a> {
        self.row.notes = Notes::merged(self.notes);
        self.row
    }
}

impl<'a> Luggage<'a> {
    fn new(earlier: &'a EditedFile, placed: &Placed, document: &Document) -> Self {
        let mut luggage = Self::default();
        let conflicts: HashSet<_> = placed.conflicts.iter().map(|conflict| conflict.row).collect();
        let mut positions = HashMap::new();
        for (number, (row, landing)) in earlier.rows.iter().zip(&placed.landings).enumerate() {
            let id = landing.id().filter(|&id| can_stand_beside(row, id, document));
            let settled =
                id.map(|id| placed.edits.get(&id).map_or(document.text(id), |it| &it.text));
            let is_open = row.is_for_review || conflicts.contains(&number);
            let review = row.new.as_ref().filter(|new| is_open && Some(&*new.text) != settled);
            let list = match (id, review) {
                (Some(id), Some(_)) => luggage.reviews.entry(id).or_default(),
                (Some(id), None) => {
                    luggage.notes.entry(id).or_default().push(&row.notes);
                    continue;
                }
                (None, None) if row.notes.is_empty() => continue,
                (None, _) => &mut luggage.homeless,
            };
            // Each text stands once beside a string, however many saves have brought it there.
            let key = (id.ok_or(row.original.as_deref()), review.map(|new| &new.text));
            let position = *positions.entry(key).or_insert(list.len());
            if position == list.len() {
                let mut carried = without_string(row);
                if let Some(new) = review {
                    carried.new = Some(new.clone());
                    carried.status = Status::Review { then: row.then().map(str::to_owned) };
                }
                list.push(Gathered { row: carried, notes: Vec::new() });
            }
            list[position].notes.push(&row.notes);
        }
        luggage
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
    let text = row.original.as_deref().or(row.then()).unwrap_or_default();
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
            let is_hidden = match (&row.key, landing.id()) {
                (Key::Anchor(it), _) if it.is_dropped_with(UseKinds::EDITOR_ONLY) => true,
                (_, Some(id)) => document.entry(id).is_some_and(|entry| !entry.is_shown()),
                (_, None) => false,
            };
            if is_hidden {
                return Scope::All;
            }
        }
        Scope::InGame
    }
}

/// The strings that the earlier file had. The others are marked as new.
struct Known {
    ids: HashSet<StringId>,
    scope: Scope,
}

impl Known {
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
