//! The table that decides what becomes of an edit, as `docs/text.md` shows it: one function for
//! each row, in order. The first that fits decides. When in doubt, a conflict is better than a
//! wrong line.

use super::exported::{Exported, ExportedString};
use super::holders::Holders;
use super::tracing::{Hints, Trace};
use crate::chk::{StringId, UseKind, UseKinds};
use crate::edits::Key;
use crate::edits::anchor::{Anchors, Hash};
use crate::edits::conflict::Doubt;

#[derive(Clone)]
pub enum Verdict {
    /// The row stands for these strings, of which the first is its own.
    Applied(Vec<StringId>),
    /// The string has the new text already.
    Imported(StringId),
    /// The copy will not have the string.
    Dropped,
    Conflict(Doubt),
}

/// The table and its uses are those that were exported, or the file vouches for its ids.
pub fn same_save(key: &Key, anchors: &Anchors) -> Option<Verdict> {
    match *key {
        Key::Id(id) => Some(Verdict::Applied(vec![id])),
        Key::Anchor(ref it) if it.table == anchors.table => Some(Verdict::Applied(vec![it.id])),
        _ => None,
    }
}

/// One exported string, in another save of its map.
pub struct Case<'a> {
    pub string: &'a ExportedString<'a>,
    /// What became of each of its uses.
    pub traces: &'a [Trace],
    pub exported: &'a Exported<'a>,
    pub holders: &'a Holders<'a>,
    pub anchors: &'a Anchors<'a>,
    /// The kinds of use that the copy loses, or `None` if no copy is being made.
    pub dropped: Option<UseKinds>,
}

