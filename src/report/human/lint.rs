//! A map's report gives the answer first, says each thing once, and ends with what to do.

use super::findings::Findings;
use super::gauges::gauges;
use super::style::{BOLD, CLOSE, fullness_style, paint, severity_style};
use super::{Page, budget, release};
use crate::error::Error;
use crate::lang::{Lang, Num, printable};
use crate::lint::{Report, Severity};
use crate::report::{Checked, Help, RoomAndSize, SizeChange, Summary, View, prose, words as say};

/// An unreadable input is left to standard error.
pub fn map(checked: &Checked, view: &View) -> String {
    let Ok(verdict) = checked.result else { return String::new() };
    let report = verdict.report();
    let findings = Findings::of(verdict, checked.committed, view);
    let is_silent = view.quiet && findings.is_empty();

    let mut page = Page::default();
    if view.budget {
        gauges(&mut page, report, checked.change);
        releases(&mut page, report);
        caveat(&mut page, report);
    } else if !is_silent {
        page.line(first_line(report, checked.change));
        releases(&mut page, report);
        caveat_without_gauges(&mut page, report);
    }
    findings.list(&mut page);
    if view.budget {
        budget::tables(&mut page, verdict, view);
    }
    if !is_silent {
        findings.next_step(&mut page);
    }
    page.finish()
}

/// Writes "story.scx: 2,110 syllables left (61,315 / 65,535 bytes, 93%)".
pub fn first_line(report: &Report, change: Option<SizeChange>) -> String {
    let name = paint(BOLD, printable(&report.name));
    let change = match change {
        Some(change) => prose::change(change, report.settings.lang) + ", ",
        None => String::new(),
    };
    let RoomAndSize { room, size } = RoomAndSize::of_map_itself(report);
    let room = paint(fullness_style(report.fullness(report.tightest())), room);
    format!("{name}: {change}{room} ({size})")
}

pub fn releases(page: &mut Page, report: &Report) {
    let lang = report.settings.lang;
    for summary in &report.releases {
        let mut line = format!("  → {}", release::line(summary, lang));
        // `build` says this in a warning, and so not in the line.
        if summary.for_review > 0 {
            line += &format!(", {}", paint(CLOSE, say::to_review(lang, Num(summary.for_review))));
        }
        page.line(line);
    }
}

fn caveat(page: &mut Page, report: &Report) {
    if let Some(caveat) = prose::caveat(report) {
        page.paragraph(&caveat);
    }
}

/// No gauge shows a `stat_txt`'s padded size, so its caveat has the figures.
fn caveat_without_gauges(page: &mut Page, report: &Report) {
    let Some(padded) = report.budget.in_buffer() else { return caveat(page, report) };
    let lang = report.settings.lang;
    let share = say::share_of_limit(lang, Num(padded.used), Num(padded.limit), padded.percent());
    page.paragraph(&say::in_buffer(lang, share));
}

/// `name` is empty for an error that belongs to no file.
pub fn error(name: &str, error: &Error, lang: Lang) -> String {
    error_with_help(name, error, &Help::words(&error.advice(lang)), lang)
}

pub fn error_with_help(name: &str, error: &Error, help: &Help, lang: Lang) -> String {
    let mut page = Page::default();
    let cause = error.cause(lang);
    if name.is_empty() {
        page.labelled(Severity::Error, &cause, lang);
    } else {
        let label = paint(severity_style(Severity::Error), Severity::Error.name(lang));
        page.line(format!("{label}: {}", paint(BOLD, printable(name))));
        page.paragraph(&cause);
    }
    page.list(&error.details(lang));
    page.labelled_help(help, lang);
    page.finish()
}

pub fn summary(summary: &Summary, lang: Lang) -> String {
    let mut page = Page::default();
    page.heading(summary.words(lang));
    if let Some(fullest) = &summary.fullest {
        page.line(&fullest.words);
    }
    page.finish()
}
