//! Whatever the work keeps by string id, besides its edits, gets the ids of a new save.

use std::collections::{BTreeMap, HashMap};

use super::incoming::{Incoming, kept_row};
use super::known_file::{Contents, RowKey, Unplaced};
use super::work::Unsettled;
use super::workspace::Workspace;
use crate::chk::StringId;
use crate::edits::{Anchor, Anchors, ConflictReason, Hash, Key, Landing};
use crate::error::Result;

/// Says what has become of the earlier save's ids.
pub struct Renumbering<'a> {
    landings: HashMap<StringId, Landing>,
    earlier_anchors: HashMap<StringId, &'a Anchor>,
    /// The strings that are certain and have the text that they had.
    pub unchanged: BTreeMap<u32, u32>,
    /// The strings that an edit reaches besides its own, such as new twins.
    further: HashMap<StringId, Vec<StringId>>,
    by_text: HashMap<&'a str, StringId>,
}

impl<'a> Renumbering<'a> {
    /// `strings` has a row for each string of the `earlier` save.
    pub fn new(earlier: &Workspace, now: &'a Workspace, strings: &'a Incoming) -> Self {
        let document = now.document();
        let mut landings = HashMap::new();
        let mut earlier_anchors = HashMap::new();
        let mut unchanged = BTreeMap::new();
        let mut without_row = strings.text.placed.edits.clone();
        let mut by_edit = HashMap::new();
        for (entry, (row, landing, _)) in earlier.document().entries().iter().zip(strings.rows()) {
            landings.insert(entry.id, landing);
            if let Key::Anchor(anchor) = &row.key {
                earlier_anchors.insert(entry.id, anchor);
            }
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
        Self { landings, earlier_anchors, unchanged, further, by_text }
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
        let with_original = conflict.then.as_deref().and_then(|then| self.by_text.get(then));
        let likeliest = landing.and_then(|it| it.id()).or(with_original.copied());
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
                for &twin in self.further.get(&id).into_iter().flatten() {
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

fn placed_again(unplaced: Vec<Unplaced>, anchors: &Anchors) -> Result<Contents> {
    let rows = unplaced.iter().map(|row| kept_row(row.anchor.as_deref(), None)).collect();
    let landings = Incoming::of_rows(rows, anchors)?.text.placed.landings;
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
