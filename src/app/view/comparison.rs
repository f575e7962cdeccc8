//! Two maps are compared as `strlint diff` compares them.

use std::cmp::Reverse;

use serde::Serialize;

use super::Rewritten;
use crate::budget::Diff;
use crate::lint::Report;
use crate::report::html::Gauge;
use crate::report::prose;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Comparison {
    gauges: [Gauge; 2],
    growth: i64,
    remarks: Vec<String>,
    /// The changed strings, with the largest growth or saving first.
    changes: Vec<Rewritten>,
}

pub fn comparison(old: &Report, new: &Report) -> Comparison {
    let lang = new.settings.lang;
    let diff = Diff::new(&old.budget, &new.budget);
    let mut changes = Vec::new();
    for entry in &diff.added {
        let cost = new.budget.cost(entry) as i64;
        let mut change = Rewritten::new(new, entry.id, "", entry.as_str(), cost);
        change.note(is_added(lang));
        changes.push(change);
    }
    for entry in &diff.removed {
        let cost = old.budget.cost(entry) as i64;
        let mut change = Rewritten::new(old, entry.id, entry.as_str(), "", -cost);
        change.note(is_removed(lang));
        changes.push(change);
    }
    for it in &diff.changed {
        changes.push(Rewritten::new(new, it.new.id, it.old.as_str(), it.new.as_str(), it.delta));
    }
    changes.sort_by_key(|change| Reverse(change.growth.abs()));

    let mut remarks = prose::diff_remarks(old, new, &diff);
    if let Some(caveat) = prose::caveat(new) {
        remarks.push(caveat);
    }
    Comparison {
        gauges: [Gauge::foremost(old), Gauge::foremost(new)],
        growth: diff.delta,
        remarks,
        changes,
    }
}

messages! {
    is_added: "added", "추가";
    is_removed: "removed", "삭제";
}