impl Case<'_> {
    pub fn verdict(&self) -> Verdict {
        let verdict = (self.dropped_or_use_holds_new_text())
            .or_else(|| self.use_holds_original())
            .or_else(|| self.use_holds_other_text())
            // From here on no use was found, and only strings of the same kind count.
            .or_else(|| self.only_new_text_is_there())
            .or_else(|| self.original_is_absent())
            .or_else(|| self.original_may_be_imported())
            .or_else(|| self.no_twin_wants_otherwise())
            .unwrap_or_else(|| self.ambiguous());
        self.unless_merged(self.sparing_file_names(verdict))
    }

    fn dropped_or_use_holds_new_text(&self) -> Option<Verdict> {
        let anchor = self.string.anchor;
        if self.string.is_edited() && self.dropped.is_some_and(|it| anchor.is_dropped_with(it)) {
            return Some(Verdict::Dropped);
        }
        // One use that still holds the original is still waiting for the edit.
        let is_done = self.strings_with_original().next().is_none();
        self.traces.iter().filter(|_| is_done).find_map(|trace| match *trace {
            Trace::HoldsNew(at) => Some(Verdict::Imported(self.id_at(at))),
            _ => None,
        })
    }

    fn use_holds_original(&self) -> Option<Verdict> {
        let mut strings: Vec<_> = self.strings_with_original().collect();
        strings.dedup();
        strings.first()?;
        // An editor may have given the other uses strings of their own.
        for kind in self.string.each_kind().filter(|_| self.string.is_edited()) {
            let has_lost_a_use = self.lost_uses(kind) > 0;
            if !has_lost_a_use && !self.exported.had_twins(self.string, kind) {
                continue;
            } else if !self.exported.is_unanimous(self.string, kind) {
                if has_lost_a_use && self.holders.may_have_split(self.string, kind) {
                    return Some(self.ambiguous());
                }
            } else if self.may_be_imported().is_none() {
                let others = self.holders.hand_out(self.string, kind).into_iter();
                let is_safe = |&id: &StringId| self.holders.objection(self.string, id).is_none();
                strings.extend(others.filter(|id| has_lost_a_use || is_safe(id)));
            }
        }
        Some(Verdict::Applied(strings))
    }

    fn use_holds_other_text(&self) -> Option<Verdict> {
        let reworded = self.traces.iter().find_map(|trace| match *trace {
            Trace::HoldsOther(at) => Some(at),
            _ => None,
        });
        // A use that was not found may still hold the original. If nothing does, a mere
        // resemblance is the best account of what became of the string.
        let may_be_elsewhere = |text| self.lost_kinds().any(|it| self.holders.is_free(text, it));
        let is_unanimous = || self.string.each_kind().any(|it| self.is_one_of_agreeing_twins(it));
        let successor = || {
            let successor = self.hints().find_map(|it| it.successor)?;
            (!may_be_elsewhere(self.string.imported) && !is_unanimous()).then_some(successor)
        };
        let at =
            reworded.or_else(successor).filter(|_| !may_be_elsewhere(self.string.anchor.text))?;
        Some(Verdict::Conflict(Doubt::Changed(self.id_at(at), *self.anchors.occurrences[at].usage)))
    }

    fn only_new_text_is_there(&self) -> Option<Verdict> {
        let is_free = |text| self.string.each_kind().any(|kind| self.holders.is_free(text, kind));
        let (original, new) = (self.string.anchor.text, self.string.imported);
        // A twin that was left alone keeps the original, also in an edited copy.
        let is_absent = !self.is_in_map(original) || !is_free(original) && is_free(new);
        let holder = || self.string.each_kind().find_map(|it| self.holders.first(new, it));
        (self.string.is_edited() && is_absent).then(holder)?.map(Verdict::Imported)
    }

    fn original_is_absent(&self) -> Option<Verdict> {
        (!self.is_in_map(self.string.anchor.text)).then_some(Verdict::Conflict(Doubt::Gone))
    }

    fn original_may_be_imported(&self) -> Option<Verdict> {
        let (original, new) = (self.likeliest()?, self.string.imported);
        let by_other_row =
            self.may_be_imported().map(|it| Doubt::MayBeImported(original, it.spot.clone()));
        // So may this row's own new text, where no other row accounts for that.
        let by_this_row = || {
            let kind = self
                .lost_kinds()
                .find(|&it| self.string.is_edited() && self.holders.is_free(new, it))?;
            Some(Doubt::BothTexts(original, self.holders.first(new, kind)?))
        };
        by_other_row.or_else(by_this_row).map(Verdict::Conflict)
    }

    fn no_twin_wants_otherwise(&self) -> Option<Verdict> {
        let (text, mut strings) = (self.string.anchor.text, Vec::from_iter(self.likeliest()));
        for kind in self.lost_kinds().filter(|&kind| self.holders.first(text, kind).is_some()) {
            let has_been_copied = self.hints().any(|it| it.is_among_equals());
            let is_certain = self.exported.had_twins(self.string, kind)
                || self.holders.count(text, kind) <= self.lost_uses(kind).max(1)
                || has_been_copied;
            if !is_certain || !self.exported.is_unanimous(self.string, kind) {
                return None;
            }
            strings.extend(self.holders.hand_out(self.string, kind));
        }
        (!strings.is_empty()).then_some(Verdict::Applied(strings))
    }

    fn ambiguous(&self) -> Verdict {
        let text = self.string.anchor.text;
        let kind = self.string.each_kind().find(|&it| self.holders.first(text, it).is_some());
        let (some, count) = self.holders.some(text, kind.flatten());
        Verdict::Conflict(Doubt::Twins { likeliest: self.likeliest(), some, count })
    }

    /// The game finds a file by its name, so an edit goes by its other uses alone.
    fn sparing_file_names(&self, verdict: Verdict) -> Verdict {
        let Verdict::Applied(strings) = &verdict else { return verdict };
        if !self.string.is_edited() {
            return verdict;
        }
        let (mut others, mut file_name) = (Vec::new(), None);
        for &id in strings {
            match self.anchors.document.entry(id) {
                Some(entry) if !self.anchors.document.is_editable(entry) => {
                    // Another use of this string would be left without the edit.
                    if !entry.kinds.without(UseKinds::FILE_NAMES).is_empty() {
                        return Verdict::Conflict(Doubt::FileName(id));
                    }
                    file_name = Some(id);
                }
                _ => others.push(id),
            }
        }
        match file_name {
            Some(id) if others.is_empty() => Verdict::Conflict(Doubt::FileName(id)),
            _ => Verdict::Applied(others),
        }
    }

    /// An edit reaches every use of its string, so no other use there may want other text.
    fn unless_merged(&self, verdict: Verdict) -> Verdict {
        let objection = match &verdict {
            Verdict::Applied(strings) if self.string.is_edited() => {
                strings.iter().find_map(|&id| self.holders.objection(self.string, id))
            }
            _ => None,
        };
        objection.map_or(verdict, Verdict::Conflict)
    }

    fn id_at(&self, occurrence: usize) -> StringId {
        self.anchors.occurrences[occurrence].id
    }

    fn strings_with_original(&self) -> impl Iterator<Item = StringId> {
        self.traces.iter().filter_map(|trace| match *trace {
            Trace::HoldsOriginal(at) => Some(self.id_at(at)),
            _ => None,
        })
    }

    fn hints(&self) -> impl Iterator<Item = Hints> {
        self.traces.iter().filter_map(|trace| trace.hints())
    }

    /// Counts the uses of this kind that were not found. Those that the anchor does not list may
    /// be any number.
    fn lost_uses(&self, kind: Option<UseKind>) -> usize {
        let uses = self.exported.uses[self.string.uses.clone()].iter().zip(self.traces);
        let lost =
            uses.filter(|(usage, trace)| Some(usage.kind) == kind && trace.hints().is_some());
        match self.traces.is_empty() {
            true => 1,
            false if self.string.anchor.has_more_uses() && !self.is_all_reworded() => usize::MAX,
            false => lost.count(),
        }
    }

    fn is_all_reworded(&self) -> bool {
        self.traces.iter().all(|trace| matches!(trace, Trace::HoldsOther(_)))
    }

    fn lost_kinds(&self) -> impl Iterator<Item = Option<UseKind>> {
        self.string.each_kind().filter(|&kind| self.lost_uses(kind) > 0)
    }

    fn is_in_map(&self, text: Hash) -> bool {
        self.string.each_kind().any(|kind| self.holders.first(text, kind).is_some())
    }

    fn is_one_of_agreeing_twins(&self, kind: Option<UseKind>) -> bool {
        self.exported.had_twins(self.string, kind)
            && self.exported.is_unanimous(self.string, kind)
            && self.holders.first(self.string.anchor.text, kind).is_some()
    }

    /// Gives the row whose new text is this string's original.
    fn may_be_imported(&self) -> Option<&ExportedString<'_>> {
        self.holders.importer(self.string).filter(|_| self.string.is_edited())
    }

    /// The string of the same kind that the row most likely stands for.
    fn likeliest(&self) -> Option<StringId> {
        let text = self.string.anchor.text;
        let by_rank = self.hints().find_map(|it| it.one_of).map(|(at, _)| self.id_at(at));
        let by_kind = || self.lost_kinds().find_map(|kind| self.holders.first(text, kind));
        self.strings_with_original().next().or(by_rank).or_else(by_kind)
    }
}
