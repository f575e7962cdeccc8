//! A gauge shows how full a table is, and an overview is a map's line in a list of maps.

use std::borrow::Cow;

use serde::Serialize;

use crate::budget::Size;
use crate::document::Origin;
use crate::error::Cause;
use crate::lang::{Lang, printable};
use crate::lint::{Fullness, Measured, Order, Report, Severity};
use crate::report::room::has_bar;
use crate::report::view::grave_diagnostics;
use crate::report::words as say;
use crate::text::Encoding;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gauge {
    label: Cow<'static, str>,
    used: usize,
    limit: usize,
    percent: u64,
    room: String,
    state: Fullness,
    /// The copy is of no use, however much room it has.
    is_failing: bool,
}

impl Gauge {
    pub fn new(report: &Report, size: Size, label: &'static str) -> Self {
        Self::with_fullness(size, report.fullness(size), label.into(), report.settings.lang)
    }

    pub fn of_release(report: &Report, order: &Order, measured: Measured) -> Self {
        let label = printable(&order.output).into();
        Self::with_fullness(measured.size, measured.fullness, label, report.settings.lang)
    }

    pub(super) fn with_fullness(
        size: Size,
        fullness: Fullness,
        label: Cow<'static, str>,
        lang: Lang,
    ) -> Self {
        Self {
            label,
            used: size.used,
            limit: size.limit,
            percent: size.percent(),
            room: fullness.room(size, lang),
            // This is the one state that the page draws without a bar.
            state: if has_bar(fullness) { fullness } else { Fullness::Unlimited },
            is_failing: false,
        }
    }

    pub fn failing(self, is_failing: bool) -> Self {
        Self { is_failing, ..self }
    }

    /// Only a `stat_txt` has this gauge.
    pub fn padded(report: &Report) -> Option<Self> {
        let size = report.budget.in_buffer()?;
        Some(Self::new(report, size, say::padded(report.settings.lang)))
    }

    pub(super) fn judged(report: &Report) -> Self {
        Self::projected(report, report.budget.encoding)
    }

    fn projected(report: &Report, encoding: Encoding) -> Self {
        let label = encoding.judged_as(report.settings.lang);
        Self::new(report, report.budget.projected(encoding).size, label)
    }

    /// Gives the gauges of a map's page.
    pub(super) fn all(report: &Report) -> Vec<Self> {
        let mut gauges = Vec::new();
        for release in &report.releases {
            if let Ok(measured) = release.measured {
                gauges.push(Self::of_release(report, &release.order, measured));
            }
        }
        for encoding in report.budget.encodings() {
            gauges.push(Self::projected(report, encoding));
        }
        if let Some(padded) = Self::padded(report) {
            gauges.push(padded);
        }
        gauges
    }

    /// Gives the one that a list of maps shows.
    pub fn foremost(report: &Report) -> Self {
        if let Some((order, measured)) = report.fullest_release() {
            return Self::of_release(report, order, measured);
        }
        Self::padded(report).unwrap_or_else(|| Self::judged(report))
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overview {
    pub gauge: Gauge,
    pub tags: Vec<(Severity, &'static str)>,
}

impl Overview {
    pub fn new(report: &Report) -> Self {
        let lang = report.settings.lang;
        let mut tags = Vec::new();
        for diagnostic in grave_diagnostics(report) {
            tags.push((diagnostic.severity, diagnostic.rule.title(lang)));
        }
        if let Some(tag) = unwritable_tag(&report.document().origin, lang) {
            tags.push((Severity::Note, tag));
        }
        Self { gauge: Gauge::foremost(report), tags }
    }
}

/// Says in a word or two why strlint writes no copy of the map, if that is so.
fn unwritable_tag(origin: &Origin, lang: Lang) -> Option<&'static str> {
    let refusal = origin.refusal.as_ref()?;
    let tag = if matches!(refusal.reason(), Some(Cause::Compiled)) {
        say::compiled(lang)
    } else if origin.is_protected() {
        say::protected(lang)
    } else if !origin.kind.is_editable() {
        origin.table_name()
    } else {
        say::read_only(lang)
    };
    Some(tag)
}
