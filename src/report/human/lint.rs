//! A map's report gives the answer first, says each thing once, and ends with what to do.

use anstyle::Style;

use super::findings::Findings;
use super::{Align, BAD, BOLD, CLOSE, GOOD, Page, WIDTH, budget, paint, release, severity_style};
use crate::budget::{Layout, Size};
use crate::error::Error;
use crate::lang::{Lang, Num, printable};
use crate::lint::{Fullness, Report, Severity};
use crate::report::{Checked, Help, SizeChange, Summary, View, prose, words as say};
use crate::text::Encoding;

/// An unreadable input is left to standard error.
pub fn map(checked: &Checked, view: &View) -> String {
    let Ok(verdict) = checked.result else { return String::new() };
    let (report, change) = (verdict.report(), checked.change);
    let (mut page, findings) = (Page::default(), Findings::of(verdict, checked.committed, view));
    if view.budget {
        gauges(&mut page, report, change);
        releases(&mut page, report);
        caveat(&mut page, report);
    } else if !view.quiet || !findings.is_empty() {
        page.line(one_line(report, change));
        releases(&mut page, report);
        short_caveat(&mut page, report);
    }
    findings.list(&mut page);
    if view.budget {
        // Beside a next step the rankings are short, so that the whole report stays on one screen.
        let is_short = verdict.next_step().is_some();
        budget::rankings(&mut page, verdict, view.rows_or(if is_short { 3 } else { 10 }), is_short);
        budget::plan(&mut page, verdict, is_short);
    }
    if !view.quiet || !findings.is_empty() {
        findings.next_step(&mut page);
    }
    page.finish()
}

pub fn releases(page: &mut Page, report: &Report) {
    for outcome in &report.releases {
        page.line(format!("  → {}", release::line(outcome, report.settings.lang)));
    }
}

/// `name` is empty for an error that belongs to no file.
pub fn error(name: &str, error: &Error, lang: Lang) -> String {
    error_with_help(name, error, &Help::words(&error.advice(lang)), lang)
}

pub fn error_with_help(name: &str, error: &Error, help: &Help, lang: Lang) -> String {
    let (mut page, cause) = (Page::default(), error.cause(lang));
    if name.is_empty() {
        page.labelled(Severity::Error, &cause, lang);
    } else {
        let label = paint(severity_style(Severity::Error), Severity::Error.name(lang));
        page.line(format!("{label}: {}", paint(BOLD, printable(name))));
        page.paragraph(&cause);
    }
    page.list(&error.details(lang));
    page.remedy(help, lang);
    page.finish()
}

pub fn summary(summary: &Summary, lang: Lang) -> String {
    let mut page = Page::default();
    page.heading(summary.words(lang));
    summary.fullest.iter().for_each(|(_, words)| page.line(words));
    page.finish()
}

const GAUGE_CELLS: usize = 20;
pub const SHORT_GAUGE_CELLS: usize = 10;

pub fn one_line(report: &Report, change: Option<SizeChange>) -> String {
    let ([room, size], lang) = (prose::own_room_and_size(report), report.settings.lang);
    let room = paint(style(report.fullness(report.tightest())), room);
    let change = change.map(|change| prose::change(change, lang) + ", ").unwrap_or_default();
    format!("{}: {change}{room} ({size})", paint(BOLD, printable(&report.name)))
}

/// The caveat for under [`one_line`], which has no gauge to show a `stat_txt`'s padded size.
pub fn short_caveat(page: &mut Page, report: &Report) {
    let Some(padded) = report.budget.in_buffer() else { return caveat(page, report) };
    let lang = report.settings.lang;
    let share = say::share_of_limit(lang, Num(padded.used), Num(padded.limit), padded.percent());
    page.paragraph(&say::in_buffer(lang, share));
}

pub fn caveat(page: &mut Page, report: &Report) {
    prose::caveat(report).iter().for_each(|caveat| page.paragraph(caveat));
}

pub fn gauges(page: &mut Page, report: &Report, change: Option<SizeChange>) {
    let (budget, document, lang) = (&report.budget, report.document(), report.settings.lang);
    let (name, headline) = (paint(BOLD, printable(&report.name)), prose::headline(document, lang));
    let change =
        change.map(|change| format!(", {}", prose::change(change, lang))).unwrap_or_default();
    let header = format!("{name}  {headline}{change}");
    if textwrap::core::display_width(&header) <= WIDTH {
        page.line(header);
    } else {
        page.line(format!("{name}\n  {headline}{change}"));
    }

    // Six-digit figures take their room from the gauges.
    let is_huge =
        budget.encodings().any(|encoding| budget.projected(encoding).size.used >= 100_000);
    let cells = if is_huge { SHORT_GAUGE_CELLS } else { GAUGE_CELLS };
    let row = |label: String, size: Size, layout: &Layout| {
        let fullness = report.fullness(size);
        // A map without Korean does not show how many bytes its syllables would take.
        let is_unknown =
            layout.encoding == Encoding::Stored && document.origin.usual.korean.is_none();
        let outcome = match fullness {
            Fullness::Fits | Fullness::Near if is_unknown => {
                say::bytes_left(lang, Num(size.left()))
            }
            Fullness::Fits | Fullness::Near => {
                say::gauge_left(lang, Num(size.left()), lang.syllables(size.syllables_left()))
            }
            _ => fullness.room(size, lang),
        };
        [label, gauge(size, fullness, cells), Num(size.used).to_string(), outcome]
    };
    let padded =
        budget.in_buffer().map(|it| row(paint(BOLD, say::padded(lang)), it, budget.judged()));
    // A projection that changes nothing would only repeat the stored figures.
    let is_news = |&encoding: &Encoding| {
        [budget.encoding, Encoding::Stored].contains(&encoding)
            || document.origin.usual.korean.is_none()
            || budget.projected(encoding).size != budget.projected(Encoding::Stored).size
    };
    let rows = padded.into_iter().chain(budget.encodings().filter(is_news).map(|encoding| {
        let (label, layout) = (encoding.judged_as(lang), budget.projected(encoding));
        let label = if encoding == budget.encoding { paint(BOLD, label) } else { label.to_owned() };
        row(label, layout.size, layout)
    }));
    page.table([("", Align::Left), ("", Align::Left), ("", Align::Right), ("", Align::Left)], rows);
    page.paragraph(&prose::readers(report));
}

/// The gauge is full only when nothing is left.
pub fn gauge(size: Size, fullness: Fullness, cells: usize) -> String {
    if matches!(fullness, Fullness::Strx | Fullness::Source | Fullness::Unlimited) {
        return String::new();
    }
    let filled = (cells * size.used.min(size.limit) / size.limit).max(1);
    paint(style(fullness), "█".repeat(filled)) + &"░".repeat(cells - filled)
}

pub fn style(fullness: Fullness) -> Style {
    match fullness {
        Fullness::Fits | Fullness::Strx | Fullness::Unlimited => GOOD,
        Fullness::Source => Style::new(),
        Fullness::Near => CLOSE,
        Fullness::Over => BAD,
    }
}
