//! One map's report: the answer first, each thing once, and at the end what to do.

use super::findings::Findings;
use super::page::{BOLD, Page, paint, severity_style};
use super::{budget, savings, verdict};
use crate::error::Error;
use crate::lang::Lang;
use crate::lint::{Report, Severity};
use crate::report::view::{Change, Summary, View};
use crate::text::notation;
use crate::words::{reports as say, terms};

pub fn map(report: &Report, change: Option<Change>, view: &View) -> String {
    let (mut page, findings) = (Page::default(), Findings::new(report, view));
    if view.budget {
        verdict::gauges(&mut page, report, change);
        verdict::caveat(&mut page, report);
        budget::rankings(&mut page, report, view);
    } else if !view.quiet || !findings.is_empty() {
        page.line(verdict::one_line(report, change));
        verdict::short_caveat(&mut page, report);
    }
    findings.list(&mut page);
    if view.budget {
        savings::plan(&mut page, report);
    }
    findings.way_out(&mut page);
    page.finish()
}

/// `name` is empty for an error that belongs to no file.
pub fn error(name: &str, error: &Error, lang: Lang) -> String {
    let (mut page, cause) = (Page::default(), error.cause(lang));
    if name.is_empty() {
        page.labelled(Severity::Error, &cause, lang);
    } else {
        let label = paint(severity_style(Severity::Error), terms::severity(Severity::Error, lang));
        page.line(format!("{label}: {}", paint(BOLD, notation::printable(name))));
        page.paragraph(&cause);
    }
    error.details(lang).iter().for_each(|detail| page.bullet(detail));
    page.help(&error.advice(lang), lang);
    page.finish()
}

pub fn summary(&Summary { maps, unreadable, errors, warnings }: &Summary, lang: Lang) -> String {
    format!("\n{}\n", paint(BOLD, say::summary(lang, maps, errors, warnings, unreadable)))
}
