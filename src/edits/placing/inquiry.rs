//! The questions that the cases of [`super::table`] ask about one exported string.

use foldhash::HashMap;

use super::exported::{ExportedSave, ExportedString, ExportedStringId, ToldKind};
use super::holders::Holders;
use super::lost_twins::LostTwins;
use super::tracing::{Hints, Traces, UseTrace};
use super::twins::Twins;
use crate::chk::{StringId, UseKinds};
use crate::edits::anchor::{Anchors, Hash, OccurrenceId};

/// All that the phases before the table have found out.
pub struct Facts<'a> {
    pub anchors: &'a Anchors<'a>,
    /// The kinds of use that the copy loses, or `None` if no copy is being made.
    pub dropped: Option<UseKinds>,
    pub save: &'a ExportedSave<'a>,
    pub twins: &'a Twins,
    pub traces: &'a Traces,
    pub holders: &'a Holders,
    pub lost_twins: &'a LostTwins,
    /// See [`super::unused::equals`].
    pub unused: &'a HashMap<ExportedStringId, StringId>,
}

pub struct Inquiry<'a> {
    pub id: ExportedStringId,
    pub string: &'a ExportedString<'a>,
    pub facts: &'a Facts<'a>,
}

impl Inquiry<'_> {
    /// What became of each of the string's uses.
    fn traces(&self) -> impl Iterator<Item = UseTrace> {
        self.string.uses().map(|usage| self.facts.traces.of_uses[usage])
    }

    /// What is known of each of its lost uses.
    fn hints(&self) -> impl Iterator<Item = Hints> {
        self.traces().filter_map(|trace| match trace {
            UseTrace::Lost(hints) => Some(hints),
            _ => None,
        })
    }

    fn string_at(&self, occurrence: OccurrenceId) -> StringId {
        self.facts.anchors.occurrences[occurrence].string
    }

    /// The strings on which its uses were found with the original.
    pub fn found_with_original(&self) -> Vec<StringId> {
        let mut strings = Vec::new();
        for trace in self.traces() {
            if let UseTrace::HoldsOriginal(occurrence, _) = trace {
                strings.push(self.string_at(occurrence));
            }
        }
        strings.dedup();
        strings
    }

    pub fn found_with_new_text(&self) -> Option<StringId> {
        self.traces().find_map(|trace| match trace {
            UseTrace::HoldsNew(occurrence, _) => Some(self.string_at(occurrence)),
            _ => None,
        })
    }

    pub fn found_with_other_text(&self) -> Option<OccurrenceId> {
        self.traces().find_map(|trace| match trace {
            UseTrace::HoldsOther(occurrence) => Some(occurrence),
            _ => None,
        })
    }

    pub fn successor(&self) -> Option<OccurrenceId> {
        self.hints().find_map(|hints| hints.successor)
    }

    /// Whether one of its uses is now there several times, alike in every part.
    pub fn has_been_copied(&self) -> bool {
        self.hints().any(|hints| hints.is_among_equals)
    }

    /// Whether a use of this kind was not found, or was never sought since the anchor lacks it.
    pub fn has_lost_use(&self, kind: ToldKind) -> bool {
        if self.string.anchor.uses.is_empty() {
            return true;
        }
        // If all listed uses were reworded, then so was the string, with its other uses.
        let is_reworded = self.traces().all(|trace| matches!(trace, UseTrace::HoldsOther(_)));
        if self.string.anchor.has_more_uses && !is_reworded {
            return true;
        }
        self.facts.traces.has_lost_use(self.facts.save, self.string, kind)
    }

    pub fn lost_kinds(&self) -> impl Iterator<Item = ToldKind> {
        self.string.kinds().filter(|&kind| self.has_lost_use(kind))
    }

    /// The likeliest string that has this text, in any of the exported string's kinds of use.
    pub fn holder_of(&self, text: Hash) -> Option<StringId> {
        self.string.kinds().find_map(|kind| self.facts.holders.first(text, kind))
    }

    pub fn has_free_holder(&self, text: Hash) -> bool {
        self.string.kinds().any(|kind| self.facts.holders.has_free(text, kind))
    }

    /// Finds a free string with this text that one of the lost uses may be on.
    pub fn refuge_with(&self, text: Hash) -> Option<StringId> {
        for kind in self.lost_kinds() {
            if let Some(holder) = self.facts.holders.free(text, kind).first() {
                return Some(holder.string);
            }
        }
        None
    }

    /// The string with the original that the row most likely stands for.
    pub fn likeliest(&self) -> Option<StringId> {
        if let Some(&found) = self.found_with_original().first() {
            return Some(found);
        }
        if let Some(occurrence) = self.hints().find_map(|hints| hints.likeliest) {
            return Some(self.string_at(occurrence));
        }
        self.lost_kinds().find_map(|kind| self.facts.holders.first(self.string.original, kind))
    }
}
