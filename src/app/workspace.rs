//! One open map with the page's work on it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::work::Work;
use crate::budget::{Readers, RemasteredOnly, Step};
use crate::chk::StringId;
use crate::document::Document;
use crate::edited::EditedMap;
use crate::edits::{EditFault, Edits, NewText};
use crate::lang::Lang;
use crate::lint::Report;
use crate::report::html::Gauge;
use crate::text::Charset;

pub struct Workspace<'a> {
    pub map: EditedMap,
    pub work: &'a Work,
    pub lang: Lang,
    pub ticked: Vec<Step>,
    /// The edits that cannot go into a map. They count for nothing until they are mended.
    pub faults: BTreeMap<StringId, EditFault>,
}

impl<'a> Workspace<'a> {
    pub fn new(original: Rc<Report>, work: &'a Work) -> Self {
        let (mut edits, mut faults) = (Edits::new(), BTreeMap::new());
        for (&id, typed) in &work.edits {
            let Some(entry) = original.document().entry(StringId(id)) else { continue };
            match NewText::from_box(typed, entry.as_str()).for_entry(original.document(), entry) {
                Ok(new) => edits.extend(new.map(|new| (entry.id, new))),
                Err(fault) => faults.extend([(entry.id, fault)]),
            }
        }
        let ticked: Vec<_> = work.steps.iter().filter_map(|id| Step::named(id)).collect();
        let lang = original.settings.lang;
        let map = EditedMap::new(original, edits, &Step::for_copy(&ticked, work.encoding));
        Self { map, work, lang, ticked, faults }
    }

    pub fn document(&self) -> &Document {
        self.map.original.document()
    }

    /// Gives a string's edit as it was typed, even a faulty one.
    pub fn typed(&self, id: StringId) -> Option<&String> {
        let is_edited = self.map.edits.contains_key(&id) || self.faults.contains_key(&id);
        self.work.edits.get(&id.0).filter(|_| is_edited)
    }

    /// The report that findings come from: the copy's, once there is work.
    pub fn latest(&self) -> &Report {
        if self.map.has_work() { self.map.copy() } else { &self.map.original }
    }

    pub fn copy_gauge(&self) -> Gauge {
        let label = if self.map.has_work() { the_copy } else { tidied_copy };
        Gauge::new(self.map.copy(), self.map.copy().budget.size(), label(self.lang))
    }

    /// The edited strings that the copy does not have, because a step removes them.
    pub fn left_out(&self) -> BTreeSet<StringId> {
        let removed = self.map.removed().into_iter().map(|(_, entry)| entry.id);
        removed.filter(|id| self.map.edits.contains_key(id)).collect()
    }

    /// The edited strings that 1.16.1 cannot show, in a map whose text it could.
    pub fn needing_remastered(&self) -> Vec<StringId> {
        let was_so =
            Readers::of(self.document()).remastered_only.contains(&RemasteredOnly::Utf8Text);
        if was_so || self.map.steps.contains(&Step::Utf8) {
            return Vec::new();
        }
        let copy = self.map.copy();
        let edited = copy.changes.iter().filter_map(|change| copy.document().entry(change.id));
        edited
            .filter(|it| it.is_shown() && it.text.charset == Charset::Utf8)
            .map(|it| it.id)
            .collect()
    }
}

messages! {
    the_copy: "Your copy", "저장할 복사본";
    tidied_copy: "A copy, tidied", "자동 정리한 복사본";
}
