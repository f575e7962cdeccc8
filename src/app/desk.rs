//! One map with the maker's work laid over it.

use std::collections::BTreeMap;

use super::open_map::OpenMap;
use super::question::Work;
use crate::budget::{Plan, Step};
use crate::chk::StringId;
use crate::document::Entry;
use crate::edits;
use crate::edits::{EditFault, NewTexts, text_box};
use crate::lang::Lang;
use crate::lint::{Report, Settings};
use crate::report::html::Gauge;
use crate::text::{Encoding, Unconverted};
use crate::words::app as say;

pub struct Desk<'a> {
    pub map: &'a OpenMap,
    pub work: &'a Work,
    pub lang: Lang,
    /// As stored.
    pub original: Report,
    /// With the new texts but before any step, judged in the copy's encoding.
    pub edited: Report,
    pub ticked: Vec<Step>,
    /// All that the copy takes.
    pub steps: Vec<Step>,
    pub new_texts: NewTexts,
    /// The edits that cannot go into a map. They count for nothing until they are mended.
    pub faults: BTreeMap<StringId, EditFault>,
    pub unconverted: BTreeMap<StringId, Unconverted>,
}

impl<'a> Desk<'a> {
    pub fn new(map: &'a OpenMap, work: &'a Work, lang: Lang) -> Self {
        let ticked: Vec<_> = work.steps.iter().filter_map(|id| Step::named(id)).collect();
        let steps = Step::for_copy(&ticked, work.encoding);
        let (mut new_texts, mut faults) = (NewTexts::new(), BTreeMap::new());
        for (&id, typed) in &work.edits {
            let Some(entry) = map.document.entry(StringId(id)) else { continue };
            match edits::new_text(entry, &text_box::read(typed, entry)) {
                Ok(text) => new_texts.extend(text.map(|text| (entry.id, text))),
                Err(fault) => faults.extend([(entry.id, fault)]),
            }
        }
        let encoding = Step::encoding_after(&steps);
        let (document, unconverted) = map.document.with_texts(&new_texts, encoding);
        let settings = Settings { lang, target: work.target, ..Settings::default() };
        let original = Report::new(&map.name, map.document.clone(), &settings);
        let edited = Report::new(&map.name, document, &Settings { encoding, ..settings });
        Self { map, work, lang, original, edited, ticked, steps, new_texts, faults, unconverted }
    }

    pub fn has_work(&self) -> bool {
        !self.new_texts.is_empty() || self.steps != Step::LOSSLESS
    }

    /// What a download would hold.
    pub fn copy(&self) -> Plan {
        self.edited.budget.plan_from(Encoding::Stored, &self.steps)
    }

    pub fn copy_gauge(&self) -> Gauge {
        let label = if self.has_work() { say::the_copy } else { say::tidied_copy };
        Gauge::new(&self.edited, self.copy().size(), label(self.lang))
    }

    pub fn text_now<'b>(&'b self, original: &'b Entry) -> &'b str {
        self.new_texts.get(&original.id).map_or(original.as_str(), String::as_str)
    }

    pub fn growth(&self, id: StringId) -> i64 {
        self.edited.budget.growth(&self.original.budget, id, self.edited.budget.encoding)
    }
}
