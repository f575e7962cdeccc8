//! Strings before and after: a maker's edits, or what differs between two maps.

use serde::Serialize;

use super::desk::Desk;
use crate::budget::Diff;
use crate::chk::StringId;
use crate::document::{Entry, place};
use crate::lint::Report;
use crate::report::html::{Gauge, Run};
use crate::report::prose;
use crate::text::Encoding;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rewritten<'a> {
    id: u32,
    place: String,
    before: Vec<Run<'a>>,
    after: Vec<Run<'a>>,
    growth: i64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Comparison<'a> {
    gauges: [Gauge; 2],
    growth: i64,
    remarks: Vec<String>,
    /// Those that matter most either way come first.
    changes: Vec<Rewritten<'a>>,
}

impl<'a> Rewritten<'a> {
    fn new(report: &Report, id: StringId, texts: [&'a str; 2], growth: i64) -> Self {
        let place = place::of_string(report.document(), id, report.settings.lang);
        let [before, after] = texts.map(Run::all);
        Self { id: id.0, place, before, after, growth }
    }
}

/// In id order, so that the list holds still while one is reverted.
pub fn of<'a>(desk: &'a Desk) -> Vec<Rewritten<'a>> {
    let is_edited = |id| desk.new_texts.contains_key(id) || desk.faults.contains_key(id);
    let edited = desk.map.document.entries().iter().filter(|entry| is_edited(&entry.id));
    let change = |entry: &'a Entry| {
        let texts = [entry.as_str(), desk.text_now(entry)];
        Rewritten::new(&desk.original, entry.id, texts, desk.growth(entry.id))
    };
    edited.map(change).collect()
}

pub fn between<'a>(old: &'a Report, new: &'a Report) -> Comparison<'a> {
    let diff = Diff::new(&old.budget, &new.budget);
    let cost = |side: &Report, entry| side.budget.cost(entry) as i64;
    let added =
        diff.added.iter().map(|it| Rewritten::new(new, it.id, ["", it.as_str()], cost(new, it)));
    let removed =
        diff.removed.iter().map(|it| Rewritten::new(old, it.id, [it.as_str(), ""], -cost(old, it)));
    let changed = (diff.changed.iter())
        .map(|it| Rewritten::new(new, it.new.id, [it.old.as_str(), it.new.as_str()], it.delta));
    let mut changes: Vec<_> = added.chain(removed).chain(changed).collect();
    changes.sort_by_key(|change| -change.growth.abs());
    Comparison {
        gauges: [old, new].map(|report| Gauge::projected(report, Encoding::Stored)),
        growth: diff.delta,
        remarks: prose::diff_remarks(old, new, &diff),
        changes,
    }
}
