//! The row of every list that shows how strings change.

use serde::Serialize;

use crate::chk::StringId;
use crate::document::whereabouts;
use crate::lint::Report;
use crate::report::html::Run;

/// A string before and after.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rewritten {
    id: u32,
    place: String,
    before: Vec<Run<'static>>,
    after: Vec<Run<'static>>,
    pub(super) growth: i64,
    notes: Vec<&'static str>,
}

impl Rewritten {
    pub fn new(report: &Report, id: StringId, before: &str, after: &str, growth: i64) -> Self {
        Self {
            id: id.0,
            place: whereabouts::of_string(report.document(), id, report.settings.lang),
            before: owned_runs(before),
            after: owned_runs(after),
            growth,
            notes: Vec::new(),
        }
    }

    pub fn note(&mut self, note: &'static str) {
        self.notes.push(note);
    }
}

fn owned_runs(text: &str) -> Vec<Run<'static>> {
    Run::all(text).into_iter().map(Run::into_owned).collect()
}
