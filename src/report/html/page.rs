//! A page is given all its figures and words, so that the script works none out.

use std::collections::BTreeMap;

use serde::Serialize;

use super::costs::{Costs, Ranked};
use super::strings::StringRow;
use super::{Card, Gauge, PlanData};
use crate::budget::Category;
use crate::document::Document;
use crate::edited::EditedMap;
use crate::lang::Lang;
use crate::lint::Report;
use crate::report::{Ranking, prose};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageData<'a> {
    headline: String,
    /// This is false for a `.tbl` file.
    is_map: bool,
    readers: String,
    caveat: Option<String>,
    /// The releases first, and then the map in the judged encoding and in the others.
    gauges: Vec<Gauge>,
    /// This gauge measures the map itself, since the pictures show that and no release.
    pictured: Gauge,
    costs: Costs,
    ranked: Ranked,
    rows: Vec<StringRow<'a>>,
    use_names: BTreeMap<&'static str, &'static str>,
    findings: Vec<Card>,
    plan: PlanData,
}

impl<'a> PageData<'a> {
    pub fn new(report: &'a Report, ranking: &Ranking, findings: Vec<Card>, plan: PlanData) -> Self {
        let document = report.document();
        let lang = report.settings.lang;
        Self {
            headline: prose::headline(document, lang),
            is_map: document.origin.kind.is_editable(),
            readers: prose::readers(report),
            caveat: prose::caveat(report),
            gauges: Gauge::all(report),
            pictured: Gauge::judged(report),
            costs: Costs::new(report),
            ranked: Ranked::new(ranking),
            rows: document.entries().iter().map(|entry| StringRow::new(report, entry)).collect(),
            use_names: use_names(document, lang),
            findings,
            plan,
        }
    }

    /// Adapts the page of an edited map. Its headline is the original's, and its rows say which
    /// strings are past the limit in the copy. A string that an edit has emptied keeps a row.
    pub fn follow(&mut self, map: &'a EditedMap) {
        self.headline = prose::headline(map.original.document(), map.original.settings.lang);
        let copy = map.copy();
        for row in &mut self.rows {
            row.judge_in(copy);
        }
        for entry in map.original.document().entries() {
            if map.edited.document().entry(entry.id).is_none() {
                self.rows.push(StringRow::emptied(&map.original, entry));
            }
        }
    }
}

/// Names each kind of use that the map has, by its id.
fn use_names(document: &Document, lang: Lang) -> BTreeMap<&'static str, &'static str> {
    let mut names = BTreeMap::new();
    for usage in document.entries().iter().flat_map(|entry| entry.uses.iter()) {
        let category = Category::Use(usage.kind);
        names.insert(category.id(), category.name(lang));
    }
    names
}
