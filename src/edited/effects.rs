//! What the edits and the steps do to single strings: their cost, their encoding, and their loss.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::EditedMap;
use crate::budget::{Readers, RemasteredOnly, Step, classic};
use crate::chk::{StringId, UseKinds};
use crate::document::Entry;
use crate::text::{Charset, Doubt, Encoding, Unconverted};

impl EditedMap {
    /// Gives the edited strings as the original has them.
    fn edited_originals(&self) -> impl Iterator<Item = &Entry> {
        self.edits.keys().filter_map(|&id| self.original.document().entry(id))
    }

    /// Gives the edited strings that players see, as the copy has them.
    fn shown_edits_in_copy(&self) -> impl Iterator<Item = &Entry> {
        let copy = self.copy();
        let edited = copy.changes.iter().filter_map(|change| copy.document().entry(change.id));
        edited.filter(|entry| entry.is_shown())
    }

    /// Says which games can show the copy's text.
    pub fn readers(&self) -> Readers {
        let mut readers = Readers::of(self.copy().document());
        // An edit's bytes are known to be UTF-8, where a lint can only guess.
        let has_utf8_edit =
            self.shown_edits_in_copy().any(|entry| entry.text.doubt == Some(Doubt::AlsoUtf8));
        if has_utf8_edit && !readers.remastered_only.contains(&RemasteredOnly::Utf8Text) {
            readers.remastered_only.push(RemasteredOnly::Utf8Text);
        }
        readers
    }

    /// Gives what the string costs in the copy, where a duplicate or an unused one costs nothing.
    pub fn cost(&self, id: StringId) -> usize {
        self.copy().document().entry(id).map_or(0, |entry| self.copy().budget.cost(entry))
    }

    /// Gives each string's size in the copy, without its NUL. One that the copy drops has none, and
    /// one that is merged has that of the string which stays.
    pub fn sizes_in_copy(&self) -> HashMap<StringId, usize> {
        let copy = self.copy();
        let mut sizes = HashMap::new();
        for entry in copy.document().entries() {
            let size = copy.budget.judged().span(entry).len();
            for id in entry.merged_ids() {
                sizes.insert(id, size);
            }
        }
        sizes
    }

    /// Says how much an edit adds to its string's cost, with both texts in one encoding.
    pub fn growth(&self, id: StringId) -> i64 {
        self.edited.budget.growth(&self.original.budget, id, self.edited.budget.encoding)
    }

    /// Lists the originals of the edited strings, each with its growth, the largest growth first.
    pub fn costliest_edits(&self) -> Vec<(&Entry, i64)> {
        let mut edits: Vec<_> =
            self.edited_originals().map(|entry| (entry, self.growth(entry.id))).collect();
        edits.sort_by_key(|&(_, growth)| Reverse(growth));
        edits
    }

    /// Whether a location or a switch has lost the name by which EUD scripts find it.
    pub fn changes_names(&self) -> bool {
        self.took(Step::Locations)
            || self.took(Step::Switches)
            || self.edited_originals().any(|entry| entry.kinds.overlaps(UseKinds::NAMES))
    }

    /// Gives the strings of the copy that are not in the encoding that was due, and why.
    pub fn unconverted(&self) -> BTreeMap<StringId, Unconverted> {
        let mut unconverted = self.unconverted.clone();
        let asked = Step::encoding_after(&self.steps);
        if asked == Encoding::Stored {
            return unconverted;
        }

        let planned = &self.plan().document;
        for entry in planned.entries() {
            if let Err(reason) = planned.converted(entry, asked) {
                unconverted.insert(entry.id, reason);
            }
        }
        unconverted
    }

    /// Lists the strings whose text is gone, and the step that took each. An id that only pointed
    /// into text that stays is not among them.
    pub fn removed(&self) -> Vec<(Step, &Entry)> {
        let before = self.edited.document();
        let owners = before.owners();
        let dropped = self.plan().document.dropped();
        let is_gone = |entry: &Entry| entry.kinds.without(dropped).is_empty() && !entry.is_pinned;

        let mut removed = Vec::new();
        for saving in self.plan().savings.iter().filter(|saving| saving.step.removes_text()) {
            // A step's strings include those that it only caused to be merged.
            for &id in &saving.string_ids {
                let Some(entry) = before.entry(id) else { continue };
                if is_gone(entry) && owners[entry.piece.0].is_some_and(is_gone) {
                    removed.push((saving.step, entry));
                }
            }
        }
        removed
    }

    /// Gives the edited strings that the copy does not have, each with the step that removes it.
    pub fn left_out(&self) -> BTreeMap<StringId, Step> {
        let mut left_out = BTreeMap::new();
        for (step, entry) in self.removed() {
            if self.edits.contains_key(&entry.id) {
                left_out.insert(entry.id, step);
            }
        }
        left_out
    }

    /// Lists the edited strings that 1.16.1 cannot show, in a map whose text it could.
    pub fn needing_remastered(&self) -> Vec<StringId> {
        let original_needs_it = classic::utf8_text(self.original.document()).next().is_some();
        if original_needs_it || self.steps.contains(&Step::Utf8) {
            return Vec::new();
        }
        let utf8 = self.shown_edits_in_copy().filter(|entry| entry.text.charset == Charset::Utf8);
        utf8.map(|entry| entry.id).collect()
    }
}
