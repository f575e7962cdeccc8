//! How full the table is: in one line, or as a gauge for each encoding.

use anstyle::Style;

use super::page::{Align, BAD, BOLD, CLOSE, GOOD, Page, WIDTH, paint};
use crate::budget::{Layout, Size};
use crate::lang::Num;
use crate::lint::{Fullness, Report};
use crate::report::prose;
use crate::report::view::Change;
use crate::text::notation;
use crate::words::{reports as say, tbl, terms};

const GAUGE_CELLS: usize = 20;
pub const SHORT_GAUGE_CELLS: usize = 10;

pub fn one_line(report: &Report, change: Option<Change>) -> String {
    let ([room, size], lang) = (prose::room_and_size(report), report.settings.lang);
    let room = paint(style(report.fullness(report.budget.tightest())), room);
    let change = change.map(|change| prose::change(change, lang) + ", ").unwrap_or_default();
    format!("{}: {change}{room} ({size})", paint(BOLD, notation::printable(&report.name)))
}

/// Under [`one_line`], which has no gauge to show a `stat_txt`'s padded size.
pub fn short_caveat(page: &mut Page, report: &Report) {
    let Some(padded) = report.budget.in_buffer() else { return caveat(page, report) };
    let lang = report.settings.lang;
    let share = say::share_of_limit(lang, Num(padded.used), Num(padded.limit), padded.percent());
    page.paragraph(&tbl::in_buffer(lang, share));
}

pub fn caveat(page: &mut Page, report: &Report) {
    prose::caveat(report).iter().for_each(|caveat| page.paragraph(caveat));
}

pub fn gauges(page: &mut Page, report: &Report, change: Option<Change>) {
    let (budget, document, lang) = (&report.budget, report.document(), report.settings.lang);
    let (name, headline) =
        (paint(BOLD, notation::printable(&report.name)), terms::headline(document, lang));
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
        let outcome = match fullness {
            Fullness::Fits | Fullness::Near => {
                say::gauge_left(lang, Num(size.left()), lang.syllables(size.syllables_left()))
            }
            Fullness::Over if !document.origin.is_tbl() => {
                say::gauge_over(lang, size.over(), layout.past_limit(document).len())
            }
            _ => terms::room(size, fullness, lang),
        };
        [label, gauge(size, fullness, cells), Num(size.used).to_string(), outcome]
    };
    let padded =
        budget.in_buffer().map(|it| row(paint(BOLD, tbl::padded(lang)), it, budget.judged()));
    let rows = padded.into_iter().chain(budget.encodings().map(|encoding| {
        let (label, layout) = (terms::judged_as(encoding, lang), budget.projected(encoding));
        let label = if encoding == budget.encoding { paint(BOLD, label) } else { label.to_owned() };
        row(label, layout.size, layout)
    }));
    page.table([("", Align::Left), ("", Align::Left), ("", Align::Right), ("", Align::Left)], rows);
    page.paragraph(&prose::readers(report));
}

/// Full only when nothing is left.
pub fn gauge(size: Size, fullness: Fullness, cells: usize) -> String {
    if fullness == Fullness::Unlimited {
        return String::new();
    }
    let filled = (cells * size.used.min(size.limit) / size.limit).max(1);
    paint(style(fullness), "█".repeat(filled)) + &"░".repeat(cells - filled)
}

fn style(fullness: Fullness) -> Style {
    match fullness {
        Fullness::Fits | Fullness::Unlimited => GOOD,
        Fullness::Near => CLOSE,
        Fullness::Over => BAD,
    }
}
