//! One line of the overview of several maps.

use serde::Serialize;

use super::gauge::Gauge;
use crate::error::Cause;
use crate::lint::{Report, Severity};
use crate::words::{reports as say, terms};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Glance {
    gauge: Gauge,
    tags: Vec<(Severity, &'static str)>,
}

impl Glance {
    pub fn new(report: &Report) -> Self {
        let (origin, lang) = (&report.document().origin, report.settings.lang);
        let kind = origin.refusal.as_ref().map(|refusal| match refusal.reason() {
            Some(Cause::Compiled) => say::compiled(lang),
            Some(Cause::Protected(_) | Cause::IrregularTable | Cause::StackedSections) => {
                say::protected(lang)
            }
            Some(Cause::IsTable) => origin.table_kind.name(),
            _ => say::read_only(lang),
        });
        let grave = report.diagnostics().iter().filter(|it| it.severity != Severity::Note);
        let tags = grave.map(|it| (it.severity, terms::rule(it.rule, lang)));
        Self {
            gauge: Gauge::padded(report)
                .unwrap_or_else(|| Gauge::projected(report, report.budget.encoding)),
            tags: tags.chain(kind.map(|kind| (Severity::Note, kind))).collect(),
        }
    }
}
