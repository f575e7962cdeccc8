//! Whatever the work keeps by string id, besides its edits, gets the ids of a new save.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::incoming::{Incoming, IncomingRow, kept_row};
use super::known_file::{Contents, RowKey, Unplaced};
use super::work::Unsettled;
use super::workspace::Workspace;
use crate::chk::StringId;
use crate::document::Document;
use crate::edits::{Anchor, Anchors, ConflictReason, Hash, Key, Landing};
use crate::error::Result;

/// Says what has become of the earlier save's ids.
pub struct Renumbering<'a> {
    landings: HashMap<StringId, Landing>,
    earlier_anchors: HashMap<StringId, &'a Anchor>,
    /// The strings that are certain and have the text that they had.
    pub unchanged: BTreeMap<u32, u32>,
    /// The strings that an edit reaches besides its own, such as new twins.
    further_strings: HashMap<StringId, Vec<StringId>>,
    /// The first string in use that has each text, in the new save.
    by_text: HashMap<&'a str, StringId>,
}

impl<'a> Renumbering<'a> {
    /// `strings` has a row for each string of the `earlier` save.
    pub fn new(earlier: &Workspace, now: &'a Workspace, strings: &'a Incoming) -> Self {
        let document = now.document();
        let mut landings = HashMap::new();
        let mut earlier_anchors = HashMap::new();
        let mut unchanged = BTreeMap::new();
        let rows = earlier.document().entries().iter().zip(strings.rows());
        for (entry, IncomingRow { row, landing, .. }) in rows {
            landings.insert(entry.id, landing);
            if let Key::Anchor(anchor) = &row.key {
                earlier_anchors.insert(entry.id, anchor);
            }
            if let Landing::Sure(id) = landing
                && document.text(id) == entry.as_str()
            {
                unchanged.insert(entry.id.0, id.0);
            }
        }

        let mut by_text = HashMap::new();
        for entry in document.entries().iter().filter(|entry| !document.is_unused(entry)) {
            by_text.entry(entry.as_str()).or_insert(entry.id);
        }
        let further_strings = further_strings(earlier.document(), document, strings);
        Self { landings, earlier_anchors, unchanged, further_strings, by_text }
    }

    /// A value that is `own` to the new save stays.
    pub fn of_values<T: Clone>(
        &self,
        earlier: &BTreeMap<u32, T>,
        own: &BTreeMap<u32, T>,
    ) -> BTreeMap<u32, T> {
        let mut values = own.clone();
        for (&id, value) in earlier {
            if let Some(Landing::Sure(new_id)) = self.landings.get(&StringId(id)) {
                values.entry(new_id.0).or_insert_with(|| value.clone());
            }
        }
        values
    }

    /// A conflict stays beside its likeliest string, or else goes to one that has its original.
    pub fn of_conflict(&self, conflict: &Unsettled) -> Unsettled {
        let landing = conflict.likeliest.and_then(|id| self.landings.get(&StringId(id)));
        let mut likeliest = landing.and_then(|it| it.id());
        if likeliest.is_none()
            && let Some(original) = &conflict.then
        {
            likeliest = self.by_text.get(original.as_str()).copied();
        }
        let reason = match (likeliest, conflict.reason) {
            (None, _) if conflict.anchor.is_none() => ConflictReason::Gone,
            (Some(_), ConflictReason::Gone) => ConflictReason::Ambiguous,
            (_, reason) => reason,
        };
        Unsettled { reason, likeliest: likeliest.map(|id| id.0), ..conflict.clone() }
    }

    /// A known file's rows go as edits do: one whose string has changed keeps its anchor, and finds
    /// the string again if that comes back.
    pub fn of_contents(&self, earlier: Contents, anchors: &Anchors) -> Result<Contents> {
        let mut contents = placed_again(earlier.unplaced, anchors)?;
        for (id, new) in earlier.edits {
            if let Some(&new_id) = self.unchanged.get(&id.0) {
                contents.edits.insert(StringId(new_id), new);
                for &twin in self.further_strings.get(&id).into_iter().flatten() {
                    contents.edits.insert(twin, new);
                }
            } else if let Some(anchor) = self.earlier_anchors.get(&id) {
                let key = RowKey { original: Some(anchor.text), new };
                contents.unplaced.push(Unplaced { key, anchor: Some(anchor.to_string()) });
            }
        }
        Ok(contents)
    }
}

#[derive(PartialEq, Eq, Hash)]
struct EditTexts<'a> {
    original: &'a str,
    new: &'a str,
}

/// An edit can reach strings on which no row has landed. This lists those by the earlier id of the
/// string that had the same original and the same edit.
fn further_strings(
    earlier: &Document,
    now: &Document,
    strings: &Incoming,
) -> HashMap<StringId, Vec<StringId>> {
    let mut with_row = HashSet::new();
    let mut earlier_ids = HashMap::new();
    for (entry, IncomingRow { row, landing, .. }) in earlier.entries().iter().zip(strings.rows()) {
        let Landing::Sure(id) = landing else { continue };
        with_row.insert(id);
        if let Some(new) = &row.new {
            earlier_ids.insert(EditTexts { original: entry.as_str(), new: &new.text }, entry.id);
        }
    }

    let mut further: HashMap<_, Vec<_>> = HashMap::new();
    for (&id, new) in strings.placed.edits.iter().filter(|(id, _)| !with_row.contains(*id)) {
        let texts = EditTexts { original: now.text(id), new: &new.text };
        if let Some(&earlier_id) = earlier_ids.get(&texts) {
            further.entry(earlier_id).or_default().push(id);
        }
    }
    further
}

fn placed_again(unplaced: Vec<Unplaced>, anchors: &Anchors) -> Result<Contents> {
    let rows = unplaced.iter().map(|row| kept_row(row.anchor.as_deref(), None)).collect();
    let landings = Incoming::of_rows(rows, anchors)?.placed.landings;
    let mut contents = Contents::default();
    for (row, landing) in unplaced.into_iter().zip(landings) {
        match landing {
            Landing::Sure(id) if row.key.original == Some(Hash::of(anchors.document.text(id))) => {
                contents.edits.insert(id, row.key.new);
            }
            _ => contents.unplaced.push(row),
        }
    }
    Ok(contents)
}
