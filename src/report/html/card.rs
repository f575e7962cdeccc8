//! A card shows one finding.

use serde::Serialize;

use crate::lint::{Diagnostic, Report, Severity};
use crate::report::{Help, Way, prose};

const MOST_ITEMS: usize = 3;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Card {
    severity: Severity,
    label: &'static str,
    rule: &'static str,
    title: &'static str,
    message: String,
    help: Vec<Way>,
    ids: Vec<u32>,
    /// The first few strings, and their places.
    items: Vec<(u32, String)>,
}

impl Card {
    pub fn new(report: &Report, diagnostic: &Diagnostic, help: Help) -> Self {
        let Diagnostic { rule, severity, finding, .. } = diagnostic;
        let lang = report.settings.lang;
        let first_marks = finding.marks.iter().take(MOST_ITEMS);
        Self {
            severity: *severity,
            label: severity.name(lang),
            rule: rule.id(),
            title: rule.title(lang),
            message: finding.whole_message(),
            help: help.ways,
            ids: finding.string_ids(),
            items: first_marks.map(|it| (it.id.0, prose::place_and_note(report, it))).collect(),
        }
    }
}
