//! How full the table is: in one line, or as a gauge for each encoding.

use anstyle::Style;

use super::page::{Align, BAD, BOLD, CLOSE, GOOD, Page, WIDTH, paint};
use crate::budget::RemasteredOnly;
use crate::chk::STR_LIMIT;
use crate::lang::{Lang, Num, tr};
use crate::lint::{Fullness, Report};
use crate::report::Change;
use crate::text::{Encoding, escape};
use crate::words::terms;

const GAUGE_CELLS: usize = 20;
const SHORT_GAUGE_CELLS: usize = 10;

pub fn one_line(report: &Report, change: Option<Change>) -> String {
    let (budget, lang) = (&report.budget, report.settings.lang);
    let (name, used) = (paint(BOLD, escape::visible(&report.name)), budget.used());
    let room = paint(style(report, used), terms::room(budget, used, budget.encoding, lang));
    let change = change.map(|change| changed(change, lang) + ", ").unwrap_or_default();
    let (percent, used, limit) = (100 * used / STR_LIMIT, Num(used), Num(STR_LIMIT));
    let judged = match budget.encoding {
        Encoding::Stored => String::new(),
        encoding => format!(" {}", terms::judged_as(encoding, lang)),
    };
    tr!(
        lang,
        "{name}: {change}{room} ({used} / {limit} bytes, {percent}%{judged})",
        "{name}: {change}{room} ({used} / {limit}바이트, {percent}%{judged})",
    )
}

pub fn changed(change: Change, lang: Lang) -> String {
    match change {
        Change::New => tr!(lang, "new", "새 맵"),
        Change::Bytes(bytes) => {
            let (bytes, plural) = (Num(bytes), if bytes.abs() == 1 { "" } else { "s" });
            tr!(lang, "{bytes:+} byte{plural}", "{bytes:+}바이트")
        }
    }
}

pub fn gauges(page: &mut Page, report: &Report, change: Option<Change>) {
    let (budget, map, lang) = (&report.budget, report.map(), report.settings.lang);
    let (name, headline) = (paint(BOLD, escape::visible(&report.name)), terms::headline(map, lang));
    let change = change.map(|change| format!(", {}", changed(change, lang))).unwrap_or_default();
    let header = format!("{name}  {headline}{change}");
    if textwrap::core::display_width(&header) <= WIDTH {
        page.line(header);
    } else {
        page.line(format!("{name}\n  {headline}{change}"));
    }

    // Six-digit figures take their room from the gauges.
    let is_huge = budget.encodings().any(|encoding| budget.projected(encoding).used >= 100_000);
    let cells = if is_huge { SHORT_GAUGE_CELLS } else { GAUGE_CELLS };
    let row = |encoding| {
        let layout = budget.projected(encoding);
        let bytes = Num(layout.left().abs());
        let outcome = if layout.fits() {
            let syllables = lang.syllables(budget.syllables_left(encoding));
            tr!(lang, "{bytes} left, about {syllables}", "{bytes} 남음, 약 {syllables}")
        } else {
            let count = map.entries.iter().filter(|entry| layout.forces_strx(entry)).count();
            let (strings, verb) =
                (lang.strings(count), if count == 1 { "forces" } else { "force" });
            tr!(lang, "{bytes} over, {strings} {verb} STRx", "{bytes} 초과, 한도 밖 {strings}")
        };
        let label = terms::judged_as(encoding, lang);
        let label = if encoding == budget.encoding { paint(BOLD, label) } else { label.to_owned() };
        [
            label,
            gauge(layout.used, cells, style(report, layout.used)),
            Num(layout.used).to_string(),
            outcome,
        ]
    };
    let rows = budget.encodings().map(row);
    page.table([("", Align::Left), ("", Align::Left), ("", Align::Right), ("", Align::Left)], rows);
    page.paragraph(&terms::readers(&RemasteredOnly::reasons(map), map, lang));
}

/// Full only when nothing is left.
fn gauge(used: usize, cells: usize, style: Style) -> String {
    let filled = (cells * used / STR_LIMIT).clamp(1, cells);
    paint(style, "█".repeat(filled)) + &"░".repeat(cells - filled)
}

fn style(report: &Report, used: usize) -> Style {
    match report.settings.fullness(used) {
        Fullness::Fits => GOOD,
        Fullness::Near => CLOSE,
        Fullness::Over => BAD,
    }
}
